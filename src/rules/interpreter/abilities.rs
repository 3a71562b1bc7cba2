//! Using an ability: its price, who notices, and then its effects.

use super::Interpreter;
use super::effects::Cast;
use super::injury::Blame;
use crate::content::{Ability, Id, Round, Side};
use crate::rules::{AbilityUse, Cause, Event, Impact, Refusal, Target, Track, Unit, UnitId, Usage};

impl Interpreter<'_> {
    /// Uses an ability that was ordered, if the truth still allows it.
    pub(super) fn perform(&mut self, unit: UnitId, ability_use: AbilityUse) {
        let Some(actor) = self.standing(unit) else { return };
        if self.mission.ready(self.battle.turn.round, actor, ability_use.ability).is_ok()
            && let Some(impact) = self.impact(actor, ability_use)
        {
            // An effect that something unseen prevents is simply wasted.
            let _ = self.use_ability(unit, ability_use.ability, &impact);
        }
    }

    /// Pays the whole price. It is refused if an effect cannot be done, which ends it, or if it does nothing at all.
    pub(in crate::rules) fn use_ability(
        &mut self,
        unit: UnitId,
        id: Id<Ability>,
        impact: &Impact,
    ) -> Result<(), Refusal> {
        let ability = self.mission.ability(id);
        if ability.ends_turn {
            self.spend_all(unit);
        } else {
            self.spend(unit, ability.ap);
        }
        self.use_without_ap(unit, id, impact)
    }

    /// Fires every overwatch that a unit has moved into, and says whether there was any.
    pub(super) fn draw_fire(&mut self, mover: UnitId) -> bool {
        let on_guard = self.battle.units.iter().filter(|unit| unit.readiness.watch.is_some());
        let mut has_fired = false;
        for watcher in on_guard.map(|unit| unit.id).collect::<Vec<_>>() {
            if let Some((gun, impact)) = self.overwatch_shot(watcher, mover) {
                self.emit(Event::Watching { unit: watcher, watch: None });
                let _ = self.use_without_ap(watcher, gun, &impact);
                self.settle_falls();
                has_fired = true;
            }
        }
        has_fired
    }

    fn overwatch_shot(&self, watcher: UnitId, mover: UnitId) -> Option<(Id<Ability>, Impact)> {
        let (watcher, target) = (self.standing(watcher)?, self.standing(mover)?);
        let watch = watcher.readiness.watch.filter(|_| target.side() != watcher.side())?;
        if self.battle.board.distance(watcher.at, target.at) > watch.range {
            return None;
        }
        self.mission.ready_but_for_ap(self.battle.turn.round, watcher, watch.gun).ok()?;
        Some((watch.gun, self.impact(watcher, AbilityUse { ability: watch.gun, target: Target::Unit(mover) })?))
    }

    fn impact(&self, user: &Unit, ability_use: AbilityUse) -> Option<Impact> {
        let aimed = self.mission.aim(self.battle, user, user.at, ability_use).ok()?;
        Some(Impact::of(self.battle, user, self.mission.ability(ability_use.ability), aimed.target, aimed.cell))
    }

    fn use_without_ap(&mut self, unit: UnitId, id: Id<Ability>, impact: &Impact) -> Result<(), Refusal> {
        let ability = self.mission.ability(id);
        self.count_use(unit, id);
        self.give_away(unit, ability, impact);
        self.emit(Event::Used { unit, ability: id, at: impact.centre });
        self.disturb_the_unaware(unit, ability, impact);
        if ability.ammo > 0
            && let Some(user) = self.battle.unit(unit)
        {
            self.emit(Event::Loaded { unit, ammo: (user.readiness.ammo - ability.ammo).max(0) });
        }
        let result = self.take_effect(unit, id, impact);
        self.settle_falls();
        // The mind pays last, so that a spell cast with the last of it still lands.
        self.lose_sanity(unit, ability.sanity, Blame::nobody(Cause::Spell));
        result
    }

    /// Resolves the effects now, or marks the ground for later.
    pub(super) fn take_effect(&mut self, unit: UnitId, id: Id<Ability>, impact: &Impact) -> Result<(), Refusal> {
        let (ability, first_event) = (self.mission.ability(id), self.events.len());
        let side = self.source(unit).ok_or(Refusal::OutOfTurn)?.side();
        if ability.delay > Round::ZERO && self.trace.is_none() {
            self.mark(unit, id, impact);
            return Ok(());
        }
        self.apply_effects(Cast::new(unit, side, ability, impact), &ability.effects, &impact.affected)?;
        // An area may be spent on nobody, but a charge or a turn is not wasted on one unit by mistake.
        let is_wasted = self.events.len() == first_event && !ability.has_area() && ability.delay == Round::ZERO;
        if is_wasted { Err(Refusal::NoEffect) } else { Ok(()) }
    }

    pub(super) fn count_use(&mut self, unit: UnitId, id: Id<Ability>) {
        let ability = self.mission.ability(id);
        if (ability.cooldown > Round::ZERO || ability.charges.is_some())
            && let Some(user) = self.battle.unit(unit)
        {
            let (ready, times) = (self.battle.turn.round + ability.cooldown, user.usage(id).times + 1);
            self.emit(Event::Recharging { unit, usage: Usage { ability: id, ready, times } });
        }
    }

    /// An attack, a noise or a mark on the ground gives away the cell that it came from.
    pub(super) fn give_away(&mut self, unit: UnitId, ability: &Ability, impact: &Impact) {
        if self.trace.is_some() {
            return;
        }
        let Some(user) = self.battle.unit(unit) else { return };
        let notices = |foe: &&Unit| {
            let hears = !foe.readiness.unaware && self.battle.board.distance(foe.at, user.at) <= ability.noise;
            foe.side() != user.side() && (hears || ability.delay > Round::ZERO || impact.affected.contains(&foe.id))
        };
        let mut witnesses = self.battle.units.iter().filter(notices);
        if witnesses.clone().next().is_some() {
            let is_known = witnesses.any(|foe| foe.track == Track::Seen);
            self.reveal(unit, is_known);
        }
    }

    pub(super) fn disturb_the_unaware(&mut self, unit: UnitId, ability: &Ability, impact: &Impact) {
        let is_heard = self.battle.hunt.is_some() && self.trace.is_none();
        if is_heard && self.source(unit).is_some_and(|user| user.side() == Side::Squad) {
            let struck: Vec<_> =
                impact.affected.iter().filter_map(|&id| self.battle.unit(id)).map(|it| it.at).collect();
            self.wake(|monster, _| struck.contains(&monster));
            self.make_noise(unit, ability.noise);
        }
    }
}
