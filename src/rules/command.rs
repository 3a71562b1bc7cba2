use super::{Ending, Goal, UnitId};
use crate::content::{Ability, Id, Status};
use crate::grid::{Cell, Door};

/// An order from a player or a planner. Each one spends AP, a reaction, a point of interest or time, or ends a turn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// Moves along `path`, then uses the ability. A surprise on the way cuts it short.
    Act {
        unit: UnitId,
        path: Vec<Cell>,
        ability_use: Option<AbilityUse>,
    },
    /// Ends one unit's turn.
    Finish {
        unit: UnitId,
        hiding: bool,
    },
    EndTurn,
    /// What a door routine has worked out. A surprise cuts it short.
    Perform {
        unit: UnitId,
        door_steps: Vec<DoorStep>,
    },
    /// A startled unit dodges along `path`, or with none stays where it is.
    React {
        unit: UnitId,
        path: Vec<Cell>,
    },

    /// The squad goes as one, until anything new turns up.
    Travel(Goal),
    /// Makes a choice at the point of interest beside the squad.
    Visit {
        site: usize,
        choice: usize,
    },
    /// Stops travelling, and takes turns.
    Engage,
    /// Gives the battle up, so that those who still stand get away.
    Withdraw,
    /// Answers the bargain that is on offer. With no gift, it refuses.
    Bargain(Option<Id<Status>>),
}

impl Command {
    /// The one unit that it is for.
    pub fn unit(&self) -> Option<UnitId> {
        match *self {
            Self::Act { unit, .. }
            | Self::Finish { unit, .. }
            | Self::Perform { unit, .. }
            | Self::React { unit, .. } => Some(unit),
            Self::EndTurn | Self::Travel(_) | Self::Visit { .. } | Self::Engage | Self::Withdraw | Self::Bargain(_) => {
                None
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DoorStep {
    Walk(Vec<Cell>),
    /// Makes the door there into this.
    Door {
        at: Cell,
        door: Door,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AbilityUse {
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
    /// A unit that has been startled out of its turn.
    Reaction(UnitId),
    /// Every monster has finished; the turn only needs ending.
    Clock,
    Over(Ending),
}
