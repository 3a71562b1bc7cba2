//! Notes what a frame draws, and finds the text in it that does not fit.

use macroquad::math::{Rect, Vec2};

use super::Corner;

/// By how much text may touch other text, or the edge of its panel.
const TOLERANCE: f32 = 1.0;

#[derive(Default)]
pub struct Proof {
    /// In the order drawn.
    marks: Vec<Mark>,
    bounds: Rect,
}

enum Mark {
    /// With the point that it was placed by.
    Text(String, Vec2, Rect),
    Panel(Rect),
    /// Hides what is under it.
    Fill(Rect),
}

impl Proof {
    pub fn restart(&mut self, bounds: Rect) {
        *self = Self { marks: Vec::new(), bounds };
    }

    pub fn note_text(&mut self, text: &str, at: Vec2, rect: Rect) {
        // An ink edge is the same text again.
        if matches!(self.marks.last(), Some(Mark::Text(last, near, _)) if last == text && near.distance(at) < 4.0) {
            self.marks.pop();
        }
        if !text.trim().is_empty() {
            self.marks.push(Mark::Text(text.to_owned(), at, rect));
        }
    }

    pub fn note_panel(&mut self, rect: Rect) {
        self.marks.push(Mark::Panel(rect));
    }

    pub fn note_fill(&mut self, corners: &[Corner]) {
        let places = corners.iter().map(|corner| Rect::new(corner.at.x, corner.at.y, 0.0, 0.0));
        if corners.iter().all(|corner| corner.paint.tint.a > 0.6) {
            self.marks.extend(places.reduce(Rect::combine_with).map(Mark::Fill));
        }
    }

    /// Forgets all so far. What is written on a board moves with it, and `board/labels` has tests of its own.
    pub fn skip(&mut self) {
        self.marks.clear();
    }

    pub fn texts(&self) -> impl Iterator<Item = (&str, Rect)> {
        self.marks
            .iter()
            .filter_map(|mark| if let Mark::Text(text, _, rect) = mark { Some((&**text, *rect)) } else { None })
    }

    pub fn panels(&self) -> impl Iterator<Item = Rect> {
        self.marks.iter().filter_map(|mark| if let Mark::Panel(rect) = mark { Some(*rect) } else { None })
    }

    /// Text that leaves its panel or the window, or runs into other text.
    pub fn faults(&self) -> Vec<String> {
        let mut faults = Vec::new();
        for (index, mark) in self.marks.iter().enumerate() {
            let Mark::Text(text, at, rect) = mark else { continue };
            let (under, over) = (&self.marks[..index], &self.marks[index + 1..]);
            let panel = under.iter().rev().find_map(|mark| match mark {
                Mark::Panel(panel) if panel.contains(*at) => Some(*panel),
                _ => None,
            });
            if !holds(self.bounds, *rect) {
                faults.push(format!("{text:?} at {at:.0} leaves the window"));
            } else if panel.is_some_and(|panel| !holds(panel, *rect)) {
                faults.push(format!("{text:?} at {at:.0} leaves its panel"));
            }
            for mark in over {
                let Mark::Text(other, _, other_rect) = mark else { continue };
                let Some(both) = rect.intersect(*other_rect).filter(|it| it.size().min_element() > TOLERANCE) else {
                    continue;
                };
                if !over.iter().any(|mark| matches!(mark, Mark::Fill(fill) | Mark::Panel(fill) if holds(*fill, both))) {
                    faults.push(format!("{text:?} at {at:.0} runs into {other:?}"));
                }
            }
        }
        faults
    }
}

fn holds(outer: Rect, inner: Rect) -> bool {
    let gaps = [inner.x - outer.x, inner.y - outer.y, outer.right() - inner.right(), outer.bottom() - inner.bottom()];
    gaps.iter().all(|&gap| gap >= -TOLERANCE)
}
