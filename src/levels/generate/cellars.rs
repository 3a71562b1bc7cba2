//! Small rooms behind doors: fights start at arm's length, and a doorway can be held.

use super::draft::MapDraft;
use super::plots::{Plot, Plots, WayState};
use super::rect::Rect;
use crate::grid::{Cell, Door, Terrain};
use crate::levels::random::RandomStream;

const LEAST_ROOM: i16 = 4;

pub fn dig(draft: &mut MapDraft, plots: &Plots, doors: i32, locked: i32, pillars: i32, random: &mut RandomStream) {
    let rooms: Vec<_> = plots.plots.iter().map(|plot| room(draft, plot, pillars, random)).collect();
    for way in plots.ways.iter().filter(|way| way.state != WayState::Shut) {
        let mut passages = passages(rooms[way.from], rooms[way.to]);
        let clear = |cells: &Vec<Cell>| [cells[0], cells[cells.len() - 1]].iter().all(|&end| draft.is_passable(end));
        if passages.iter().any(clear) {
            passages.retain(clear);
        }
        let choice = random.below(passages.len());
        // An archway is two cells wide.
        let has_door = random.percent(doors);
        for cells in passages.iter().skip(choice).take(if has_door { 1 } else { 2 }) {
            let between = &cells[1..cells.len() - 1];
            for &cell in between {
                draft.paint(cell, Terrain::Floor);
            }
            if has_door && let Some(&cell) = random.pick(between) {
                let locked = way.state == WayState::Spare && random.percent(locked);
                draft.paint(cell, Terrain::Door(if locked { Door::Locked } else { Door::Closed }));
            }
        }
    }
}

fn room(draft: &mut MapDraft, plot: &Plot, pillars: i32, random: &mut RandomStream) -> Rect {
    if let Some(piece) = plot.piece {
        return draft.stamp(piece, plot.rect, random);
    }
    // The last column and row are the wall shared with the next plot.
    let mut room = Rect { right: plot.rect.right - 1, bottom: plot.rect.bottom - 1, ..plot.rect };
    let mut trim = |side: i16| random.between(0, (side - LEAST_ROOM).clamp(0, 2).min(side / 4));
    room.left += trim(room.width());
    room.right -= trim(room.width());
    room.top += trim(room.height());
    room.bottom -= trim(room.height());
    draft.fill(room, Terrain::Floor);
    if room.width().min(room.height()) > LEAST_ROOM && random.percent(pillars) {
        let inner = room.inset(1);
        let is_corner =
            |cell: &Cell| [inner.left, inner.right].contains(&cell.x) && [inner.top, inner.bottom].contains(&cell.y);
        for cell in inner.rim().filter(is_corner) {
            draft.paint(cell, Terrain::Wall);
        }
    }
    room
}

/// Every straight line from the edge of one room to the edge of the next, with both ends.
fn passages(a: Rect, b: Rect) -> Vec<Vec<Cell>> {
    if a.right < b.left && a.top.max(b.top) <= a.bottom.min(b.bottom) {
        let rows = a.top.max(b.top)..=a.bottom.min(b.bottom);
        rows.map(|y| (a.right..=b.left).map(|x| Cell::new(x, y)).collect()).collect()
    } else if a.bottom < b.top {
        let columns = a.left.max(b.left)..=a.right.min(b.right);
        columns.map(|x| (a.bottom..=b.top).map(|y| Cell::new(x, y)).collect()).collect()
    } else {
        Vec::new()
    }
}
