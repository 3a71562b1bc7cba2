//! Sight by traced lines, and reach by `dijkstra_reach`.

use std::collections::HashMap;

use pathfinding::prelude::dijkstra_reach;

use crate::content::Ap;
use crate::grid::{Board, Cell, CellMask, Frame, Lean, PathCost};
use crate::rules::{Gait, Observation, Unit};

pub fn sees(board: &Board, from: Cell, to: Cell, radius: i32) -> bool {
    let is_clear = |lean| board.grid().crossed_between(from, to, lean).iter().all(|&at| !board.at(at).blocks_sight());
    board.distance(from, to) <= radius.min(CellMask::RADIUS) && Lean::BOTH.into_iter().any(is_clear)
}

/// In reading order.
pub fn in_sight(board: &Board, from: Cell, radius: i32) -> impl Iterator<Item = Cell> {
    Frame::around(board, [from], radius).cells().filter(move |&to| sees(board, from, to, radius))
}

#[derive(Clone, Copy)]
pub struct Place {
    pub cell: Cell,
    pub total: PathCost,

    /// Counts offers, up to the first at its cost.
    ticket: i64,
}

/// The cells within `budget`, in the order found. `edges` may lower the budget.
///
/// Ties are part of the rules, and the crate breaks them by the order of its heap. So it is given weights that sum to
/// a route's cost followed by a ticket, and takes cells of equal cost as they came.
pub fn spread(
    sources: &[(Cell, i32)],
    mut budget: i32,
    mut edges: impl FnMut(Cell, i32, &mut i32) -> Vec<(Cell, PathCost)>,
) -> Vec<Place> {
    let (mut places, mut found, mut tickets) = (Vec::<Place>::new(), HashMap::new(), 0..);
    let weight = |place: &Place| (i64::from(place.total.cost) << 32) + place.ticket;
    let successors = |&parent: &Option<usize>| {
        let (so_far, before) = parent.map_or((PathCost::of(0), 0), |at| (places[at].total, weight(&places[at])));
        let offers = match parent {
            Some(parent) => edges(places[parent].cell, so_far.cost, &mut budget),
            None => sources.iter().map(|&(cell, cost)| (cell, PathCost::of(cost))).collect(),
        };
        let mut next = Vec::new();
        for ((cell, edge), ticket) in offers.into_iter().zip(&mut tickets) {
            let total = PathCost { cost: so_far.cost + edge.cost, tiebreak: so_far.tiebreak + edge.tiebreak };
            if total.cost > budget {
                continue;
            }
            let (place, index) = (Place { cell, total, ticket }, *found.entry(cell).or_insert(places.len()));
            match places.get_mut(index) {
                None => places.push(place),
                Some(known) if total.cost < known.total.cost => *known = place,
                Some(known) if total < known.total => *known = Place { ticket: known.ticket, ..place },
                Some(_) => continue,
            }
            next.push((Some(index), weight(&places[index]) - before));
        }
        next
    };
    dijkstra_reach(&None, successors).for_each(drop);
    places
}

/// Where `unit` could get to from `start`.
pub fn reach(view: &Observation, unit: &Unit, start: Cell, ap: Ap) -> Vec<Place> {
    let (board, mover) = (&*view.board, view.mover(unit));
    let ap = if unit.bond.is_some() || view.mission.is_immobile(unit) { 0 } else { ap.0 };
    spread(&[(start, 0)], ap, |from, spent, _| {
        let total = |to: Cell, ap: Ap, oddness: i32| {
            let harm = view.hazard_at(to).map_or(0, |hazard| view.mission.hazard_cost(unit, hazard));
            (to, PathCost { cost: ap.0, tiebreak: 64 * harm + oddness + i32::from(from.x != to.x && from.y != to.y) })
        };
        let step = |to| mover.stride(from, to).filter(|step| step.gait == Gait::Walk).map(|step| total(to, step.ap, 0));
        let mut edges: Vec<_> = board.grid().neighbours(from).filter(|_| spent < ap).filter_map(step).collect();
        if let Some(leap) = mover.movement().leap.filter(|leap| spent + leap.ap.0 <= ap && mover.can_stop(from)) {
            let is_a_step = |to| to == from || board.distance(from, to) == 1 && board.rounds_corner(from, to);
            let can_land = |&to: &Cell| board.at(to).is_walkable() && mover.can_stop(to) && !is_a_step(to);
            edges.extend(in_sight(board, from, leap.range).filter(can_land).map(|to| total(to, leap.ap, 2)));
        }
        edges
    })
}
