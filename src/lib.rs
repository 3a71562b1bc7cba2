//! Ichor, a Lovecraftian turn-based tactics game. This library exports only [`run`]; `docs/architecture.md` maps
//! the rest.

mod ai;
mod cli;
mod content;
mod dice;
mod game;
mod grid;
mod journal;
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
