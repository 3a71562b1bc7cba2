//! The loop, undo and recordings. `testing::sketch` has the legend, and `tests/data/base` the numbers.

mod chronicles;
mod damage;
mod durability;
mod forecasts;
mod hunts;
mod kept;
mod properties;
mod recordings;
mod releases;
mod secrets;
mod undo;

use super::*;
use crate::grid::Grid;
use crate::journal::{Journal, Recording};
use crate::replay::{Verdict, verify};
use crate::rules::Event;
use crate::testing::{Skirmish, TestBattle, modded_skirmishes, on_both, sketch, skirmishes, test_battle};

/// One step by a careless player or by the computer. `None` once the battle is over.
pub fn next_step(game: &mut Game, skirmish: &mut Skirmish) -> Option<Step> {
    use rand::RngExt;
    if game.battle().decider() == Decider::Squad && skirmish.rng.random_ratio(1, 2) {
        let random_command = skirmish.random_command(game);
        if let Ok(step) = game.order(random_command) {
            return Some(step);
        }
    }
    game.advance()
}

pub fn verdict(text: &str) -> Verdict {
    verify(&Journal::parse(text).unwrap())
}

pub fn resumed(text: &str) -> Game {
    Game::resume(&Recording::parse(text).unwrap()).unwrap()
}
