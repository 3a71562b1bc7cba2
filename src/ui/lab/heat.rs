//! The board, with the selected unit's scores laid over it.

use macroquad::color::Color;
use macroquad::math::Vec2;

use super::{Gesture, LabScreen};
use crate::ai::Score;
use crate::game::heat;
use crate::grid::Cell;
use crate::rules::View;
use crate::ui::battle::{Layout, draw_unveiled};
use crate::ui::gfx::palette::{GOLD, INK, TEXT};
use crate::ui::gfx::{Canvas, Face};

/// From the worst score to the best. It grows lighter too, so that it can be read in grey.
const RAMP: [Color; 3] = [Color::from_hex(0x1c_2c6a), Color::from_hex(0xb0_4468), Color::from_hex(0xff_c040)];

impl LabScreen {
    pub(super) fn draw_board(&self, canvas: &mut Canvas, view: &View) {
        let explanation = self.bench.explanation.as_ref();
        let scores = explanation.map(|it| heat(it, self.inspector.ability(it))).unwrap_or_default();
        let selected = self.bench.selected().map(|unit| unit.id);
        draw_unveiled(canvas, view, &self.camera, selected, &|canvas, layout| draw_heat(canvas, layout, &scores));

        let layout = &self.camera.layout;
        let opened = explanation.and_then(|it| self.inspector.opened_cell(it));
        for (cell, colour) in
            opened.map(|cell| (cell, TEXT)).into_iter().chain(self.bench.selected().map(|unit| (unit.at, GOLD)))
        {
            canvas.outline(&layout.shrunk(cell, 0.96), 2.5, colour);
        }
        draw_scores(canvas, layout, &scores);
        let pointer = self.hotspots.pointer;
        let cell = layout.cell_at(pointer);
        if view.board.contains(cell) && super::panels::board_area(canvas.bounds()).contains(pointer) {
            canvas.outline(&layout.shrunk(cell, 0.96), 1.5, TEXT.with_alpha(0.7));
            canvas.inked_text(&cell.to_string(), pointer + Vec2::new(0.0, 30.0), Face::Sans.at(14.0, TEXT));
        }
        if let Some((Gesture::Carry(_), unit)) = self.gesture.zip(self.bench.selected()) {
            canvas.arrow(&[layout.centre(unit.at), layout.centre(cell)], 2.5, GOLD, true);
        }
    }
}

pub fn draw_scores(canvas: &mut Canvas, layout: &Layout, scores: &[(Cell, Score)]) {
    for &(cell, score) in scores.iter().filter(|_| layout.size >= 34.0) {
        canvas.inked_text(&brief(score), layout.centre(cell), Face::SansBold.at(14.0, TEXT));
    }
}

pub fn draw_heat(canvas: &mut Canvas, layout: &Layout, scores: &[(Cell, Score)]) {
    let (Some((_, best)), Some((_, worst))) = (scores.first(), scores.last()) else { return };
    for &(cell, score) in scores {
        let along = if best == worst { 1.0 } else { 2.0 * (score - worst) as f32 / (best - worst) as f32 };
        let step = (along as usize).min(1);
        let colour = Color::from_vec(RAMP[step].to_vec().lerp(RAMP[step + 1].to_vec(), along - step as f32));
        canvas.shape(&layout.corners(cell), colour.with_alpha(0.72), INK.with_alpha(0.6), 1.0);
    }
}

/// Short enough for a cell.
fn brief(score: Score) -> String {
    match score.unsigned_abs() {
        0..10_000 => score.to_string(),
        10_000..1_000_000 => format!("{}k", score / 1000),
        _ => format!("{:.0e}", score as f64),
    }
}
