//! Ichor, a Lovecraftian turn-based tactics game. This library exports only [`run`]; `docs/architecture.md` maps
//! the rest.

mod ai;
mod cli;
mod content;
mod dice;
mod game;
mod grid;
mod journal;
mod levels;
mod rules;
mod sim;
#[cfg(test)]
mod testing;
mod ui;

/// Runs the `ichor` command with this process's arguments.
#[must_use]
pub fn run() -> std::process::ExitCode {
    cli::run()
}

/// For the benchmarks alone. It promises nothing.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    pub use crate::levels::bench::LevelBench;
}
