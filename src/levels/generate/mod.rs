//! Seeded levels. The map is divided into plots; a layout digs them out and joins them; set pieces, water, pits,
//! cover and lamps follow. Whatever is then left cut off is mended, so every level can be walked from end to end.
//!
//! Only steps to a side neighbour are relied on, which both grids allow.

mod canvas;
mod caves;
mod cellars;
mod dress;
mod mend;
mod plots;
mod rect;
mod streets;

use canvas::Canvas;
use plots::Plots;

use super::chance::{Chance, Topic};
use super::stock::{Stocked, Stocker};
use super::{Level, LevelError, Sketch};
use crate::content::{Content, Generator, Layout};
use crate::dice::Seed;
use crate::grid::Grid;

/// A map on which every level lacks something is given up for another, a bounded number of times.
pub fn generate(content: &Content, generator: &Generator, grid: Grid, seed: Seed) -> Result<Level, LevelError> {
    let tries = content.stocking.as_ref().map_or(1, |stocking| stocking.tries);
    let chance = &mut Chance::new(seed, Topic::Layout);
    let attempt = || {
        let Canvas { board, lamps, lair, nooks, .. } = draw(content, generator, grid, chance);
        let (text, theme) = (generator.text.clone(), generator.theme.clone());
        let sketch = Sketch { text, theme, lamps, lair, ..Sketch::bare(&generator.name, board) };
        Stocker::new(content, &sketch, generator.monsters.as_ref(), &nooks)?.best(chance)
    };
    Ok(Stocked::best_of(tries, attempt)?.level)
}

fn draw(content: &Content, generator: &Generator, grid: Grid, chance: &mut Chance) -> Canvas {
    let mut canvas = Canvas::solid(grid, generator.size);
    let mut area = canvas.inside();
    if let Layout::Streets { harbour, .. } = generator.layout {
        area.bottom -= harbour;
    }
    let plots = Plots::divide(area, content, generator, chance);
    match generator.layout {
        Layout::Caves { chamber, ragged, tunnel } => caves::dig(&mut canvas, &plots, chamber, ragged, tunnel, chance),
        Layout::Streets { houses, yards, locked, harbour } => {
            streets::build(&mut canvas, &plots, streets::Town { houses, yards, locked, harbour }, chance);
        }
        Layout::Cellars { doors, locked, pillars } => cellars::dig(&mut canvas, &plots, doors, locked, pillars, chance),
    }
    mend::join_up(&mut canvas);
    dress::dress(&mut canvas, generator, chance);
    canvas
}
