//! What the tests share.

mod armies;
mod chronicle;
mod hunt;
mod mod_files;
mod mutation;
mod random_mods;
mod released;
mod sketch;
mod test_battle;

pub use armies::{Skirmish, modded_skirmishes, skirmishes};
pub use chronicle::{campaign_sources, chronicle_sources, play_through, test_campaign, test_chronicle};
pub use hunt::{chase_sketch, fork_sketch, hunt_sketch};
pub use mod_files::{files_in, write_files, zipped};
pub use mutation::{corrupt, forge, mutate};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
pub use random_mods::reactive_skirmishes;
pub use released::released_home;
pub use sketch::{Sketch, frozen, sketch};
pub use test_battle::{Aim, TestBattle, test_battle};

use crate::grid::{Board, Grid};

pub const GRIDS: [Grid; 2] = [Grid::Hex, Grid::Square];

/// How many random cases to try. `ICHOR_SOAK` multiplies the usual number.
pub fn soaked(usual: u32) -> u32 {
    usual * std::env::var("ICHOR_SOAK").map_or(1, |times| times.parse().unwrap())
}

/// The same cases on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1926), failure_persistence: None, ..ProptestConfig::default() }
}

/// Small boards of mixed terrain, on either grid.
pub fn boards() -> impl Strategy<Value = Board> {
    let mark = prop::sample::select("..........####o~~:+*".chars().collect::<Vec<_>>());
    let rows = (8..19_usize)
        .prop_flat_map(move |width| prop::collection::vec(prop::collection::vec(mark.clone(), width), 8..15));
    (prop::sample::select(GRIDS.to_vec()), rows)
        .prop_map(|(grid, rows)| Board::from_rows(grid, &rows.iter().map(String::from_iter).collect::<Vec<_>>()))
}

/// Runs a test once on each grid. The output of a failed test says which it was on.
pub fn on_both(test: impl Fn(Grid)) {
    for grid in GRIDS {
        println!("on {grid:?}");
        test(grid);
    }
}
