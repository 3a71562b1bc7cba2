//! The surface that everything is drawn on. Its units are those of a 1280 by 720 window, scaled to the real one's
//! pixels, so layout is the same at every size and display scaling.

use anyhow::Context;
use macroquad::color::{Color, WHITE};
use macroquad::math::{Rect, UVec2, Vec2, Vec4, vec2};
use macroquad::models::{Mesh, Vertex};
use macroquad::texture::Texture2D;
use resvg::tiny_skia::{IntSize, Pixmap};

use super::art::Art;
use super::atlas::Atlas;
use super::device::{self, Shaders, Target};
use super::pictures::Pictures;
#[cfg(test)]
use super::testing::Proof;
use super::text::Glyphs;

pub const BATCH_VERTICES: usize = 12_000;
pub const BATCH_INDICES: usize = 30_000;
/// The canvas that screens are designed for.
pub const ROOMY: Vec2 = vec2(1280.0, 720.0);
/// What a screen should fit, if its text is to be read in an 800 by 600 window.
pub const COMPACT: Vec2 = vec2(960.0, 600.0);

/// How a texture, or plain white, is coloured.
#[derive(Clone, Copy, Debug)]
pub struct Paint {
    pub tint: Color,
    /// Multiplies the tint, which cannot itself go above 1.
    pub gain: f32,
    /// From 0 to 1, how far it is drained of colour before it is tinted.
    pub grey: f32,
    /// From 0 to 1, how far it is washed to white.
    pub flash: f32,
}

impl Paint {
    pub const PLAIN: Self = Self { tint: WHITE, gain: 1.0, grey: 0.0, flash: 0.0 };

    /// For whoever is dead, mad or down.
    pub const DRAINED: Self = Self { grey: 1.0, gain: 0.55, ..Self::PLAIN };

    pub fn dimmed(self, share: f32) -> Self {
        Self { gain: self.gain * share, ..self }
    }

    pub fn faded(self, alpha: f32) -> Self {
        Self { tint: self.tint.with_alpha(self.tint.a * alpha), ..self }
    }
}

impl From<Color> for Paint {
    fn from(tint: Color) -> Self {
        Self { tint, ..Self::PLAIN }
    }
}

#[derive(Clone, Copy)]
pub struct Corner {
    pub at: Vec2,
    /// Repeats outside 0 to 1.
    pub uv: Vec2,
    pub paint: Paint,
}

/// The pixels to a unit, in a window of this size.
pub fn scale_for(pixels: Vec2, least: Vec2, zoom: f32) -> f32 {
    ((pixels / ROOMY).min_element().max(1.0) * zoom).min((pixels / least).min_element())
}

pub struct Canvas {
    scale: f32,
    size: Vec2,
    /// The part of it that fills the window.
    shown: Rect,
    mesh: Mesh,
    shaders: Shaders,
    /// Drawn on in place of the window.
    target: Option<Target>,
    pub(super) art: Art,
    pub(super) atlas: Atlas,
    pub(super) pictures: Pictures,
    pub(super) glyphs: Glyphs,
    /// Each text of this frame that was cut short, in full, with where it is. A tooltip shows it.
    pub cut_texts: Vec<(Rect, String)>,
    #[cfg(test)]
    pub proof: Proof,
}

impl Canvas {
    pub fn new(art: Art) -> anyhow::Result<Self> {
        let mesh = Mesh { vertices: Vec::new(), indices: Vec::new(), texture: None };
        Ok(Self {
            scale: 1.0,
            size: Vec2::ZERO,
            shown: Rect::default(),
            mesh,
            shaders: Shaders::new()?,
            target: None,
            art,
            atlas: Atlas::new(),
            pictures: Pictures::default(),
            glyphs: Glyphs::new()?,
            cut_texts: Vec::new(),
            #[cfg(test)]
            proof: Proof::default(),
        })
    }

    /// Makes the canvas at least `least`, and `zoom` times the usual scale if there is room. Says whether it is the
    /// size that it was.
    pub fn begin(&mut self, least: Vec2, zoom: f32) -> bool {
        let pixels = self.target.as_ref().map_or_else(device::window_size, Target::size);
        let (pixels, before) = (pixels.max(Vec2::ONE), (self.scale, self.size));
        self.scale = scale_for(pixels, least, zoom);
        self.size = pixels / self.scale;
        if self.atlas.is_bloated() {
            self.atlas = Atlas::new();
            self.pictures = Pictures::default();
            self.glyphs.forget();
        }
        self.cut_texts.clear();
        #[cfg(test)]
        self.proof.restart(self.bounds());
        self.show(self.bounds());
        before == (self.scale, self.size)
    }

