//! The commands that routines give: a reaction out of turn, and the chores of getting through a door.

use super::Interpreter;
use crate::content::{Ap, limits};
use crate::grid::{Cell, Door, Terrain};
use crate::rules::{DoorStep, Event, Gait, Mover, Refusal, Unit, UnitId, View};

impl View<'_> {
    /// Whether a hazard laid on this unit now would give it the chance to react.
    pub fn may_react(&self, unit: &Unit) -> bool {
        let is_rooted = self.modifier(unit, |status| status.rooted.into()) > 0;
        let is_chained = unit.bond.is_some() || self.captive_of(unit.id).is_some();
        let is_spent = unit.readiness.reacted == Some(self.turn.round);
        !self.kind(unit).reactions.is_empty() && unit.stands() && !is_rooted && !is_chained && !is_spent
    }

    pub(super) fn check_dodge(&self, unit: UnitId, path: &[Cell]) -> Result<(), Refusal> {
        let actor = self.unit(unit).ok_or(Refusal::OutOfTurn)?;
        let is_sound = path.len() <= limits::LEAP as usize && Mover::new(self, actor).dodge_along(path) == path;
        if is_sound { Ok(()) } else { Err(Refusal::NoWay) }
    }

    /// What it takes for a unit at `from` to make the door at `at` into `door`, if it can.
    pub fn door_step_ap(&self, unit: &Unit, from: Cell, at: Cell, (was, door): (Door, Door)) -> Option<Ap> {
        let is_beside = self.board.distance(from, at) == 1 && self.board.rounds_corner(from, at);
        let is_free = self.unit_at(at).is_none_or(|other| other.id == unit.id) && self.captive_of(unit.id).is_none();
        let ap = Mover::new(self, unit).door_ap(was, door).filter(|_| is_beside)?;
        (door != Door::Closed || is_free && !self.turn.opened.contains(&at)).then_some(ap)
    }
}

impl Interpreter<'_> {
    /// Whoever a foe's hazard has just been laid under may react, before anything else happens.
    pub(super) fn startle(&mut self) {
        let laid = |event: &Event| if let Event::HazardLaid(hazard) = event { Some(*hazard) } else { None };
        let hazards: Vec<_> = self.events.iter().filter_map(laid).collect();
        if hazards.is_empty() || self.is_over() {
            return;
        }
        let truth = self.truth();
        for unit in truth.foes(truth.turn.side).filter(|unit| truth.may_react(unit)) {
            if hazards.iter().any(|hazard| hazard.at == unit.at) {
                self.emit(Event::Startled { unit: unit.id });
            }
        }
    }

    /// It is too quick to be burnt on the way. A dodge that goes nowhere is not spent.
    pub(super) fn dodge(&mut self, unit: UnitId, path: &[Cell]) {
        let truth = self.truth();
        let path = truth.unit(unit).map_or(&[][..], |actor| Mover::new(&truth, actor).dodge_along(path));
        self.emit(Event::Reacted { unit, spent: !path.is_empty() });
        for &to in path {
            self.emit(Event::Moved { unit, to, gait: Gait::Dodge });
        }
        self.perceive();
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
        let truth = self.truth();
        let (Some(actor), Terrain::Door(was)) = (truth.unit(unit), truth.board.at(at)) else { return false };
        let cost = truth
            .door_step_ap(actor, actor.at, at, (was, door))
            .filter(|&ap| actor.stands() && ap <= actor.readiness.ap);
        let Some(ap) = cost else { return false };
        self.spend(unit, ap);
        self.set_terrain(at, Terrain::Door(door));
        !self.perceive().startles(actor.side(), true)
    }
}
