use std::fmt;

use crate::grid::Cell;

/// A cell that a trail is asked to run from, to or past.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Landmark {
    Start,
    Goal,
    Poi,
}

impl fmt::Display for Landmark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Start => "the start",
            Self::Goal => "the goal",
            Self::Poi => "the point of interest",
        })
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum LevelError {
    #[error("{landmark} {at} is off the map, which runs from (0, 0) to {last}")]
    OffMap { landmark: Landmark, at: Cell, last: Cell },
    #[error("{landmark} {at} is in {terrain}")]
    Blocked { landmark: Landmark, at: Cell, terrain: &'static str },
    #[error(
        "{landmark} {at} is cut off from {other} {other_at}{}",
        if *.locked { " by a locked door, which no trail goes through" } else { "" }
    )]
    CutOff { landmark: Landmark, at: Cell, other: Landmark, other_at: Cell, locked: bool },
    #[error("the map has too little connected floor for a squad and a lair")]
    Cramped,
    #[error("the data has no {0}, which hunts need")]
    NoSettings(&'static str),
}
