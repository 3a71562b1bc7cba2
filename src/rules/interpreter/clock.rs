//! The scene's clock: what the player was told would happen as a round begins.

use super::Interpreter;
use super::injury::Blame;
use crate::content::{Happening, Round, Side};
use crate::grid::{Cell, Terrain};
use crate::rules::{Area, Arrival, Cause, Ending, Event};

impl Interpreter<'_> {
    pub(super) fn advance_clock(&mut self, round: Round) {
        let mut waiting = self.battle.turn.postponed.clone();
        waiting.retain(|&arrival| !self.arrive(arrival));
        let clock = &self.mission.scene().clock;
        if let Some(tick) = clock.iter().position(|tick| tick.round == round) {
            self.emit(Event::ClockTicked { tick });
            for happening in &clock[tick].happens {
                if !self.is_over() {
                    self.happen(happening, &mut waiting);
                }
            }
        }
        if waiting != self.battle.turn.postponed {
            self.emit(Event::Postponed(waiting));
        }
        self.settle();
    }

    fn happen(&mut self, happening: &Happening, waiting: &mut Vec<Arrival>) {
        match *happening {
            Happening::Arrive(ref kind, near) => {
                let arrival = Arrival { kind: kind.id, near };
                if !self.arrive(arrival) {
                    waiting.push(arrival);
                }
            }
            Happening::Flood => self.flood(),
            Happening::Dread(strength) => {
                let minds = self.battle.units.iter().filter(|unit| unit.is_investigator());
                for unit in minds.map(|unit| unit.id).collect::<Vec<_>>() {
                    self.assault_mind(unit, strength, Blame::nobody(Cause::Clock));
                }
            }
            Happening::Hazard(ref kind, centre, rounds) => {
                let cells = Area::Disc { centre, radius: 1 }.cells(&self.battle.board);
                self.lay_hazards(None, kind.id, &cells, rounds);
            }
            Happening::Defeat => {
                self.settle();
                self.end(Ending::TimeRanOut);
            }
        }
    }

    /// Says whether there was room.
    fn arrive(&mut self, Arrival { kind, near }: Arrival) -> bool {
        let Some(cell) = self.room_near(near) else { return false };
        self.spawn_unit(self.newcomer(kind, cell));
        true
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
}
