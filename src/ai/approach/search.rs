//! Where to look when no foe is known.

use super::fields::DETOUR;
use crate::ai::situation::Situation;
use crate::content::Side;
use crate::grid::{Cell, CellSet, Flood, Frame, Toll, Window};

impl Situation<'_> {
    /// The nearest cell that the side has not looked at lately. The squad searches outwards from the scene's landmark.
    pub(super) fn search_goal(&self) -> Option<Cell> {
        if let Some(landmark) = self.landmark().filter(|_| self.actor.side() == Side::Squad) {
            return Some(landmark);
        }
        let (swept, mut goal) = (self.swept(), None);
        let lead = self.view.mission.scene().landmark.filter(|_| self.actor.side() == Side::Squad);
        let start = lead.unwrap_or(self.actor.at);
        Flood::default().run(
            Frame::around(&self.view.board, [start], DETOUR),
            [(start, 0)],
            i32::MAX,
            |flood, node| {
                if goal.is_none() && !swept.contains(node.cell) {
                    goal = Some(node.cell);
                    flood.limit(0);
                }
                self.ways_into(node.cell, |next, _| flood.offer(next, Toll::of(1)));
            },
        );
        goal
    }

    /// What the side sees now, and what it saw from its recent lookouts.
    pub(super) fn swept(&self) -> CellSet {
        let (view, board) = (self.view, &self.view.board);
        let is_near = |cell| board.distance(cell, self.actor.at) <= 2 * DETOUR + Window::RADIUS;
        let mut swept = board.empty_set();
        for friend in view.units().iter().filter(|unit| unit.side() == self.actor.side() && is_near(unit.at)) {
            swept.add(&view.sight(friend));
        }
        for lookout in view.lookouts.iter().filter(|lookout| is_near(lookout.at)) {
            swept.add(&board.sight(lookout.at, view.kind(self.actor).sight));
        }
        swept
    }
}
