use serde::Deserialize;

use super::{Archetype, Chase, HazardKind};
use crate::content::{Hp, Ref, Round, Sanity};
use crate::grid::{Cell, Grid};

/// One set battle, or a map for hunts.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scene {
    pub name: String,
    #[serde(default)]
    pub text: String,
    pub grid: Grid,
    pub map: Vec<String>,
    /// Monsters act in this order.
    pub units: Vec<Placement>,
    #[serde(default)]
    pub objective: Objective,
    /// Where the squad has been told to look.
    pub landmark: Option<Cell>,
    #[serde(default)]
    pub clock: Vec<Tick>,
    /// The tile set. Like `lamps`, it changes only the picture.
    pub theme: Option<String>,
    #[serde(default)]
    pub lamps: Vec<Cell>,
    /// Where a hunt's squad sets out. A hunt chooses whichever of these three the scene leaves out.
    pub start: Option<Cell>,
    /// Where the prey lies.
    pub lair: Option<Cell>,
    /// Places for points of interest.
    #[serde(default)]
    pub pois: Vec<Cell>,
    pub hunt: Option<Chase>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "Unit", deny_unknown_fields)]
pub struct Placement {
    pub id: String,
    pub kind: Ref<Archetype>,
    pub at: Cell,
    pub hp: Option<Hp>,
    pub sanity: Option<Sanity>,
    pub ammo: Option<i32>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Objective {
    #[default]
    DestroyAll,
    /// Kill the monster with this id.
    Slay(String),
}

/// Something that the player is told will happen as a round begins.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tick {
    pub round: Round,
    pub text: String,
    pub happens: Vec<Happening>,
}

#[derive(Clone, Debug, Deserialize)]
pub enum Happening {
    /// A monster appears at the nearest free cell.
    Arrive(Ref<Archetype>, Cell),
    /// Water spreads by one cell.
    Flood,
    /// An assault on every investigator's mind.
    Dread(Sanity),
    /// A hazard covers a cell and its neighbours for some rounds.
    Hazard(Ref<HazardKind>, Cell, Round),
    Defeat,
}

impl Scene {
    /// Whether it marks anything for a hunt. Such a scene need have no squad, and without one is no battle.
    pub fn is_hunt(&self) -> bool {
        self.start.is_some() || self.lair.is_some() || !self.pois.is_empty()
    }

    /// The tick at which time runs out.
    pub fn deadline(&self) -> Option<&Tick> {
        self.clock.iter().find(|tick| tick.happens.iter().any(|happening| matches!(happening, Happening::Defeat)))
    }
}
