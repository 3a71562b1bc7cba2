//! Where a shoved or pulled unit ends up.

use super::{Cast, Consequence};
use crate::grid::{Cell, Lean, Terrain};
use crate::rules::{Cause, Gait, Refusal, Unit};

impl Cast<'_> {
    pub(super) fn push(&self, unit: &Unit, cells: i32, out: &mut Vec<Consequence>) {
        let (board, tuning) = (&self.view.board, &self.view.content().tuning);
        if unit.id == self.actor.id {
            return;
        }
        self.break_hold(unit, out);
        let (mut behind, mut at) = (self.from, unit.at);
        for _ in 0..cells {
            let next = board.grid().beyond(behind, at);
            let terrain = board.at(next);
            let squeezed =
                board.grid().corner(at, next).is_some_and(|beside| beside.iter().any(|&c| board.at(c).blocks_sight()));
            let stop = match terrain {
                Terrain::Pit if !squeezed && self.view.kind(unit).small && unit.mind.is_none() => {
                    Consequence::Fall { unit: unit.id, into: next }
                }
                Terrain::Pit if !squeezed => {
                    Consequence::Harm { unit: unit.id, hp: tuning.pit_harm, cause: Cause::Pit }
                }
                _ if squeezed || !terrain.is_walkable() || self.is_taken(next, out) => {
                    Consequence::Harm { unit: unit.id, hp: tuning.crash_harm, cause: Cause::Crash }
                }
                _ => {
                    self.displace(unit, next, Gait::Pushed, out);
                    (behind, at) = (at, next);
                    continue;
                }
            };
            return out.push(stop);
        }
    }

    pub(super) fn pull(&self, unit: &Unit, out: &mut Vec<Consequence>) -> Result<(), Refusal> {
        let board = &self.view.board;
        if board.distance(self.from, unit.at) <= 1 {
            return Ok(());
        }
        let landing = |lean| {
            let line = || board.grid().steps_between(self.from, unit.at, lean);
            let open = line().all(|cell| board.at(cell) != Terrain::Pit && !board.at(cell).blocks_sight());
            line().next().filter(|&cell| open && board.at(cell).is_walkable() && !self.is_taken(cell, out))
        };
        let to = Lean::BOTH.into_iter().find_map(landing).ok_or(Refusal::NoPull)?;
        self.break_hold(unit, out);
        self.displace(unit, to, Gait::Pulled, out);
        Ok(())
    }

    /// Moving either end of a hold by force breaks it.
    fn break_hold(&self, unit: &Unit, out: &mut Vec<Consequence>) {
        let captive = if unit.bond.is_some() { Some(unit) } else { self.view.captive_of(unit.id) };
        out.extend(captive.map(|captive| Consequence::Release { unit: captive.id }));
    }

    fn displace(&self, unit: &Unit, to: Cell, gait: Gait, out: &mut Vec<Consequence>) {
        out.push(Consequence::Displace { unit: unit.id, to, gait });
        out.extend(self.view.hazard_at(to).map(|hazard| self.burn(unit, hazard)));
    }
}
