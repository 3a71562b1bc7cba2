//! Where a unit is making for, and how much nearer each reachable cell brings it.

mod fields;
mod search;
mod shunning;

use super::unit_context::{Spot, UnitContext};
use crate::content::{Approach, Fact, Side, Who};
use crate::grid::{Cell, CellMask};
use crate::rules::{Aimed, Unit, UnitId};

#[derive(Default)]
pub struct Guidance {
    /// Tenths of a step, by spot. Empty when there is nowhere to go.
    gains: Vec<i32>,
    sought: Vec<UnitId>,
}

impl Guidance {
    pub fn of(context: &UnitContext) -> Self {
        let pursue = |units: Vec<&Unit>, keep: i32| {
            let cells: Vec<_> = units.iter().map(|unit| unit.at).collect();
            (!cells.is_empty())
                .then(|| Self { gains: context.toward(&cells, keep), sought: units.iter().map(|u| u.id).collect() })
        };
        let nearest = || pursue(context.foes().collect(), 0);
        let go_to = |cell| Self { gains: context.toward(&[cell], 0), sought: Vec::new() };
        let objective = || {
            let places = context.view.mission.objective_cells(&context.view.turn);
            (!places.is_empty() && context.actor.side() == Side::Squad)
                .then(|| Self { gains: context.toward(&places, 0), sought: Vec::new() })
        };
        let make_for = |who: &Who, keep| {
            let cells: Vec<_> = context.facts.places(who).collect();
            let sought = context.facts.members(who).map(|unit| unit.id).collect();
            (!cells.is_empty()).then(|| Self { gains: context.toward(&cells, keep), sought })
        };
        let found = match context.mode.get().map_or(&Approach::Stay, |mode| &mode.approach) {
            Approach::Stay => Some(Self::default()),
            Approach::Nearest => nearest(),
            Approach::Lowest(fact) => pursue(context.foes_with_least(fact, 1), 0),
            Approach::Highest(fact) => pursue(context.foes_with_least(fact, -1), 0),
            Approach::Toward(who) => make_for(who, 0),
            Approach::Keep(who, steps) => make_for(who, *steps),
            Approach::Away(who) => {
                let cells: Vec<_> = context.facts.places(who).collect();
                Some(Self { gains: context.away(&cells), sought: Vec::new() })
            }
            Approach::Crowd(radius) => context.crowd(*radius).or_else(nearest),
            Approach::Objective => pursue(context.known_quarry().into_iter().collect(), 0)
                .or_else(objective)
                .or_else(|| context.landmark().map(go_to))
                .or_else(nearest),
        };
        // A hunting squad has the trail to go by, once turns are over.
        let searches = context.view.hunt.is_none() || context.actor.side() == Side::Monsters;
        let lost = || (searches && context.foes().next().is_none()).then(|| context.search_goal().map(go_to))?;
        found.or_else(lost).unwrap_or_default()
    }

    pub fn tenths_gained(&self, spot: Spot) -> i32 {
        self.gains.get(spot).copied().unwrap_or(0)
    }

    /// Of the foes that it is making for, the one that `cell` is nearest.
    pub fn sought_from(&self, context: &UnitContext, cell: Cell) -> Option<UnitId> {
        let foes = context.foes().filter(|foe| self.sought.contains(&foe.id));
        foes.min_by_key(|foe| context.view.board.distance(cell, foe.at)).map(|foe| foe.id)
    }
}

impl<'a> UnitContext<'a, '_> {
    fn foes_with_least(&self, fact: &Fact, sign: i32) -> Vec<&'a Unit> {
        let value = |foe: &Unit| sign * self.target_fact(fact, &Aimed::at_unit(foe));
        let least = self.foes().map(value).min();
        self.foes().filter(|foe| Some(value(foe)) == least).collect()
    }

    /// Makes for the free cells that have the most foes within `radius` and in sight.
    fn crowd(&self, radius: i32) -> Option<Guidance> {
        let board = &self.view.board;
        let around: Vec<CellMask> = self.foes().map(|foe| board.sight(foe.at, radius)).collect();
        let mut cells: Vec<_> = around.iter().flat_map(|mask| mask.cells()).collect();
        cells.retain(|&cell| board.is_walkable(cell) && self.mover.can_stop(cell));
        cells.sort_unstable();
        let most = cells.chunk_by(|a, b| a == b).map(<[Cell]>::len).max()?;
        let goals: Vec<_> =
            cells.chunk_by(|a, b| a == b).filter(|same| same.len() == most).map(|same| same[0]).collect();
        let caught = self.foes().zip(&around).filter(|(_, mask)| goals.iter().any(|&goal| mask.contains(goal)));
        Some(Guidance { gains: self.toward(&goals, 0), sought: caught.map(|(foe, _)| foe.id).collect() })
    }

    /// The monster that the scene says to kill, if its place is known.
    pub(super) fn known_quarry(&self) -> Option<&'a Unit> {
        self.view.quarry(&self.view.mission).filter(|unit| unit.id != self.actor.id)
    }

    /// The scene's landmark. The squad is done with it once it has been looked over.
    pub(super) fn landmark(&self) -> Option<Cell> {
        self.view.mission.scene().landmark.filter(|&cell| self.actor.side() == Side::Monsters || !self.is_swept(cell))
    }
}
