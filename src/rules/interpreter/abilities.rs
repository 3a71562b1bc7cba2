//! Pays for an ability and makes its forecast come true.

use super::Interpreter;
use crate::content::{Ability, Hp, Round, Side};
use crate::dice::Purpose;
use crate::grid::{Cell, Terrain};
use crate::rules::{
    AbilityUse, Cause, Consequence, Event, Exit, Forecast, Gait, Shot, ShotResult, Target, Track, Unit, UnitId, Usage,
};

impl Interpreter<'_> {
    /// Whether the deed was still possible.
    pub(super) fn perform(&mut self, unit: UnitId, ability_use: AbilityUse) -> bool {
        let truth = self.truth();
        let Some(actor) = truth.unit(unit).filter(|actor| actor.stands()) else { return false };
        let Ok(forecast) = truth.forecast(actor, actor.at, ability_use) else { return false };
        let ability = truth.ability(ability_use.ability);
        self.spend(unit, if ability.ends_turn { actor.readiness.ap } else { ability.ap });
        self.use_ability(actor, ability_use, ability, &forecast);
        true
    }

    /// Fires every overwatch that a unit has walked or leapt into, and says whether there was any.
    pub(super) fn draw_fire(&mut self, mover: UnitId) -> bool {
        let (mut fired, mut forecast) = (false, Forecast::default());
        let on_guard = self.battle.units.iter().filter_map(|unit| Some((unit.id, unit.readiness.watch?)));
        for (watcher, watch) in on_guard.collect::<Vec<_>>() {
            let truth = self.truth();
            let Some(watcher) = truth.unit(watcher).filter(|now| now.readiness.watch.is_some()) else { continue };
            let in_range = |target: &Unit| truth.board.distance(watcher.at, target.at) <= watch.range;
            let ability_use = AbilityUse { ability: watch.gun, target: Target::Unit(mover) };
            if truth.unit(mover).is_some_and(|target| target.side() != watcher.side() && in_range(target))
                && truth.ready_but_for_ap(watcher, watch.gun).is_ok()
                && truth.forecast_into(watcher, watcher.at, ability_use, &mut forecast).is_ok()
            {
                self.emit(Event::Watching { unit: watcher.id, watch: None });
                self.use_ability(watcher, ability_use, truth.ability(watch.gun), &forecast);
                fired = true;
            }
        }
        fired
    }

    fn use_ability(&mut self, actor: &Unit, ability_use: AbilityUse, ability: &Ability, forecast: &Forecast) {
        let unit = actor.id;
        if ability.cooldown > Round::ZERO || ability.charges.is_some() {
            let (ready, times) =
                (self.battle.turn.round + ability.cooldown, actor.usage(ability_use.ability).times + 1);
            self.emit(Event::Recharging { unit, usage: Usage { ability: ability_use.ability, ready, times } });
        }
        if actor.track != Track::Seen {
            self.reveal_user(actor, ability, forecast);
        }
        self.emit(Event::Used { unit, ability: ability_use.ability, at: forecast.centre });
        if actor.side() == Side::Squad {
            let struck: Vec<_> =
                forecast.affected.iter().filter_map(|&id| self.battle.unit(id)).map(|it| it.at).collect();
            self.wake(|monster, _| struck.contains(&monster));
            self.make_noise(actor, ability.noise);
        }
        if ability.ammo > 0 {
            self.emit(Event::Loaded { unit, ammo: (actor.readiness.ammo - ability.ammo).max(0) });
        }
        for &consequence in &forecast.consequences {
            self.bring_about(actor, consequence);
        }
        // Paid last, so that a spell cast with the last of a mind still lands.
        self.lose_sanity(unit, ability.sanity, Cause::Spell);
        self.perceive();
    }

    /// An attack or a noise gives away the cell that it came from.
    fn reveal_user(&mut self, actor: &Unit, ability: &Ability, forecast: &Forecast) {
        let board = &self.battle.board;
        let notices = |foe: &Unit| {
            forecast.affected.contains(&foe.id)
                || !foe.readiness.unaware && board.distance(foe.at, actor.at) <= ability.noise
        };
        let glimpse = actor.last_glimpse();
        if actor.track != glimpse && self.battle.units.iter().any(|foe| foe.side() != actor.side() && notices(foe)) {
            self.emit(Event::Tracked { unit: actor.id, track: glimpse });
        }
    }

    fn bring_about(&mut self, actor: &Unit, consequence: Consequence) {
        let cause = Cause::Ability(actor.id);
        // An earlier consequence may have killed the actor too.
        let actor_stands = self.standing(actor.id).is_some();
        match consequence {
            Consequence::Harm { unit, hp, cause } => self.hurt(unit, hp, cause),
            Consequence::Shot { unit, shot } if actor_stands => self.shoot(actor.id, unit, shot),
            Consequence::Dread { unit, sanity } => self.lose_sanity(unit, sanity, cause),
            Consequence::Heal { unit, hp } => self.heal(unit, hp, cause),
            Consequence::Soothe { unit, sanity } => self.soothe(unit, sanity, cause),
            Consequence::Displace { unit, to, gait } => self.displace(unit, to, gait),
            Consequence::Fall { unit, into } if self.standing(unit).is_some() => {
                self.emit(Event::Moved { unit, to: into, gait: Gait::Pushed });
                self.remove(unit, Exit::Fell);
            }
            Consequence::Hold { unit, bond } if self.standing(unit).and(self.standing(bond.captor)).is_some() => {
                self.drop_watch(unit);
                self.emit(Event::Bound { unit, bond: Some(bond) });
            }
            Consequence::Release { unit } => self.release(unit),
            Consequence::Status { unit, active } if self.standing(unit).is_some() => {
                self.emit(Event::StatusGained { unit, active });
            }
            Consequence::Summon { kind, at } if actor_stands && self.is_vacant(at) => {
                self.spawn_unit(kind, at, Some(actor.id));
            }
            Consequence::Hazard(hazard) => self.emit(Event::HazardLaid(hazard)),
            Consequence::Reload if actor_stands => {
                self.emit(Event::Loaded { unit: actor.id, ammo: self.mission.kind(actor).clip });
            }
            Consequence::Watch(watch) if actor_stands => {
                self.emit(Event::Watching { unit: actor.id, watch: Some(watch) });
            }
            Consequence::Door { at, door } if self.is_vacant(at) => self.set_terrain(at, Terrain::Door(door)),
            _ => {}
        }
    }

    fn shoot(&mut self, unit: UnitId, target: UnitId, shot: Shot) {
        if self.standing(target).is_none() {
            return;
        }
        let (key, chance) = (self.next_roll(unit, Purpose::Hit), shot.chance());
        let (result, harm) = if self.dice.happens(key, chance) {
            (ShotResult::Hit, shot.hit)
        } else if shot.graze > Hp::ZERO {
            (ShotResult::Graze, shot.graze)
        } else {
            (ShotResult::Miss, Hp::ZERO)
        };
        self.emit(Event::Shot { unit, target, chance, result });
        if result != ShotResult::Miss {
            self.hurt(target, harm, Cause::Ability(unit));
        }
    }

    /// Someone who went down part of the way through a shove still lies where the forecast saw a free cell.
    pub(super) fn is_vacant(&self, cell: Cell) -> bool {
        self.battle.units.iter().all(|unit| unit.at != cell)
    }

    fn displace(&mut self, unit: UnitId, to: Cell, gait: Gait) {
        if self.standing(unit).is_some() && self.is_vacant(to) {
            self.emit(Event::Moved { unit, to, gait });
            self.suffer_hazard(unit);
        }
    }
}
