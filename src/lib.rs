//! Ichor, a Lovecraftian turn-based tactics game.

mod ai;
mod content;
mod dice;
mod grid;
mod rules;
#[cfg(test)]
mod testing;
