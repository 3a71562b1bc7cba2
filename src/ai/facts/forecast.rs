//! A forecast, summed up for scoring.

use crate::content::{Ability, Fact, Hp, Sanity};
use crate::rules::{Consequence, Forecast, Unit, UnitId, View};

/// Damage is the expected loss in tenths of a hit point, and kills are in percent, so that odds are not lost to
/// rounding. Neither counts overkill.
#[derive(Clone, Copy, Debug, Default)]
pub struct ForecastTotals {
    foes: i32,
    allies: i32,
    hit_chance: i32,
    damage: i32,
    friendly_damage: i32,
    kills: i32,
    healing: i32,
    drained: i32,
    restored: i32,
    spent: i32,
    broken: i32,
    freed: i32,
    /// What it would leave with no walk before it.
    ap: i32,
}

impl ForecastTotals {
    pub fn of(view: &View, actor: &Unit, ability: &Ability, forecast: &Forecast) -> Self {
        let ap = if ability.ends_turn { 0 } else { actor.readiness.ap.0 - ability.ap.0 };
        let mut totals = Self { hit_chance: 100, spent: ability.sanity.0, ap, ..Self::default() };
        for unit in forecast.affected.iter().filter_map(|&id| view.unit(id)) {
            *(if unit.side() == actor.side() { &mut totals.allies } else { &mut totals.foes }) += 1;
        }
        if let [only] = forecast.consequences.as_slice() {
            if let Some(unit) = subject(only).and_then(|id| view.unit(id)) {
                totals.add(view, unit, unit.side() == actor.side(), [only].into_iter());
            }
            return totals;
        }
        let subjects = || forecast.consequences.iter().filter_map(subject).enumerate();
        for (index, id) in subjects() {
            if let Some(unit) = view.unit(id).filter(|_| subjects().take(index).all(|(_, earlier)| earlier != id)) {
                let own = forecast.consequences.iter().filter(|consequence| subject(consequence) == Some(id));
                totals.add(view, unit, unit.side() == actor.side(), own);
            }
        }
        totals
    }

    pub fn ap_left(&self, move_ap: i32) -> i32 {
        (self.ap - move_ap).max(0)
    }

    /// How to read any fact but the AP left.
    pub fn reader(fact: &Fact) -> fn(&Self) -> i32 {
        match fact {
            Fact::FoesAffected => |totals| totals.foes,
            Fact::AlliesAffected => |totals| totals.allies,
            Fact::HitChance => |totals| totals.hit_chance,
            Fact::Damage => |totals| totals.damage,
            Fact::FriendlyDamage => |totals| totals.friendly_damage,
            Fact::Kills => |totals| totals.kills,
            Fact::Healing => |totals| totals.healing,
            Fact::SanityDrained => |totals| totals.drained,
            Fact::SanityRestored => |totals| totals.restored,
            Fact::SanitySpent => |totals| totals.spent,
            Fact::MindsBroken => |totals| totals.broken,
            Fact::CaptivesFreed => |totals| totals.freed,
            _ => unreachable!("{fact:?} is not about a forecast"),
        }
    }

    /// Everything that happens to one unit.
    fn add<'c>(
        &mut self,
        view: &View,
        unit: &Unit,
        friendly: bool,
        consequences: impl Iterator<Item = &'c Consequence>,
    ) {
        let (mut on_hit, mut on_miss, mut chance, mut dread) = (Hp::ZERO, Hp::ZERO, 100, Sanity::ZERO);
        for consequence in consequences {
            let mut certain = Hp::ZERO;
            match *consequence {
                Consequence::Harm { hp, .. } => certain = hp,
                Consequence::Fall { .. } => certain = unit.body.hp,
                Consequence::Burn { hp, sanity, .. } => (certain, dread) = (hp, dread + sanity),
                Consequence::Shot { shot, .. } => {
                    (on_hit, on_miss, chance) = (on_hit + shot.hit, on_miss + shot.graze, shot.chance());
                }
                Consequence::Dread { sanity, .. } => dread += sanity,
                Consequence::Hold { bond, .. } if !friendly => dread += view.dread_on(unit, bond.dread),
                Consequence::Heal { hp, .. } => self.healing += hp.0,
                Consequence::Soothe { sanity, .. } => self.restored += sanity.0,
                Consequence::Release { .. } => self.freed += i32::from(friendly),
                _ => {}
            }
            (on_hit, on_miss) = (on_hit + certain, on_miss + certain);
        }
        let (hp, dread) = (unit.body.hp, dread.min(unit.sanity()));
        let tenths = (on_hit.min(hp).0 * chance + on_miss.min(hp).0 * (100 - chance)) / 10;
        if friendly {
            self.friendly_damage += tenths + 10 * dread.0;
        } else {
            self.hit_chance = self.hit_chance.min(chance);
            self.damage += tenths;
            self.kills += i32::from(on_hit >= hp) * chance + i32::from(on_miss >= hp) * (100 - chance);
            self.drained += dread.0;
            self.broken += i32::from(dread > Sanity::ZERO && dread == unit.sanity());
        }
    }
}

fn subject(consequence: &Consequence) -> Option<UnitId> {
    match *consequence {
        Consequence::Harm { unit, .. }
        | Consequence::Shot { unit, .. }
        | Consequence::Dread { unit, .. }
        | Consequence::Heal { unit, .. }
        | Consequence::Soothe { unit, .. }
        | Consequence::Fall { unit, .. }
        | Consequence::Burn { unit, .. }
        | Consequence::Hold { unit, .. }
        | Consequence::Release { unit } => Some(unit),
        _ => None,
    }
}
