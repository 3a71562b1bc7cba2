//! Questions about a battle, answered on a copy: why a unit chose as it did, and what the monsters will do next.

mod explain;
mod heat;
mod omens;
mod phrases;
mod stepping;
#[cfg(test)]
mod tests;

pub use explain::{ExplainedTurn, Move, explain_turn};
pub use heat::{heat, place_of};
pub use omens::{Omen, OmenAction, foresee};
pub use phrases::Phrases;
pub use stepping::{StepSize, SteppedBattle};
