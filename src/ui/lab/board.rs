//! The board, with the selected unit's scores, patrols, homes and the designer's pointer.

use macroquad::math::{Vec2, vec2};

use super::{Gesture, LabScreen};
use crate::rules::{Observation, Unit};
use crate::ui::battle::{Layout, draw_unveiled};
use crate::ui::gfx::palette::{GOLD, INK, MONSTER, TEXT};
use crate::ui::gfx::{Anchor, Canvas, Face};
use crate::ui::inspector::Heat;

impl LabScreen {
    pub(super) fn draw_board(&self, canvas: &mut Canvas, view: &Observation) {
        let heat = self.state.explanation.as_ref().map(|it| Heat::new(&self.inspector, it, view)).unwrap_or_default();
        let ((selected, at), layout) =
            (self.state.selected().map(|unit| (unit.id, unit.at)).unzip(), &self.camera.layout);
        draw_unveiled(canvas, view, &self.camera, selected, &|canvas, layout| {
            heat.wash(canvas, layout);
            for unit in &view.units {
                draw_route(canvas, layout, unit);
            }
        });
        for unit in view.units.iter().filter(|unit| !unit.patrol.is_empty() || Some(unit.id) == selected) {
            draw_waypoints(canvas, layout, unit);
        }
        heat.label(canvas, layout, at);
        let pointer = self.hotspots.pointer;
        let cell = layout.cell_at(pointer);
        if view.board.contains(cell) && super::panels::board_area(canvas.bounds()).contains(pointer) {
            canvas.outline(&layout.shrunk(cell, 0.96), 1.5, TEXT.with_alpha(0.7));
            canvas.hint(&cell.to_string(), TEXT, pointer + Vec2::new(0.0, 34.0), canvas.bounds());
        }
        if let Some((Gesture::Carry(_), unit)) = self.gesture.zip(self.state.selected()) {
            canvas.arrow(&[layout.centre(unit.at), layout.centre(cell)], 2.5, GOLD, true);
        }
    }
}

/// To the next waypoint, and then round them all.
fn draw_route(canvas: &mut Canvas, layout: &Layout, unit: &Unit) {
    let Some(&first) = unit.patrol.first() else { return };
    let stops: Vec<_> = [unit.at].iter().chain(&unit.patrol).chain([&first]).map(|&cell| layout.centre(cell)).collect();
    for leg in stops.windows(2).filter(|leg| leg[0] != leg[1]) {
        // Each keeps to its right, so that the way out and the way back are both seen.
        let way = (leg[1] - leg[0]).normalize() * layout.size;
        canvas.arrow(&[leg[0] + way * 0.2, leg[1] - way * 0.25].map(|end| end + way.perp() * 0.1), 2.0, MONSTER, true);
    }
}

/// Numbered from the next, in a corner of the cell so as to leave its score clear.
fn draw_waypoints(canvas: &mut Canvas, layout: &Layout, unit: &Unit) {
    for (number, &cell) in (1..).zip(&unit.patrol) {
        let at = layout.centre(cell) + vec2(-0.3, -0.28) * layout.size;
        canvas.disc(at, 9.0, INK, MONSTER, 1.5);
        canvas.text(&format!("{number}"), at, Anchor::Centre, Face::SansBold.at(14.0, MONSTER));
    }
    if let Some(home) = unit.home.filter(|&home| home != unit.at || !unit.patrol.is_empty()) {
        canvas.outline(&layout.shrunk(home, 0.85), 2.0, MONSTER);
        canvas.inked_text("home", layout.centre(home) + Vec2::Y * 0.36 * layout.size, Face::SansBold.at(14.0, MONSTER));
    }
}
