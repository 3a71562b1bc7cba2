//! Walking distances, for closing in and for fleeing.

use crate::ai::unit_context::UnitContext;
use crate::grid::{Cell, DistanceField, Flood, Frame, Node, PathCost, Prices, Terrain};

/// A goal farther off than this is made for in a straight line, so that no decision floods a whole level.
pub const HORIZON: i32 = 64;
/// How far outside the box around a unit and its goals a route may stray.
pub const DETOUR: i32 = 32;
/// What it is reckoned to cost to get past a foe that stands in the way.
pub const PAST_A_FOE: i32 = 4;
/// How much farther from its pursuers a fleeing unit looks for room.
pub const FLIGHT: i32 = 16;
/// Distance from a pursuer is worth a fifth more than the walk to gain it, so open ground beats a near dead end.
pub const SAFETY: i32 = 6;
pub const EFFORT: i32 = 5;

impl UnitContext<'_> {
    /// For each spot, the tenths of a step gained towards standing `keep` from the nearest goal.
    pub(super) fn toward(&self, goals: &[Cell], keep: i32) -> Vec<i32> {
        let beyond = if keep > 0 { 2 * self.actor.readiness.ap.0 } else { 0 };
        if self.mover.movement().leap.is_some() {
            let field = self.distances(goals, beyond);
            return self.gains(goals, keep, |cell| field.cost(cell));
        }
        let mut field = DistanceField::new(&self.view.board, self.frame(goals));
        for foe in self.foes().filter(|foe| self.has_foe(foe.at)) {
            field.hinder(foe.at);
        }
        field.spread(self.near(goals), &self.hopes(), PAST_A_FOE, self.actor.at, beyond);
        self.gains(goals, keep, |cell| field.cost(cell))
    }

    fn gains(&self, goals: &[Cell], keep: i32, cost: impl Fn(Cell) -> Option<i32>) -> Vec<i32> {
        let here = cost(self.actor.at);
        let distance = |node: &Node| match here {
            Some(here) => cost(node.cell).unwrap_or(here + node.total.cost),
            None => goals.iter().map(|&goal| self.view.board.distance(goal, node.cell)).min().unwrap_or(0),
        };
        let error = |node: &Node| (distance(node) - keep).abs();
        let now = error(&self.reach.nodes()[0]);
        self.reach.nodes().iter().map(|node| 10 * (now - error(node))).collect()
    }

    /// For each spot, the tenths of a step gained towards the best refuge from `pursuers`.
    pub(super) fn away(&self, pursuers: &[Cell]) -> Vec<i32> {
        let field = self.distances(pursuers, FLIGHT);
        let Some(farthest) = field.cost(self.actor.at).map(|here| here + FLIGHT) else { return Vec::new() };
        let is_open = |cell| !self.has_foe(cell);
        let refuges = field.nodes().iter().filter(|node| node.total.cost <= farthest && is_open(node.cell));
        let (mut peril, hopes) = (Flood::default(), self.hopes());
        let sources = refuges.map(|node| (node.cell, SAFETY * (farthest - node.total.cost)));
        peril.run(Frame::around(&self.view.board, [self.actor.at], DETOUR), sources, i32::MAX, |flood, node| {
            if node.cell == self.actor.at {
                flood.limit(node.total.cost + SAFETY * self.actor.readiness.ap.0);
            }
            self.offer_ways_into(flood, node, &hopes, |ap| EFFORT * ap, is_open);
        });
        let now = peril.cost(self.actor.at).unwrap_or(0);
        let gain = |node: &Node| peril.cost(node.cell).map_or(-node.total.cost * EFFORT, |there| now - there);
        self.reach.nodes().iter().map(|node| 10 * gain(node) / EFFORT).collect()
    }

    /// The AP from each cell to the nearest goal, out to `beyond` past the actor's own.
    fn distances(&self, goals: &[Cell], beyond: i32) -> Flood {
        let (mut field, hopes) = (Flood::default(), self.hopes());
        field.run(self.frame(goals), self.near(goals).map(|goal| (goal, 0)), i32::MAX, |flood, node| {
            if node.cell == self.actor.at {
                flood.limit(node.total.cost + beyond);
            }
            let delay = if node.total.cost > 0 && self.has_foe(node.cell) { PAST_A_FOE } else { 0 };
            self.offer_ways_into(flood, node, &hopes, |ap| ap + delay, |_| true);
        });
        field
    }

    fn near(&self, goals: &[Cell]) -> impl Iterator<Item = Cell> {
        goals.iter().copied().filter(|&goal| self.view.board.distance(goal, self.actor.at) <= HORIZON)
    }

    fn frame(&self, goals: &[Cell]) -> Frame {
        Frame::around(&self.view.board, self.near(goals).chain([self.actor.at]), DETOUR)
    }

    fn has_foe(&self, cell: Cell) -> bool {
        self.view.unit_at(cell).is_some_and(|unit| unit.side() != self.actor.side() && unit.stands())
    }

    /// What each terrain costs the actor, with ground that nobody has seen hoped to be floor.
    pub(super) fn hopes(&self) -> Prices {
        let hoped = |terrain| if terrain == Terrain::Uncharted { Terrain::Floor } else { terrain };
        Prices::new(|terrain| self.mover.entry(hoped(terrain)).map(|stride| stride.ap.0))
    }

    /// Offers each `allowed` cell from which the actor could get to the node's in one stride, if nobody were in the
    /// way, at what `weigh` makes of its AP.
    #[inline]
    pub(super) fn offer_ways_into(
        &self,
        flood: &mut Flood,
        node: Node,
        hopes: &Prices,
        weigh: impl Fn(i32) -> i32,
        allowed: impl Fn(Cell) -> bool,
    ) {
        let (board, cell) = (&*self.view.board, node.cell);
        let cost = weigh(board.price(cell, hopes).unwrap_or(1));
        for from in board.ways(cell, hopes).cells(board.grid(), cell).filter(|&from| allowed(from)) {
            flood.offer(from, PathCost::of(cost));
        }
        if let Some(leap) = self.mover.movement().leap
            && board.is_walkable(cell)
            && self.mover.can_stop(cell)
        {
            let total = PathCost::of(weigh(leap.ap.0));
            for from in board.sight(cell, leap.range).cells() {
                if flood.would_improve(from, total) && board.is_walkable(from) && allowed(from) {
                    flood.offer(from, total);
                }
            }
        }
    }
}
