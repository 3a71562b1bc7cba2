//! A hunt's own rules: travel, forks, who is aware, the prey, dread, and points of interest. In a set battle none of
//! them does anything.

mod alarm;
mod forks;
mod outcomes;
mod prey;
mod stealth;
mod travel;

use super::Interpreter;
use crate::content::{HuntLayout, HuntRules, Side};
use crate::grid::{Cell, Terrain};
use crate::rules::{Event, Hunt, HuntEvent};

impl<'a> Interpreter<'a> {
    /// Called as each command ends.
    pub(super) fn attend_to_hunt(&mut self) {
        if self.battle.hunt.is_some() && !self.is_over() {
            self.follow_prey();
            self.scout_way_round();
        }
    }

    /// Charts whatever is unknown in sight of these cells, and within `radius`.
    fn chart_around(&mut self, cells: impl IntoIterator<Item = Cell>, radius: i32) {
        let (board, chart) = (&self.battle.board, &self.battle.knowledge(Side::Squad).chart);
        let around = cells.into_iter().flat_map(|cell| board.sight(cell, radius).cells());
        let mut cells: Vec<_> = around.filter(|&cell| chart.at(cell) == Terrain::Uncharted).collect();
        cells.sort_unstable();
        cells.dedup();
        if !cells.is_empty() {
            let cells = cells.into_iter().map(|cell| (cell, board.at(cell))).collect();
            self.emit(Event::Charted { side: Side::Squad, cells });
        }
    }

    fn note(&mut self, event: HuntEvent) {
        self.emit(Event::Hunt(event));
    }

    fn hunt(&self) -> Option<(Hunt, &'a HuntLayout, &'a HuntRules)> {
        let (layout, rules) = self.mission.hunt()?;
        Some((self.battle.hunt.as_ref()?.clone(), layout, rules))
    }
}
