//! How much of a blow, a shot or an assault on the mind gets through.

use super::Cast;
use crate::content::{Aim, Hp, Sanity, limits};
use crate::rules::{Unit, View};

/// However many statuses add to it.
const LARGEST_BLOW: i32 = 2 * limits::AMOUNT;

/// A shot's odds with their reasons, and what each result does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shot {
    pub base: i32,
    pub range: i32,
    pub cover: i32,
    pub statuses: i32,
    pub hit: Hp,
    /// What a miss does.
    pub graze: Hp,
    /// What armour and hide took off a hit.
    pub blocked: Hp,
}

impl Shot {
    pub fn chance(&self) -> i32 {
        (self.base + self.range + self.cover + self.statuses).clamp(0, 100)
    }
}

impl View<'_> {
    /// The sanity that an assault of this strength takes from `unit`.
    pub fn dread_on(&self, unit: &Unit, strength: Sanity) -> Sanity {
        if strength == Sanity::ZERO {
            return strength;
        }
        let touched = if unit.is_touched() { self.content().tuning.touched_dread } else { Sanity::ZERO };
        (strength + touched - Sanity(self.modifier(unit, |status| status.resolve.0))).min(unit.sanity())
    }
}

impl Cast<'_> {
    /// An amount of harm or healing, with what the caster of a spell adds to it.
    pub(super) fn empowered(&self, amount: i32) -> i32 {
        if amount == 0 || !self.ability.is_spell() {
            return amount;
        }
        let touched = if self.actor.is_touched() { self.view.content().tuning.touched_power } else { 0 };
        (amount + touched + self.view.modifier(self.actor, |status| status.power)).clamp(1, LARGEST_BLOW)
    }

    pub(super) fn blow(&self, harm: Hp) -> Hp {
        if self.ability.is_spell() {
            Hp(self.empowered(harm.0))
        } else {
            Hp((harm.0 + self.view.modifier(self.actor, |status| status.harm.0)).clamp(1, LARGEST_BLOW))
        }
    }

    pub(super) fn through_armour(&self, unit: &Unit, harm: Hp) -> Hp {
        let is_felt = self.ability.blasphemous == self.view.kind(unit).unearthly;
        if is_felt { harm - Hp(self.view.modifier(unit, |status| status.armour.0)) } else { Hp::ZERO }
    }

    pub(super) fn shot(&self, unit: &Unit, aim: Aim, harm: Hp) -> Shot {
        let (board, at) = (&self.view.board, self.place_of(unit));
        let (distance, covered) = (board.distance(self.from, at), board.shields(at, self.from));
        let hide = self.view.kind(unit).hide.filter(|hide| distance > hide.beyond).map_or(Hp::ZERO, |hide| hide.blocks);
        let hit = self.through_armour(unit, harm) - hide;
        Shot {
            base: aim.chance,
            range: -(distance - aim.within).max(0) * aim.falloff,
            cover: if covered { -self.view.content().tuning.cover } else { 0 },
            statuses: self.view.modifier(self.actor, |status| status.aim),
            hit,
            graze: if covered || aim.graze == Hp::ZERO {
                Hp::ZERO
            } else {
                (self.through_armour(unit, aim.graze) - hide).min(hit)
            },
            blocked: harm - hit,
        }
    }
}
