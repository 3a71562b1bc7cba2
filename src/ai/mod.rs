//! The planner: every reachable cell, ability and target, scored by a brain from the data.
//!
//! It reads an [`Observation`](crate::rules::Observation), so it knows only what its side knows, and it never sees the
//! dice. No decision depends on the one before.

mod approach;
mod bargain;
mod bounds;
mod brain;
mod cache;
mod candidates;
mod end_cells;
mod explain;
mod facts;
mod plan;
mod player;
mod routines;
mod scoring;
mod shortlist;
mod side_context;
mod squad;
mod table;
mod threat;
mod travel;
mod unit_context;

pub use bargain::{best_answer, weigh_bargain};
pub use brain::Skill;
pub use explain::{Explained, Explanation, Stand, TermValue, Vetoed, explain, explain_with_facts, mode_index};
pub use player::{Decision, Planner, Player};
pub use shortlist::Shortlist;
pub use threat::Threat;

/// Wide enough that no sum of terms within the data's limits overflows.
pub type Score = i64;

#[cfg(test)]
mod tests;
