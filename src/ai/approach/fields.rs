//! Walking distances, for closing in and for fleeing.

use super::shunning::Shunned;
use crate::ai::unit_context::UnitContext;
use crate::content::{Ap, Leap};
use crate::grid::{Cell, DistanceField, Flood, Frame, Grid, Node, PathCost, Prices};
use crate::rules::Mover;

/// How far outside the box around a unit and its goals a way is looked for at first.
const FIRST_MARGIN: i32 = 16;
/// How far a unit searches, or looks for a refuge.
pub const NEIGHBOURHOOD: i32 = 32;
/// What it is reckoned to cost to get past a foe that stands in the way.
const PAST_A_FOE: i32 = 4;
/// How much farther from its pursuers a fleeing unit looks for room.
const FLIGHT: i32 = 16;
/// Distance from a pursuer is worth a fifth more than the walk to gain it, so open ground beats a near dead end.
const SAFETY: i32 = 6;
const EFFORT: i32 = 5;

/// The cost from each cell to the nearest goal.
pub(super) enum Distances {
    /// Much quicker, for a unit that only walks.
    Plain(DistanceField),
    Routed(Flood),
}

impl Distances {
    pub fn cost(&self, cell: Cell) -> Option<i32> {
        match self {
            Self::Plain(field) => field.cost(cell),
            Self::Routed(flood) => flood.cost(cell),
        }
    }

    /// The cells between `start` and its goal.
    pub fn way_from(&self, grid: Grid, start: Cell) -> Vec<Cell> {
        match self {
            Self::Plain(field) => field.way_from(grid, start).skip(1).collect(),
            Self::Routed(flood) => {
                flood.index_of(start).into_iter().flat_map(|it| flood.route_back(it).skip(1)).collect()
            }
        }
    }
}

/// The strides that a unit could make in some turn, with ground that nobody has seen hoped to be floor.
pub(super) struct Strides {
    prices: Prices,
    /// No stride dearer than a whole turn can ever be made.
    turn: i32,
    leap: Option<Leap>,
}

impl UnitContext<'_, '_> {
    /// For each spot, the tenths of a step gained towards standing `keep` from the nearest goal.
    pub(super) fn toward(&self, goals: &[Cell], keep: i32) -> Vec<i32> {
        let beyond = if keep > 0 { 2 * self.actor.readiness.ap.0 } else { 0 };
        let field = self.way_past_hazards(|shunned| self.way_to(goals, beyond, shunned));
        let here = field.as_ref().and_then(|field| field.cost(self.actor.at));
        // With no way at all, it gets as near as it can.
        let distance = |node: &Node| match field.as_ref().zip(here) {
            Some((field, here)) => field.cost(node.cell).unwrap_or(here + node.total.cost),
            None => goals.iter().map(|&goal| self.view.board.distance(goal, node.cell)).min().unwrap_or(0),
        };
        let error = |node: &Node| (distance(node) - keep).abs();
        let now = error(&self.reach.nodes()[0]);
        self.reach.nodes().iter().map(|node| 10 * (now - error(node))).collect()
    }

    /// It looks nearby first, so that cost follows the length of the way and not the size of the level. `None` if
    /// there is no way.
    fn way_to(&self, goals: &[Cell], beyond: i32, shunned: &Shunned) -> Option<Distances> {
        let (board, at, strides) = (&*self.view.board, self.actor.at, self.strides());
        let mut margin = goals.iter().map(|&goal| board.distance(goal, at)).min()?.max(FIRST_MARGIN);
        loop {
            let near: Vec<_> = goals.iter().copied().filter(|&goal| board.distance(goal, at) <= 2 * margin).collect();
            let frame = Frame::around(board, near.iter().copied().chain([at]), margin);
            let field = if strides.leap.is_none() && strides.prices.dearest() <= strides.turn {
                Distances::Plain(self.plain_distances(frame, &near, beyond, &strides, shunned))
            } else {
                Distances::Routed(self.routed_distances(frame, &near, beyond, &strides, shunned))
            };
            let found = field.cost(at);
            // A way that leaves the frame, or goes to a goal outside it, is longer than twice the margin.
            let is_shortest = found.is_some_and(|cost| Mover::farthest_with(strides.leap, Ap(cost)) <= 2 * margin);
            let depth = strides.leap.map_or(1, |leap| leap.range);
            let is_enclosed =
                || near.len() == goals.len() && frame.rim(board, depth).all(|it| field.cost(it).is_none());
            if is_shortest || is_enclosed() {
                return found.map(|_| field);
            }
            margin *= 4;
        }
    }

    fn plain_distances(
        &self,
        frame: Frame,
        goals: &[Cell],
        beyond: i32,
        strides: &Strides,
        shunned: &Shunned,
    ) -> DistanceField {
        let mut field = DistanceField::new(&self.view.board, frame);
        for foe in self.foes() {
            field.hinder(foe.at, Some(PAST_A_FOE));
        }
        for (cell, weight) in shunned.weights() {
            field.hinder(cell, weight);
        }
        field.spread(goals.iter().copied(), &strides.prices, self.actor.at, beyond);
        field
    }

