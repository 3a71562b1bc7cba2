//! Every print of a hunt in one numbered row: the first trail and then the flight, with both branches of each fork.

use super::Hunt;
use crate::content::{Fork, HuntLayout};
use crate::grid::{Board, Cell};

/// One splash of the trail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    /// Its place along the whole trail.
    pub index: usize,
    pub at: Cell,
    /// It points the way from the first of these to the second.
    pub heading: (Cell, Cell),
    pub branch: Option<BranchId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BranchId {
    /// Counted through the first trail, and then the flight.
    pub fork: usize,
    pub way: usize,
}

pub struct PlacedFork<'a> {
    pub fork: &'a Fork,
    pub at: Cell,
    /// The places of the marks of both its branches.
    pub marks: std::ops::Range<usize>,
}

/// It is the truth, of which the squad knows only what it has seen.
#[derive(Default)]
pub struct WholeTrail<'a> {
    pub marks: Vec<Mark>,
    pub forks: Vec<PlacedFork<'a>>,
}

impl<'a> WholeTrail<'a> {
    pub fn of(layout: &'a HuntLayout, hunt: &'a Hunt) -> Self {
        let mut whole = Self::default();
        whole.add(&layout.trail, &layout.forks);
        if let Some(flight) = &hunt.flight {
            whole.add(&flight.trail, &flight.forks);
        }
        whole
    }

    /// The fork that the squad has reached, and not yet chosen at.
    pub fn open_fork(&self, hunt: &Hunt) -> Option<usize> {
        let reached = self.forks.iter().position(|fork| fork.marks.start == hunt.passed)?;
        hunt.taken.iter().all(|branch| branch.fork != reached).then_some(reached)
    }

    /// To its end from `from`, by the first branch of any fork that is still to come.
    pub fn steps_left(&self, hunt: &Hunt, board: &Board, mut from: Cell) -> i32 {
        let is_open = |it: BranchId| it.way == 0 && hunt.taken.iter().all(|taken| taken.fork != it.fork);
        let ahead = self.marks.iter().skip(hunt.passed).filter(|it| hunt.follows(it) || it.branch.is_some_and(is_open));
        ahead.map(|mark| board.distance(std::mem::replace(&mut from, mark.at), mark.at)).sum()
    }

    fn add(&mut self, stretches: &[Vec<Cell>], forks: &'a [Fork]) {
        let mut forks = forks.iter().peekable();
        for (before, stretch) in stretches.iter().enumerate() {
            self.add_stretch(stretch, None);
            if let Some((fork, &at)) = forks.next_if(|fork| fork.after == before + 1).zip(stretch.last()) {
                let first = self.marks.len();
                for (way, branch) in fork.branches.iter().enumerate() {
                    for stretch in &branch.trail {
                        self.add_stretch(stretch, Some(BranchId { fork: self.forks.len(), way }));
                    }
                }
                self.forks.push(PlacedFork { fork, at, marks: first..self.marks.len() });
            }
        }
    }

    fn add_stretch(&mut self, stretch: &[Cell], branch: Option<BranchId>) {
        for (step, &at) in stretch.iter().enumerate() {
            let heading = (stretch[step.saturating_sub(1)], stretch[(step + 1).min(stretch.len() - 1)]);
            self.marks.push(Mark { index: self.marks.len(), at, heading, branch });
        }
    }
}
