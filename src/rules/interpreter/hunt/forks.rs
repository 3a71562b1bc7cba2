//! Coming to a fork, choosing a branch, and crossing its passage.

use crate::grid::Cell;
use crate::levels::trail::PASSING;
use crate::rules::hunt::{POINTER, WholeTrail, deal_passage};
use crate::rules::interpreter::Interpreter;
use crate::rules::{BranchId, HuntEvent};

impl Interpreter<'_> {
    /// Called as the squad steps onto a mark. At a fork, each branch is charted as far as its first prints.
    pub(super) fn notice_fork(&mut self) {
        let Some((hunt, layout, _)) = self.hunt() else { return };
        let whole = WholeTrail::of(layout, &hunt);
        let Some(fork) = whole.open_fork(&hunt) else { return };
        for branch in &whole.forks[fork].fork.branches {
            let first_print = branch.trail.iter().flatten().next();
            let bare = branch.cells.iter().take_while(|cell| Some(*cell) != first_print).count();
            self.chart_around(branch.cells.iter().copied().take(POINTER.max(bare + 1)), 1);
        }
        self.note(HuntEvent::Forked { fork });
    }

    /// At an open fork, and nowhere else.
    pub(super) fn take_branch(&mut self, way: usize) {
        let Some((hunt, layout, _)) = self.hunt() else { return };
        if let Some(fork) = WholeTrail::of(layout, &hunt).open_fork(&hunt) {
            self.note(HuntEvent::Took(BranchId { fork, way }));
        }
    }

    /// The fork that the squad has reached, and not yet left behind.
    pub(super) fn fork_in_hand(&self) -> Option<usize> {
        let (hunt, layout, _) = self.hunt()?;
        WholeTrail::of(layout, &hunt).forks.iter().position(|it| (it.marks.start..=it.marks.end).contains(&hunt.passed))
    }

    /// The branch whose passage a step onto this cell comes through. It lies halfway along, and a squad that has chosen
    /// the branch does not miss it by keeping off the prints.
    pub(super) fn branch_crossed_at(&self, cell: Cell) -> Option<BranchId> {
        let (hunt, layout, _) = self.hunt()?;
        let fork = self.fork_in_hand().filter(|fork| !hunt.crossed.contains(fork))?;
        let whole = WholeTrail::of(layout, &hunt);
        let placed = &whole.forks[fork];
        let trodden = placed.fork.branches.iter().position(|it| it.cells[it.cells.len() / 2..].contains(&cell));
        let has_rejoined = whole.marks[placed.marks.end..].iter().any(|mark| mark.at == cell);
        // Where the branches run side by side, a step on the other is no change of mind.
        let is_beside =
            |it: &BranchId| {
                placed.fork.branches.get(it.way).is_some_and(|branch| {
                    branch.cells.iter().any(|&at| self.battle.board.distance(at, cell) <= PASSING)
                })
            };
        let taken = hunt.taken.iter().copied().find(|it| it.fork == fork);
        match trodden {
            Some(way) => taken.filter(is_beside).or(Some(BranchId { fork, way })),
            None => taken.filter(|_| has_rejoined),
        }
    }

    pub(super) fn cross(&mut self, branch: BranchId) {
        let Some((layout, rules)) = self.mission.hunt().filter(|_| !self.is_over()) else { return };
        if let Some(index) = deal_passage(layout, rules, branch)
            && let Some(passage) = self.mission.passage(index)
        {
            self.note(HuntEvent::Crossed { fork: branch.fork, passage: index });
            self.apply_outcomes(&passage.outcomes);
        }
    }

    /// A squad that is sent onto a branch has chosen it, or changed its mind, unless the branches have met again.
    pub(super) fn take_branch_at(&mut self, cell: Cell) {
        let Some((hunt, layout, _)) = self.hunt() else { return };
        let whole = WholeTrail::of(layout, &hunt);
        let is_ahead = |branch: &BranchId| hunt.passed <= whole.forks[branch.fork].marks.end;
        let mut marks = whole.marks.iter().filter(|mark| mark.at == cell && !hunt.follows(mark));
        if let Some((branch, index)) = marks.find_map(|mark| Some((mark.branch.filter(is_ahead)?, mark.index))) {
            self.note(HuntEvent::Took(branch));
            self.note(HuntEvent::Followed { passed: index + 1 });
        }
    }
}
