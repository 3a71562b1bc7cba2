//! The saved form of a game: one RON value a line, only ever appended to. A save and a replay are the same file.

mod canonical;
mod chronicle;
mod difference;
mod file;
mod format;
pub mod limits;
mod lines;
mod lock;
mod read;
mod rows;
mod save_file;
mod stored;
#[cfg(test)]
mod tests;
mod town;
mod wire;
mod write;

use std::fmt;

pub use chronicle::{ChronicleEntry, ChronicleRecording, TownStep};
pub use difference::{battle_difference, chronicle_difference, step_difference, town_difference};
pub use file::{looks_finished, read_decoded, read_text};
pub use lines::{Unreadable, looks_like_a_journal};
pub use read::{Journal, Recording};
pub use save_file::SaveFile;
pub use stored::translate;
pub use write::{
    branch, chronicle_hash, chronicle_lines, entry_line, mission_line, opening_lines, state_hash, town_line,
};

use crate::ai::Skill;
use crate::dice::{Dice, Seed};
use crate::rules::{Command, Event, Mission};

/// Rises whenever a line's shape or the hashed encoding changes.
pub const FORMAT: u32 = 1;
/// The path of a `Data` line that names the mods in force, one a line. It is no data file's, so 0.1.0 passes it over.
const MOD_NAMES: &str = "mods.txt";
pub const EXTENSION: &str = "ichor";

/// Everything that a battle follows from, but for the player's commands.
#[derive(Clone, Debug)]
pub struct Setup {
    pub mission: Mission,
    pub seed: Seed,
    /// How the computer plays each side, when it does.
    pub skills: [Skill; 2],
    /// Its place in a chronicle, from 1, and else 0.
    pub number: u32,
}

impl Setup {
    pub fn new(mission: Mission, seed: Seed) -> Self {
        Self { mission, seed, skills: [Skill::Skilled; 2], number: 0 }
    }

    pub fn dice(&self) -> Dice {
        Dice { seed: self.seed, mission: self.number }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Author {
    Player,
    Computer,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub by: Author,
    pub command: Command,
    pub events: Vec<Event>,
}

/// A line after the opening ones.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry {
    Step(Step, StateHash),
    /// Takes back the player's last step.
    Undo(StateHash),
    /// The steps from here on were played under this version of the rules.
    Rules(u32),
    /// What follows was played on from a replay of what comes before.
    Branched,
    /// The player was shown the expert's order here. No undo takes it back.
    Counselled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StateHash(pub u64);

impl fmt::Display for StateHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}
