//! What a forecast notes as the interpreter runs, beyond its events.

use super::{Interpreter, Shot};
use crate::content::{Ability, Round};
use crate::grid::{Board, Cell};

#[derive(Default)]
pub struct Trace {
    pub shots: Vec<Shot>,
    pub dependence: Dependence,
}

/// How much a forecast read of where its user stands. The planner shares one among all the cells that would read the
/// same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dependence {
    centre: Cell,
    /// It looked at who is this near to the centre, or with -1 at nobody.
    radius: i32,
    /// It read the range to the centre, and the cover there.
    has_shot: bool,
}

/// Two cells with the same key have the same forecast.
pub type SharingKey = (i32, bool);

impl Dependence {
    const WHOLE_BOARD: i32 = i32::MAX;

    /// What is read in settling who is affected.
    pub(in crate::rules) fn of(ability: &Ability, centre: Cell) -> Self {
        let least = if ability.delay > Round::ZERO { 0 } else { -1 };
        let radius = if ability.shape.is_some() { Self::WHOLE_BOARD } else { ability.radius.unwrap_or(least) };
        Self { centre, radius, has_shot: false }
    }

    /// `None` if the forecast from this cell is its own. `centre` is what it would be aimed at from there.
    #[inline]
    pub fn key(&self, board: &Board, from: Cell, centre: Cell) -> Option<SharingKey> {
        let distance = board.distance(from, centre);
        (distance > self.radius)
            .then(|| if self.has_shot { (distance, board.shields(centre, from)) } else { (0, false) })
    }
}

impl Interpreter<'_> {
    /// Notes that the result may differ for each cell that the user could stand on.
    pub(super) fn read_positions(&mut self) {
        if let Some(trace) = &mut self.trace {
            trace.dependence.radius = Dependence::WHOLE_BOARD;
        }
    }

    /// Notes that it matters whether the user is on this cell.
    pub(super) fn read_occupant(&mut self, cell: Cell) {
        if let Some(Trace { dependence, .. }) = &mut self.trace {
            dependence.radius = dependence.radius.max(self.battle.board.distance(dependence.centre, cell));
        }
    }

    pub(super) fn note_shot(&mut self, shot: Shot, at: Cell) {
        let Some(trace) = &mut self.trace else { return };
        trace.shots.push(shot);
        trace.dependence.has_shot = true;
        if at != trace.dependence.centre {
            self.read_positions();
        }
    }
}
