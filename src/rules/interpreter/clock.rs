//! The scene's clock: what the player was told would happen as a round begins.

use super::Interpreter;
use crate::content::{Archetype, Happening, HazardKind, Id, Round, Side, limits};
use crate::grid::{Cell, Terrain};
use crate::rules::{Cause, Ending, Event, Hazard};

/// How far from its own cell an arrival may be crowded.
const ARRIVAL_SPREAD: i32 = 4;

impl Interpreter<'_> {
    pub(super) fn advance_clock(&mut self, round: Round) {
        let clock = &self.mission.scene().clock;
        let Some(tick) = clock.iter().position(|tick| tick.round == round) else { return };
        self.emit(Event::ClockTicked { tick });
        for happening in &clock[tick].happens {
            match *happening {
                _ if self.is_over() => {}
                Happening::Arrive(ref kind, cell) => self.arrive(kind.id, cell),
                Happening::Flood => self.flood(),
                Happening::Dread(strength) => {
                    for investigator in self.members(Side::Squad) {
                        self.assault_mind(investigator.id, strength, Cause::Clock);
                    }
                }
                Happening::Hazard(ref kind, centre, rounds) => self.lay_clock_hazard(kind.id, centre, rounds),
                Happening::Defeat => self.end(Ending::TimeRanOut),
            }
        }
    }

    fn arrive(&mut self, kind: Id<Archetype>, near: Cell) {
        if let Some(cell) = self.room_near(near) {
            self.spawn_unit(kind, cell, None);
        }
    }

    /// Where one more unit can appear.
    pub(super) fn room_near(&self, near: Cell) -> Option<Cell> {
        let truth = self.truth();
        let free = |cell: &Cell| truth.board.at(*cell).is_walkable() && truth.unit_at(*cell).is_none();
        let around = truth.board.sight(near, ARRIVAL_SPREAD).cells().filter(free);
        let nearest = around.min_by_key(|&cell| (truth.board.distance(near, cell), cell));
        nearest.filter(|_| truth.units.len() < limits::UNITS)
    }

    fn flood(&mut self) {
        let board = &self.battle.board;
        let wet = |from: Cell, to: Cell| board.at(from) == Terrain::Water && board.grid().corner(from, to).is_none();
        let shore = |&cell: &Cell| {
            board.at(cell) == Terrain::Floor && board.grid().neighbours(cell).any(|next| wet(next, cell))
        };
        let flooded: Vec<_> = board.cells().filter(shore).collect();
        for &at in &flooded {
            self.emit(Event::TerrainChanged { at, terrain: Terrain::Water });
        }
        // Everyone knows where a tide goes, on the ground that they know.
        for side in Side::BOTH {
            let chart = &self.battle.knowledge(side).chart;
            let known = flooded.iter().filter(|&&cell| chart.at(cell) != Terrain::Uncharted);
            self.emit(Event::Charted { side, cells: known.map(|&cell| (cell, Terrain::Water)).collect() });
        }
    }

    fn lay_clock_hazard(&mut self, kind: Id<HazardKind>, centre: Cell, rounds: Round) {
        let (board, written) = (self.battle.board.clone(), &self.mission.content.hazards[kind]);
        let until = self.battle.turn.moment().after(rounds);
        for at in board.sight(centre, 1).cells().filter(|&cell| board.at(cell).is_walkable()) {
            self.emit(Event::HazardLaid(Hazard {
                kind,
                at,
                harm: written.harm,
                dread: written.dread,
                until,
                owner: None,
            }));
        }
    }
}
