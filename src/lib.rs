//! Ichor, a Lovecraftian turn-based tactics game.

mod dice;
mod grid;
#[cfg(test)]
mod testing;
