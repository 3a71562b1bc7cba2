//! Leaps from cells near each other land on much the same ground. This keeps a flood from trying it over and over.

use std::cmp::Ordering;

use super::{CellMask32, Grid};

/// Whether a leap that costs the same as an earlier one might still be the better.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ties {
    Matter,
    Lose,
}

/// Where leaps have been tried so far, as far as a window around the first can hold.
#[derive(Clone, Debug)]
pub(super) struct Landings {
    /// What the last leap's route cost. No route to `tried` cost more.
    cost: i32,
    tried: CellMask32,
    tried_for_less: CellMask32,
}

impl Landings {
    pub fn around(first: &CellMask32) -> Self {
        Self { cost: 0, tried: CellMask32::empty(first.centre), tried_for_less: CellMask32::empty(first.centre) }
    }

    /// The part of `range` that a leap from its centre might improve, by a route of this cost in all.
    pub fn fresh(&mut self, grid: Grid, mut range: CellMask32, cost: i32, ties: Ties) -> CellMask32 {
        match cost.cmp(&self.cost) {
            Ordering::Less => *self = Self::around(&range),
            Ordering::Equal => {}
            Ordering::Greater => self.tried_for_less = self.tried,
        }
        let (from, mut stale) = (range.centre, CellMask32::empty(range.centre));
        stale.merge(if ties == Ties::Matter { &self.tried_for_less } else { &self.tried });
        let fresh = range - stale;
        // A leap of one step may be refused, so those cells are still open to the next.
        grid.neighbours(from).for_each(|step| range.remove(step));
        self.tried.merge(&range);
        self.cost = cost;
        fresh
    }
}
