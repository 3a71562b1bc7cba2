//! A hunt: its rules, its prey and its points of interest.

use serde::Deserialize;

use super::{Archetype, Status};
use crate::content::{Dread, Hp, Ref, Round, Sanity};
use crate::grid::Cell;

/// `hunt.ron`.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "Hunt", deny_unknown_fields)]
pub struct HuntRules {
    /// In marching order.
    pub squad: Vec<Ref<Archetype>>,
    pub prey: Vec<Prey>,
    /// How many cells the trail stays broken for after a door or water.
    pub gap: i32,
    pub dread: DreadRates,
    pub stages: Vec<DreadThreshold>,
    pub senses: Senses,
    /// What the downed get up with when a fight ends.
    pub revive: Hp,
    pub worth: Worth,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prey {
    pub kind: Ref<Archetype>,
    pub reward: i32,
    /// Found in this order.
    pub clues: Vec<Clue>,
}

/// A weakness, which the prey bears from the moment that it is learnt.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Clue {
    pub text: String,
    pub status: Ref<Status>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DreadRates {
    pub trail_step: Dread,
    pub step: Dread,
    pub round: Dread,
    /// A hunt's limit is this, and `limit_per_step` for each step of its trail.
    pub limit: Dread,
    pub limit_per_step: Dread,
}

/// What dread brings as it reaches a share of its limit.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "Stage", deny_unknown_fields)]
pub struct DreadThreshold {
    pub percent: i32,
    pub text: String,
    pub outcomes: Vec<Outcome>,
}

/// Distances are in steps on an empty board.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Senses {
    /// An unaware monster notices anyone this near and in sight.
    pub notice: i32,
    /// One that wakes rouses others this near.
    pub call: i32,
    /// A fight goes on while an aware monster is this near.
    pub near: i32,
    /// Rounds for which monsters search, with nobody in sight, before they give up.
    pub patience: Round,
}

/// What the computer's squad thinks one of each thing is worth.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Worth {
    pub hp: i32,
    pub sanity: i32,
    pub dread: i32,
    pub charge: i32,
    pub clue: i32,
    pub boon: i32,
    pub monster: i32,
    /// Of a hundred dollars.
    pub spoils: i32,
}

/// A point of interest.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Site {
    pub name: String,
    pub text: String,
    /// The site's own id if left out.
    pub figure: Option<String>,
    pub lies: Lies,
    /// Placed before any that is not.
    #[serde(default)]
    pub always: bool,
    pub choices: Vec<Choice>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Lies {
    OnTrail,
    OffTrail,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Choice {
    pub label: String,
    /// Told once it is chosen.
    #[serde(default)]
    pub text: String,
    pub outcomes: Vec<Outcome>,
}

/// Whatever touches an investigator touches all who stand. None takes the last point of a body or a mind.
#[derive(Clone, Debug, Deserialize)]
pub enum Outcome {
    Heal(Hp),
    Harm(Hp),
    Soothe(Sanity),
    Shock(Sanity),
    /// Every ability's charges come back.
    Restock,
    /// A status for the rest of the hunt.
    Boon(Ref<Status>),
    Clue,
    /// Charts this many more cells of the trail.
    Reveal(i32),
    Spoils(i32),
    Alarm(Dread),
    Calm(Dread),
    /// Monsters appear close by, and act first.
    Ambush(Vec<Ref<Archetype>>),
    /// Monsters appear out of sight, knowing where the squad stands.
    Pursuit(Vec<Ref<Archetype>>),
    /// Happens this many times in a hundred.
    Chance(i32, Box<Outcome>),
    Defeat,
}

/// What makes a scene a whole hunt. `ichor hunt` writes it for each level.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "Chase", deny_unknown_fields)]
pub struct HuntLayout {
    /// The generator or map that it was made from.
    #[serde(default)]
    pub origin: String,
    /// Its unbroken stretches, in order.
    pub trail: Vec<Vec<Cell>>,
    #[serde(default)]
    pub sites: Vec<(Ref<Site>, Cell)>,
    pub dread_limit: Dread,
}

impl HuntLayout {
    pub fn dread_at(&self, threshold: &DreadThreshold) -> Dread {
        Dread((i64::from(self.dread_limit.0) * i64::from(threshold.percent) / 100) as i32)
    }
}
