//! The board, with the selected unit's scores and the designer's pointer.

use macroquad::math::Vec2;

use super::{Gesture, LabScreen};
use crate::rules::Observation;
use crate::ui::battle::draw_unveiled;
use crate::ui::gfx::palette::{GOLD, TEXT};
use crate::ui::gfx::{Canvas, Face};
use crate::ui::inspector::Heat;

impl LabScreen {
    pub(super) fn draw_board(&self, canvas: &mut Canvas, view: &Observation) {
        let heat = self.state.explanation.as_ref().map(|it| Heat::new(&self.inspector, it, view)).unwrap_or_default();
        let ((selected, at), layout) =
            (self.state.selected().map(|unit| (unit.id, unit.at)).unzip(), &self.camera.layout);
        draw_unveiled(canvas, view, &self.camera, selected, &|canvas, layout| heat.wash(canvas, layout));
        heat.label(canvas, layout, at);
        let pointer = self.hotspots.pointer;
        let cell = layout.cell_at(pointer);
        if view.board.contains(cell) && super::panels::board_area(canvas.bounds()).contains(pointer) {
            canvas.outline(&layout.shrunk(cell, 0.96), 1.5, TEXT.with_alpha(0.7));
            canvas.inked_text(&cell.to_string(), pointer + Vec2::new(0.0, 30.0), Face::Sans.at(14.0, TEXT));
        }
        if let Some((Gesture::Carry(_), unit)) = self.gesture.zip(self.state.selected()) {
            canvas.arrow(&[layout.centre(unit.at), layout.centre(cell)], 2.5, GOLD, true);
        }
    }
}
