//! The part of a hunt's level that the squad has seen. The window and the computer's squad ask only here.

use super::signs::SignReader;
use super::{Mark, OpenFork, PreyPhase, SiteState, WholeTrail};
use crate::content::{Id, Side, Site, Status};
use crate::grid::{Board, Cell, CellSet, Terrain};
use crate::rules::{Battle, Mission, Observation, Refusal, Unit, UnitId};

/// The prints tell how far ahead the prey is only to the nearest so many steps.
const FRESHNESS: i32 = 5;

/// A point of interest that has been seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Find {
    pub index: usize,
    pub kind: Id<Site>,
    pub at: Cell,
    pub is_spent: bool,
}

/// What has been seen of the trail and the points of interest.
#[derive(Clone, Debug, Default)]
pub struct KnownTrail {
    marks: Vec<Mark>,
    finds: Vec<Find>,
    fork: Option<OpenFork>,
    steps_behind: Option<i32>,
    /// The squad is told of each, wherever the prey is.
    prey_statuses: Vec<Id<Status>>,
}

impl KnownTrail {
    pub fn of(mission: &Mission, truth: &Battle, chart: &Board) -> Self {
        let Some(((layout, rules), hunt)) = mission.hunt().zip(truth.hunt.as_ref()) else { return Self::default() };
        let mut whole = WholeTrail::of(layout, hunt);
        let reader = SignReader { mission, truth, hunt, layout, rules };
        let fork = whole
            .open_fork(hunt)
            .filter(|_| truth.is_travelling())
            .map(|index| reader.read(index, &whole.forks[index]));
        let leader = truth.column().next().filter(|_| hunt.phase.is_some());
        let steps = leader.map(|leader| whole.steps_left(hunt, &truth.board, leader.at));
        whole.marks.retain(|mark| chart.at(mark.at) != Terrain::Uncharted);
        let sites = layout.sites.iter().zip(&hunt.sites).enumerate();
        let finds = sites.filter(|(_, (_, state))| **state != SiteState::Unseen).map(|(index, ((kind, at), state))| {
            Find { index, kind: kind.id, at: *at, is_spent: *state == SiteState::Spent }
        });
        let steps_behind = steps.map(|steps| (steps + FRESHNESS / 2) / FRESHNESS * FRESHNESS);
        let lasting = truth.quarry(mission).into_iter().flat_map(|prey| &prey.statuses).filter(|it| it.until.is_none());
        Self {
            marks: whole.marks,
            finds: finds.collect(),
            fork,
            steps_behind,
            prey_statuses: lasting.map(|it| it.status).collect(),
        }
    }
}

impl Battle {
    /// Those who stand, in marching order.
    pub fn column(&self) -> impl Iterator<Item = &Unit> + Clone {
        self.foes(Side::Monsters)
    }
}

impl Observation {
    /// In the trail's order.
    pub fn marks(&self) -> impl Iterator<Item = Mark> {
        self.trail.marks.iter().copied()
    }

    pub fn finds(&self) -> impl Iterator<Item = Find> {
        self.trail.finds.iter().copied()
    }

    pub fn open_fork(&self) -> Option<&OpenFork> {
        self.trail.fork.as_ref()
    }

    /// About how much of the trail is left, by the freshness of the prints.
    pub fn steps_behind(&self) -> Option<i32> {
        self.trail.steps_behind
    }

    /// Whether this is prey that will break away as its turn begins, unless it is cut off.
    pub fn is_bolting(&self, unit: UnitId) -> bool {
        let is_quarry = self.unit(unit).is_some_and(|unit| self.mission.is_quarry(unit));
        is_quarry && self.hunt.as_ref().is_some_and(|hunt| hunt.phase == Some(PreyPhase::Bolting))
    }

    /// Those that last the whole hunt.
    pub fn prey_statuses(&self) -> &[Id<Status>] {
        &self.trail.prey_statuses
    }

    /// The monsters that a travelling squad knows of, and may pass by.
    pub fn unaware_monsters(&self) -> impl Iterator<Item = &Unit> {
        let is_stealthy = self.is_travelling() && self.mission.stealth().is_some();
        self.foes(Side::Squad).filter(move |unit| is_stealthy && !self.mission.is_quarry(unit))
    }

    /// The cells on which an investigator would wake one of the [unaware monsters](Self::unaware_monsters).
    pub fn waking_ground(&self) -> CellSet {
        let mut ground = self.board.empty_set();
        let notice = self.mission.hunt().map_or(0, |(_, rules)| rules.senses.notice);
        for unit in self.unaware_monsters() {
            ground.add(&self.board.sight(unit.at, notice.min(self.kind(unit).sight)));
        }
        ground
    }

    /// The point of interest, if the squad can make a choice there now.
    pub fn can_visit(&self, site: usize) -> Result<Find, Refusal> {
        let find = self.finds().find(|find| find.index == site && !find.is_spent).ok_or(Refusal::WrongTarget)?;
        if !self.is_travelling() {
            Err(Refusal::Fighting)
        } else if self.column().next().is_some_and(|leader| self.board.distance(leader.at, find.at) <= 1) {
            Ok(find)
        } else {
            Err(Refusal::OutOfRange)
        }
    }
}
