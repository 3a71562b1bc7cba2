//! A mission's state and everything that changes it.
//!
//! A [`Command`] is checked against what its side knows, forecast, rolled for, and turned into [`Event`]s. Only
//! [`Battle::apply`] changes state, and it holds no rule.

mod command;
mod event;
mod forecast;
mod hunt;
mod interpreter;
mod mission;
mod movement;
mod refusal;
mod state;
#[cfg(test)]
mod tests;
mod view;

pub use command::{AbilityUse, Command, Decider, DoorStep, Target};
pub use event::{Cause, Ending, Event, Exit, Gait, ShotResult};
pub use forecast::{Consequence, Forecast, Shot};
pub use hunt::{Find, Goal, Hunt, HuntEvent, Leg, Pace, SiteState};
pub use interpreter::{begin_turn_of, execute, pick, set_up, without_secrets};
pub use mission::Mission;
pub use movement::Mover;
pub use refusal::Refusal;
pub use state::*;
pub use view::View;

/// Rises whenever the rules or the planner would play the same data and commands differently.
pub const VERSION: u32 = 1;
