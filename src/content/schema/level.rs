//! Settings for trails, and for filling and generating levels. Percentages are whole numbers.

use serde::Deserialize;

use super::Archetype;
use crate::content::Ref;
use crate::grid::Grid;

/// The least and the most, both counted.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Span(pub i32, pub i32);

/// `trails.ron`, which explains each field.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trails {
    pub grain: i32,
    pub rough: i32,
    pub beside_wall: i32,
    pub water: i32,
    pub stops: i32,
    pub jitter: i32,
    pub length: Span,
    pub overlap: Penalty,
    pub crowding: Penalty,
    pub worn: Penalty,
    pub haste: i32,
    pub paths: i32,
    pub attempts: i32,
    pub effort: i32,
    pub walks: i32,
}

/// Scales the cost of every cell within some steps of a path.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Penalty {
    pub within: i32,
    pub percent: i32,
}

/// `levels.ron`, which explains each field.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "Levels", deny_unknown_fields)]
pub struct LevelRules {
    pub squad: i32,
    pub journey: Span,
    pub longest_journey: i32,
    pub lures: i32,
    pub lure_detour: Span,
    pub sites: i32,
    pub prizes: i32,
    pub prize_steps: Span,
    pub view: i32,
    pub site_spacing: i32,
    pub fights: Span,
    pub guarded: i32,
    pub safe_steps: i32,
    pub pack_spacing: i32,
    pub tries: i32,
    pub monsters: MonsterPacks,
}

/// Lists of packs to draw from, each a list of monsters.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "Monsters", deny_unknown_fields)]
pub struct MonsterPacks {
    /// On the trail.
    pub packs: Vec<Vec<Ref<Archetype>>>,
    /// By prizes.
    #[serde(default)]
    pub guards: Vec<Vec<Ref<Archetype>>>,
    /// In the lair.
    #[serde(default)]
    pub escorts: Vec<Vec<Ref<Archetype>>>,
}

/// One kind of generated level. Its map is divided into plots, which the layout turns into chambers, blocks or rooms.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Generator {
    pub name: String,
    #[serde(default)]
    pub text: String,
    pub theme: Option<String>,
    /// Used when no other is asked for.
    pub grid: Grid,
    /// Columns and rows of the map.
    pub size: (i16, i16),
    /// Columns and rows of an average plot.
    pub plot: (i16, i16),
    /// The percentage of spare ways between plots that are open. At 0 there is one route between any two.
    pub loops: i32,
    pub layout: Layout,
    pub water: Patches,
    pub pits: Patches,
    /// The percentage of the floor.
    pub cover: i32,
    /// The least distance between lamps.
    pub lamp_spacing: i32,
    pub lairs: Vec<Ref<SetPiece>>,
    #[serde(default)]
    pub set_pieces: Vec<Ref<SetPiece>>,
    /// The percentage of plots that hold one of `set_pieces`.
    #[serde(default)]
    pub set_piece_plots: i32,
    /// If left out, those of `levels.ron`.
    pub monsters: Option<MonsterPacks>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Layout {
    /// Round chambers and winding tunnels.
    Caves {
        /// A chamber's size, as a percentage of its plot's.
        chamber: Span,
        /// How far a chamber's wall strays from an ellipse, as a percentage.
        ragged: i32,
        /// Width in cells.
        tunnel: Span,
    },
    /// Blocks with streets between them. A block that is neither a house nor a yard is solid.
    Streets {
        /// Percentages of blocks.
        houses: i32,
        yards: i32,
        /// The percentage of back doors that are locked.
        locked: i32,
        /// Rows of water along the bottom.
        harbour: i16,
    },
    /// Rooms joined by short passages.
    Cellars {
        /// The percentage of passages with a door.
        doors: i32,
        /// The percentage of doors on spare passages that are locked.
        locked: i32,
        /// The percentage of large rooms with pillars.
        pillars: i32,
    },
}

/// Terrain that lies in patches.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Patches {
    /// Of the floor.
    pub percent: i32,
    /// About how far apart patches are.
    pub grain: i32,
}

/// A hand-made part of a generated level. It may be mirrored.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SetPiece {
    /// A scene's terrain marks, and the four below.
    pub map: Vec<String>,
}

impl SetPiece {
    /// Leaves the cell as the layout made it.
    pub const KEEP: char = ' ';
    /// Low cover with a lamp on it.
    pub const LAMP: char = '!';
    /// Floor, for the prey.
    pub const LAIR: char = 'L';
    /// Floor that suits a point of interest.
    pub const POI: char = 'P';

    /// Columns and rows.
    pub fn size(&self) -> (i16, i16) {
        (self.map.first().map_or(0, String::len) as i16, self.map.len() as i16)
    }

    pub fn lairs(&self) -> usize {
        self.map.iter().map(|row| row.matches(Self::LAIR).count()).sum()
    }
}
