//! Things that last: on a unit, on a cell, or on a broken mind.

use serde::Deserialize;

use super::{Ability, Mode};
use crate::content::{Ap, Hp, Ref, Sanity};

/// Changes a unit's numbers while it lasts. A scar is a status that never ends.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Status {
    pub name: String,
    #[serde(default)]
    pub text: String,
    pub icon: Option<String>,
    /// Taken off each blow to the body.
    #[serde(default)]
    pub armour: Hp,
    /// Taken off each assault on the mind.
    #[serde(default)]
    pub resolve: Sanity,
    /// Added to the odds of the unit's shots.
    #[serde(default)]
    pub aim: i32,
    /// Added to the AP that its turn starts with.
    #[serde(default)]
    pub ap: Ap,
    /// The unit cannot react.
    #[serde(default)]
    pub rooted: bool,
}

/// Hurts whoever enters its cell or starts a turn there.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "Hazard", deny_unknown_fields)]
pub struct HazardKind {
    pub name: String,
    #[serde(default)]
    pub harm: Hp,
    #[serde(default)]
    pub dread: Sanity,
    /// The hazard's own id if left out.
    pub figure: Option<String>,
}

/// What plays a broken investigator for a turn.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Affliction {
    pub name: String,
    #[serde(default)]
    pub text: String,
    pub scar: Ref<Status>,
    /// Replace the investigator's own for that turn.
    #[serde(default)]
    pub abilities: Vec<Ref<Ability>>,
    #[serde(default)]
    pub brain: Vec<Mode>,
}
