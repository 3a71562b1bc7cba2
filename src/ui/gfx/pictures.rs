//! SVG art, rasterised once for each size at which it is drawn.

use std::collections::HashMap;
use std::rc::Rc;

use macroquad::color::Color;
use macroquad::math::{Affine2, Rect, UVec2, Vec2};
use macroquad::texture::{FilterMode, Texture2D};
use resvg::tiny_skia::{IntRect, Pixmap};

use super::atlas::{Atlas, Slot};
use super::canvas::{Canvas, Corner, Paint};
use super::device;
use super::puppet::{Part, Puppet};
use super::silhouette::Silhouette;

/// Below this height in pixels, fine ink lines need drawing at twice the size and scaling down.
const OVERSAMPLE_BELOW: f32 = 200.0;
const LARGEST_TEXTURE: f32 = 2560.0;

#[derive(Default)]
pub struct Pictures {
    sprites: HashMap<(String, UVec2), Option<Slot>>,
    /// Only the latest size of each is kept.
    textures: HashMap<String, (UVec2, Texture2D)>,
    puppets: HashMap<String, Rc<Puppet>>,
    silhouettes: HashMap<String, Silhouette>,
    /// The layers that have been rasterised so far. A blank one is `None`.
    cutouts: HashMap<(String, UVec2), Vec<Option<Cutout>>>,
}

/// One layer of a puppet, cropped to what it shows.
#[derive(Clone)]
struct Cutout {
    part: Part,
    slot: Slot,
    /// In fractions of the whole picture.
    crop: Rect,
}

impl Canvas {
    /// `name` if there is such a picture, and else `fallback`.
    pub fn picture_or(&self, name: String, fallback: &str) -> String {
        if self.art.has(&name) { name } else { fallback.to_owned() }
    }

    pub fn sprite(&mut self, name: &str, rect: Rect, paint: impl Into<Paint>) {
        self.sprite_part(name, rect, Rect::new(0.0, 0.0, 1.0, 1.0), paint.into());
    }

    /// Draws `part` of a picture, given in fractions of it. A negative width mirrors it.
    pub fn sprite_part(&mut self, name: &str, rect: Rect, part: Rect, paint: Paint) {
        let whole = (rect.size() / part.size()).abs() * self.scale();
        if let Some(Slot { texture, uv }) = self.slot(name, whole) {
            let (corner, extent) = (uv.point() + uv.size() * part.point(), uv.size() * part.size());
            let at = self.snap(rect.point());
            self.quad(
                &texture,
                Rect { x: at.x, y: at.y, ..rect },
                Rect::new(corner.x, corner.y, extent.x, extent.y),
                paint,
            );
        }
    }

    /// With one paint at its top and another at its foot.
    pub fn sprite_shaded(&mut self, name: &str, rect: Rect, top: Paint, foot: Paint) {
        self.sprite_with(name, rect, Affine2::IDENTITY, [top, foot]);
    }

    /// Draws a picture that is made for `rect`, and then moved by `bend`.
    pub fn sprite_bent(&mut self, name: &str, rect: Rect, bend: Affine2, paint: Paint) {
        self.sprite_with(name, rect, bend, [paint; 2]);
    }

    pub fn puppet(&mut self, name: &str) -> Rc<Puppet> {
        let puppet = self.pictures.puppets.entry(name.to_owned());
        Rc::clone(puppet.or_insert_with(|| Rc::new(self.art.puppet(name).unwrap_or_default())))
    }

    pub fn silhouette(&mut self, name: &str) -> Silhouette {
        *self.pictures.silhouettes.entry(name.to_owned()).or_insert_with(|| Silhouette::of(&self.art, name))
    }

