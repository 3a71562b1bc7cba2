//! A mission's state and everything that changes it.
//!
//! A [`Command`] is checked against what its side knows, and the interpreter turns it into [`Event`]s. Only
//! [`Battle::apply`] changes state, and it holds no rule.

mod area;
mod bargain;
mod choices;
mod command;
mod event;
mod facts;
mod forecast;
mod hunt;
mod interpreter;
mod legality;
mod mission;
mod movement;
mod observation;
mod refusal;
mod state;
mod stats;
#[cfg(test)]
mod tests;
mod witness;

pub use area::{Aimed, Area, Impact, UnitIds};
pub use choices::Choices;
pub use command::{AbilityUse, Command, Decider, DoorStep, Target};
pub use event::{ApChange, Cause, Ending, Event, Exit, Gait, ShotResult};
pub use facts::{Facts, add};
pub use forecast::{Blow, Fighter, Forecast, Forecaster, Run, UnitChange};
pub use hunt::{
    BranchId, Find, Goal, Hunt, HuntEvent, Leg, Mark, OpenFork, Pace, PreyPhase, Signs, SiteState, WholeTrail,
};
pub use interpreter::{
    Dependence, SharingKey, Shot, Vantage, begin_turn_of, execute, execute_planned, pick, set_up, try_outcomes,
};
pub use legality::Aiming;
pub use mission::Mission;
pub use movement::Mover;
pub use observation::{Observation, imagine, observe};
pub use refusal::Refusal;
pub use state::*;

/// Rises whenever the rules or the planner would play the same data and commands differently.
pub const VERSION: u32 = 2;
