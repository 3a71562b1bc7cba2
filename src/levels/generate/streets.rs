//! Blocks above a harbour: long lines of fire down the streets, and houses to slip through.

use super::canvas::Canvas;
use super::plots::{Passage, Plot, Plots};
use super::rect::{Rect, sides};
use crate::grid::{Cell, Door, Terrain};
use crate::levels::chance::Chance;

/// The numbers of [`crate::content::Layout::Streets`].
#[derive(Clone, Copy)]
pub struct Town {
    pub houses: i32,
    pub yards: i32,
    pub locked: i32,
    pub harbour: i16,
}

/// A house has walls around at least two cells each way.
const LEAST_BLOCK: i16 = 4;

pub fn build(canvas: &mut Canvas, plots: &Plots, town: Town, chance: &mut Chance) {
    let inside = canvas.inside();
    canvas.fill(inside, Terrain::Floor);
    let harbour = Rect { top: inside.bottom - town.harbour + 1, ..inside };
    canvas.fill(harbour, Terrain::Water);

    let mut houses = Vec::new();
    let mut buildings = Vec::new();
    for plot in &plots.plots {
        let (block, use_of_it) = (block(plot, inside, chance), chance.below(100) as i32);
        let is_built = plot.piece.is_none() && use_of_it >= town.yards;
        if let Some(piece) = plot.piece {
            canvas.stamp(piece, plot.rect, chance);
        } else if is_built {
            canvas.fill(block, Terrain::Wall);
            houses.extend((use_of_it < town.yards + town.houses).then_some(block));
        } else {
            fence(canvas, block, chance);
        }
        buildings.push(is_built.then_some(block));
    }
    // Where a way is shut, the two buildings grow together across the street between them.
    for way in plots.ways.iter().filter(|way| way.state == Passage::Shut) {
        if let (Some(a), Some(b)) = (buildings[way.from], buildings[way.to]) {
            let (left, right) = (a.left.max(b.left), a.right.min(b.right));
            let (top, bottom) = (a.top.max(b.top), a.bottom.min(b.bottom));
            let gap =
                Rect { left: left.min(right), right: left.max(right), top: top.min(bottom), bottom: top.max(bottom) };
            canvas.fill(gap, Terrain::Wall);
        }
    }
    for house in houses {
        hollow(canvas, house, town.locked, chance);
    }
}

/// A plot less its share of the streets. At the edge of town it may back on to the outer wall.
fn block(plot: &Plot, inside: Rect, chance: &mut Chance) -> Rect {
    let mut block = plot.rect.inset(1);
    let mut trim = |side: i16| i16::from(side > LEAST_BLOCK + 1 && chance.percent(50));
    block.right -= trim(block.width());
    block.bottom -= trim(block.height());
    if plot.rect.left == inside.left {
        block.left = inside.left - 1;
    }
    if plot.rect.right == inside.right {
        block.right = inside.right + 1;
    }
    if plot.rect.top == inside.top {
        block.top = inside.top - 1;
    }
    block
}

/// Low walls at the corners of an open yard.
fn fence(canvas: &mut Canvas, yard: Rect, chance: &mut Chance) {
    for corner in [(yard.left, yard.top), (yard.right, yard.top), (yard.left, yard.bottom), (yard.right, yard.bottom)] {
        let (corner, length) = (Cell::from(corner), chance.between(0, 3));
        for cell in yard.rim().filter(|cell| (cell.x - corner.x).abs() + (cell.y - corner.y).abs() < length) {
            canvas.paint(cell, Terrain::Cover);
        }
    }
}

/// A room with a front door, and a back door if another side faces a street.
fn hollow(canvas: &mut Canvas, house: Rect, locked: i32, chance: &mut Chance) {
    let room = house.inset(1);
    let facing = |cell: Cell| {
        let around = sides(cell);
        (0..4).find(|&side| room.contains(around[(side + 2) % 4]) && canvas.is_passable(around[side]))
    };
    let doorways = chance.shuffled(house.rim().filter_map(|cell| Some((cell, facing(cell)?))));
    let Some(&(front, street)) = doorways.first() else { return };
    canvas.fill(room, Terrain::Floor);
    canvas.paint(front, Terrain::Door(if chance.percent(50) { Door::Closed } else { Door::Open }));
    let back = doorways.iter().filter(|&&(_, side)| side != street).max_by_key(|&&(_, side)| side % 2 == street % 2);
    if let Some(&(back, _)) = back {
        canvas.paint(back, Terrain::Door(if chance.percent(locked) { Door::Locked } else { Door::Closed }));
    }
}
