use super::{Ending, UnitId};
use crate::content::{Ability, Id};
use crate::grid::Cell;

/// An order from a player or a planner. Each one spends AP or ends a turn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// Moves along `path`, then does the deed. A surprise on the way cuts it short.
    Act {
        unit: UnitId,
        path: Vec<Cell>,
        deed: Option<Deed>,
    },
    /// Ends the turn of a unit that a brain plays.
    Finish {
        unit: UnitId,
        hiding: bool,
    },
    EndTurn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deed {
    pub ability: Id<Ability>,
    pub target: Target,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    User,
    Unit(UnitId),
    Cell(Cell),
}

/// Who gives the next command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decider {
    /// The player, or the computer in the player's place, for any investigator.
    Squad,
    /// A monster's own brain, or the affliction of a broken investigator.
    Brain(UnitId),
    /// Every monster has finished; the turn only needs ending.
    Clock,
    Over(Ending),
}
