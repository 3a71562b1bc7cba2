//! Seeded levels. The map is divided into plots; a layout digs them out and joins them; set pieces, water, pits,
//! cover and lamps follow. Whatever is then left cut off is mended, so every level can be walked from end to end.
//!
//! Only steps to a side neighbour are relied on, which both grids allow.

mod caves;
mod cellars;
mod connect;
mod decorate;
mod draft;
mod plots;
mod rect;
mod streets;

use draft::MapDraft;
use plots::Plots;

use super::populate::{PopulatedLevel, Populator};
use super::random::{RandomStream, Topic};
use super::{Level, LevelError, MarkedMap};
use crate::content::{Content, Generator, Layout};
use crate::dice::Seed;
use crate::grid::Grid;

/// A map on which every level lacks something is given up for another, a bounded number of times.
pub fn generate(content: &Content, generator: &Generator, grid: Grid, seed: Seed) -> Result<Level, LevelError> {
    let tries = content.level_rules.as_ref().map_or(1, |level_rules| level_rules.tries);
    let random = &mut RandomStream::new(seed, Topic::Layout);
    let attempt = || {
        let MapDraft { board, lamps, lair, nooks, .. } = draw(content, generator, grid, random);
        let (text, theme) = (generator.text.clone(), generator.theme.clone());
        let marked_map = MarkedMap { text, theme, lamps, lair, ..MarkedMap::bare(&generator.name, board) };
        Populator::new(content, &marked_map, generator.monsters.as_ref(), &nooks)?.best(random)
    };
    Ok(PopulatedLevel::best_of(tries, attempt)?.level)
}

fn draw(content: &Content, generator: &Generator, grid: Grid, random: &mut RandomStream) -> MapDraft {
    let mut draft = MapDraft::solid(grid, generator.size);
    let mut area = draft.inside();
    if let Layout::Streets { harbour, .. } = generator.layout {
        area.bottom -= harbour;
    }
    let plots = Plots::divide(area, content, generator, random);
    match generator.layout {
        Layout::Caves { chamber, ragged, tunnel } => caves::dig(&mut draft, &plots, chamber, ragged, tunnel, random),
        Layout::Streets { houses, yards, locked, harbour } => {
            streets::build(&mut draft, &plots, streets::Settings { houses, yards, locked, harbour }, random);
        }
        Layout::Cellars { doors, locked, pillars } => cellars::dig(&mut draft, &plots, doors, locked, pillars, random),
    }
    connect::join_up(&mut draft);
    decorate::decorate(&mut draft, generator, random);
    draft
}
