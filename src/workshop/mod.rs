//! The designer's tools, without a window: the data that mods add up to, expectations, teaching and tuning.
//!
//! They change a number as a designer would, in the text, and ask the real planner what follows. So none of them holds
//! a second copy of a rule.

mod brain_study;
mod expectations;
mod layers;
mod numbers;
mod position;
mod teach;
#[cfg(test)]
mod tests;
mod tune;

pub use brain_study::{BrainUse, study_brains};
pub use expectations::{Conditions, Example, Verdict};
pub use layers::DataLayers;
#[cfg(any(test, feature = "internals"))]
pub use layers::import_maps;
pub use numbers::{BrainPart, Number, NumberPlace, Numbers, Shown};
pub use position::Position;
pub use teach::{Taught, teach};
pub use tune::{Fit, Goal, Tuned, Vary, WinRate, Z, tune};

/// Called for each piece of a long job. It gives false to have the job stopped.
pub type Tick<'a> = &'a (dyn Fn() -> bool + Sync);

pub fn carry_on(tick: Tick) -> anyhow::Result<()> {
    anyhow::ensure!(tick(), "it was stopped");
    Ok(())
}
