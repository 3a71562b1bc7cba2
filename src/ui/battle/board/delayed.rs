//! Ground that a delayed attack has marked: a target in each cell, and a label with the turns left.

use std::collections::BTreeSet;

use macroquad::math::{Rect, Vec2, vec2};

use super::Painter;
use super::marks::Border;
use crate::grid::Cell;
use crate::ui::gfx::palette::{INK, MARKED};
use crate::ui::gfx::{Anchor, Canvas, Face, ellipse};
use crate::ui::widgets::{bevelled, centred};

impl Painter<'_> {
    pub(super) fn draw_marked_ground(&self, canvas: &mut Canvas) {
        for attack in &self.view.delayed {
            self.draw_targets(canvas, &self.known_cells(&attack.cells), Border::Solid);
        }
    }

    pub(super) fn draw_targets(&self, canvas: &mut Canvas, cells: &BTreeSet<Cell>, border: Border) {
        self.region(canvas, cells, MARKED, 0.2 + 0.04 * (self.time * 3.0).sin(), border);
        let radii = vec2(0.3, 0.26) * self.layout.size;
        for &cell in cells {
            let centre = self.layout.centre(cell);
            canvas.outline(&ellipse(centre, radii), 2.0, MARKED.with_alpha(0.85));
            for way in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
                canvas.line(&[0.55, 1.4].map(|out| centre + way * radii * out), 2.0, MARKED.with_alpha(0.85));
            }
        }
    }

    /// Each hangs from the lowest edge of its area, where it hides nobody who stands inside.
    pub(super) fn draw_mark_labels(&self, canvas: &mut Canvas) {
        let (style, mut taken) = (Face::SansBold.at(14.0, INK), Vec::<Rect>::new());
        for attack in &self.view.delayed {
            let middle = self.layout.centre(attack.centre).x;
            let places = self.known_cells(&attack.cells).into_iter().map(|cell| self.layout.centre(cell));
            let lowest =
                places.max_by(|a, b| a.y.total_cmp(&b.y).then((b.x - middle).abs().total_cmp(&(a.x - middle).abs())));
            let Some(lowest) = lowest else { continue };
            let turns = self.view.turn.moment().rounds_until(attack.lands).0.max(1);
            let text = format!("{} in {turns}", self.view.ability(attack.ability).name);
            let size = vec2(canvas.measure(&text, style) + 30.0, 20.0);
            let mut frame = centred(lowest + Vec2::Y * (self.layout.size * 0.36 + 8.0), size);
            while taken.iter().any(|other| other.overlaps(&frame)) {
                frame.y += size.y + 2.0;
            }
            canvas.shape(&bevelled(frame, 4.0), MARKED, INK, 1.5);
            canvas.icon("hourglass", vec2(frame.x + 12.0, frame.center().y), 15.0, INK);
            canvas.text(&text, vec2(frame.x + 23.0, frame.center().y), Anchor::Left, style);
            taken.push(frame);
        }
    }

    fn known_cells(&self, cells: &[Cell]) -> BTreeSet<Cell> {
        cells.iter().copied().filter(|&cell| self.light.is_known(cell)).collect()
    }
}
