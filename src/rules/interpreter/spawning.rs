//! Units that join a battle: where there is room for them, and their arrival.

use super::Interpreter;
use super::effects::{Cast, Delivery};
use crate::content::{Archetype, Id, Ref, limits};
use crate::grid::{Cell, Flood, Frame};
use crate::rules::{Event, Refusal, Unit};

/// How far a newcomer walks to find a free cell.
const FARTHEST_ROOM: i32 = 32;

impl Interpreter<'_> {
    /// Calls whichever kind the user has fewest of.
    pub(super) fn summon(
        &mut self,
        cast: Cast,
        kinds: &[Ref<Archetype>],
        cap: i32,
        bound: bool,
    ) -> Result<(), Refusal> {
        let Some(user) = self.source(cast.user) else { return Ok(()) };
        // What is bound to its summoner cannot come once that has fallen.
        if bound && self.standing(cast.user).is_none() {
            return Err(Refusal::NoEffect);
        }
        let minions = || self.battle.units.iter().filter(|unit| unit.identity.master == Some(cast.user));
        if minions().count() >= cap as usize || self.battle.units.len() >= limits::UNITS {
            return Err(Refusal::AtCap);
        }
        // Ties go round with the rounds, so that every kind has its day.
        let turns = (self.battle.turn.round.0 - 1) as usize % kinds.len();
        let in_turn = kinds.iter().cycle().skip(turns).take(kinds.len());
        let rarest = in_turn.min_by_key(|kind| minions().filter(|minion| minion.identity.kind == kind.id).count());
        let kind = rarest.ok_or(Refusal::NoEffect)?.id;
        let enthralled = user.enthralled.filter(|_| self.mission.content.archetypes[kind].side != cast.side);
        let near = if cast.delivery == Delivery::OnUser { user.at } else { cast.impact.centre };
        if cast.delivery == Delivery::OnUser || !self.is_free(near) {
            self.read_positions();
        }
        self.read_occupant(near);
        let mut unit = self.newcomer(kind, self.room_near(near).ok_or(Refusal::Occupied)?);
        (unit.identity.master, unit.identity.unbound, unit.enthralled) = (Some(cast.user), !bound, enthralled);
        unit.readiness.finished |= enthralled.is_some();
        self.spawn_unit(unit);
        Ok(())
    }

    /// The nearest free cell by walking. Among equals, one without a hazard.
    pub(super) fn room_near(&self, near: Cell) -> Option<Cell> {
        if self.battle.units.len() >= limits::UNITS {
            return None;
        }
        if self.is_free(near) {
            return Some(near);
        }
        let (board, mut found) = (&self.battle.board, None);
        let frame = Frame::around(board, [near], FARTHEST_ROOM);
        Flood::default().run(frame, [(near, 0)], FARTHEST_ROOM, |flood, node| {
            if self.is_free(node.cell) {
                let rank = (node.total.cost, self.battle.hazard_at(node.cell).is_some(), node.cell);
                found = Some(found.map_or(rank, |best| rank.min(best)));
                flood.limit(node.total.cost);
            }
            flood.offer_steps(board.grid(), |to| board.is_walkable(to) && board.rounds_corner(node.cell, to));
        });
        found.map(|(.., cell)| cell)
    }

    /// A unit that waits for its side's next turn.
    pub(super) fn newcomer(&self, kind: Id<Archetype>, at: Cell) -> Unit {
        let id = self.battle.next_id;
        let mut label = format!("{}-{}", self.mission.content.archetypes.name(kind), id.0);
        while self.mission.scene().units.iter().any(|placed| placed.id == label) {
            label.push('+');
        }
        let mut unit = Unit::new(self.mission, id, &label, kind, at);
        unit.readiness.last_acted = self.battle.turn.round;
        unit
    }

    /// Appearing on a cell is entering it.
    pub(super) fn spawn_unit(&mut self, unit: Unit) {
        let id = unit.id;
        self.emit(Event::Appeared(Box::new(unit)));
        self.perceive();
        self.suffer_hazard(id, None);
    }
}
