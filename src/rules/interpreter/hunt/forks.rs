//! Coming to a fork, and choosing a branch.

use crate::grid::Cell;
use crate::rules::hunt::{POINTER, WholeTrail};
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
