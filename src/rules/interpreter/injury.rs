//! The only ways that a body or a mind changes, and what follows: going down, dying, breaking and letting go.

use super::Interpreter;
use crate::content::{Hp, Id, Occurrence, Ref, Round, Sanity, Side, Status};
use crate::dice::Purpose;
use crate::grid::Terrain;
use crate::rules::observation::as_known;
use crate::rules::{ActiveStatus, Bond, Cause, Event, Exit, Moment, Track, Unit, UnitId};

/// Why a unit suffers, and who is answerable for it.
#[derive(Clone, Copy)]
pub(super) struct Blame {
    pub cause: Cause,
    pub by: Option<UnitId>,
}

impl Blame {
    pub fn nobody(cause: Cause) -> Self {
        Self { cause, by: None }
    }
}

/// A death, or with no exit an investigator going down, that waits until the effects in hand are done.
pub(super) struct Fall {
    unit: UnitId,
    exit: Option<Exit>,
    by: Option<UnitId>,
}

impl Interpreter<'_> {
    pub(super) fn hurt(&mut self, unit: UnitId, harm: Hp, Blame { cause, by }: Blame) {
        let Some(victim) = self.standing(unit) else { return };
        let (hp, side) = (victim.body.hp.saturating_sub(harm), victim.identity.side);
        self.emit(Event::HpChanged { unit, hp, cause });
        if harm == Hp::ZERO {
            return;
        }
        if let Some(by) = by.filter(|&by| by != unit) {
            self.occur(Occurrence::Harms, by, Some(unit));
        }
        if hp == Hp::ZERO {
            self.fall(unit, (side == Side::Monsters).then_some(Exit::Killed), by);
        } else {
            self.strain_hold(unit, harm);
            self.occur(Occurrence::Hurt, unit, by);
        }
    }

    /// It helps up the downed, but not one who has only just fallen.
    pub(super) fn heal(&mut self, unit: UnitId, hp: Hp, cause: Cause) {
        let Some(body) = self.battle.unit(unit).map(|patient| patient.body) else { return };
        if hp > Hp::ZERO && body.hp < body.max && !self.is_falling(unit) {
            self.emit(Event::HpChanged { unit, hp: (body.hp + hp).min(body.max), cause });
            if body.hp == Hp::ZERO {
                self.emit(Event::Bleeding { unit, rounds: Round::ZERO });
            }
        }
    }

    /// `strength` is before the victim's state is taken into account.
    pub(super) fn assault_mind(&mut self, unit: UnitId, strength: Sanity, blame: Blame) {
        if let Some(victim) = self.standing(unit) {
            self.lose_sanity(unit, self.mission.dread_on(victim, strength), blame);
        }
    }

    pub(super) fn lose_sanity(&mut self, unit: UnitId, lost: Sanity, Blame { cause, by }: Blame) {
        if lost <= Sanity::ZERO {
            return;
        }
        let mind = self.standing(unit).and_then(|victim| victim.mind);
        let Some(mind) = mind.filter(|mind| mind.sanity > Sanity::ZERO) else { return };
        let sanity = mind.sanity.saturating_sub(lost);
        self.emit(Event::SanityChanged { unit, sanity, cause });
        self.occur(Occurrence::Shaken, unit, by);
        if 2 * mind.sanity.0 > mind.max.0 && 2 * sanity.0 <= mind.max.0 {
            self.occur(Occurrence::Touched, unit, by);
        }
        if sanity == Sanity::ZERO {
            self.occur(Occurrence::Break, unit, by);
            self.break_mind(unit, mind.has_broken);
        }
    }

    /// A broken mind is past comfort until its affliction has run.
    pub(super) fn soothe(&mut self, unit: UnitId, sanity: Sanity, cause: Cause) {
        let mind = self.standing(unit).and_then(|patient| patient.mind);
        if let Some(mind) = mind.filter(|mind| mind.afflicted.is_none() && mind.sanity < mind.max) {
            self.emit(Event::SanityChanged { unit, sanity: (mind.sanity + sanity).min(mind.max), cause });
        }
    }

    /// With no end, it lasts the whole battle. Of two ends, the later stands.
    pub(super) fn give_status(&mut self, unit: UnitId, status: Id<Status>, until: Option<Moment>) {
        let Some(bearer) = self.standing(unit) else { return };
        let outlasts = |old: &ActiveStatus| old.until.is_none_or(|old| until.is_some_and(|new| old >= new));
        let has_it = bearer.statuses.iter().any(|old| old.status == status && outlasts(old));
        if !has_it && !self.mission.is_proof_against(bearer, status) {
            self.emit(Event::StatusGained { unit, active: ActiveStatus { status, until } });
            for barred in &self.mission.content.statuses[status].prevents {
                self.cure(unit, barred.id);
            }
        }
    }

    pub(super) fn cure(&mut self, unit: UnitId, status: Id<Status>) {
        if self.battle.unit(unit).is_some_and(|bearer| bearer.has(status)) {
            self.emit(Event::StatusLost { unit, status });
        }
    }

    pub(super) fn break_mind(&mut self, unit: UnitId, again: bool) {
        if again {
            return self.fall(unit, Some(Exit::Maddened), None);
        }
        let key = self.next_roll(unit, Purpose::Affliction);
        let mut afflictions = self.mission.content.afflictions.iter();
        if let Some((by, _)) = afflictions.nth(self.dice.choose(key, afflictions.len())) {
            self.emit(Event::Broke { unit, by });
            self.stagger(unit);
        }
    }

    /// What a cell's water and hazard do. The blame is on whoever put the unit there, or else on whoever laid it.
    pub(super) fn suffer_hazard(&mut self, unit: UnitId, moved_by: Option<UnitId>) {
        let content = &self.mission.content;
        if self.standing(unit).is_some_and(|wader| self.battle.board.at(wader.at) == Terrain::Water) {
            self.lay_ground_status(unit, content.tuning.water_status.as_ref());
        }
        let Some(victim) = self.standing(unit) else { return };
        let Some(&hazard) = self.battle.hazard_at(victim.at) else { return };
        let (hp, sanity) = self.mission.hazard_loss(victim, &hazard);
        let blame = Blame { cause: Cause::Hazard(hazard.kind), by: moved_by.or(hazard.laid_by) };
        if hp > Hp::ZERO {
            self.hurt(unit, hp, blame);
        }
        self.lose_sanity(unit, sanity, blame);
        self.lay_ground_status(unit, content.hazards[hazard.kind].status.as_ref());
    }

    fn lay_ground_status(&mut self, unit: UnitId, laid: Option<&(Ref<Status>, Round)>) {
        let is_earthly = self.battle.unit(unit).is_some_and(|it| !self.mission.kind(it).unearthly);
        if let Some((status, rounds)) = laid.filter(|_| is_earthly) {
            self.give_status(unit, status.id, Some(self.battle.turn.moment().after(*rounds)));
        }
    }

    pub(super) fn fall(&mut self, unit: UnitId, exit: Option<Exit>, by: Option<UnitId>) {
        self.falling.push(Fall { unit, exit, by });
    }

    pub(super) fn is_falling(&self, unit: UnitId) -> bool {
        self.falling.iter().any(|fall| fall.unit == unit)
    }

    /// In unit order, with those who die of these deaths after them.
    #[inline]
    pub(super) fn settle_falls(&mut self) {
        while !self.falling.is_empty() {
            self.settle_wave_of_falls();
        }
    }

    fn settle_wave_of_falls(&mut self) {
        self.falling.sort_by_key(|fall| fall.unit);
        let count = self.falling.len();
        for index in 0..count {
            let Fall { unit, exit, by } = self.falling[index];
            // Whoever bleeds out fell long before.
            if matches!(exit, None | Some(Exit::Killed | Exit::Fell | Exit::Unravelled)) {
                self.occur(Occurrence::Death, unit, by);
            }
            if let Some(by) = by.filter(|&by| by != unit) {
                self.occur(Occurrence::Kill, by, Some(unit));
            }
            match exit {
                Some(exit) => self.remove(unit, exit),
                None => self.go_down(unit),
            }
        }
        self.falling.drain(..count);
    }

    fn go_down(&mut self, unit: UnitId) {
        self.emit(Event::Bleeding { unit, rounds: self.mission.content.tuning.bleed_rounds });
        self.stagger(unit);
        self.release(unit);
        if self.battle.unit(unit).is_some_and(|downed| downed.enthralled.is_some()) {
            self.change_allegiance(unit, None);
        }
    }

    fn remove(&mut self, unit: UnitId, exit: Exit) {
        self.let_go(unit);
        let Some(gone) = self.battle.unit(unit).cloned() else { return };
        // Monsters know when an investigator is lost. If they hunted a memory, no omen could tell what they would do.
        if gone.side() == Side::Monsters && matches!(gone.track, Track::Remembered { .. }) && self.trace.is_none() {
            let unit = Box::new(as_known(self.mission, &gone));
            self.emit(Event::StillRemembered { side: Side::Squad, unit });
        }
        self.emit(Event::Removed { unit, exit });
        self.unmark(|attack| attack.user == unit);
        self.departed.push((gone, Some(exit)));
        let is_bound = |minion: &&Unit| minion.identity.master == Some(unit) && !minion.identity.unbound;
        let minions: Vec<_> = self.battle.units.iter().filter(is_bound).map(|minion| minion.id).collect();
        for minion in minions {
            if !self.is_falling(minion) {
                self.fall(minion, Some(Exit::Unravelled), None);
            }
        }
    }

    pub(super) fn release(&mut self, unit: UnitId) {
        if self.battle.unit(unit).is_some_and(|captive| captive.bond.is_some()) {
            self.emit(Event::Bound { unit, bond: None });
        }
    }

    pub(super) fn let_go(&mut self, captor: UnitId) {
        if let Some(captive) = self.battle.captive_of(captor) {
            self.release(captive.id);
        }
    }

    pub(super) fn drop_watch(&mut self, unit: UnitId) {
        if self.battle.unit(unit).is_some_and(|watcher| watcher.readiness.watch.is_some()) {
            self.emit(Event::Watching { unit, watch: None });
        }
    }

    /// The unit can do no more this turn.
    pub(super) fn stagger(&mut self, unit: UnitId) {
        self.spend_all(unit);
        self.drop_watch(unit);
        self.let_go(unit);
    }

    fn strain_hold(&mut self, captor: UnitId, harm: Hp) {
        if let Some(&Unit { id, bond: Some(bond), .. }) = self.battle.captive_of(captor) {
            let bond = (bond.strength > harm).then_some(Bond { strength: bond.strength.saturating_sub(harm), ..bond });
            self.emit(Event::Bound { unit: id, bond });
        }
    }
}
