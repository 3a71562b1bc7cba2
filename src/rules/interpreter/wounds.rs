//! How much of a blow or a shot gets through.

use super::Interpreter;
use super::effects::{Cast, Delivery};
use crate::content::{Aim, Hp, limits};
use crate::dice::Purpose;
use crate::rules::{Event, ShotResult, Unit, UnitId};

/// However many statuses add to it.
const LARGEST_BLOW: i32 = 2 * limits::AMOUNT;

/// A shot's odds with their reasons, and what each result does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shot {
    pub shooter: UnitId,
    pub target: UnitId,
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

impl Interpreter<'_> {
    /// Says whether it hit. Anything but a shot does.
    pub(super) fn strike(&mut self, cast: Cast, target: UnitId, harm: Hp) -> bool {
        let Some((user, victim)) = self.source(cast.user).zip(self.standing(target)) else { return true };
        let harm = match cast.delivery {
            // A price in blood is paid as it is written.
            Delivery::OnUser => {
                self.hurt(target, harm, cast.blame());
                return true;
            }
            _ if cast.ability.is_spell() => Hp(self.empowered(cast, harm.0)),
            _ => Hp((harm.0 + self.mission.modifier(user, |status| status.harm.0)).clamp(1, LARGEST_BLOW)),
        };
        let Some(aim) = cast.ability.aim.filter(|_| cast.delivery == Delivery::Aimed) else {
            self.hurt(target, self.through_armour(cast, victim, harm), cast.blame());
            return true;
        };
        let shot = self.shot(cast, user, victim, aim, harm);
        let point_blank = self.mission.kind(victim).hide.map_or(aim.within, |hide| hide.beyond.min(aim.within));
        self.note_shot(shot, point_blank, victim.at);
        let (key, chance) = (self.next_roll(cast.user, Purpose::Hit), shot.chance());
        let (result, harm) = if self.dice.happens(key, chance) {
            (ShotResult::Hit, shot.hit)
        } else if shot.graze > Hp::ZERO {
            (ShotResult::Graze, shot.graze)
        } else {
            (ShotResult::Miss, Hp::ZERO)
        };
        self.emit(Event::Shot { unit: cast.user, target, chance, result });
        if result != ShotResult::Miss {
            self.hurt(target, harm, cast.blame());
        }
        result == ShotResult::Hit
    }

    /// An amount of harm or healing, with what the caster of a spell adds to it.
    pub(super) fn empowered(&self, cast: Cast, amount: i32) -> i32 {
        let Some(user) = self.source(cast.user).filter(|_| amount > 0 && cast.ability.is_spell()) else {
            return amount;
        };
        let touched = if user.is_touched() { self.mission.content.tuning.touched_power } else { 0 };
        (amount + touched + self.mission.modifier(user, |status| status.power)).clamp(1, LARGEST_BLOW)
    }

    fn through_armour(&self, cast: Cast, victim: &Unit, harm: Hp) -> Hp {
        if cast.ability.blasphemous != self.mission.kind(victim).unearthly {
            return Hp::ZERO;
        }
        harm.saturating_sub(Hp(self.mission.modifier(victim, |status| status.armour.0)))
    }

    fn shot(&self, cast: Cast, user: &Unit, victim: &Unit, aim: Aim, harm: Hp) -> Shot {
        let board = &self.battle.board;
        let (distance, is_covered) = (board.distance(user.at, victim.at), board.shields(victim.at, user.at));
        let hide =
            self.mission.kind(victim).hide.filter(|hide| distance > hide.beyond).map_or(Hp::ZERO, |it| it.blocks);
        let through = |harm| self.through_armour(cast, victim, harm).saturating_sub(hide);
        let hit = through(harm);
        Shot {
            shooter: user.id,
            target: victim.id,
            base: aim.chance,
            range: -(distance - aim.within).max(0) * aim.falloff,
            cover: if is_covered { -self.mission.content.tuning.cover } else { 0 },
            statuses: self.mission.modifier(user, |status| status.aim),
            hit,
            graze: if is_covered || aim.graze == Hp::ZERO { Hp::ZERO } else { through(aim.graze).min(hit) },
            blocked: harm.saturating_sub(hit),
        }
    }
}
