//! Water, pits, cover and lamps. None of them closes a way.

use super::canvas::Canvas;
use super::rect::{Rect, ring, sides};
use crate::content::{Generator, Patches};
use crate::grid::{Cell, Terrain};
use crate::levels::chance::Chance;
use crate::levels::layer::Layer;

pub fn dress(canvas: &mut Canvas, generator: &Generator, chance: &mut Chance) {
    for cell in patches(canvas, generator.water, chance) {
        canvas.paint(cell, Terrain::Water);
    }
    for cell in patches(canvas, generator.pits, chance) {
        if leaves_room(canvas, cell) {
            canvas.paint(cell, Terrain::Pit);
        }
    }
    let floor = chance.shuffled(floor(canvas));
    light(canvas, &floor, generator.lamp_spacing as i16);
    let mut cover = floor.len() * generator.cover as usize / 100;
    for &cell in &floor {
        // Often in pairs, which shield a whole side.
        for cell in [cell, sides(cell)[chance.below(4)]].into_iter().take(1 + chance.below(2)) {
            if cover > 0 && leaves_room(canvas, cell) {
                canvas.paint(cell, Terrain::Cover);
                cover -= 1;
            }
        }
    }
}

fn floor(canvas: &Canvas) -> impl Iterator<Item = Cell> {
    canvas.inside().cells().filter(|&cell| canvas.is_free(cell) && canvas.board.at(cell) == Terrain::Floor)
}

/// The lowest-lying floor, lowest first.
fn patches(canvas: &Canvas, Patches { percent, grain }: Patches, chance: &mut Chance) -> Vec<Cell> {
    let height = Layer::noise(&canvas.board, grain, chance);
    let mut cells: Vec<_> = floor(canvas).collect();
    cells.sort_by_key(|&cell| height[cell]);
    cells.truncate(cells.len() * percent as usize / 100);
    cells
}

/// Whether blocking a cell leaves no gap of a single cell beside it, which would kink every route through.
fn leaves_room(canvas: &Canvas, cell: Cell) -> bool {
    let beyond = |near: Cell| near.offset(near.x - cell.x, near.y - cell.y);
    canvas.can_block(cell)
        && sides(cell).into_iter().all(|near| !canvas.is_passable(near) || canvas.is_passable(beyond(near)))
}

/// Stands lamps against walls, wherever none is near.
fn light(canvas: &mut Canvas, floor: &[Cell], spacing: i16) {
    let mut lit = canvas.board.empty_set();
    let inside = canvas.inside();
    let glow =
        |lamp: Cell| Rect::at(lamp, (1, 1)).inset(1 - spacing).cells().filter(move |&cell| inside.contains(cell));
    canvas.lamps.iter().flat_map(|&lamp| glow(lamp)).for_each(|cell| lit.set(cell, true));
    for &cell in floor {
        let by_wall = || ring(cell).iter().any(|&near| canvas.board.at(near) == Terrain::Wall);
        if !lit.contains(cell) && by_wall() && leaves_room(canvas, cell) {
            canvas.paint(cell, Terrain::Cover);
            canvas.lamps.push(cell);
            glow(cell).for_each(|cell| lit.set(cell, true));
        }
    }
}
