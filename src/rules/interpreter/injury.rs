//! What follows from harm to a body or a mind: going down, dying, breaking, and letting go of a captive.

use super::Interpreter;
use crate::content::{Hp, Round, Sanity, Side};
use crate::dice::Purpose;
use crate::rules::{Bond, Cause, Ending, Event, Exit, Unit, UnitId};

impl Interpreter<'_> {
    pub(super) fn hurt(&mut self, unit: UnitId, harm: Hp, cause: Cause) {
        let Some(victim) = self.standing(unit) else { return };
        let hp = victim.body.hp - harm;
        self.emit(Event::HpChanged { unit, hp, cause });
        match (hp, victim.side()) {
            (Hp::ZERO, Side::Monsters) => self.remove(unit, Exit::Killed),
            (Hp::ZERO, Side::Squad) => {
                self.emit(Event::Bleeding { unit, rounds: self.mission.content.tuning.bleed_rounds });
                self.stagger(unit);
                self.release(unit);
            }
            _ if harm > Hp::ZERO => self.strain_hold(unit, harm),
            _ => {}
        }
    }

    pub(super) fn heal(&mut self, unit: UnitId, hp: Hp, cause: Cause) {
        let Some(patient) = self.battle.unit(unit).cloned() else { return };
        self.emit(Event::HpChanged { unit, hp: (patient.body.hp + hp).min(patient.body.max), cause });
        if !patient.stands() {
            self.emit(Event::Bleeding { unit, rounds: Round::ZERO });
        }
    }

    /// An assault on the mind, before the victim's state is taken into account.
    pub(super) fn assault_mind(&mut self, unit: UnitId, strength: Sanity, cause: Cause) {
        if let Some(victim) = self.standing(unit).filter(|_| strength > Sanity::ZERO) {
            let lost = self.truth().dread_on(&victim, strength);
            self.lose_sanity(unit, lost, cause);
        }
    }

    pub(super) fn lose_sanity(&mut self, unit: UnitId, lost: Sanity, cause: Cause) {
        let Some(mind) = self.standing(unit).and_then(|victim| victim.mind) else { return };
        if lost.min(mind.sanity) > Sanity::ZERO {
            self.emit(Event::SanityChanged { unit, sanity: mind.sanity - lost, cause });
            if lost >= mind.sanity {
                self.break_mind(unit, mind.has_broken);
            }
        }
    }

    pub(super) fn soothe(&mut self, unit: UnitId, sanity: Sanity, cause: Cause) {
        if let Some(mind) = self.standing(unit).and_then(|patient| patient.mind).filter(|mind| mind.afflicted.is_none())
        {
            self.emit(Event::SanityChanged { unit, sanity: (mind.sanity + sanity).min(mind.max), cause });
        }
    }

    pub(super) fn break_mind(&mut self, unit: UnitId, again: bool) {
        if again {
            return self.remove(unit, Exit::Maddened);
        }
        let key = self.next_roll(unit, Purpose::Affliction);
        let mut afflictions = self.mission.content.afflictions.iter();
        if let Some((by, _)) = afflictions.nth(self.dice.choose(key, afflictions.len())) {
            self.emit(Event::Broke { unit, by });
            self.stagger(unit);
        }
    }

    pub(super) fn suffer_hazard(&mut self, unit: UnitId) {
        let Some(hazard) = self.standing(unit).and_then(|victim| self.battle.hazard_at(victim.at).copied()) else {
            return;
        };
        if hazard.harm > Hp::ZERO && self.standing(unit).is_some_and(|victim| !self.mission.kind(&victim).unearthly) {
            self.hurt(unit, hazard.harm, Cause::Hazard(hazard.kind));
        }
        self.assault_mind(unit, hazard.dread, Cause::Hazard(hazard.kind));
    }

    pub(super) fn remove(&mut self, unit: UnitId, exit: Exit) {
        let mut leaving = vec![(unit, exit)];
        let mut slain = false;
        while let Some((unit, exit)) = leaving.pop() {
            let Some(gone) = self.battle.unit(unit).cloned() else { continue };
            self.let_go(unit);
            self.emit(Event::Removed { unit, exit });
            if self.mission.is_ward(&gone) {
                self.end(Ending::Bereft);
            }
            slain |= self.mission.is_quarry(&gone);
            let minions = self.battle.units.iter().rev().filter(|other| other.identity.master == Some(unit));
            leaving.extend(minions.map(|minion| (minion.id, Exit::Unravelled)));
        }
        if slain && exit != Exit::Routed {
            self.pay_reward();
            self.end(Ending::Slain);
        }
    }

    pub(super) fn release(&mut self, unit: UnitId) {
        if self.battle.unit(unit).is_some_and(|captive| captive.bond.is_some()) {
            self.emit(Event::Bound { unit, bond: None });
        }
    }

    pub(super) fn drop_watch(&mut self, unit: UnitId) {
        if self.battle.unit(unit).is_some_and(|watcher| watcher.readiness.watch.is_some()) {
            self.emit(Event::Watching { unit, watch: None });
        }
    }

    /// The unit can do no more this turn.
    fn stagger(&mut self, unit: UnitId) {
        self.spend_all(unit);
        self.drop_watch(unit);
        self.let_go(unit);
    }

    fn captive_of(&self, captor: UnitId) -> Option<Unit> {
        self.battle.units.iter().find(|unit| unit.is_held_by(captor)).cloned()
    }

    fn let_go(&mut self, captor: UnitId) {
        if let Some(captive) = self.captive_of(captor) {
            self.release(captive.id);
        }
    }

    fn strain_hold(&mut self, captor: UnitId, harm: Hp) {
        if let Some(Unit { id, bond: Some(bond), .. }) = self.captive_of(captor) {
            let bond = (bond.strength > harm).then_some(Bond { strength: bond.strength - harm, ..bond });
            self.emit(Event::Bound { unit: id, bond });
        }
    }
}
