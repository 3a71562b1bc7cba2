//! A move, one stride at a time, with all that can cut it short.

use super::Interpreter;
use crate::content::Side;
use crate::grid::{Cell, Door, Terrain};
use crate::rules::movement::Stride;
use crate::rules::{Event, Gait, Hazard, Mover, UnitId};

/// How a walk stands after each stride.
struct Walk {
    unit: UnitId,
    side: Side,
    at: Cell,
    /// The last cell that it had to itself.
    last_free: Cell,
    /// A player's plain move does not stop just because a remembered monster turns out to have gone.
    minds_absence: bool,
    /// The hazards on its path that would hurt it, and that its side did not know of as it set out.
    surprises: Vec<Hazard>,
    is_interrupted: bool,
}

impl Interpreter<'_> {
    /// Whether the unit reached the end of its path with nothing to make it think again.
    pub(super) fn walk(&mut self, unit: UnitId, path: &[Cell], uses_ability: bool) -> bool {
        let Some(actor) = self.battle.unit(unit).filter(|_| !path.is_empty()) else { return path.is_empty() };
        let (side, at) = (actor.side(), actor.at);
        let hazards = path.iter().filter_map(|&cell| self.battle.hazard_at(cell));
        let surprises = hazards.filter(|it| self.mission.hazard_cost(actor, it) > 0 && !self.knows_of(side, it));
        let minds_absence = uses_ability || side == Side::Monsters;
        let surprises = surprises.copied().collect();
        let mut walk = Walk { unit, side, at, last_free: at, minds_absence, surprises, is_interrupted: false };
        self.note_lookout(side, at);
        for &to in path {
            if !self.stride(&mut walk, to) {
                break;
            }
        }
        // Stopped on an ally's cell, it falls back to the last free one.
        if walk.at != walk.last_free && self.battle.unit(unit).is_some() {
            self.emit(Event::Moved { unit, to: walk.last_free, gait: Gait::Pushed });
        }
        walk.is_interrupted |= self.settle();
        self.perceive();
        !walk.is_interrupted && path.last() == Some(&walk.last_free)
    }

    /// Says whether the walk goes on.
    fn stride(&mut self, walk: &mut Walk, to: Cell) -> bool {
        let (unit, from) = (walk.unit, walk.at);
        let Some(actor) = self.standing(unit).filter(|it| !self.mission.is_immobile(it)) else { return false };
        let mover = Mover::new(self.mission, self.battle, actor);
        let (stride, is_free) = (mover.stride(from, to).filter(|it| it.ap <= actor.readiness.ap), mover.can_stop(to));
        let Some(Stride { ap: mut cost, gait, clears }) = stride else { return false };
        if let Some((terrain, clearing)) = clears {
            self.spend(unit, clearing);
            cost = cost.saturating_sub(clearing);
            self.set_terrain(to, terrain);
            self.look_about(walk);
        }
        // Among allies it presses on to a free cell, but not into a hazard that it has just seen.
        let is_warned = walk.surprises.iter().any(|hazard| hazard.at == to && self.knows_of(walk.side, hazard));
        if walk.is_interrupted && (from == walk.last_free || is_warned) {
            return false;
        }
        let captive = self.battle.captive_of(unit).map(|captive| captive.id);
        self.spend(unit, cost);
        self.emit(Event::Moved { unit, to, gait });
        walk.at = to;
        walk.surprises.retain(|hazard| hazard.at != to);
        if let Some(captive) = captive {
            self.drag(unit, captive, from);
        }
        self.look_about(walk);
        self.suffer_hazard(unit, None);
        // Triggers and watchers wait for a cell that the walker has to itself, so that nothing moves anyone onto it.
        if is_free {
            walk.last_free = to;
            self.follow_patrol(unit);
            walk.is_interrupted |= self.settle();
            walk.is_interrupted |= self.draw_fire(unit);
            walk.is_interrupted |= captive.is_some() && self.battle.captive_of(unit).is_none();
        }
        !(walk.is_interrupted && is_free)
    }

    fn look_about(&mut self, walk: &mut Walk) {
        walk.is_interrupted |= self.perceive().interrupts(walk.side, walk.minds_absence);
        walk.is_interrupted |= walk.surprises.iter().any(|hazard| self.knows_of(walk.side, hazard));
    }

    /// Only a captive within a step can follow. One held from afar is let go.
    fn drag(&mut self, captor: UnitId, captive: UnitId, to: Cell) {
        if self.battle.unit(captive).is_some_and(|held| self.battle.board.distance(held.at, to) == 1) {
            self.emit(Event::Moved { unit: captive, to, gait: Gait::Dragged });
            self.suffer_hazard(captive, Some(captor));
        } else {
            self.release(captive);
        }
    }

    /// A patrol turns to its next waypoint on reaching this one, or on coming beside it while another stands there.
    pub(super) fn follow_patrol(&mut self, unit: UnitId) {
        let Some(guard) = self.battle.unit(unit) else { return };
        let [waypoint, _, ..] = guard.patrol[..] else { return };
        let distance = self.battle.board.distance(guard.at, waypoint);
        if distance == 0 || distance == 1 && !self.is_free(waypoint) {
            self.emit(Event::Patrolled { unit });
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