    /// Has `draw` draw `area` of the canvas on a texture.
    pub(super) fn draw_on(&mut self, target: &Target, area: Rect, draw: impl FnOnce(&mut Self)) {
        self.flush();
        device::aim(Some(target), area);
        self.shaders.use_paint();
        draw(self);
        self.show(self.shown);
    }

    /// Enlarges what `draw` draws, about the middle, with nothing rasterised anew.
    pub fn magnified(&mut self, times: f32, draw: impl FnOnce(&mut Self)) {
        let (size, corner) = (self.size / times, (self.size - self.size / times) / 2.0);
        self.show(Rect::new(corner.x, corner.y, size.x, size.y));
        draw(self);
        self.show(self.bounds());
    }

    fn show(&mut self, part: Rect) {
        self.shown = part;
        self.flush();
        device::aim(self.target.as_ref(), part);
        self.shaders.use_paint();
    }

    /// Draws an opaque picture as it is, which under software rendering is much quicker than painting it.
    pub(super) fn copy(&mut self, texture: &Texture2D, rect: Rect, uv: Rect) {
        self.flush();
        self.shaders.use_copy();
        self.quad(texture, rect, uv, Paint::PLAIN);
        self.flush();
        self.shaders.use_paint();
    }

    pub fn draw_offscreen(&mut self, size: UVec2) {
        self.target = Some(Target::new(size));
    }

    /// The last whole frame that was drawn off screen.
    pub fn png(&self) -> anyhow::Result<Vec<u8>> {
        let mut image = self.target.as_ref().context("nothing was drawn off screen")?.texture().get_texture_data();
        image.bytes.chunks_mut(4).for_each(|pixel| pixel[3] = u8::MAX);
        let size = IntSize::from_wh(image.width.into(), image.height.into());
        Ok(size.and_then(|size| Pixmap::from_vec(image.bytes, size)).context("the picture is empty")?.encode_png()?)
    }

    pub fn use_art(&mut self, art: Art) {
        (self.art, self.pictures) = (art, Pictures::default());
    }

    /// Pixels to a unit.
    pub fn scale(&self) -> f32 {
        self.scale
    }

    /// At least what the screen asked for.
    pub fn bounds(&self) -> Rect {
        Rect::new(0.0, 0.0, self.size.x, self.size.y)
    }

    pub fn flush(&mut self) {
        if !self.mesh.indices.is_empty() {
            device::draw_mesh(&self.mesh);
        }
        self.mesh.vertices.clear();
        self.mesh.indices.clear();
    }

    /// Ends the frame.
    pub async fn present(&mut self) {
        self.flush();
        device::next_frame().await;
    }

    /// The frame so far, for [`Canvas::restore`].
    pub fn capture(&mut self) -> Texture2D {
        self.flush();
        device::capture()
    }

    pub fn restore(&mut self, picture: &Texture2D) {
        // A captured frame is upside down.
        self.copy(picture, self.bounds(), Rect::new(0.0, 1.0, 1.0, -1.0));
    }

    /// Triangles that all share the first corner.
    pub fn fan(&mut self, texture: &Texture2D, corners: &[Corner]) {
        let triangles = (1..corners.len().saturating_sub(1) as u16).flat_map(|index| [0, index, index + 1]);
        self.triangles(texture, corners, triangles);
    }

    pub(super) fn triangles(&mut self, texture: &Texture2D, corners: &[Corner], indices: impl Iterator<Item = u16>) {
        // No shape here takes more than five indices a corner.
        let is_full = self.mesh.vertices.len() + corners.len() > BATCH_VERTICES
            || self.mesh.indices.len() + 5 * corners.len() > BATCH_INDICES;
        if is_full || self.mesh.texture.as_ref() != Some(texture) {
            self.flush();
            self.mesh.texture = Some(texture.clone());
        }
        let first = self.mesh.vertices.len() as u16;
        self.mesh.indices.extend(indices.map(|index| first + index));
        self.mesh.vertices.extend(corners.iter().map(|Corner { at, uv, paint }| Vertex {
            normal: Vec4::new(paint.grey, paint.flash, paint.gain, 0.0),
            ..Vertex::new2(at.extend(0.0), *uv, paint.tint)
        }));
    }

    pub(super) fn quad(&mut self, texture: &Texture2D, rect: Rect, uv: Rect, paint: Paint) {
        let corner =
            |part: Vec2| Corner { at: rect.point() + rect.size() * part, uv: uv.point() + uv.size() * part, paint };
        self.fan(texture, &[Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(corner));
    }

    /// The nearest point on a whole pixel.
    pub(super) fn snap(&self, point: Vec2) -> Vec2 {
        (point * self.scale).round() / self.scale
    }
}
