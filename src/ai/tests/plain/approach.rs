//! Where the actor is making for, and what each place gains.

use std::collections::{BTreeMap, HashMap};

use super::Planner;
use super::ground::{Place, in_sight, sees, spread};
use crate::ai::approach::fields::{DETOUR, EFFORT, FLIGHT, HORIZON, PAST_A_FOE, SAFETY};
use crate::ai::facts::Aimed;
use crate::content::{Approach, Fact, Side};
use crate::grid::{Cell, Frame, PathCost, Terrain};
use crate::rules::{Unit, UnitId};

type Guidance = (Vec<i32>, Vec<UnitId>);

impl Planner<'_> {
    pub fn guidance(&self) -> &Guidance {
        self.guidance.get_or_init(|| self.find_guidance().unwrap_or_else(|| (vec![0; self.places.len()], Vec::new())))
    }

    fn find_guidance(&self) -> Option<Guidance> {
        let shared = &self.shared;
        let chase = |units: Vec<&Unit>, keep| {
            let (cells, ids): (Vec<_>, _) = units.iter().map(|unit| (unit.at, unit.id)).unzip();
            (!cells.is_empty()).then(|| (self.toward(&cells, keep), ids))
        };
        let with_least = |fact: &Fact, sign: i32| {
            let value = |foe: &Unit| sign * self.about(fact, 0, &Aimed::at_unit(foe));
            let least = shared.foes().map(value).min();
            chase(shared.foes().filter(|foe| Some(value(foe)) == least).collect(), 0)
        };
        let nearest = || chase(shared.foes().collect(), 0);
        let go_to = |cell| (self.toward(&[cell], 0), Vec::new());
        let errand = || {
            let places = self.view.mission.objective_cells(&self.view.turn);
            (!places.is_empty() && self.actor.side() == Side::Squad).then(|| (self.toward(&places, 0), Vec::new()))
        };
        let found = match &self.approach {
            Approach::Stay => return None,
            Approach::Nearest => nearest(),
            Approach::Lowest(fact) => with_least(fact, 1),
            Approach::Highest(fact) => with_least(fact, -1),
            Approach::Toward(who) => chase(shared.members(who).collect(), 0),
            Approach::Keep(who, steps) => chase(shared.members(who).collect(), *steps),
            Approach::Away(who) => {
                return Some((self.away(&shared.members(who).map(|unit| unit.at).collect::<Vec<_>>())?, Vec::new()));
            }
            Approach::Crowd(radius) => self.crowd(*radius).or_else(nearest),
            Approach::Objective => chase(shared.marked_prey().into_iter().collect(), 0)
                .or_else(errand)
                .or_else(|| shared.landmark().map(go_to))
                .or_else(nearest),
        };
        let searches = self.view.hunt.is_none() || self.actor.side() == Side::Monsters;
        found.or_else(|| (searches && shared.foes().next().is_none()).then(|| self.search_goal().map(go_to))?)
    }

    fn crowd(&self, radius: i32) -> Option<Guidance> {
        let (board, mut counts) = (&*self.view.board, BTreeMap::<Cell, i32>::new());
        for cell in self.shared.foes().flat_map(|foe| in_sight(board, foe.at, radius)) {
            if board.at(cell).is_walkable() && self.mover().can_stop(cell) {
                *counts.entry(cell).or_default() += 1;
            }
        }
        let most = counts.values().max()?;
        let goals: Vec<_> = counts.iter().filter(|(_, count)| *count == most).map(|(&cell, _)| cell).collect();
        let caught = self.shared.foes().filter(|foe| goals.iter().any(|&goal| sees(board, foe.at, goal, radius)));
        Some((self.toward(&goals, 0), caught.map(|foe| foe.id).collect()))
    }

    fn search_goal(&self) -> Option<Cell> {
        let (board, is_squad) = (&*self.view.board, self.actor.side() == Side::Squad);
        if let Some(landmark) = self.shared.landmark().filter(|_| is_squad) {
            return Some(landmark);
        }
        let start = self.view.mission.scene().landmark.filter(|_| is_squad).unwrap_or(self.actor.at);
        let (frame, mut goal) = (Frame::around(board, [start], DETOUR), None);
        spread(&[(start, 0)], i32::MAX, |cell, _, budget| {
            if goal.is_none() && !self.shared.lookouts().any(|(at, sight)| sees(board, at, cell, sight)) {
                (goal, *budget) = (Some(cell), 0);
            }
            self.ways_into(cell, frame, |_| 1)
        });
        goal
    }

    fn toward(&self, goals: &[Cell], keep: i32) -> Vec<i32> {
        let field = costs(&self.distances(goals, if keep > 0 { 2 * self.actor.readiness.ap.0 } else { 0 }));
        let distance = |place: &Place| match field.get(&self.actor.at) {
            Some(here) => field.get(&place.cell).copied().unwrap_or(here + place.total.cost),
            None => goals.iter().map(|&goal| self.view.board.distance(goal, place.cell)).min().unwrap_or(0),
        };
        let error = |place| (distance(place) - keep).abs();
        self.places.iter().map(|place| 10 * (error(&self.places[0]) - error(place))).collect()
    }

    fn away(&self, pursuers: &[Cell]) -> Option<Vec<i32>> {
        let (field, at) = (self.distances(pursuers, FLIGHT), self.actor.at);
        let farthest = field.iter().find(|place| place.cell == at)?.total.cost + FLIGHT;
        let frame = Frame::around(&self.view.board, [at], DETOUR);
        let refuges =
            field.iter().filter(|it| it.total.cost <= farthest && !self.has_foe(it.cell) && frame.contains(it.cell));
        let sources: Vec<_> = refuges.map(|place| (place.cell, SAFETY * (farthest - place.total.cost))).collect();
        let peril = costs(&spread(&sources, i32::MAX, |cell, cost, budget| {
            if cell == at {
                *budget = cost + SAFETY * self.actor.readiness.ap.0;
            }
            self.ways_into(cell, frame, |ap| EFFORT * ap).into_iter().filter(|&(from, _)| !self.has_foe(from)).collect()
        }));
        let now = peril.get(&at).copied().unwrap_or(0);
        let gain = |place: &Place| peril.get(&place.cell).map_or(-place.total.cost * EFFORT, |there| now - there);
        Some(self.places.iter().map(|place| 10 * gain(place) / EFFORT).collect())
    }

    fn distances(&self, goals: &[Cell], beyond: i32) -> Vec<Place> {
        let (board, at) = (&*self.view.board, self.actor.at);
        let near = goals.iter().copied().filter(|&goal| board.distance(goal, at) <= HORIZON);
        let frame = Frame::around(board, near.clone().chain([at]), DETOUR);
        spread(&near.map(|goal| (goal, 0)).collect::<Vec<_>>(), i32::MAX, |cell, cost, budget| {
            if cell == at {
                *budget = cost + beyond;
            }
            let delay = if cost > 0 && self.has_foe(cell) { PAST_A_FOE } else { 0 };
            if cost < *budget { self.ways_into(cell, frame, |ap| ap + delay) } else { Vec::new() }
        })
    }

    fn has_foe(&self, cell: Cell) -> bool {
        self.view.unit_at(cell).is_some_and(|unit| unit.side() != self.actor.side() && unit.stands())
    }

    fn ways_into(&self, cell: Cell, frame: Frame, weigh: impl Fn(i32) -> i32) -> Vec<(Cell, PathCost)> {
        let (board, mover) = (&*self.view.board, self.mover());
        let entry =
            |cell| mover.entry(if board.at(cell) == Terrain::Uncharted { Terrain::Floor } else { board.at(cell) });
        let total = PathCost::of(weigh(entry(cell).map_or(1, |stride| stride.ap.0)));
        let steps =
            board.grid().neighbours(cell).filter(|&from| entry(from).is_some() && board.rounds_corner(from, cell));
        let mut ways: Vec<_> = steps.map(|from| (from, total)).collect();
        if let Some(leap) = mover.movement().leap.filter(|_| board.at(cell).is_walkable() && mover.can_stop(cell)) {
            let starts = in_sight(board, cell, leap.range).filter(|&from| board.at(from).is_walkable());
            ways.extend(starts.map(|from| (from, PathCost::of(weigh(leap.ap.0)))));
        }
        ways.retain(|&(from, _)| frame.contains(from));
        ways
    }
}

fn costs(places: &[Place]) -> HashMap<Cell, i32> {
    places.iter().map(|place| (place.cell, place.total.cost)).collect()
}
