//! Blocks above a harbour: long lines of fire down the streets, and houses to slip through.

use super::draft::MapDraft;
use super::plots::{Plot, Plots, WayState};
use super::rect::{Rect, sides};
use crate::grid::{Cell, Door, Terrain};
use crate::levels::random::RandomStream;

/// The numbers of [`crate::content::Layout::Streets`].
#[derive(Clone, Copy)]
pub struct Settings {
    pub houses: i32,
    pub yards: i32,
    pub locked: i32,
    pub harbour: i16,
}

/// A house has walls around at least two cells each way.
const LEAST_BLOCK: i16 = 4;

pub fn build(draft: &mut MapDraft, plots: &Plots, settings: Settings, random: &mut RandomStream) {
    let inside = draft.inside();
    draft.fill(inside, Terrain::Floor);
    let harbour = Rect { top: inside.bottom - settings.harbour + 1, ..inside };
    draft.fill(harbour, Terrain::Water);

    let mut houses = Vec::new();
    let mut buildings = Vec::new();
    for plot in &plots.plots {
        let (block, roll) = (block(plot, inside, random), random.below(100) as i32);
        let is_built = plot.piece.is_none() && roll >= settings.yards;
        if let Some(piece) = plot.piece {
            draft.stamp(piece, plot.rect, random);
        } else if is_built {
            draft.fill(block, Terrain::Wall);
            houses.extend((roll < settings.yards + settings.houses).then_some(block));
        } else {
            fence(draft, block, random);
        }
        buildings.push(is_built.then_some(block));
    }
    // Where a way is shut, the two buildings grow together across the street between them.
    for way in plots.ways.iter().filter(|way| way.state == WayState::Shut) {
        if let (Some(a), Some(b)) = (buildings[way.from], buildings[way.to]) {
            let (left, right) = (a.left.max(b.left), a.right.min(b.right));
            let (top, bottom) = (a.top.max(b.top), a.bottom.min(b.bottom));
            let gap =
                Rect { left: left.min(right), right: left.max(right), top: top.min(bottom), bottom: top.max(bottom) };
            draft.fill(gap, Terrain::Wall);
        }
    }
    for house in houses {
        hollow(draft, house, settings.locked, random);
    }
}

/// A plot less its share of the streets. At the edge of town it may back on to the outer wall.
fn block(plot: &Plot, inside: Rect, random: &mut RandomStream) -> Rect {
    let mut block = plot.rect.inset(1);
    let mut trim = |side: i16| i16::from(side > LEAST_BLOCK + 1 && random.percent(50));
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
fn fence(draft: &mut MapDraft, yard: Rect, random: &mut RandomStream) {
    for corner in [(yard.left, yard.top), (yard.right, yard.top), (yard.left, yard.bottom), (yard.right, yard.bottom)] {
        let (corner, length) = (Cell::from(corner), random.between(0, 3));
        for cell in yard.rim().filter(|cell| (cell.x - corner.x).abs() + (cell.y - corner.y).abs() < length) {
            draft.paint(cell, Terrain::Cover);
        }
    }
}

/// A room with a front door, and a back door if another side faces a street.
fn hollow(draft: &mut MapDraft, house: Rect, locked: i32, random: &mut RandomStream) {
    let room = house.inset(1);
    let facing = |cell: Cell| {
        let around = sides(cell);
        (0..4).find(|&side| room.contains(around[(side + 2) % 4]) && draft.is_passable(around[side]))
    };
    let doorways = random.shuffled(house.rim().filter_map(|cell| Some((cell, facing(cell)?))));
    let Some(&(front, street)) = doorways.first() else { return };
    draft.fill(room, Terrain::Floor);
    draft.paint(front, Terrain::Door(if random.percent(50) { Door::Closed } else { Door::Open }));
    let back = doorways.iter().filter(|&&(_, side)| side != street).max_by_key(|&&(_, side)| side % 2 == street % 2);
    if let Some(&(back, _)) = back {
        draft.paint(back, Terrain::Door(if random.percent(locked) { Door::Locked } else { Door::Closed }));
    }
}
