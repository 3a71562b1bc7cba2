//! Ichor, a Lovecraftian turn-based tactics game.

mod content;
mod dice;
mod grid;
#[cfg(test)]
mod testing;
