//! The words and numbers that float over the figures.

use macroquad::math::{Rect, Vec2, vec2};

use super::Painter;
use crate::ui::gfx::{Canvas, Face};
use crate::ui::widgets::centred;

/// The banner covers whatever is higher than this.
const HIGHEST: f32 = 84.0;

impl Painter<'_> {
    pub(super) fn draw_words(&self, canvas: &mut Canvas) {
        let mut taken = Vec::new();
        for word in &self.stage.words {
            let (text, t) = (&word.what.text, word.progress);
            let (face, height) = if word.what.is_number { (Face::SansBold, 23.0) } else { (Face::Serif, 22.0) };
            let style = face.at(height, word.what.colour.with_alpha((4.0 * (1.0 - t)).min(1.0)));
            let risen = if self.comfort.motion { 1.0 - (1.0 - t).powi(4) } else { 1.0 };
            let at = self.layout.place(word.at - Vec2::Y * (0.2 + 0.3 * risen));
            let wanted = centred(vec2(at.x, at.y.max(HIGHEST)), vec2(canvas.measure(text, style) + 8.0, height + 1.0));
            let frame = clear_of(&taken, wanted);
            canvas.inked_text(text, frame.center(), style);
            taken.push(frame);
        }
    }
}

/// The place nearest `wanted`, straight above or below it, that overlaps none of `taken`.
fn clear_of(taken: &[Rect], wanted: Rect) -> Rect {
    let beside = taken.iter().flat_map(|other| [other.y - wanted.h - 0.5, other.bottom() + 0.5]);
    let places = beside.chain([wanted.y]).map(|y| Rect { y, ..wanted });
    let free = places.filter(|place| place.center().y >= HIGHEST - 0.5 && !taken.iter().any(|it| it.overlaps(place)));
    // Going down covers a face, so it counts for more.
    let cost = |place: &Rect| (wanted.y - place.y).max(3.0 * (place.y - wanted.y));
    free.min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or(wanted)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_over_neighbours_are_set_apart_and_none_goes_under_the_banner() {
        for y in [HIGHEST, 400.0] {
            let mut taken: Vec<Rect> = Vec::new();
            for x in [300.0, 360.0, 300.0, 420.0, 360.0] {
                let frame = clear_of(&taken, centred(vec2(x, y), vec2(130.0, 24.0)));
                assert!(taken.iter().all(|other| !other.overlaps(&frame)), "{frame:?} is on one of {taken:?}");
                assert!(frame.center().y >= HIGHEST - 0.5 && (frame.center().x - x).abs() < 0.01);
                taken.push(frame);
            }
        }
    }
}
