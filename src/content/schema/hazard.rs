//! Things that last: on a cell, or on a broken mind.

use serde::Deserialize;

use super::{Ability, Mode, Status};
use crate::content::{Hp, Ref, Round, Sanity};

/// Hurts whoever enters its cell or starts a turn there.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "Hazard", deny_unknown_fields)]
pub struct HazardKind {
    pub name: String,
    #[serde(default)]
    pub harm: Hp,
    #[serde(default)]
    pub dread: Sanity,
    /// What it lays on those whom it touches, and for how long.
    pub status: Option<(Ref<Status>, Round)>,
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
