//! Effects that move a unit: by a shove or a pull, or by its own rush.

use super::Interpreter;
use super::effects::Cast;
use super::injury::Blame;
use crate::content::Occurrence;
use crate::grid::{Cell, Lean, Terrain};
use crate::rules::{Cause, Event, Exit, Gait, Refusal, Unit, UnitId};

impl Interpreter<'_> {
    pub(super) fn push(&mut self, cast: Cast, unit: UnitId, cells: i32) {
        let Some((mut behind, mut at)) = self.line_of_force(cast, unit) else { return };
        let (grid, tuning) = (self.battle.board.grid(), &self.mission.content.tuning);
        self.break_hold(unit);
        self.occur(Occurrence::Shoved, unit, Some(cast.user));
        for _ in 0..cells {
            let Some(victim) = self.standing(unit) else { return };
            let (board, next) = (&self.battle.board, grid.beyond(behind, at));
            let is_wall = |&cell: &Cell| board.at(cell).blocks_sight();
            let is_squeezed = grid.corner(at, next).is_some_and(|beside| beside.iter().any(is_wall));
            let blame = |cause| Blame { cause, ..cast.blame() };
            if board.at(next) == Terrain::Pit && !is_squeezed {
                if self.mission.kind(victim).small && victim.mind.is_none() {
                    self.emit(Event::Moved { unit, to: next, gait: Gait::Pushed });
                    return self.fall(unit, Some(Exit::Fell), Some(cast.user));
                }
                return self.hurt(unit, tuning.pit_harm, blame(Cause::Pit));
            }
            if is_squeezed || !self.is_free(next) {
                return self.hurt(unit, tuning.crash_harm, blame(Cause::Crash));
            }
            self.displace(unit, next, Gait::Pushed, Some(cast.user));
            (behind, at) = (at, next);
        }
    }

    pub(super) fn pull(&mut self, cast: Cast, unit: UnitId) -> Result<(), Refusal> {
        let Some((from, at)) = self.line_of_force(cast, unit) else { return Ok(()) };
        let board = &self.battle.board;
        if board.distance(from, at) <= 1 {
            return Ok(());
        }
        let landing = |lean| {
            let line = || board.grid().steps_between(from, at, lean);
            let is_open = line().all(|cell| board.at(cell) != Terrain::Pit && !board.at(cell).blocks_sight());
            line().next().filter(|&cell| is_open && self.is_free(cell))
        };
        let to = Lean::BOTH.into_iter().find_map(landing).ok_or(Refusal::NoPull)?;
        self.break_hold(unit);
        self.occur(Occurrence::Shoved, unit, Some(cast.user));
        self.displace(unit, to, Gait::Pulled, Some(cast.user));
        Ok(())
    }

    /// The user ends beside whoever is on the cell aimed at, or on that cell if it is free.
    pub(super) fn dash(&mut self, cast: Cast) -> Result<(), Refusal> {
        self.may_rush(cast.user)?;
        self.read_positions();
        let (Some(user), aim) = (self.standing(cast.user), cast.impact.centre) else { return Ok(()) };
        let (board, from) = (&self.battle.board, user.at);
        let way = |lean| {
            let mut way: Vec<_> = board.grid().steps_between(from, aim, lean).collect();
            way.extend(Some(aim).filter(|&aim| self.is_free(aim)));
            let mut steps = std::iter::once(&from).chain(&way).zip(&way);
            steps.all(|(&last, &next)| self.is_free(next) && board.rounds_corner(last, next)).then_some(way)
        };
        let way = Lean::BOTH.into_iter().find_map(way).ok_or(Refusal::NoWay)?;
        for to in way {
            self.rush(cast.user, to, Gait::Dash);
        }
        Ok(())
    }

    pub(super) fn teleport(&mut self, cast: Cast) -> Result<(), Refusal> {
        self.may_rush(cast.user)?;
        self.read_positions();
        if self.standing(cast.user).is_some() && !self.is_free(cast.impact.centre) {
            return Err(Refusal::Occupied);
        }
        self.rush(cast.user, cast.impact.centre, Gait::Teleport);
        Ok(())
    }

    pub(super) fn swap(&mut self, cast: Cast, unit: UnitId) -> Result<(), Refusal> {
        self.may_rush(cast.user)?;
        let Some((from, at)) = self.line_of_force(cast, unit).filter(|_| self.standing(cast.user).is_some()) else {
            return Ok(());
        };
        if !self.battle.board.is_walkable(from) {
            return Err(Refusal::NoWay);
        }
        self.break_hold(unit);
        self.displace(unit, from, Gait::Swapped, Some(cast.user));
        self.rush(cast.user, at, Gait::Swapped);
        Ok(())
    }

    /// Whether someone could be put there.
    pub(super) fn is_free(&self, cell: Cell) -> bool {
        self.battle.board.is_walkable(cell) && self.battle.unit_at(cell).is_none()
    }

    /// The cells of the user and of a target that it can move.
    fn line_of_force(&mut self, cast: Cast, unit: UnitId) -> Option<(Cell, Cell)> {
        self.read_positions();
        let is_movable = |target: &&Unit| target.id != cast.user && !self.mission.is_steadfast(target);
        Some((self.source(cast.user)?.at, self.standing(unit).filter(is_movable)?.at))
    }

    fn may_rush(&self, unit: UnitId) -> Result<(), Refusal> {
        if self.standing(unit).is_some_and(|it| self.mission.is_immobile(it)) { Err(Refusal::Immobile) } else { Ok(()) }
    }

    /// A move of the unit's own, which draws overwatch once the ability is done.
    fn rush(&mut self, unit: UnitId, to: Cell, gait: Gait) {
        if self.standing(unit).is_some() {
            self.break_hold(unit);
            self.displace(unit, to, gait, None);
            self.queue.note_rush(unit);
        }
    }

    /// Moving either end of a hold by force breaks it.
    fn break_hold(&mut self, unit: UnitId) {
        self.release(unit);
        self.let_go(unit);
    }

    fn displace(&mut self, unit: UnitId, to: Cell, gait: Gait, by: Option<UnitId>) {
        self.emit(Event::Moved { unit, to, gait });
        self.suffer_hazard(unit, by);
    }
}
