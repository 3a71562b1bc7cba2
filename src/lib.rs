//! Ichor, a Lovecraftian turn-based tactics game. This library exports only [`run`]; `docs/architecture.md` maps
//! the rest.

mod ai;
mod analysis;
mod bot;
mod chronicle;
mod cli;
mod content;
mod dice;
mod expert;
mod files;
#[cfg(any(test, feature = "internals"))]
mod fuzz;
mod game;
mod grid;
mod journal;
mod ladder;
mod levels;
mod narration;
mod replay;
mod review;
mod rules;
mod share;
mod sim;
mod step;
#[cfg(test)]
mod testing;
mod transcript;
mod ui;
mod veil;
mod workshop;

/// Runs the `ichor` command with this process's arguments.
#[must_use]
pub fn run() -> std::process::ExitCode {
    cli::run()
}

/// For the benchmarks and fuzzers alone. It promises nothing.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    pub use crate::fuzz::{
        bot as fuzz_bot, change as fuzz_change, code as fuzz_code, data as fuzz_data, map as fuzz_map,
        patch as fuzz_patch, recording as fuzz_recording, seed as fuzz_seed, zip as fuzz_zip,
    };
    pub use crate::levels::bench::LevelBench;
    pub use crate::replay::bench::SaveBench;
    pub use crate::review::bench::stated_chances;
    pub use crate::sim::bench::*;
    pub use crate::ui::FrameTimes;
}
