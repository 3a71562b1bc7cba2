//! A picture that is drawn once and then only copied, for as long as what it shows stays the same.

use macroquad::math::{Rect, Vec2};

use super::canvas::Canvas;
use super::device::Target;

/// It reaches this far past each edge of the window, so that it can slide a little before it is drawn again.
const MARGIN: f32 = 96.0;

#[derive(Default)]
pub struct Layer(Option<Drawn>);

struct Drawn {
    target: Target,
    key: u64,
    scale: f32,
    /// Where the point that it slides with was.
    anchor: Vec2,
}

impl Layer {
    /// The part of the canvas that it will cover, with its anchor at `anchor`.
    pub fn area(&self, canvas: &Canvas, anchor: Vec2) -> Rect {
        let margin = canvas.snap(Vec2::splat(MARGIN));
        let size = canvas.bounds().size() + 2.0 * margin;
        Rect::new(-margin.x, -margin.y, size.x, size.y).offset(self.slide(canvas, anchor).unwrap_or_default())
    }

    /// Covers the window. `draw` must cover [`Self::area`], and is called only if `key` has changed or it has slid far.
    pub fn show(&mut self, canvas: &mut Canvas, anchor: Vec2, key: u64, draw: impl FnOnce(&mut Canvas)) {
        let (area, slide) = (self.area(canvas, anchor), self.slide(canvas, anchor));
        let pixels = (area.size() * canvas.scale()).round();
        let old = self.0.take().filter(|drawn| drawn.target.size() == pixels);
        let is_good = slide.is_some() && old.as_ref().is_some_and(|drawn| drawn.key == key);
        let target = old.map_or_else(|| Target::new(pixels.as_uvec2()), |drawn| drawn.target);
        if !is_good {
            canvas.draw_on(&target, area, draw);
        }
        canvas.copy(target.texture(), area, Rect::new(0.0, 0.0, 1.0, 1.0));
        self.0 = Some(Drawn { target, key, scale: canvas.scale(), anchor: anchor - slide.unwrap_or_default() });
    }

    /// In whole pixels, so that it stays sharp.
    fn slide(&self, canvas: &Canvas, anchor: Vec2) -> Option<Vec2> {
        let drawn = self.0.as_ref().filter(|drawn| drawn.scale.to_bits() == canvas.scale().to_bits())?;
        Some(canvas.snap(anchor - drawn.anchor)).filter(|slide| slide.abs().max_element() < MARGIN - 1.0)
    }
}