    /// Like [`Self::sprite_bent`], with each of its parts moved in its own way.
    pub fn sprite_in_parts(&mut self, name: &str, rect: Rect, bend: impl Fn(Part) -> Affine2, paint: Paint) {
        while self.prepare_parts(name, rect) {}
        let cutouts = self.pictures.cutouts[&(name.to_owned(), raster_size(rect.size() * self.scale()))].clone();
        for Cutout { part, slot, crop } in cutouts.iter().flatten() {
            let bend = bend(*part);
            let corner = |share: Vec2| Corner {
                at: bend.transform_point2(rect.point() + rect.size() * (crop.point() + crop.size() * share)),
                uv: slot.uv.point() + slot.uv.size() * share,
                paint,
            };
            self.fan(&slot.texture, &[Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(corner));
        }
    }

    /// Rasterises one more layer of what [`Self::sprite_in_parts`] would draw, and says whether there was one left. All
    /// of them at once would hold up the frame in which the figure first moves.
    pub fn prepare_parts(&mut self, name: &str, rect: Rect) -> bool {
        let (puppet, size) = (self.puppet(name), raster_size(rect.size() * self.scale()));
        let cutouts = self.pictures.cutouts.entry((name.to_owned(), size)).or_default();
        let Some((layer, part)) = puppet.layers().enumerate().nth(cutouts.len()) else { return false };
        let mut cut = || {
            let whole = self.art.render_layer(name, &puppet, layer, size)?;
            let used = used_part(&whole)?;
            let (corner, extent) =
                (UVec2::new(used.x() as u32, used.y() as u32), UVec2::new(used.width(), used.height()));
            let slot = self.atlas.add(extent, whole.clone_rect(used)?.take());
            let [corner, extent] = [corner, extent].map(|pixels| pixels.as_vec2() / size.as_vec2());
            Some(Cutout { part, slot, crop: Rect::new(corner.x, corner.y, extent.x, extent.y) })
        };
        cutouts.push(cut());
        true
    }

    fn sprite_with(&mut self, name: &str, rect: Rect, bend: Affine2, paints: [Paint; 2]) {
        let Some(Slot { texture, uv }) = self.slot(name, rect.size() * self.scale()) else { return };
        let corner = |part: Vec2| Corner {
            at: bend.transform_point2(rect.point() + rect.size() * part),
            uv: uv.point() + uv.size() * part,
            paint: paints[part.y as usize],
        };
        self.fan(&texture, &[Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(corner));
    }

    /// Draws a square picture turned and squashed, with its right and its down along `axes` from `centre`.
    pub fn sprite_along(&mut self, name: &str, centre: Vec2, [right, down]: [Vec2; 2], paint: Paint) {
        // The same size however it is turned.
        let side = (2.0 * right.x.hypot(down.x) * self.scale() / 8.0).round() * 8.0;
        let Some(Slot { texture, uv }) = self.slot(name, Vec2::splat(side)) else { return };
        let corner = |part: Vec2| {
            let at = centre + right * (2.0 * part.x - 1.0) + down * (2.0 * part.y - 1.0);
            Corner { at, uv: uv.point() + uv.size() * part, paint }
        };
        self.fan(&texture, &[Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(corner));
    }

    pub fn picture(&mut self, texture: &Texture2D, rect: Rect) {
        self.quad(texture, rect, Rect::new(0.0, 0.0, 1.0, 1.0), Paint::PLAIN);
    }

    /// `whole` is in pixels.
    fn slot(&mut self, name: &str, whole: Vec2) -> Option<Slot> {
        let size = raster_size(whole);
        let slot = self.pictures.sprites.entry((name.to_owned(), size));
        let slot =
            slot.or_insert_with(|| self.art.render(name, size).map(|pixels| self.atlas.add(size, pixels.take())));
        slot.clone()
    }

    pub fn icon(&mut self, name: &str, centre: Vec2, side: f32, colour: Color) {
        let name = self.picture_or(format!("icons/{name}"), "icons/ability");
        self.sprite(&name, Rect::new(centre.x - side / 2.0, centre.y - side / 2.0, side, side), colour);
    }

    /// A picture in a texture of its own, which can therefore repeat. `size` is in the canvas's units.
    pub fn texture(&mut self, name: &str, size: Vec2) -> Texture2D {
        let pixels = size * self.scale();
        let size = (pixels * (LARGEST_TEXTURE / pixels.max_element()).min(1.0)).ceil().as_uvec2().max(UVec2::ONE);
        if let Some((_, texture)) = self.pictures.textures.get(name).filter(|(kept, _)| *kept == size) {
            return texture.clone();
        }
        let bytes = self.art.render(name, size).map_or_else(|| vec![0; (size.x * size.y * 4) as usize], Pixmap::take);
        let texture = device::texture(size, &bytes, FilterMode::Linear);
        self.pictures.textures.insert(name.to_owned(), (size, texture.clone()));
        texture
    }

    /// Covers the window with a 16:9 picture, drawn about `height` pixels tall whatever the window's size.
    pub fn backdrop(&mut self, name: &str, height: f32) {
        let texture = self.texture(name, Vec2::new(16.0 / 9.0, 1.0) * (height - 0.5) / self.scale());
        let bounds = self.bounds();
        let shown = bounds.size() / (Vec2::new(16.0, 9.0) * (bounds.size() / Vec2::new(16.0, 9.0)).max_element());
        let corner = (Vec2::ONE - shown) / 2.0;
        self.copy(&texture, bounds, Rect::new(corner.x, corner.y, shown.x, shown.y));
    }
}

/// For a picture that is drawn `pixels` large.
fn raster_size(pixels: Vec2) -> UVec2 {
    let size = (pixels.round() * if pixels.y < OVERSAMPLE_BELOW { 2.0 } else { 1.0 }).as_uvec2();
    size.clamp(UVec2::ONE, UVec2::splat(Atlas::LARGEST))
}

/// The least rectangle that holds all that is not clear.
fn used_part(picture: &Pixmap) -> Option<IntRect> {
    let (mut least, mut most) = (UVec2::MAX, UVec2::ZERO);
    for (index, _) in (0..).zip(picture.pixels()).filter(|(_, pixel)| pixel.alpha() > 0) {
        let at = UVec2::new(index % picture.width(), index / picture.width());
        (least, most) = (least.min(at), most.max(at + 1));
    }
    IntRect::from_xywh(least.x as i32, least.y as i32, most.x.checked_sub(least.x)?, most.y.checked_sub(least.y)?)
}
