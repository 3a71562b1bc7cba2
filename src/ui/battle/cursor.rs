//! The keyboard's place on the board.

use super::play::{Controls, Orders};
use crate::content::{Side, Targets};
use crate::grid::Cell;
use crate::rules::{Observation, Track};

/// One cell that way, unless that is off the board. On hexes, up and down zigzag along a column.
pub fn step(view: &Observation, from: Cell, (dx, dy): (i16, i16)) -> Cell {
    Some(from.offset(dx, dy)).filter(|&cell| view.board.contains(cell)).unwrap_or(from)
}

/// The next thing worth aiming at, nearest first and round again: what the ability in hand can reach, or else the
/// monsters in sight, the fallen and the points of interest.
pub fn next_target(view: &Observation, controls: &Controls, from: Option<Cell>, backwards: bool) -> Option<Cell> {
    let actor = controls.actor(view)?;
    let monsters = view.foes(Side::Squad).filter(|foe| foe.track == Track::Seen).map(|foe| foe.at);
    let mut cells: Vec<_> = match controls.armed {
        Some(id) if view.ability(id).target == Targets::Cell => monsters.collect(),
        Some(id) => Orders::of(view, actor).targets(id),
        None => {
            let helpless = view.units.iter().filter(|unit| !unit.stands() || unit.bond.is_some()).map(|unit| unit.at);
            let finds = view.finds().filter(|find| !find.is_spent && view.is_travelling()).map(|find| find.at);
            monsters.chain(helpless).chain(finds).collect()
        }
    };
    cells.sort_by_key(|&cell| (view.board.distance(actor.at, cell), cell));
    cells.dedup();
    if backwards {
        cells.reverse();
    }
    let now = cells.iter().position(|&cell| Some(cell) == from);
    cells.get(now.map_or(0, |index| (index + 1) % cells.len())).copied()
}
