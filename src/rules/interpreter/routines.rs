//! The commands that routines give: a reaction out of turn, and the steps of getting through a door.

use super::Interpreter;
use crate::grid::{Cell, Door, Terrain};
use crate::rules::{Battle, DoorStep, Event, Gait, Mission, Mover, Unit, UnitId};

impl Mission {
    /// Whether a hazard laid on this unit now would give it the chance to react.
    pub fn may_react(&self, battle: &Battle, unit: &Unit) -> bool {
        let is_chained = unit.bond.is_some() || battle.captive_of(unit.id).is_some();
        let is_spent = unit.readiness.reacted == Some(battle.turn.round);
        !self.kind(unit).reactions.is_empty() && unit.stands() && !self.is_rooted(unit) && !is_chained && !is_spent
    }
}

impl Interpreter<'_> {
    /// Whoever a foe's hazard has just been laid under may react, before anything else happens.
    pub(super) fn startle(&mut self) {
        let side = self.battle.turn.side;
        let laid = |event: &Event| match event {
            Event::HazardLaid(hazard) if hazard.owner == Some(side) => Some(hazard.at),
            _ => None,
        };
        let cells: Vec<_> = self.events.iter().filter_map(laid).collect();
        if cells.is_empty() || self.is_over() {
            return;
        }
        let caught =
            self.battle.foes(side).filter(|it| cells.contains(&it.at) && self.mission.may_react(self.battle, it));
        for unit in caught.map(|unit| unit.id).collect::<Vec<_>>() {
            if !self.battle.turn.startled.contains(&unit) {
                self.emit(Event::Startled { unit });
            }
        }
    }

    /// It is too quick to be burnt on the way, but draws overwatch where it lands. A dodge that goes nowhere is not spent.
    pub(super) fn dodge(&mut self, unit: UnitId, path: &[Cell]) {
        let actor = self.standing(unit);
        let path = actor.map_or(&[][..], |actor| Mover::new(self.mission, self.battle, actor).dodge_along(path));
        self.emit(Event::Reacted { unit, spent: !path.is_empty() });
        for &to in path {
            self.emit(Event::Moved { unit, to, gait: Gait::Dodge });
        }
        if !path.is_empty() {
            self.perceive();
            self.draw_fire(unit);
        }
    }

    /// Does each in turn, until one cannot be done or brings a surprise.
    pub(super) fn do_door_steps(&mut self, unit: UnitId, door_steps: &[DoorStep]) {
        for door_step in door_steps {
            let goes_on = match *door_step {
                DoorStep::Walk(ref path) => self.walk(unit, path, true),
                DoorStep::Door { at, door } => self.work_door(unit, at, door),
            };
            if !goes_on {
                break;
            }
        }
    }

    fn work_door(&mut self, unit: UnitId, at: Cell, door: Door) -> bool {
        let (Some(actor), Terrain::Door(was)) = (self.standing(unit), self.battle.board.at(at)) else { return false };
        let cost = Mover::new(self.mission, self.battle, actor).door_step_ap(actor.at, at, (was, door));
        let (Some(ap), side) = (cost.filter(|&ap| ap <= actor.readiness.ap), actor.side()) else { return false };
        self.spend(unit, ap);
        self.set_terrain(at, Terrain::Door(door));
        !self.perceive().interrupts(side, true)
    }
}
