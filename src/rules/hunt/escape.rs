//! Whether a prey that bolts has a way out. It goes by the squad's own chart, so the squad can always tell.

use crate::content::Side;
use crate::grid::{Cell, Flood, Frame, PathCost, Terrain};
use crate::levels::ground::is_passable;
use crate::rules::{Battle, Mission, Unit};

impl Battle {
    pub fn quarry(&self, mission: &Mission) -> Option<&Unit> {
        self.units.iter().find(|unit| mission.is_quarry(unit))
    }

    /// Where prey dares not run: beside an investigator, or into the squad's fire unless it is in one already.
    pub fn barred_to(&self, prey: &Unit) -> Vec<Cell> {
        let fires = || self.hazards.iter().filter(|hazard| hazard.owner == Some(Side::Squad)).map(|hazard| hazard.at);
        let is_alight = fires().any(|cell| cell == prey.at);
        let guards = self.column().flat_map(|unit| self.board.grid().neighbours(unit.at).chain([unit.at]));
        let barred = guards.chain(fires().filter(|_| !is_alight));
        barred.filter(|&cell| self.board.contains(cell) && cell != prey.at).collect()
    }

    pub fn has_way_out(&self, mission: &Mission, prey: &Unit) -> bool {
        let Some(chase) = mission.hunt().and_then(|(_, rules)| rules.chase.as_ref()) else { return true };
        let (chart, barred, mut is_out) = (&self.knowledge(Side::Squad).chart, self.barred_to(prey), false);
        Flood::default().run(Frame::around(chart, [prey.at], chase.run), [(prey.at, 0)], chase.run, |flood, node| {
            for to in chart.grid().neighbours(node.cell).filter(|to| chart.contains(*to) && !barred.contains(to)) {
                let is_step = chart.rounds_corner(node.cell, to);
                let is_open = is_step && is_passable(chart.at(to));
                is_out |= chart.at(to) == Terrain::Uncharted && is_step
                    || is_open && node.total.cost + 1 >= chase.run && flood.would_improve(to, PathCost::of(1));
                if is_open {
                    flood.offer(to, PathCost::of(1));
                }
            }
        });
        is_out
    }
}
