//! A move, one stride at a time, with all that can cut it short.

use super::Interpreter;
use crate::content::{Ap, Side};
use crate::grid::{Cell, Door, Terrain};
use crate::rules::movement::Stride;
use crate::rules::{Event, Gait, Mover, UnitId};

impl Interpreter<'_> {
    /// Whether the unit reached the end of its path with nothing to make it think again.
    pub(super) fn walk(&mut self, unit: UnitId, path: &[Cell], uses_ability: bool) -> bool {
        if path.is_empty() {
            return true;
        }
        // Whatever moves someone else also ends the move, so one view serves for all of it.
        let truth = self.truth();
        let Some(actor) = truth.unit(unit) else { return false };
        let mover = Mover::new(&truth, actor);
        let captive = truth.captive_of(unit).map(|captive| captive.id);
        let is_held = |rules: &Self, id| rules.battle.unit(id).is_some_and(|captive| captive.is_held_by(unit));
        let is_watched = truth.foes(actor.side()).any(|foe| foe.readiness.watch.is_some());
        // A player's plain move does not stop just because a remembered monster turns out to have gone.
        let minds_absence = uses_ability || actor.side() == Side::Monsters;
        self.note_lookout(actor);

        let (mut at, mut last_free, mut startled) = (actor.at, actor.at, false);
        for &to in path {
            let ap = self.battle.unit(unit).filter(|actor| actor.stands()).map_or(Ap::ZERO, |actor| actor.readiness.ap);
            let Some(Stride { ap: mut cost, gait, clears }) = mover.stride(at, to).filter(|stride| stride.ap <= ap)
            else {
                break;
            };
            if let Some((terrain, clearing)) = clears {
                self.spend(unit, clearing);
                cost -= clearing;
                self.set_terrain(to, terrain);
                startled |= self.perceive().startles(actor.side(), minds_absence);
                if startled && at == last_free {
                    break;
                }
            }
            self.spend(unit, cost);
            self.emit(Event::Moved { unit, to, gait });
            let follower = captive.filter(|&id| is_held(self, id));
            if let Some(follower) = follower {
                self.drag(follower, at);
            }
            at = to;
            startled |= self.perceive().startles(actor.side(), minds_absence);
            self.suffer_hazard(unit);
            // A captive who is dropped stays behind, where this walk's view does not have them.
            startled |= follower.is_some_and(|id| !is_held(self, id));
            // Watchers wait for a cell that the walker has to itself, so a shot ends the walk wherever it throws anyone.
            if mover.can_stop(at) {
                last_free = at;
                startled |= is_watched && self.draw_fire(unit);
            }
            if startled && at == last_free || self.is_over() {
                break;
            }
        }
        // Stopped on an ally's cell, it falls back to the last free one.
        if at != last_free && self.battle.unit(unit).is_some() {
            self.emit(Event::Moved { unit, to: last_free, gait: Gait::Pushed });
        }
        self.perceive();
        !startled && !self.is_over() && path.last() == Some(&last_free)
    }

    /// Only a captive within a step can follow. One held from afar is let go.
    fn drag(&mut self, captive: UnitId, to: Cell) {
        if self.battle.unit(captive).is_some_and(|held| self.battle.board.distance(held.at, to) == 1) {
            self.emit(Event::Moved { unit: captive, to, gait: Gait::Dragged });
            self.suffer_hazard(captive);
        } else {
            self.release(captive);
        }
    }

    pub(super) fn set_terrain(&mut self, at: Cell, terrain: Terrain) {
        self.emit(Event::TerrainChanged { at, terrain });
        match terrain {
            Terrain::Door(Door::Open) => self.emit(Event::DoorOpened(at)),
            Terrain::Door(_) => {}
            // Only doors are looked at again, so anything else is heard to go.
            _ => {
                for side in Side::BOTH {
                    if self.battle.knowledge(side).chart.at(at) != Terrain::Uncharted {
                        self.emit(Event::Charted { side, cells: vec![(at, terrain)] });
                    }
                }
            }
        }
    }
}
