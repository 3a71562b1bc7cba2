//! Walking distances, for closing in and for fleeing.

use crate::ai::situation::Situation;
use crate::grid::{Cell, Flood, Frame, Node, Terrain, Toll};

/// A goal farther off than this is made for in a straight line, so that no decision floods a whole level.
const HORIZON: i32 = 64;
/// How far outside the box around a unit and its goals a route may stray.
pub(super) const DETOUR: i32 = 32;
/// What it is reckoned to cost to get past a foe that stands in the way.
const PAST_A_FOE: i32 = 4;
/// How much farther from its pursuers a fleeing unit looks for room.
const FLIGHT: i32 = 16;
/// Distance from a pursuer is worth a fifth more than the walk to gain it, so open ground beats a near dead end.
const SAFETY: i32 = 6;
const EFFORT: i32 = 5;

impl Situation<'_> {
    /// For each spot, the tenths of a step gained towards standing `keep` from the nearest goal.
    pub(super) fn toward(&self, goals: &[Cell], keep: i32) -> Vec<i32> {
        let field = self.distances(goals, if keep > 0 { 2 * self.actor.readiness.ap.0 } else { 0 });
        let here = field.cost(self.actor.at);
        let distance = |node: &Node| match here {
            Some(here) => field.cost(node.cell).unwrap_or(here + node.toll.cost),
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
        let is_open =
            |cell| self.view.unit_at(cell).is_none_or(|unit| unit.side() == self.actor.side() || !unit.stands());
        let refuges = field.nodes().iter().filter(|node| node.toll.cost <= farthest && is_open(node.cell));
        let mut peril = Flood::default();
        let sources = refuges.map(|node| (node.cell, SAFETY * (farthest - node.toll.cost)));
        peril.run(Frame::around(&self.view.board, [self.actor.at], DETOUR), sources, i32::MAX, |flood, node| {
            if node.cell == self.actor.at {
                flood.limit(node.toll.cost + SAFETY * self.actor.readiness.ap.0);
            }
            self.ways_into(node.cell, |from, ap| {
                if is_open(from) {
                    flood.offer(from, Toll::of(EFFORT * ap));
                }
            });
        });
        let now = peril.cost(self.actor.at).unwrap_or(0);
        let gain = |node: &Node| peril.cost(node.cell).map_or(-node.toll.cost * EFFORT, |there| now - there);
        self.reach.nodes().iter().map(|node| 10 * gain(node) / EFFORT).collect()
    }

    /// The AP from each cell to the nearest goal, out to `beyond` past the actor's own.
    fn distances(&self, goals: &[Cell], beyond: i32) -> Flood {
        let (board, at) = (&self.view.board, self.actor.at);
        let near = || goals.iter().copied().filter(|&goal| board.distance(goal, at) <= HORIZON);
        let mut field = Flood::default();
        field.run(
            Frame::around(board, near().chain([at]), DETOUR),
            near().map(|goal| (goal, 0)),
            i32::MAX,
            |flood, node| {
                if node.cell == at {
                    flood.limit(node.toll.cost + beyond);
                }
                let blocked = node.toll.cost > 0
                    && self
                        .view
                        .unit_at(node.cell)
                        .is_some_and(|unit| unit.side() != self.actor.side() && unit.stands());
                self.ways_into(node.cell, |from, ap| {
                    flood.offer(from, Toll::of(ap + if blocked { PAST_A_FOE } else { 0 }));
                });
            },
        );
        field
    }

    /// Each cell from which the actor could get to `cell` in one stride, with its cost, if nobody were in the way.
    pub(super) fn ways_into(&self, cell: Cell, mut each: impl FnMut(Cell, i32)) {
        let board = &self.view.board;
        // Ground that nobody has seen is hoped to be floor.
        let entry = |cell| {
            self.mover.entry(Some(board.at(cell)).filter(|&t| t != Terrain::Uncharted).unwrap_or(Terrain::Floor))
        };
        let ap = entry(cell).map_or(1, |stride| stride.ap.0);
        for from in
            board.grid().neighbours(cell).filter(|&from| entry(from).is_some() && board.rounds_corner(from, cell))
        {
            each(from, ap);
        }
        if let Some(leap) =
            self.mover.movement().leap.filter(|_| board.at(cell).is_walkable() && self.mover.can_stop(cell))
        {
            board
                .sight(cell, leap.range)
                .cells()
                .filter(|&from| board.at(from).is_walkable())
                .for_each(|from| each(from, leap.ap.0));
        }
    }
}
