//! Questions about a battle, answered on a copy: why a unit chose as it did, and what the monsters will do next.

mod explain;
mod heat;
mod omens;
mod phrases;
mod reasons;
mod stepping;

pub use explain::{ExplainedTurn, Move, explain_turn};
pub use heat::{heat, place_of, standing_heat};
pub use omens::{
    Certainty, Fate, Foresight, Hurt, Loss, Omen, OmenAction, Peril, PerilSource, Seer, Span, TurnCost, foresee,
};
pub use phrases::Phrases;
pub use reasons::in_a_sentence;
pub use stepping::{StepSize, SteppedBattle};
