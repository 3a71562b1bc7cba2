//! Judging a battle, once nothing more is left to settle.

use super::Interpreter;
use crate::content::{Objective, Side};
use crate::grid::Cell;
use crate::rules::{Ending, Event, Exit, Unit};

impl Interpreter<'_> {
    pub(super) fn judge(&mut self) {
        if self.is_over() {
            return;
        }
        self.reach_objectives();
        if let Some(ending) = self.ending() {
            if ending == Ending::Slain {
                self.pay_reward();
            }
            self.end(ending);
        }
    }

    /// Scuffs out the sigils, or frees the prisoner, that an investigator has stopped at.
    fn reach_objectives(&mut self) {
        match self.mission.scene().objective {
            Objective::Ritual(_) | Objective::Bind { .. } => {
                for sigil in self.mission.objective_cells(&self.battle.turn) {
                    if self.squad().any(|unit| self.has_reached(unit, sigil)) {
                        self.emit(Event::Reached(sigil));
                    }
                }
            }
            Objective::Rescue { ref kind, at, .. } if self.battle.turn.reached.is_empty() => {
                if self.squad().any(|unit| self.has_reached(unit, at))
                    && let Some(room) = self.room_near(at)
                {
                    self.emit(Event::Reached(at));
                    self.spawn_unit(self.newcomer(kind.id, room));
                    self.settle();
                    self.perceive();
                }
            }
            Objective::Rescue { .. } | Objective::Escape(_) | Objective::DestroyAll | Objective::Slay(_) => {}
        }
    }

    /// Defeats come first: nothing is won with nobody standing.
    fn ending(&self) -> Option<Ending> {
        // A scene set up with one side alone can still play a turn.
        let may_end =
            |event: &Event| matches!(event, Event::Removed { .. } | Event::Bleeding { .. } | Event::TurnBegan { .. });
        let has_changed = self.events.iter().any(may_end);
        let mut dead = self.departed.iter().filter(|(_, exit)| exit.is_some_and(|exit| exit != Exit::Routed));
        if has_changed && !self.battle.anyone_stands(Side::Squad) {
            Some(Ending::SquadFell)
        } else if dead.clone().any(|(unit, _)| self.mission.is_ward(unit)) {
            Some(Ending::Bereft)
        } else if dead.any(|(unit, _)| self.mission.is_quarry(unit)) {
            Some(Ending::Slain)
        } else {
            let is_cleared = has_changed && !self.battle.anyone_stands(Side::Monsters) && !self.awaits_monsters();
            self.objective_met().or(is_cleared.then_some(Ending::Cleared))
        }
    }

    fn objective_met(&self) -> Option<Ending> {
        let (is_met, ending) = match self.mission.scene().objective {
            Objective::Ritual(_) | Objective::Bind { .. } => {
                (self.mission.objective_cells(&self.battle.turn).is_empty(), Ending::Silenced)
            }
            Objective::Rescue { exit, .. } => {
                (self.squad().any(|unit| self.mission.is_ward(unit) && self.has_reached(unit, exit)), Ending::Rescued)
            }
            Objective::Escape(exit) => {
                let mut standing = self.battle.units.iter().filter(|unit| unit.is_investigator() && unit.stands());
                let is_out = |unit: &Unit| unit.enthralled.is_none() && self.has_reached(unit, exit);
                (standing.clone().next().is_some() && standing.all(is_out), Ending::Escaped)
            }
            Objective::DestroyAll | Objective::Slay(_) => return None,
        };
        is_met.then_some(ending)
    }

    /// A scene that starts with no monsters is not won by having none: it has more to come, or a place to reach.
    /// Nor is one with waves.
    pub(super) fn awaits_monsters(&self) -> bool {
        let (scene, turn) = (self.mission.scene(), &self.battle.turn);
        (scene.waves && scene.last_arrival().is_some() || self.mission.starts_without_monsters())
            && match scene.last_arrival() {
                Some(round) => round > turn.round || !turn.postponed.is_empty(),
                None => !self.mission.objective_cells(turn).is_empty(),
            }
    }

    fn squad(&self) -> impl Iterator<Item = &Unit> {
        self.battle.units.iter().filter(|unit| unit.is_investigator() && unit.enthralled.is_none() && unit.stands())
    }

    fn has_reached(&self, unit: &Unit, cell: Cell) -> bool {
        let (board, radius) = (&self.battle.board, self.mission.objective_radius(&self.battle.turn));
        unit.bond.is_none() && board.distance(unit.at, cell) <= radius && board.clear_between(unit.at, cell)
    }
}
