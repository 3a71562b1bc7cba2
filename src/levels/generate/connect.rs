//! Makes a map one connected whole, without counting on any locked door.

use pathfinding::directed::dijkstra::dijkstra;

use super::draft::MapDraft;
use super::rect::sides;
use crate::grid::{Cell, CellSet, Door, Terrain};

/// A pocket smaller than this is filled in rather than dug out.
const LEAST_POCKET: usize = 6;

pub fn join_up(draft: &mut MapDraft) {
    let mut joined = draft.board.empty_set();
    let cells = draft.inside().cells();
    flood(draft, draft.lair, &mut joined);
    for cell in cells {
        if !draft.is_passable(cell) || joined.contains(cell) {
            continue;
        }
        let pocket = flood(draft, Some(cell), &mut joined);
        for &cell in &pocket {
            joined.set(cell, false);
        }
        if pocket.len() < LEAST_POCKET && pocket.iter().all(|&cell| draft.is_free(cell)) {
            for &cell in &pocket {
                draft.paint(cell, Terrain::Wall);
            }
        } else {
            dig_out(draft, cell, &joined);
            flood(draft, Some(cell), &mut joined);
        }
    }
}

/// Adds all that can be reached from `source` to `reached`, and gives what was new.
fn flood(draft: &MapDraft, source: Option<Cell>, reached: &mut CellSet) -> Vec<Cell> {
    let (mut found, mut waiting) = (Vec::new(), Vec::from_iter(source));
    while let Some(cell) = waiting.pop() {
        if draft.is_passable(cell) && !reached.contains(cell) {
            reached.set(cell, true);
            found.push(cell);
            waiting.extend(sides(cell));
        }
    }
    found
}

/// Opens the way to `joined` that changes least, sparing set pieces where it can.
fn dig_out(draft: &mut MapDraft, from: Cell, joined: &CellSet) {
    let effort = |cell: Cell| match draft.board.at(cell) {
        _ if draft.is_passable(cell) => 1,
        Terrain::Door(_) => 5,
        _ if draft.is_free(cell) => 20,
        _ => 200,
    };
    let inside = draft.inside();
    let onward = |&cell: &Cell| {
        sides(cell).into_iter().filter(move |&next| inside.contains(next)).map(|next| (next, effort(next)))
    };
    let (way, _) = dijkstra(&from, onward, |&cell| joined.contains(cell)).unwrap_or_default();
    for cell in way {
        match draft.board.at(cell) {
            _ if draft.is_passable(cell) => {}
            Terrain::Door(_) => draft.board.set(cell, Terrain::Door(Door::Closed)),
            _ => {
                draft.board.set(cell, Terrain::Floor);
                draft.lamps.retain(|&lamp| lamp != cell);
            }
        }
    }
}
