//! Where a unit is making for, and how much nearer each reachable cell brings it.

pub(super) mod fields;
mod search;

use super::facts::Aimed;
use super::situation::{Situation, Spot};
use crate::content::{Approach, Fact, Objective, Side};
use crate::grid::{Cell, Window};
use crate::rules::{Unit, UnitId};

#[derive(Default)]
pub struct Guidance {
    /// Tenths of a step, by spot. Empty when there is nowhere to go.
    gains: Vec<i32>,
    quarries: Vec<UnitId>,
}

impl Guidance {
    pub fn of(situation: &Situation) -> Self {
        let chase = |units: Vec<&Unit>, keep: i32| {
            let cells: Vec<_> = units.iter().map(|unit| unit.at).collect();
            (!cells.is_empty())
                .then(|| Self { gains: situation.toward(&cells, keep), quarries: units.iter().map(|u| u.id).collect() })
        };
        let nearest = || chase(situation.foes().collect(), 0);
        let go_to = |cell| Self { gains: situation.toward(&[cell], 0), quarries: Vec::new() };
        let errand = || {
            let places = situation.view.mission.errands(&situation.view.turn);
            (!places.is_empty() && situation.actor.side() == Side::Squad)
                .then(|| Self { gains: situation.toward(&places, 0), quarries: Vec::new() })
        };
        let found = match &situation.approach {
            Approach::Stay => Some(Self::default()),
            Approach::Nearest => nearest(),
            Approach::Lowest(fact) => chase(situation.foes_with_least(fact, 1), 0),
            Approach::Highest(fact) => chase(situation.foes_with_least(fact, -1), 0),
            Approach::Toward(who) => chase(situation.members(who).collect(), 0),
            Approach::Keep(who, steps) => chase(situation.members(who).collect(), *steps),
            Approach::Away(who) => {
                let cells: Vec<_> = situation.members(who).map(|unit| unit.at).collect();
                Some(Self { gains: situation.away(&cells), quarries: Vec::new() })
            }
            Approach::Crowd(radius) => situation.crowd(*radius).or_else(nearest),
            Approach::Objective => chase(situation.marked_prey().into_iter().collect(), 0)
                .or_else(errand)
                .or_else(|| situation.landmark().map(go_to))
                .or_else(nearest),
        };
        // A hunting squad has the trail to go by, once turns are over.
        let searches = situation.view.hunt.is_none() || situation.actor.side() == Side::Monsters;
        let lost = || (searches && situation.foes().next().is_none()).then(|| situation.search_goal().map(go_to))?;
        found.or_else(lost).unwrap_or_default()
    }

    pub fn tenths_gained(&self, spot: Spot) -> i32 {
        self.gains.get(spot).copied().unwrap_or(0)
    }

    /// Of the foes that it is making for, the one that `cell` is nearest.
    pub fn quarry_from(&self, situation: &Situation, cell: Cell) -> Option<UnitId> {
        let quarries = situation.foes().filter(|foe| self.quarries.contains(&foe.id));
        quarries.min_by_key(|foe| situation.view.board.distance(cell, foe.at)).map(|foe| foe.id)
    }
}

impl<'a> Situation<'a> {
    fn foes_with_least(&self, fact: &Fact, sign: i32) -> Vec<&'a Unit> {
        let value = |foe: &Unit| sign * self.foe_fact(fact, &Aimed::at_unit(foe));
        let least = self.foes().map(value).min();
        self.foes().filter(|foe| Some(value(foe)) == least).collect()
    }

    /// Makes for the free cells that have the most foes within `radius` and in sight.
    fn crowd(&self, radius: i32) -> Option<Guidance> {
        let board = &self.view.board;
        let around: Vec<Window> = self.foes().map(|foe| board.sight(foe.at, radius)).collect();
        let mut cells: Vec<_> = around.iter().flat_map(|window| window.cells()).collect();
        cells.retain(|&cell| board.is_walkable(cell) && self.mover.can_stop(cell));
        cells.sort_unstable();
        let most = cells.chunk_by(|a, b| a == b).map(<[Cell]>::len).max()?;
        let goals: Vec<_> =
            cells.chunk_by(|a, b| a == b).filter(|same| same.len() == most).map(|same| same[0]).collect();
        let caught = self.foes().zip(&around).filter(|(_, window)| goals.iter().any(|&goal| window.contains(goal)));
        Some(Guidance { gains: self.toward(&goals, 0), quarries: caught.map(|(foe, _)| foe.id).collect() })
    }

    /// The monster that the scene says to kill, if its place is known.
    pub(super) fn marked_prey(&self) -> Option<&'a Unit> {
        let Objective::Slay(label) = &self.view.mission.scene().objective else { return None };
        self.view.units().iter().find(|unit| *unit.identity.label == **label && unit.id != self.actor.id)
    }

    /// The scene's landmark. The squad is done with it once it has been looked over.
    pub(super) fn landmark(&self) -> Option<Cell> {
        self.view.mission.scene().landmark.filter(|&cell| self.actor.side() == Side::Monsters || !self.is_swept(cell))
    }
}
