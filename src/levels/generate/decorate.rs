//! Water, pits, cover and lamps. None of them closes a way.

use super::draft::MapDraft;
use super::rect::{Rect, ring, sides};
use crate::content::{Generator, Patches};
use crate::grid::{Cell, Terrain};
use crate::levels::layer::Layer;
use crate::levels::random::RandomStream;

pub fn decorate(draft: &mut MapDraft, generator: &Generator, random: &mut RandomStream) {
    for cell in patches(draft, generator.water, random) {
        draft.paint(cell, Terrain::Water);
    }
    for cell in patches(draft, generator.pits, random) {
        if leaves_room(draft, cell) {
            draft.paint(cell, Terrain::Pit);
        }
    }
    let floor = random.shuffled(floor(draft));
    light(draft, &floor, generator.lamp_spacing as i16);
    let mut cover = floor.len() * generator.cover as usize / 100;
    for &cell in &floor {
        // Often in pairs, which shield a whole side.
        for cell in [cell, sides(cell)[random.below(4)]].into_iter().take(1 + random.below(2)) {
            if cover > 0 && leaves_room(draft, cell) {
                draft.paint(cell, Terrain::Cover);
                cover -= 1;
            }
        }
    }
}

fn floor(draft: &MapDraft) -> impl Iterator<Item = Cell> {
    draft.inside().cells().filter(|&cell| draft.is_free(cell) && draft.board.at(cell) == Terrain::Floor)
}

/// The lowest-lying floor, lowest first.
fn patches(draft: &MapDraft, Patches { percent, grain }: Patches, random: &mut RandomStream) -> Vec<Cell> {
    let height = Layer::noise(&draft.board, grain, random);
    let mut cells: Vec<_> = floor(draft).collect();
    cells.sort_by_key(|&cell| height[cell]);
    cells.truncate(cells.len() * percent as usize / 100);
    cells
}

/// Whether blocking a cell leaves no gap of a single cell beside it, which would kink every route through.
fn leaves_room(draft: &MapDraft, cell: Cell) -> bool {
    let beyond = |near: Cell| near.offset(near.x - cell.x, near.y - cell.y);
    draft.can_block(cell)
        && sides(cell).into_iter().all(|near| !draft.is_passable(near) || draft.is_passable(beyond(near)))
}

/// Stands lamps against walls, wherever none is near.
fn light(draft: &mut MapDraft, floor: &[Cell], spacing: i16) {
    let mut lit = draft.board.empty_set();
    let inside = draft.inside();
    let glow =
        |lamp: Cell| Rect::at(lamp, (1, 1)).inset(1 - spacing).cells().filter(move |&cell| inside.contains(cell));
    for cell in draft.lamps.iter().flat_map(|&lamp| glow(lamp)) {
        lit.set(cell, true);
    }
    for &cell in floor {
        let by_wall = || ring(cell).iter().any(|&near| draft.board.at(near) == Terrain::Wall);
        if !lit.contains(cell) && by_wall() && leaves_room(draft, cell) {
            draft.paint(cell, Terrain::Cover);
            draft.lamps.push(cell);
            for cell in glow(cell) {
                lit.set(cell, true);
            }
        }
    }
}
