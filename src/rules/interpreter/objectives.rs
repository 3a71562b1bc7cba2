//! The objectives that are met by going somewhere: sigils, a prisoner and an exit.

use super::Interpreter;
use crate::content::{Objective, Side};
use crate::grid::Cell;
use crate::rules::{Ending, Event, Unit};

impl Interpreter<'_> {
    pub(super) fn judge_objective(&mut self) {
        let errands = self.mission.objective_cells(&self.battle.turn);
        if errands.is_empty() || self.is_over() {
            return;
        }
        let (board, radius) = (self.battle.board.clone(), self.mission.objective_radius(&self.battle.turn));
        let near = |unit: &Unit, cell: Cell| {
            unit.bond.is_none() && board.distance(unit.at, cell) <= radius && board.clear_between(unit.at, cell)
        };
        let squad: Vec<_> = self.members(Side::Squad).into_iter().filter(Unit::stands).collect();
        match self.mission.scene().objective {
            Objective::Ritual(_) => {
                for sigil in errands.into_iter().filter(|&sigil| squad.iter().any(|unit| near(unit, sigil))) {
                    self.emit(Event::Reached(sigil));
                }
                if self.mission.objective_cells(&self.battle.turn).is_empty() {
                    self.end(Ending::Silenced);
                }
            }
            Objective::Rescue { ref kind, at, .. } if self.battle.turn.reached.is_empty() => {
                if let Some(room) = squad.iter().any(|unit| near(unit, at)).then(|| self.room_near(at)).flatten() {
                    self.emit(Event::Reached(at));
                    self.spawn_unit(kind.id, room, None);
                }
            }
            Objective::Rescue { exit, .. } => {
                if squad.iter().any(|unit| self.mission.is_ward(unit) && near(unit, exit)) {
                    self.end(Ending::Rescued);
                }
            }
            Objective::Escape(exit) => {
                if !squad.is_empty() && squad.iter().all(|unit| near(unit, exit)) {
                    self.end(Ending::Escaped);
                }
            }
            Objective::DestroyAll | Objective::Slay(_) => {}
        }
    }
}
