//! What `benches/levels.rs` times.

use std::hint::black_box;

use super::ground::Ground;
use super::trail::{self, Course, Search};
use super::{Level, generate};
use crate::content::{Content, Generator, Sources, limits};
use crate::dice::Seed;
use crate::grid::Grid;

/// One built-in generator on one grid.
pub struct LevelBench {
    content: Content,
    generator: Generator,
    grid: Grid,
}

impl LevelBench {
    /// Every built-in generator on each grid, with a name for the pair.
    #[must_use]
    pub fn all() -> Vec<(String, Self)> {
        let load = || Content::load(Sources::built_in()).ok();
        let mut all = Vec::new();
        if let Some(Content { generators, .. }) = load() {
            for ((id, generator), grid) in
                generators.iter().flat_map(|entry| [(entry, Grid::Hex), (entry, Grid::Square)])
            {
                let name = format!("{} {grid:?}", generators.name(id)).to_lowercase();
                all.extend(load().map(|content| (name, Self { content, generator: generator.clone(), grid })));
            }
        }
        all
    }

    /// Sets the map's size, and lifts the limit on the journey so that the trail grows with it.
    pub fn resize(&mut self, size: (i16, i16)) {
        self.generator.size = size;
        if let Some(level_rules) = &mut self.content.level_rules {
            level_rules.longest_journey = limits::DISTANCE;
        }
    }

    /// Columns and rows.
    #[must_use]
    pub fn size(&self) -> (i16, i16) {
        self.generator.size
    }

    /// Whether a level was made.
    #[must_use]
    pub fn make(&self, seed: u64) -> bool {
        black_box(self.level(seed)).is_some()
    }

    /// Makes a level, then gives `time` two jobs on it: one shortest-path search from the start to the lair on
    /// ground already prepared, and a whole trail from the bare board.
    pub fn search_and_trail<T>(&self, seed: u64, time: impl Fn(&mut dyn FnMut()) -> T) -> Option<[T; 2]> {
        let (level, settings) = (self.level(seed)?, self.content.trails.as_ref()?);
        let pois = level.sites.iter().map(|site| site.at).collect();
        let course = Course { start: level.start[0], goal: level.lair, pois };
        let ground = Ground::new(&level.board);
        let mut search = Search::new(&ground);
        Some([
            time(&mut || drop(black_box(search.shortest(course.start, course.goal)))),
            time(&mut || drop(black_box(trail::lay(&level.board, &course, settings, Seed(seed))))),
        ])
    }

    fn level(&self, seed: u64) -> Option<Level> {
        generate(&self.content, &self.generator, self.grid, Seed(seed)).ok()
    }
}
