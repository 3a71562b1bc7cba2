//! The part of a hunt's level that the squad has seen. The window and the computer's squad ask only here.

use super::SiteState;
use crate::content::{Id, Side, Site};
use crate::grid::{Cell, Terrain};
use crate::rules::{Refusal, Unit, View};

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

impl View<'_> {
    /// Those who stand, in marching order.
    pub fn column(&self) -> impl Iterator<Item = &Unit> + Clone {
        self.foes(Side::Monsters)
    }

    /// In the trail's order.
    pub fn marks(&self) -> impl Iterator<Item = Mark> {
        let stretches = self.mission.hunt().into_iter().flat_map(|(layout, _)| &layout.trail);
        let all = stretches.flat_map(|stretch| {
            let around = |index: usize| (stretch[index.saturating_sub(1)], stretch[(index + 1).min(stretch.len() - 1)]);
            stretch.iter().enumerate().map(move |(index, &at)| (at, around(index)))
        });
        let marks = all.enumerate().map(|(index, (at, heading))| Mark { index, at, heading });
        marks.filter(|mark| self.board.at(mark.at) != Terrain::Uncharted)
    }

    pub fn finds(&self) -> impl Iterator<Item = Find> {
        let sites = self.mission.hunt().into_iter().flat_map(|(layout, _)| &layout.sites);
        let states = self.hunt.iter().flat_map(|hunt| &hunt.sites);
        let seen = sites.zip(states).enumerate().filter(|(_, (_, state))| **state != SiteState::Unseen);
        seen.map(|(index, ((kind, at), state))| Find {
            index,
            kind: kind.id,
            at: *at,
            is_spent: *state == SiteState::Spent,
        })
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
