//! Where to look when no foe is known.

use super::fields::NEIGHBOURHOOD;
use crate::ai::unit_context::UnitContext;
use crate::content::Side;
use crate::grid::{Cell, CellMask, Flood, Frame};

impl UnitContext<'_, '_> {
    /// The nearest cell that the side has not looked at lately. The squad searches outwards from the scene's landmark.
    pub(super) fn search_goal(&self) -> Option<Cell> {
        if let Some(landmark) = self.landmark().filter(|_| self.actor.side() == Side::Squad) {
            return Some(landmark);
        }
        let (mut swept, strides, mut goal) = (self.view.board.empty_set(), self.strides(), None);
        for (at, sight) in self.lookouts() {
            swept.add(&self.view.board.sight(at, sight));
        }
        let lead = self.view.mission.scene().landmark.filter(|_| self.actor.side() == Side::Squad);
        let start = lead.unwrap_or(self.actor.at);
        Flood::default().run(
            Frame::around(&self.view.board, [start], NEIGHBOURHOOD),
            [(start, 0)],
            i32::MAX,
            |flood, node| {
                if goal.is_none() && !swept.contains(node.cell) {
                    goal = Some(node.cell);
                    flood.limit(0);
                }
                self.offer_ways_into(flood, node, &strides, |_| 1, |_| true);
            },
        );
        goal
    }

    pub(super) fn is_swept(&self, cell: Cell) -> bool {
        let board = &self.view.board;
        self.lookouts().any(|(at, sight)| board.distance(at, cell) <= sight && board.clear_between(at, cell))
    }

    /// Where the side looks from now, and where it has lately, each with how far it sees.
    fn lookouts(&self) -> impl Iterator<Item = (Cell, i32)> {
        let (view, actor) = (self.view, self.actor);
        let friends = view.units.iter().filter(|unit| unit.side() == actor.side() && unit.is_awake());
        let now = friends.map(|friend| (friend.at, view.kind(friend).sight));
        let lately = view.knowledge(view.side).lookouts.iter().map(|lookout| (lookout.at, view.kind(actor).sight));
        now.chain(lately).filter(|&(at, _)| view.board.distance(at, actor.at) <= 2 * NEIGHBOURHOOD + CellMask::RADIUS)
    }
}
