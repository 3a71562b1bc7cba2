//! Abilities that a unit uses when something happens, without deciding to.

use serde::Deserialize;

use super::{Ability, Condition};
use crate::content::Ref;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trigger {
    pub on: Occurrence,
    #[serde(default)]
    pub of: Subject,
    pub ability: Ref<Ability>,
    #[serde(default)]
    pub at: TriggerAim,
    /// All must hold. Facts about a target are about the other party.
    #[serde(default)]
    pub when: Vec<Condition>,
    #[serde(default = "once")]
    pub per_round: i32,
}

fn once() -> i32 {
    1
}

/// What a unit does, or what happens to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Occurrence {
    TurnStart,
    TurnEnd,
    /// It loses HP and still stands.
    Hurt,
    /// It takes HP from another.
    Harms,
    /// It kills or downs another.
    Kill,
    /// It dies or goes down.
    Death,
    /// It loses sanity.
    Shaken,
    /// Its sanity falls to half or less.
    Touched,
    /// Its sanity falls to nothing.
    Break,
    /// Another pushes or pulls it, even into a wall.
    Shoved,
}

/// Whose occurrences set a trigger off. Another unit must be within this many steps, with no wall between.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Subject {
    #[default]
    Owner,
    Allies(i32),
    Foes(i32),
    Anyone(i32),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum TriggerAim {
    #[default]
    User,
    /// The other party to the owner's own occurrence, or else the unit nearby that had it.
    Other,
}

impl Subject {
    pub fn radius(self) -> Option<i32> {
        match self {
            Self::Owner => None,
            Self::Allies(radius) | Self::Foes(radius) | Self::Anyone(radius) => Some(radius),
        }
    }
}
