use super::FAR;
use crate::ai::situation::{Situation, Spot};
use crate::content::{Fact, Who};
use crate::grid::{Cell, Terrain};
use crate::rules::Unit;

impl Situation<'_> {
    pub fn cell_fact(&self, fact: &Fact, spot: Spot) -> i32 {
        let (view, board, cell) = (self.view, &self.view.board, self.cell(spot));
        let distance = |unit: &Unit| board.distance(cell, unit.at);
        let nearest = |who| self.members(who).map(distance).min().unwrap_or(FAR);
        let watchers = || self.survey.foe_sights().iter().filter(|(_, sees)| sees.contains(cell));
        let hazard = |cell| view.hazard_at(cell).map_or(0, |hazard| hazard.harm.0 + hazard.dread.0);
        match fact {
            Fact::MoveAp => self.move_ap(spot),
            Fact::Progress => self.guidance().tenths_gained(spot) / 10,
            Fact::InCover => {
                self.foes().min_by_key(|foe| distance(foe)).is_some_and(|foe| board.shields(cell, foe.at)).into()
            }
            Fact::InWater => (board.at(cell) == Terrain::Water).into(),
            Fact::InDoorway => self.is_doorway(cell).into(),
            Fact::NearestFoeDistance => nearest(&Who::Foes),
            Fact::Distance(who) => nearest(who),
            Fact::Count(who, radius) => self.members(who).filter(|unit| distance(unit) <= *radius).count() as i32,
            Fact::InSight(who, radius) => {
                self.members(who).filter(|unit| distance(unit) <= *radius && board.clear_between(cell, unit.at)).count()
                    as i32
            }
            Fact::Watchers => watchers().count() as i32,
            Fact::Flankers => watchers().filter(|(foe, _)| !board.shields(cell, *foe)).count() as i32,
            Fact::Danger => {
                self.survey.threats().iter().map(|threat| threat.harm(view, cell)).fold(0, i32::saturating_add)
            }
            Fact::MindDanger => {
                self.survey.threats().iter().map(|threat| threat.dread(cell).0).fold(0, i32::saturating_add)
            }
            Fact::Openness(radius) => board.without_walls(&board.sight(cell, *radius)).len() as i32,
            Fact::HazardHere => hazard(cell),
            Fact::HazardOnPath => self.reach.route_back(spot).map(hazard).sum(),
            Fact::OverwatchOnPath => {
                let covers = |foe: &Unit, step| {
                    let in_range = foe.readiness.watch.is_some_and(|watch| board.distance(foe.at, step) <= watch.range);
                    in_range && board.clear_between(foe.at, step)
                };
                let watching = self.foes().filter(|foe| foe.readiness.watch.is_some());
                watching.filter(|foe| self.reach.route_back(spot).any(|step| covers(foe, step))).count() as i32
            }
            _ => unreachable!("{fact:?} is not about a cell"),
        }
    }

    /// A door, or a gap one cell wide between walls.
    fn is_doorway(&self, cell: Cell) -> bool {
        let board = &self.view.board;
        let grid = board.grid();
        let walled = |side: Cell| board.at(side) == Terrain::Wall && board.at(grid.beyond(side, cell)) == Terrain::Wall;
        matches!(board.at(cell), Terrain::Door(_))
            || grid.neighbours(cell).any(|side| grid.corner(cell, side).is_none() && walled(side))
    }
}
