//! The stated limits on data. Within them no sum overflows and no turn is endless. They apply to a save's data too,
//! so none may ever be lowered.

use crate::grid::CellMask;

pub const FILE_BYTES: u64 = 4 << 20;
/// Files and folders in one mod.
pub const MOD_ENTRIES: usize = 50_000;
/// A zip, and also all that it unpacks to.
pub const ZIP_BYTES: u64 = 64 << 20;
/// All the mods' Tiled maps, written as scenes.
pub const MAP_BYTES: usize = 32 << 20;
/// HP, sanity, a clip, and any amount of harm or healing.
pub const AMOUNT: i32 = 9_999;
pub const AP: i32 = 24;
/// Sight, range and radius.
pub const RANGE: i32 = CellMask::RADIUS;
/// A distance that needs no line of sight.
pub const DISTANCE: i32 = 2_048;
pub const LEAP: i32 = 8;
pub const ROUNDS: i32 = 999;
/// Points in a term, and either number of a curve's point.
pub const WEIGHT: i32 = 1_000_000;
/// Units on the board at once.
pub const UNITS: usize = 500;
/// Entries in any other list.
pub const LIST: usize = 100;
/// A hunt's dread, and its spoils.
pub const DREAD: i32 = 1_000_000;
/// Stretches in a trail.
pub const TRAIL: usize = 100_000;
pub const LARGEST_SQUAD: usize = 8;
/// A percentage that scales something.
pub const PERCENT: i32 = 1_000;
/// Terms in one shared list, with those that it uses written out; and how deep those may go.
pub const TERMS: usize = 2_000;
pub const NESTED_LISTS: usize = 8;
/// Triggers that fire in one command.
pub const TRIGGERS: usize = 1_000;
/// Cells that one move can choose among. No walk has more; a long leaper takes several moves.
pub const REACH: usize = 2_500;
/// Pairs of a cell and a target that a brain weighs for one action, the nearest cells first.
pub const OPTIONS: usize = 30_000;
/// Characters in an investigator's name.
pub const NAME: usize = 21;
/// Lists in a scene's `choices`, and variants in each.
pub const VARIANTS: usize = 8;
