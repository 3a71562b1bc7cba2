use serde::Deserialize;

use super::{Ability, Archetype, BargainOffer, HazardKind, HuntLayout, Status, Variety};
use crate::content::{Hp, Ref, Round, Sanity, limits};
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
    /// Killing every monster wins only once the clock has no more to bring.
    #[serde(default)]
    pub waves: bool,
    /// How a chronicle's seed changes it.
    #[serde(default)]
    pub variety: Variety,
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
    pub hunt: Option<HuntLayout>,
    /// They make it a tutorial.
    #[serde(default)]
    pub lessons: Vec<Lesson>,
    #[serde(default)]
    pub expect: Vec<Expectation>,
    /// Whether the title screen offers it.
    #[serde(default = "yes")]
    pub listed: bool,
    pub bargain: Option<BargainOffer>,
}

fn yes() -> bool {
    true
}

/// What a unit must do first when its turn begins. Whatever is left out may be anything.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Expectation {
    pub unit: String,
    pub ability: Option<Ref<Ability>>,
    /// The unit that it aims at, or that stands on the cell that it aims at.
    pub target: Option<String>,
    pub target_cell: Option<Cell>,
    /// The cell that it acts from, or moves to.
    pub from: Option<Cell>,
    /// Whether it uses any ability.
    pub acts: Option<bool>,
}

impl Expectation {
    pub fn needs_action(&self) -> bool {
        self.acts == Some(true) || self.ability.is_some() || self.target.is_some() || self.target_cell.is_some()
    }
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
    /// They last the whole battle.
    #[serde(default)]
    pub statuses: Vec<Ref<Status>>,
    /// Its waypoints, which it takes in turn and then again.
    #[serde(default)]
    pub patrol: Vec<Cell>,
    /// In place of its kind's.
    pub name: Option<String>,
    /// Those that its bargains have left.
    #[serde(default)]
    pub marks: i32,
    /// An investigator who fights for the monsters, and dies as they do.
    #[serde(default)]
    pub turned: bool,
}

impl Placement {
    pub fn new(id: String, kind: Ref<Archetype>, at: Cell) -> Self {
        Self {
            id,
            kind,
            at,
            hp: None,
            sanity: None,
            ammo: None,
            statuses: Vec::new(),
            patrol: Vec::new(),
            name: None,
            marks: 0,
            turned: false,
        }
    }
}

/// Killing every monster wins any of them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Objective {
    #[default]
    DestroyAll,
    /// Kill the monster with this id.
    Slay(String),
    /// Stop on each of these sigils.
    Ritual(Vec<Cell>),
    /// Stop beside `at` to free someone of this kind, who must then reach `exit` alive.
    Rescue { kind: Ref<Archetype>, at: Cell, exit: Cell },
    /// Bring everyone who stands to this exit.
    Escape(Cell),
    /// Kill the monster with this id, or stop on each of the sigils that bind it.
    Bind { monster: String, sigils: Vec<Cell> },
}

impl Objective {
    /// Whether the unit with this id is the one to be slain.
    pub fn is_to_slay(&self, id: &str) -> bool {
        self.quarry() == Some(id)
    }

    /// The id of the monster whose death wins.
    pub fn quarry(&self) -> Option<&str> {
        match self {
            Self::Slay(monster) | Self::Bind { monster, .. } => Some(monster),
            Self::DestroyAll | Self::Ritual(_) | Self::Rescue { .. } | Self::Escape(_) => None,
        }
    }

    pub fn has_sigils(&self) -> bool {
        matches!(self, Self::Ritual(_) | Self::Bind { .. })
    }
}

/// Advice that is shown while all of `when` hold, until any of `until` has.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    pub title: String,
    pub text: String,
    #[serde(default)]
    pub when: Vec<Sign>,
    #[serde(default)]
    pub until: Vec<Sign>,
    /// A cell to point at.
    pub at: Option<Cell>,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub enum Sign {
    Travelling,
    Fighting,
    /// A round has begun since the lesson was first shown.
    NextRound,
    /// An investigator stands beside low cover.
    Covered,
    /// An investigator's clip is not full.
    Fired,
    Touched,
    /// A monster in sight is aware of the squad.
    Noticed,
    /// A point of interest has been used.
    Visited,
    /// The unit with this id is in sight.
    Sees(String),
    /// An investigator is on overwatch.
    Watching,
    /// An investigator is down.
    Down,
    /// No investigator is down.
    AllStand,
    /// An investigator stands on this cell.
    Reached(Cell),
    /// No investigator stands on this cell.
    Left(Cell),
    /// The squad knows of no unit with this id.
    Gone(String),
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
    pub fn has_hunt_marks(&self) -> bool {
        self.start.is_some() || self.lair.is_some() || !self.pois.is_empty()
    }

    /// An id that no unit has: `name`, with a number if that is taken.
    pub fn fresh_id(&self, name: &str) -> String {
        unused_id(name, |id| self.units.iter().any(|unit| unit.id == id))
    }

    /// The last round in which the clock brings a monster.
    pub fn last_arrival(&self) -> Option<Round> {
        let brings_one = |tick: &&Tick| tick.happens.iter().any(|happening| matches!(happening, Happening::Arrive(..)));
        self.clock.iter().filter(brings_one).map(|tick| tick.round).max()
    }

    /// The tick at which time runs out.
    pub fn deadline(&self) -> Option<&Tick> {
        self.clock.iter().find(|tick| tick.is_deadline())
    }
}

impl Tick {
    pub fn is_deadline(&self) -> bool {
        self.happens.iter().any(|happening| matches!(happening, Happening::Defeat))
    }
}

/// Moves a deadline that is the clock's last tick. It stays after the tick before it.
pub fn put_off_deadline(clock: &mut [Tick], rounds: i32) {
    if let Some((last, earlier)) = clock.split_last_mut().filter(|(last, _)| last.is_deadline()) {
        let soonest = earlier.last().map_or(1, |tick| tick.round.0) + 1;
        last.round = Round((last.round.0 + rounds).min(limits::ROUNDS).max(soonest));
    }
}

pub fn unused_id(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let (mut id, mut number) = (name.to_owned(), 1);
    while is_taken(&id) {
        number += 1;
        id = format!("{name}_{number}");
    }
    id
}
