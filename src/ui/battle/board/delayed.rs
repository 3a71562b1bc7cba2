//! Ground that a delayed attack has marked: a target in each cell.

use std::collections::BTreeSet;

use macroquad::math::{Vec2, vec2};

use super::Painter;
use super::marks::Border;
use crate::grid::Cell;
use crate::ui::gfx::palette::MARKED;
use crate::ui::gfx::{Canvas, ellipse};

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

    fn known_cells(&self, cells: &[Cell]) -> BTreeSet<Cell> {
        cells.iter().copied().filter(|&cell| self.light.is_known(cell)).collect()
    }
}
