//! Where the camera comes to rest once the action is over.

use super::board::{Camera, Framing};
use crate::content::Side;
use crate::grid::Cell;
use crate::rules::{Track, View};

/// How many steps from the squad the camera looks for something else to keep in view.
const AHEAD: i32 = 11;
/// The most columns and rows that it will put the squad off centre for that.
const LEEWAY: (i16, i16) = (4, 3);

/// The middle of what the player will want to see next, unless it is all in view: in a fight the nearest monster,
/// and on the move what lies ahead.
pub fn next_sight(view: &View, camera: &Camera, home: Cell) -> Option<(Cell, Framing)> {
    let distance = |cell: &Cell| view.board.distance(home, *cell);
    let mut sights = vec![home];
    if let Some(hunt) = view.hunt.as_ref().filter(|_| view.is_travelling()) {
        sights.extend(view.finds().filter(|find| !find.is_spent).map(|find| find.at));
        sights.extend(view.marks().filter(|mark| mark.index >= hunt.passed).last().map(|mark| mark.at));
    } else {
        sights.extend(
            view.foes(Side::Squad).filter(|foe| foe.track == Track::Seen).map(|foe| foe.at).min_by_key(distance),
        );
    }
    sights.retain(|cell| distance(cell) <= AHEAD);
    let middle = |axis: fn(&Cell) -> i16| {
        let ends = sights.iter().map(axis);
        i16::midpoint(ends.clone().min().unwrap_or(0), ends.max().unwrap_or(0))
    };
    let is_needed = sights.iter().any(|&cell| !camera.shows_well(cell));
    let x = middle(|cell| cell.x).clamp(home.x - LEEWAY.0, home.x + LEEWAY.0);
    let y = middle(|cell| cell.y).clamp(home.y - LEEWAY.1, home.y + LEEWAY.1);
    is_needed.then_some((Cell::new(x, y), Framing::Centre))
}
