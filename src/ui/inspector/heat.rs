//! A decision's scores, laid over the board.

use macroquad::color::Color;

use super::{Inspector, Tab};
use crate::ai::{Explanation, Score};
use crate::analysis::{heat, standing_heat};
use crate::grid::{Cell, Terrain};
use crate::rules::Observation;
use crate::ui::battle::Layout;
use crate::ui::gfx::palette::{GOLD, INK, TEXT};
use crate::ui::gfx::{Canvas, Face};

/// From the worst score to the best. It grows lighter too, so that it can be read in grey.
const RAMP: [Color; 3] = [Color::from_hex(0x1c_2c6a), Color::from_hex(0xb0_4468), Color::from_hex(0xff_c040)];

#[derive(Default)]
pub struct Heat {
    /// The best first.
    scores: Vec<(Cell, Score)>,
    /// The cell of the option that is open.
    opened: Option<Cell>,
}

impl Heat {
    /// Only on ground that `view` knows.
    pub fn new(inspector: &Inspector, explanation: &Explanation, view: &Observation) -> Self {
        let mut scores = match inspector.tab {
            Tab::Standing => standing_heat(explanation),
            _ => heat(explanation, inspector.ability(explanation)),
        };
        scores.retain(|&(cell, _)| view.board.at(cell) != Terrain::Uncharted);
        Self { scores, opened: inspector.opened_cell(explanation) }
    }

    /// The part that lies on the ground.
    pub fn wash(&self, canvas: &mut Canvas, layout: &Layout) {
        let (Some((_, best)), Some((_, worst))) = (self.scores.first(), self.scores.last()) else { return };
        for &(cell, score) in &self.scores {
            let along = if best == worst { 1.0 } else { 2.0 * (score - worst) as f32 / (best - worst) as f32 };
            let step = (along as usize).min(1);
            let colour = Color::from_vec(RAMP[step].to_vec().lerp(RAMP[step + 1].to_vec(), along - step as f32));
            canvas.shape(&layout.corners(cell), colour.with_alpha(0.72), INK.with_alpha(0.6), 1.0);
        }
    }

    /// The part that must be read over the figures. `decider` is where the unit stands.
    pub fn label(&self, canvas: &mut Canvas, layout: &Layout, decider: Option<Cell>) {
        for (cell, colour) in self.opened.zip(Some(TEXT)).into_iter().chain(decider.zip(Some(GOLD))) {
            canvas.outline(&layout.shrunk(cell, 0.96), 2.5, colour);
        }
        for &(cell, score) in self.scores.iter().filter(|_| layout.size >= 34.0) {
            canvas.inked_text(&brief(score), layout.centre(cell), Face::SansBold.at(14.0, TEXT));
        }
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
