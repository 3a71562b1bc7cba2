//! Behaviour trees. Utility decides what a unit does; a routine scripts how, where the order matters.

use serde::Deserialize;

use super::{Condition, Term};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Routine {
    pub tree: Node,
}

/// Each node succeeds or fails, and one that fails has done nothing. No node remembers anything.
#[derive(Clone, Debug, Deserialize)]
pub enum Node {
    /// Each in turn, failing as soon as one does.
    Sequence(Vec<Node>),
    /// The first that succeeds.
    Selector(Vec<Node>),
    /// Succeeds whether or not its node does.
    Try(Box<Node>),
    When(Condition),

    /// Springs to the best cell that the query finds.
    Dodge(Query),

    /// Whether the door is open, or smashed.
    IsOpen,
    Open,
    Unlock,
    Smash,
    GoThrough,
    Close,
}

/// A spatial query: the cells within some steps, filtered and then scored.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Query {
    pub within: i32,
    /// All must hold.
    #[serde(default)]
    pub filters: Vec<Condition>,
    #[serde(default)]
    pub score: Vec<Term>,
}

/// What a routine is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    Reaction,
    Door,
}

impl Node {
    /// Whether any of its actions belongs to this occasion.
    pub fn serves(&self, occasion: Occasion) -> bool {
        match self {
            Self::Sequence(nodes) | Self::Selector(nodes) => nodes.iter().any(|node| node.serves(occasion)),
            Self::Try(node) => node.serves(occasion),
            Self::When(_) => false,
            Self::Dodge(_) => occasion == Occasion::Reaction,
            _ => occasion == Occasion::Door,
        }
    }
}
