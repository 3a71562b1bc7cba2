//! What happens as a turn ends and the next begins.

use super::Interpreter;
use super::injury::Blame;
use crate::content::{Hp, Occurrence, Round, Sanity, Side};
use crate::rules::{Cause, Ending, Event, Exit, Moment, Unit, UnitId};

impl Interpreter<'_> {
    pub(super) fn finish(&mut self, unit: UnitId, hiding: bool) {
        self.emit(Event::Finished { unit, hiding });
        if let Some((affliction, mind)) = self.battle.unit(unit).and_then(|actor| actor.possessed_by().zip(actor.mind))
        {
            self.spend_all(unit);
            self.emit(Event::Recovered { unit });
            self.emit(Event::SanityChanged { unit, sanity: Sanity((mind.max.0 / 3).max(1)), cause: Cause::Recovery });
            self.give_status(unit, self.mission.content.afflictions[affliction].scar.id, None);
        }
    }

    pub(super) fn end_turn(&mut self) {
        let (round, side) = (self.battle.turn.round, self.battle.turn.side);
        self.burn(side);
        self.fire_for_side(Occurrence::TurnEnd, side);
        match side {
            Side::Squad => self.bleed(),
            Side::Monsters => self.rout(),
        }
        self.settle();
        self.perceive();
        self.judge();
        if !self.is_over() && !self.review_fight() && !self.is_over() {
            self.begin_turn(if side == Side::Monsters { round + Round(1) } else { round }, side.other());
        }
    }

    /// Makes it one unit's turn, with its side's triggers but none of the harm that the start of a turn can bring.
    pub(super) fn single_out(&mut self, unit: UnitId) {
        let Some((at, side)) = self.battle.unit(unit).map(|actor| (actor.at, actor.side())) else { return };
        self.wake(|monster, _| monster == at);
        self.make_contact(side);
        let is_in_turn = self.battle.turn.side == side && self.battle.unit(unit).is_some_and(Unit::can_act);
        if !is_in_turn {
            self.emit(Event::TurnBegan { round: self.battle.turn.round, side });
            self.ready(unit);
            self.fire_for_side(Occurrence::TurnStart, side);
        }
        for other in self.members(side).into_iter().filter(|&other| other != unit) {
            self.emit(Event::Finished { unit: other, hiding: false });
        }
        self.perceive();
    }

    pub(super) fn begin_turn(&mut self, round: Round, side: Side) {
        self.emit(Event::TurnBegan { round, side });
        self.expire();
        // Whoever has just come has already entered its cell's hazard.
        let present = self.members(side);
        if side == Side::Squad {
            self.advance_clock(round);
        }
        if self.is_over() {
            return;
        }
        self.land_due_attacks();
        for unit in present {
            self.drop_watch(unit);
            self.suffer_hazard(unit, None);
            self.feel_statuses(unit);
            if let Some(bond) = self.battle.unit(unit).and_then(|captive| captive.bond) {
                self.assault_mind(unit, bond.dread, Blame { cause: Cause::Captivity, by: Some(bond.captor) });
            }
            self.settle();
        }
        for unit in self.members(side) {
            self.ready(unit);
        }
        if side == Side::Monsters {
            self.break_away();
        }
        self.fire_for_side(Occurrence::TurnStart, side);
        self.perceive();
        self.age_lookouts(side);
    }

    /// The unaware have no turns.
    fn fire_for_side(&mut self, on: Occurrence, side: Side) {
        for unit in self.members(side) {
            if self.battle.unit(unit).is_some_and(Unit::is_awake) {
                self.occur(on, unit, None);
            }
        }
        self.settle();
    }

    fn feel_statuses(&mut self, unit: UnitId) {
        let Some(bearer) = self.standing(unit) else { return };
        let mends = Hp(self.mission.modifier(bearer, |status| status.mends.0));
        let haunts = Sanity(self.mission.modifier(bearer, |status| status.haunts.0));
        let spare = bearer.sanity().saturating_sub(Sanity(1));
        self.heal(unit, mends, Cause::Passive);
        self.lose_sanity(unit, haunts.min(spare), Blame::nobody(Cause::Passive));
    }

    fn burn(&mut self, side: Side) {
        for unit in self.members(side) {
            let Some(bearer) = self.standing(unit).filter(|it| !self.mission.kind(it).unearthly) else { continue };
            let burns = self.mission.burns(bearer);
            if burns > Hp::ZERO {
                self.hurt(unit, burns, Blame::nobody(Cause::Passive));
                self.settle();
            }
        }
    }

    fn ready(&mut self, unit: UnitId) {
        let Some(actor) = self.battle.unit(unit).filter(|actor| actor.is_awake()) else { return };
        let ap = self.mission.full_ap(actor);
        if actor.mind.is_some_and(|mind| mind.afflicted.is_some()) {
            self.emit(Event::Possessed { unit });
        }
        self.emit(Event::Readied { unit, ap });
        self.follow_patrol(unit);
    }

    fn expire(&mut self) {
        let now = self.battle.turn.moment();
        self.clear_hazards(|hazard| hazard.until <= now);
        self.end_statuses(|until| until <= now);
        self.end_enthralment(|until| until <= now);
    }

    /// Those with no end stay.
    pub(super) fn end_statuses(&mut self, is_due: impl Fn(Moment) -> bool) {
        let all = self.battle.units.iter().flat_map(|unit| unit.statuses.iter().map(|active| (unit.id, *active)));
        let due: Vec<_> = all.filter(|(_, active)| active.until.is_some_and(&is_due)).collect();
        for (unit, active) in due {
            self.emit(Event::StatusLost { unit, status: active.status });
        }
    }

    pub(super) fn end_enthralment(&mut self, is_due: impl Fn(Moment) -> bool) {
        let due = self.battle.units.iter().filter(|unit| unit.enthralled.is_some_and(&is_due));
        for unit in due.map(|unit| unit.id).collect::<Vec<_>>() {
            self.change_allegiance(unit, None);
        }
    }

    fn bleed(&mut self) {
        let downed = self.battle.units.iter().filter(|unit| !unit.stands());
        for (unit, rounds) in downed.map(|unit| (unit.id, unit.body.bleeding)).collect::<Vec<_>>() {
            match rounds.saturating_sub(Round(1)) {
                Round::ZERO => self.fall(unit, Some(Exit::BledOut), None),
                rounds => self.emit(Event::Bleeding { unit, rounds }),
            }
        }
    }

    /// Nobody should have to hunt down the last monster.
    fn rout(&mut self) {
        let battle = &*self.battle;
        let has_given_up = |monster: &Unit| {
            let idle = battle.turn.round.saturating_sub(monster.readiness.last_acted);
            monster.readiness.hiding
                && idle >= self.mission.content.tuning.rout_rounds
                && battle.captive_of(monster.id).is_none()
        };
        let monsters = battle.units.iter().filter(|unit| !unit.is_investigator());
        let is_rout = monsters.clone().next().is_some() && monsters.clone().all(has_given_up);
        if is_rout && battle.anyone_stands(Side::Squad) {
            for monster in monsters.map(|monster| monster.id).collect::<Vec<_>>() {
                self.fall(monster, Some(Exit::Routed), None);
            }
            self.settle();
            if !self.awaits_monsters() {
                self.end(Ending::Routed);
            }
        }
    }
}