    /// Out to `beyond` past the actor's own cost.
    fn routed_distances(
        &self,
        frame: Frame,
        goals: &[Cell],
        beyond: i32,
        strides: &Strides,
        shunned: &Shunned,
    ) -> Flood {
        let mut field = Flood::default();
        field.run(frame, goals.iter().map(|&goal| (goal, 0)), i32::MAX, |flood, node| {
            if node.cell == self.actor.at {
                flood.limit(node.total.cost + beyond);
            }
            let delay = match node.total.cost {
                0 => Some(0),
                _ => shunned.weight(node.cell).map(|weight| weight + PAST_A_FOE * i32::from(self.has_foe(node.cell))),
            };
            if let Some(delay) = delay {
                self.offer_ways_into(flood, node, strides, |ap| ap + delay, |_| true);
            }
        });
        field
    }

    /// For each spot, the tenths of a step gained towards the best refuge from `pursuers`.
    pub(super) fn away(&self, pursuers: &[Cell]) -> Vec<i32> {
        let (board, at, strides) = (&*self.view.board, self.actor.at, self.strides());
        let near: Vec<_> =
            pursuers.iter().copied().filter(|&cell| board.distance(cell, at) <= 2 * NEIGHBOURHOOD).collect();
        let frame = Frame::around(board, near.iter().copied().chain([at]), NEIGHBOURHOOD);
        // What the actor cannot cross, its pursuers may.
        let theirs = Strides { turn: i32::MAX, ..strides };
        let field = self.routed_distances(frame, &near, FLIGHT, &theirs, &Shunned::default());
        let Some(farthest) = field.cost(at).map(|here| here + FLIGHT) else { return Vec::new() };
        let (is_open, shunned) = (|cell| !self.has_foe(cell), self.shunned_hazards());
        let refuges = field.nodes().iter().filter(|node| node.total.cost <= farthest && is_open(node.cell));
        let sources = refuges.map(|node| (node.cell, SAFETY * (farthest - node.total.cost)));
        let mut peril = Flood::default();
        peril.run(Frame::around(board, [at], NEIGHBOURHOOD), sources, i32::MAX, |flood, node| {
            if node.cell == at {
                flood.limit(node.total.cost + SAFETY * self.actor.readiness.ap.0);
            }
            if let Some(weight) = shunned.weight(node.cell) {
                self.offer_ways_into(flood, node, &strides, |ap| EFFORT * (ap + weight), is_open);
            }
        });
        let now = peril.cost(at).unwrap_or(0);
        let gain = |node: &Node| peril.cost(node.cell).map_or(-node.total.cost * EFFORT, |there| now - there);
        self.reach.nodes().iter().map(|node| 10 * gain(node) / EFFORT).collect()
    }

    fn has_foe(&self, cell: Cell) -> bool {
        self.foes().any(|foe| foe.at == cell)
    }

    pub(super) fn strides(&self) -> Strides {
        let turn = self.view.full_ap(self.actor).max(self.actor.readiness.ap);
        let prices = self.mover.hoped_prices();
        Strides { prices, turn: turn.0, leap: self.mover.movement().leap.filter(|leap| leap.ap <= turn) }
    }

    /// Offers each `allowed` cell from which the actor could get to the node's in one stride, if nobody were in the
    /// way, at what `weigh` makes of its AP.
    #[inline]
    pub(super) fn offer_ways_into(
        &self,
        flood: &mut Flood,
        node: Node,
        strides: &Strides,
        weigh: impl Fn(i32) -> i32,
        allowed: impl Fn(Cell) -> bool,
    ) {
        let (board, cell) = (&*self.view.board, node.cell);
        let price = board.price(cell, &strides.prices).unwrap_or(1);
        // It is enough to come beside a goal.
        if price <= strides.turn || node.total.cost == 0 {
            let step = PathCost::of(weigh(price));
            for from in
                (board.ways(cell, &strides.prices) & flood.unsettled(board.grid(), node)).cells(board.grid(), cell)
            {
                if flood.would_improve(from, step) && allowed(from) {
                    flood.offer(from, step);
                }
            }
        }
        let can_land =
            |leap: &Leap| flood.affords(weigh(leap.ap.0)) && board.is_walkable(cell) && self.mover.can_stop(cell);
        if let Some(leap) = strides.leap.filter(can_land) {
            let cost = PathCost::of(weigh(leap.ap.0));
            for from in board.sight(cell, leap.range).cells() {
                // A leap of one step cannot be made, which matters only where the step cannot either.
                let is_a_step = || board.distance(from, cell) == 1 && board.rounds_corner(from, cell);
                if flood.would_improve(from, cost) && board.is_walkable(from) && allowed(from) && !is_a_step() {
                    flood.offer(from, cost);
                }
            }
        }
    }
}
