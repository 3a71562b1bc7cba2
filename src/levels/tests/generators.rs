//! The shipped generators, seed by seed.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::populating::assert_playable;
use super::{built_in, oracle};
use crate::content::{Content, Generator, Span};
use crate::dice::Seed;
use crate::grid::{Grid, Terrain};
use crate::levels::{Level, Post, generate};
use crate::testing::GRIDS;

/// Whether the trail is interesting, whether the level has all its sites and a fork, and whether a pack lies on the way.
fn inspect(content: &Content, generator: &Generator, grid: Grid, seed: u64) -> [bool; 3] {
    let level = generate(content, generator, grid, Seed(seed)).unwrap();
    assert_playable(content, &level);
    let Level { board, sites, packs, trail, .. } = &level;
    let reached = oracle::steps(board, &level.start[..1], i32::MAX, false);
    let stranded = board.cells().find(|cell| board.at(*cell).is_walkable() && !reached.contains_key(cell));
    assert_eq!(stranded, None, "seed {seed}");
    assert!(level.lamps.iter().all(|&lamp| board.at(lamp) == Terrain::Cover), "seed {seed}");

    let level_rules = content.level_rules.as_ref().unwrap();
    let is_forked = level.chase.as_ref().is_some_and(|chase| !chase.junctions.is_empty());
    let pois: Vec<_> = sites.iter().map(|site| site.at).collect();
    [
        pois.len() >= 2 && oracle::is_interesting(&oracle::measures(board, &trail.cells, &pois)),
        sites.len() as i32 >= level_rules.sites + level_rules.prizes && is_forked,
        packs.iter().any(|pack| matches!(pack.post, Post::Trail | Post::Branch)),
    ]
}

fn sweep(seeds: u64) {
    let content = built_in();
    assert!(content.generators.iter().len() >= 3);
    for ((id, generator), grid) in content.generators.iter().flat_map(|entry| GRIDS.map(|grid| (entry, grid))) {
        let verdicts: Vec<_> =
            (0..seeds).into_par_iter().map(|seed| inspect(&content, generator, grid, seed)).collect();
        let [interesting, full, beset] =
            [0, 1, 2].map(|at| verdicts.iter().filter(|verdict| verdict[at]).count() as u64);
        println!(
            "{} {grid:?}: of {seeds}, {interesting} interesting, {full} fully stocked, {beset} with a pack on the way",
            content.generators.name(id)
        );
        assert!(interesting * 100 >= seeds * 99 && full * 100 >= seeds * 95 && beset * 100 >= seeds * 95);
    }
}

#[test]
fn every_level_is_playable_and_interesting() {
    sweep(20);
}

#[test]
#[ignore = "takes minutes"]
fn a_thousand_seeds_of_each_generator() {
    sweep(1_000);
}

#[test]
fn a_seed_means_one_level_and_seeds_differ() {
    let content = built_in();
    for (_, generator) in content.generators.iter() {
        let make = |seed| generate(&content, generator, Grid::Hex, Seed(seed)).unwrap();
        assert_eq!(make(u64::MAX), make(u64::MAX));
        assert_eq!(
            [0, 1, 1 << 32, u64::MAX].map(|seed| make(seed).board.to_rows()).iter().collect::<BTreeSet<_>>().len(),
            4
        );
    }
}

#[test]
fn every_generator_uses_all_the_terrain() {
    let content = built_in();
    for (_, generator) in content.generators.iter() {
        let rows =
            (0..5).flat_map(|seed| generate(&content, generator, Grid::Square, Seed(seed)).unwrap().board.to_rows());
        let marks: String = rows.collect();
        assert!(".#o~:+".chars().all(|mark| marks.contains(mark)), "{}", generator.name);
    }
}

#[test]
fn the_ends_of_the_allowed_numbers_still_make_playable_levels() {
    let mut content = built_in();
    let level_rules = content.level_rules.as_mut().unwrap();
    (level_rules.tries, level_rules.fights) = (2, Span(0, 20));
    for (_, usual) in content.generators.iter() {
        for (seed, (size, plot)) in (0..).zip([(30, 7), (30, 24), (90, 7), (61, 24)].repeat(2)) {
            let mut generator = Generator { size: (size, 30), plot: (plot, plot), ..usual.clone() };
            let most = i32::from(seed >= 4);
            (generator.loops, generator.cover, generator.set_piece_plots) = (100 - 100 * most, 30 * most, 100 * most);
            (generator.water.percent, generator.pits.percent) = (60 * most, 60 * most);
            for grid in GRIDS {
                assert_playable(&content, &generate(&content, &generator, grid, Seed(seed)).unwrap());
            }
        }
    }
}
