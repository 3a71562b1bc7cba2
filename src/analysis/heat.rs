//! An explanation's scores, laid over the board.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use crate::ai::{Explanation, Score};
use crate::content::{Ability, Id};
use crate::grid::Cell;
use crate::rules::{AbilityUse, Target};

/// The cell that stands for an option on a map: the one aimed at if that is ground, and else the one acted from.
pub fn place_of(from: Cell, ability_use: AbilityUse) -> Cell {
    if let Target::Cell(cell) = ability_use.target { cell } else { from }
}

/// The best total on each cell for one ability, or with none each cell's total for moving there. Best first.
pub fn heat(explanation: &Explanation, ability: Option<Id<Ability>>) -> Vec<(Cell, Score)> {
    let Some(ability) = ability else {
        return explanation.stands.iter().map(|stand| (stand.at, stand.total)).collect();
    };
    let mut taken = BTreeSet::new();
    let own = explanation.candidates.iter().filter(|candidate| candidate.ability_use.ability == ability);
    own.map(|candidate| (place_of(candidate.from, candidate.ability_use), candidate.total))
        .filter(|(cell, _)| taken.insert(*cell))
        .collect()
}

/// Each cell's score for standing, without the approach. The best is the bar that an action must reach.
pub fn standing_heat(explanation: &Explanation) -> Vec<(Cell, Score)> {
    let mut scores: Vec<_> = explanation.stands.iter().map(|stand| (stand.at, stand.score)).collect();
    scores.sort_by_key(|&(_, score)| Reverse(score));
    scores
}
