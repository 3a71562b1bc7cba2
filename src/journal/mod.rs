//! The saved form of a game: one RON value a line, only ever appended to. A save and a replay are the same file.

mod difference;
mod file;
mod format;
mod read;
mod stored;
#[cfg(test)]
mod tests;
mod write;

use std::fmt;

pub use difference::{snapshot_difference, step_difference};
pub use file::{SaveFile, read_text};
pub use read::{Recording, Unreadable};
pub use write::{entry_line, opening_lines, state_hash};

use crate::ai::Skill;
use crate::dice::Seed;
use crate::rules::{Command, Event, Mission};

/// Rises whenever a line's shape or the hashed encoding changes.
pub const FORMAT: u32 = 1;
pub const EXTENSION: &str = "ichor";

/// Everything that a battle follows from, but for the player's commands.
#[derive(Clone, Debug)]
pub struct Setup {
    pub mission: Mission,
    pub seed: Seed,
    /// How the computer plays each side, when it does.
    pub skills: [Skill; 2],
}

impl Setup {
    pub fn new(mission: Mission, seed: Seed) -> Self {
        Self { mission, seed, skills: [Skill::Skilled; 2] }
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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StateHash(pub u64);

impl fmt::Display for StateHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}
