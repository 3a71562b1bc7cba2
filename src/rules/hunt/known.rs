//! The part of a hunt's level that the squad has seen. The window and the computer's squad ask only here.

use super::SiteState;
use crate::content::{Id, Side, Site};
use crate::grid::{Board, Cell, Terrain};
use crate::rules::{Battle, Mission, Observation, Refusal, Unit};

/// One splash of the trail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    /// Its place along the whole trail.
    pub index: usize,
    pub at: Cell,
    /// It points the way from the first of these to the second.
    pub heading: (Cell, Cell),
}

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
}

impl KnownTrail {
    pub fn of(mission: &Mission, truth: &Battle, chart: &Board) -> Self {
        let Some(((layout, _), hunt)) = mission.hunt().zip(truth.hunt.as_ref()) else { return Self::default() };
        let all = layout.trail.iter().flat_map(|stretch| {
            let around = |index: usize| (stretch[index.saturating_sub(1)], stretch[(index + 1).min(stretch.len() - 1)]);
            stretch.iter().enumerate().map(move |(index, &at)| (at, around(index)))
        });
        let marks = all.enumerate().map(|(index, (at, heading))| Mark { index, at, heading });
        let sites = layout.sites.iter().zip(&hunt.sites).enumerate();
        let finds = sites.filter(|(_, (_, state))| **state != SiteState::Unseen).map(|(index, ((kind, at), state))| {
            Find { index, kind: kind.id, at: *at, is_spent: *state == SiteState::Spent }
        });
        Self { marks: marks.filter(|mark| chart.at(mark.at) != Terrain::Uncharted).collect(), finds: finds.collect() }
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
