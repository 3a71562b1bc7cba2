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
    /// If it shot at the centre, it read the cover there, and the range beyond this many steps.
    point_blank: Option<i32>,
}

/// Two cells with the same key have the same forecast.
pub type SharingKey = (i32, bool);

/// How a cell stands to what an ability would be aimed at from there.
#[derive(Clone, Copy)]
pub struct Vantage {
    distance: i32,
    is_covered: bool,
}

impl Vantage {
    #[inline]
    pub fn of(board: &Board, ability: &Ability, from: Cell, centre: Cell) -> Self {
        Self {
            distance: board.distance(from, centre),
            is_covered: ability.aim.is_some() && board.shields(centre, from),
        }
    }
}

impl Dependence {
    const WHOLE_BOARD: i32 = i32::MAX;

    /// What is read in settling who is affected.
    pub(in crate::rules) fn of(ability: &Ability, centre: Cell) -> Self {
        let least = if ability.delay > Round::ZERO { 0 } else { -1 };
        let radius = if ability.shape.is_some() { Self::WHOLE_BOARD } else { ability.radius.unwrap_or(least) };
        Self { centre, radius, point_blank: None }
    }

    /// Whether it may have read any cell's terrain or hazard, besides the cover that a [`Vantage`] tells.
    pub fn covers_ground(&self) -> bool {
        self.radius >= 0
    }

    /// Whether it may have read who is on a cell.
    pub fn covers(&self, board: &Board, cell: Cell) -> bool {
        board.distance(self.centre, cell) <= self.radius.max(0)
    }

    /// `None` if the forecast from there is its own.
    #[inline]
    pub fn key(&self, Vantage { distance, is_covered }: Vantage) -> Option<SharingKey> {
        (distance > self.radius).then(|| self.point_blank.map_or((0, false), |steps| (distance.max(steps), is_covered)))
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

    /// Up to `point_blank` steps away, the range made no difference to it.
    pub(super) fn note_shot(&mut self, shot: Shot, point_blank: i32, at: Cell) {
        let Some(trace) = &mut self.trace else { return };
        trace.shots.push(shot);
        trace.dependence.point_blank =
            Some(trace.dependence.point_blank.map_or(point_blank, |steps| steps.min(point_blank)));
        if at != trace.dependence.centre {
            self.read_positions();
        }
    }
}
