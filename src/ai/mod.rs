//! The planner: every reachable cell, ability and target, scored by a brain from the data.
//!
//! It reads a [`View`](crate::rules::View), so it knows only what its side knows; it never sees the dice, and
//! remembers nothing from one decision to the next.

mod approach;

mod brain;
mod candidates;
mod explain;
mod facts;

mod end_cells;
mod plan;
mod routines;
mod scoring;
mod side_context;
mod squad;
mod table;
mod threat;
mod travel;
mod unit_context;

pub use brain::Skill;
pub use explain::{Explanation, Stand, TermValue, Vetoed, explain};
pub use plan::{Plan, plan};
pub use routines::react;
pub use squad::plan_squad;
pub use threat::Threat;
pub use travel::plan_travel;

/// Wide enough that no sum of terms within the data's limits overflows.
pub type Score = i64;

#[cfg(test)]
mod tests;
