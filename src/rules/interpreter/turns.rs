//! What happens as a turn ends and the next begins.

use super::Interpreter;
use crate::content::{Hp, Round, Sanity, Side};
use crate::rules::{ActiveStatus, Cause, Ending, Event, Exit, Unit, UnitId};

impl Interpreter<'_> {
    pub(super) fn finish(&mut self, unit: UnitId, hiding: bool) {
        self.emit(Event::Finished { unit, hiding });
        let Some(actor) = self.battle.unit(unit).cloned() else { return };
        if let Some((affliction, mind)) = actor.possessed_by().zip(actor.mind) {
            self.spend_all(unit);
            self.emit(Event::Recovered { unit });
            self.emit(Event::SanityChanged { unit, sanity: Sanity((mind.max.0 / 3).max(1)), cause: Cause::Recovery });
            let status = self.mission.content.afflictions[affliction].scar.id;
            self.emit(Event::StatusGained { unit, active: ActiveStatus { status, until: None } });
        }
    }

    pub(super) fn end_turn(&mut self) {
        let (round, side) = (self.battle.turn.round, self.battle.turn.side);
        match side {
            Side::Squad => self.bleed(),
            Side::Monsters => self.rout(),
        }
        if !self.is_over() && !self.review_fight() && !self.is_over() {
            self.begin_turn(if side == Side::Monsters { round + Round(1) } else { round }, side.other());
        }
        self.judge();
    }

    /// Makes it one unit's turn, with none of the harm that the start of a turn can bring.
    pub(super) fn single_out(&mut self, unit: UnitId) {
        let Some(actor) = self.battle.unit(unit).cloned() else { return };
        self.wake(|monster, _| monster == actor.at);
        self.make_contact(actor.side());
        let actor = self.battle.unit(unit).cloned().unwrap_or(actor);
        self.emit(Event::TurnBegan { round: self.battle.turn.round, side: actor.side() });
        for other in self.members(actor.side()) {
            self.emit(Event::Finished { unit: other.id, hiding: false });
        }
        self.ready(&[actor]);
    }

    pub(super) fn begin_turn(&mut self, round: Round, side: Side) {
        self.emit(Event::TurnBegan { round, side });
        self.expire();
        if side == Side::Squad {
            self.advance_clock(round);
        }
        for unit in self.members(side) {
            if self.is_over() {
                return;
            }
            self.drop_watch(unit.id);
            self.suffer_hazard(unit.id);
            self.feel_statuses(&unit);
            if let Some(bond) = self.battle.unit(unit.id).and_then(|captive| captive.bond) {
                self.assault_mind(unit.id, bond.dread, Cause::Captivity);
            }
        }
        self.ready(&self.members(side));
        self.perceive();
        self.age_lookouts(side);
    }

    fn feel_statuses(&mut self, unit: &Unit) {
        let statuses = || unit.statuses.iter().map(|active| &self.mission.content.statuses[active.status]);
        let (mends, haunts) =
            (Hp(statuses().map(|it| it.mends.0).sum()), Sanity(statuses().map(|it| it.haunts.0).sum()));
        let Some(now) = (mends > Hp::ZERO || haunts > Sanity::ZERO).then(|| self.standing(unit.id)).flatten() else {
            return;
        };
        if mends > Hp::ZERO && now.body.hp < now.body.max {
            self.heal(now.id, mends, Cause::Passive);
        }
        self.lose_sanity(now.id, haunts.min(now.sanity() - Sanity(1)), Cause::Passive);
    }

    fn ready(&mut self, units: &[Unit]) {
        let truth = self.truth();
        for unit in units.iter().filter(|unit| unit.keeps_watch()) {
            if unit.mind.is_some_and(|mind| mind.afflicted.is_some()) {
                self.emit(Event::Possessed { unit: unit.id });
            }
            self.emit(Event::Readied { unit: unit.id, ap: truth.full_ap(unit) });
        }
    }

    fn expire(&mut self) {
        let now = self.battle.turn.moment();
        for hazard in self.battle.hazards.clone().into_iter().filter(|hazard| hazard.until <= now) {
            self.emit(Event::HazardGone(hazard.at));
        }
        for unit in self.battle.units.clone() {
            for active in unit.statuses.iter().filter(|active| active.until.is_some_and(|until| until <= now)) {
                self.emit(Event::StatusLost { unit: unit.id, status: active.status });
            }
        }
    }

    fn bleed(&mut self) {
        for unit in self.members(Side::Squad).into_iter().filter(|unit| !unit.stands()) {
            match unit.body.bleeding - Round(1) {
                Round::ZERO => self.remove(unit.id, Exit::BledOut),
                rounds => self.emit(Event::Bleeding { unit: unit.id, rounds }),
            }
        }
    }

    /// Nobody should have to hunt down the last monster.
    fn rout(&mut self) {
        let (truth, monsters) = (self.truth(), self.members(Side::Monsters));
        let gave_up = |monster: &Unit| {
            let idle = truth.turn.round - monster.readiness.last_acted;
            monster.readiness.hiding
                && idle >= truth.content().tuning.rout_rounds
                && truth.captive_of(monster.id).is_none()
        };
        if !monsters.is_empty() && monsters.iter().all(gave_up) {
            for monster in &monsters {
                self.remove(monster.id, Exit::Routed);
            }
            self.end(Ending::Routed);
        }
    }

    pub(super) fn members(&self, side: Side) -> Vec<Unit> {
        let mut units = self.battle.units.clone();
        units.retain(|unit| unit.side() == side);
        units
    }
}
