//! Levels for hunts: generators, maps from other programs, and trails. A [`Level`] is a plain value that depends
//! only on the data, the grid and the seed.

#[cfg(feature = "internals")]
pub mod bench;
mod check;
mod error;
mod flight;
mod generate;
pub mod ground;
mod hunt_scene;
pub mod import;
mod layer;
mod marked_map;
mod populate;
mod random;
#[cfg(test)]
mod tests;
pub mod trail;
mod variety;

pub use check::{case_maps, check_maps};
pub use error::{Landmark, LevelError};
pub use flight::{FlightTrail, lay_flight};
pub use generate::generate;
pub use hunt_scene::hunt_scene;
pub use marked_map::{MarkedMap, MarkedUnit};
pub use populate::populate;
pub use random::{RandomStream, Topic};
use trail::{Junction, Trail};
pub use variety::varied;

use crate::content::{Archetype, Content, Generator, Id, Scene, unknown};
use crate::dice::Seed;
use crate::grid::{Board, Cell, Grid};

/// All that a hunt needs before anyone moves. No two of its start cells, lair, sites and monsters share a cell,
/// unless a hand-made map put them so.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    pub name: String,
    pub text: String,
    pub theme: Option<String>,
    pub board: Board,
    pub lamps: Vec<Cell>,
    /// Free cells for the squad, the leader's first. The trail begins there.
    pub start: Vec<Cell>,
    /// Where the trail ends.
    pub lair: Cell,
    /// Those on the trail come first, in the order that it passes them.
    pub sites: Vec<SitePlace>,
    pub packs: Vec<Pack>,
    pub trail: Trail,
    /// Without it, the prey waits in its lair.
    pub chase: Option<Chase>,
}

/// The prey's part in a level, as places along its trail.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chase {
    /// Where it stands until it is glimpsed.
    pub perch: usize,
    /// Where it is met. It has left no prints beyond.
    pub haunt: usize,
    pub junctions: Vec<Junction>,
}

impl Chase {
    /// The cells of both branches of every fork.
    pub fn branches<'a>(&'a self, trail: &'a [Cell]) -> impl Iterator<Item = Cell> {
        self.junctions.iter().flat_map(|it| trail[it.bypassed()].iter().chain(&it.cells)).copied()
    }
}

/// The place of a point of interest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SitePlace {
    pub at: Cell,
    /// Whether the trail passes it.
    pub on_trail: bool,
    /// Whether it takes a detour, or the right branch, to reach.
    pub is_prize: bool,
}

/// Monsters that stand together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pack {
    pub post: Post,
    pub members: Vec<(Id<Archetype>, Cell)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Post {
    /// In the squad's way.
    Trail,
    /// On one branch of a fork.
    Branch,
    /// Guarding the site on this cell.
    Prize(Cell),
    /// With the prey.
    Lair,
    /// Wherever the map's author put them.
    Placed,
}

/// What a level is made from. An imported map is first turned into a scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Scene(Id<Scene>),
    Generator(Id<Generator>),
}

impl Origin {
    pub fn find(content: &Content, name: &str) -> Option<Self> {
        content.scenes.find(name).map(Self::Scene).or_else(|| content.generators.find(name).map(Self::Generator))
    }

    /// Like [`Self::find`], with a message for a name that was typed.
    pub fn named(content: &Content, name: &str) -> anyhow::Result<Self> {
        let known = || content.generators.names().chain(content.scenes.names());
        Self::find(content, name).ok_or_else(|| anyhow::anyhow!(unknown("map", name, known())))
    }

    /// With no `grid`, the level has that of its scene or generator.
    pub fn level(self, content: &Content, grid: Option<Grid>, seed: Seed) -> Result<Level, LevelError> {
        match self {
            Self::Scene(_) => populate(content, &self.marked_map(content, grid, seed)?, seed),
            Self::Generator(id) => {
                let generator = &content.generators[id];
                generate(content, generator, grid.unwrap_or(generator.grid), seed)
            }
        }
    }

    /// A scene's map as it is marked, or a generated level with all that was put in it.
    pub fn marked_map(self, content: &Content, grid: Option<Grid>, seed: Seed) -> Result<MarkedMap, LevelError> {
        Ok(match self {
            Self::Scene(id) => MarkedMap::of_scene(&content.scenes[id], grid.unwrap_or(content.scenes[id].grid)),
            Self::Generator(_) => MarkedMap::of_level(&self.level(content, grid, seed)?, content),
        })
    }
}
