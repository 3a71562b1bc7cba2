//! Where a figure's picture is solid, and where its face is, so that labels and other figures can keep off them.

use std::ops::Range;

use macroquad::math::{Rect, UVec2, Vec2};
use resvg::tiny_skia::Pixmap;

use super::art::Art;
use super::puppet::Part;

/// A bit for each of a picture's points, in rows from the top, with the lowest bit at the left.
pub type Mask = [u32; Silhouette::SIZE.y as usize];

/// Of a figure with no head of its own, this share of its height from the top is taken for its face.
const HEADLESS_FACE: f32 = 0.25;

#[derive(Clone, Copy)]
pub struct Silhouette {
    pub solid: Mask,
    /// In fractions of the picture.
    pub face: Rect,
}

impl Silhouette {
    pub const SIZE: UVec2 = UVec2::new(32, 40);

    pub fn of(art: &Art, name: &str) -> Self {
        let (solid, puppet) = (mask(art.render(name, Self::SIZE).as_ref()), art.puppet(name).unwrap_or_default());
        let heads = puppet.layers().enumerate().filter(|(_, part)| matches!(part, Part::Head | Part::Jaw));
        let heads =
            heads.filter_map(|(layer, _)| bounds(&mask(art.render_layer(name, &puppet, layer, Self::SIZE).as_ref())));
        let top = || bounds(&solid).map(|whole| Rect { h: whole.h * HEADLESS_FACE, ..whole });
        Self { solid, face: heads.reduce(Rect::combine_with).or_else(top).unwrap_or_default() }
    }

    /// Where its face is, when it is drawn in `frame`.
    pub fn face_in(&self, frame: Rect) -> Rect {
        let (corner, size) = (frame.point() + self.face.point() * frame.size(), self.face.size() * frame.size());
        Rect::new(corner.x, corner.y, size.x, size.y)
    }

    /// Whether, drawn in `frame`, it comes within a point of `rect`.
    pub fn touches(&self, frame: Rect, rect: Rect) -> bool {
        let point = frame.size() / Self::SIZE.as_vec2();
        let near = rect.offset(-point).combine_with(rect.offset(point));
        let (rows, columns) = Self::under(frame, near);
        self.solid[rows].iter().any(|row| row & columns != 0)
    }

    /// The rows of a mask drawn in `frame` that lie under `rect`, and a bit for each such column.
    pub fn under(frame: Rect, rect: Rect) -> (Range<usize>, u32) {
        let size = Self::SIZE.as_vec2();
        let point = |at: Vec2| ((at - frame.point()) / frame.size() * size).round().clamp(Vec2::ZERO, size);
        let (from, to) = (point(rect.point()).as_uvec2(), point(rect.point() + rect.size()).as_uvec2());
        (from.y as usize..to.y as usize, ((1_u64 << to.x) - (1_u64 << from.x)) as u32)
    }

    pub fn mirrored(self) -> Self {
        Self { solid: self.solid.map(u32::reverse_bits), face: Rect { x: 1.0 - self.face.right(), ..self.face } }
    }
}

fn mask(picture: Option<&Pixmap>) -> Mask {
    let mut mask = [0; Silhouette::SIZE.y as usize];
    for (index, pixel) in picture.into_iter().flat_map(Pixmap::pixels).enumerate() {
        mask[index / 32] |= u32::from(pixel.alpha() > 128) << (index % 32);
    }
    mask
}

fn bounds(mask: &Mask) -> Option<Rect> {
    let (top, bottom) = (mask.iter().position(|&row| row != 0)?, mask.iter().rposition(|&row| row != 0)? + 1);
    let columns = mask.iter().fold(0, |all, row| all | row);
    let (left, right) = (columns.trailing_zeros(), u32::BITS - columns.leading_zeros());
    let [from, to] = [Vec2::new(left as f32, top as f32), Vec2::new(right as f32, bottom as f32)]
        .map(|point| point / Silhouette::SIZE.as_vec2());
    Some(Rect::new(from.x, from.y, to.x - from.x, to.y - from.y))
}
