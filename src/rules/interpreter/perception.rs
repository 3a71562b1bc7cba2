//! Keeps each side's knowledge in step with what its units see.

use std::sync::Arc;

use super::Interpreter;
use crate::content::{Hp, Round, Side};
use crate::grid::{Cell, CellMask};

use crate::rules::view::{sees, sight};
use crate::rules::{Battle, Event, HuntEvent, Lookout, Mission, Track, Unit, UnitId, View};

/// How long a search keeps clear of ground that it has already looked over.
const SEARCH_MEMORY: Round = Round(5);

/// What each side has just learnt that it did not expect.
#[derive(Default)]
pub(super) struct News {
    sighting: [bool; 2],
    absence: [bool; 2],
}

/// What has changed since the sides last looked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Unperceived {
    Nothing,
    Move { unit: UnitId, from: Cell },
    Anything,
}

impl Unperceived {
    /// `event` is about to be applied to `battle`.
    pub(super) fn and(self, battle: &Battle, event: &Event) -> Self {
        match *event {
            Event::Moved { unit, .. } if self == Self::Nothing => {
                battle.unit(unit).map_or(self, |mover| Self::Move { unit, from: mover.at })
            }
            Event::Moved { .. }
            | Event::TurnBegan { .. }
            | Event::Bleeding { .. }
            | Event::Appeared(_)
            | Event::Removed { .. }
            | Event::TerrainChanged { .. }
            | Event::Tracked { .. }
            | Event::Hunt(HuntEvent::Alerted { .. } | HuntEvent::Lull(_)) => Self::Anything,
            _ => self,
        }
    }
}

impl News {
    pub(super) fn startles(&self, side: Side, minds_absence: bool) -> bool {
        self.sighting[side as usize] || minds_absence && self.absence[side as usize]
    }
}

impl Interpreter<'_> {
    pub(super) fn perceive(&mut self) -> News {
        if self.unperceived == Unperceived::Nothing {
            return News::default();
        }
        let mut news = News { sighting: [self.notice_squad(), false], ..News::default() };
        let change = std::mem::replace(&mut self.unperceived, Unperceived::Nothing);
        let step = match change {
            Unperceived::Move { unit, from } => self.battle.unit(unit).map(|mover| (mover.clone(), from)),
            Unperceived::Nothing | Unperceived::Anything => None,
        };
        for index in 0..self.battle.units.len() {
            let unit = &self.battle.units[index];
            if step.as_ref().is_none_or(|(mover, _)| mover.id == unit.id) {
                self.chart(unit.side(), &sight(self.mission, &self.battle.board, unit));
            }
        }
        self.spot_sites();
        for index in 0..self.battle.units.len() {
            let unit = &self.battle.units[index];
            let watcher = unit.side().other();
            let track = match unit.track {
                _ if self.is_seen(watcher, unit.at) => Track::Seen,
                // Whoever slips out of sight is seen to go.
                Track::Seen => unit.last_glimpse(),
                Track::Remembered { at, .. } if self.is_seen(watcher, at) => Track::Unknown,
                unchanged => unchanged,
            };
            if track != unit.track {
                let expected = matches!(unit.track, Track::Remembered { at, .. } if at == unit.at);
                news.sighting[watcher as usize] |= track == Track::Seen && !expected && unit.stands();
                news.absence[watcher as usize] |= track == Track::Unknown;
                self.emit(Event::Tracked { unit: unit.id, track });
            }
        }
        self.unperceived = Unperceived::Nothing;
        news
    }

    pub(super) fn is_seen(&self, side: Side, cell: Cell) -> bool {
        self.battle.units.iter().any(|unit| unit.side() == side && sees(self.mission, &self.battle.board, unit, cell))
    }

    /// The ground next to what is seen is charted too, or walls seen at a slant would have gaps.
    fn chart(&mut self, side: Side, sees: &CellMask) {
        let (board, chart) = (&self.battle.board, &self.battle.knowledge(side).chart);
        if Arc::ptr_eq(board, chart) {
            return;
        }
        let in_doubt = chart.unsettled().within(&board.without_walls(sees).grown(board.grid()));
        let changed = in_doubt.cells().map(|cell| (cell, board.at(cell))).filter(|&(cell, now)| chart.at(cell) != now);
        let cells: Vec<_> = changed.collect();
        if !cells.is_empty() {
            self.emit(Event::Charted { side, cells });
        }
    }

    pub(super) fn note_lookout(&mut self, unit: &Unit) {
        let side = unit.side();
        if !self.knows_a_foe(side) {
            self.emit(Event::Looked { side, lookout: Lookout { at: unit.at, round: self.battle.turn.round } });
        }
    }

    pub(super) fn age_lookouts(&mut self, side: Side) {
        let Some(oldest) = self.battle.knowledge(side).lookouts.first() else { return };
        let now = self.battle.turn.round;
        let before = if self.knows_a_foe(side) { now } else { now - SEARCH_MEMORY };
        if oldest.round < before {
            self.emit(Event::Forgot { side, before });
        }
    }

    fn knows_a_foe(&self, side: Side) -> bool {
        self.battle.units.iter().filter(|unit| unit.side() != side).any(|foe| match foe.track {
            Track::Unknown => false,
            Track::Seen => foe.stands(),
            Track::Remembered { hp, .. } => hp > Hp::ZERO,
        })
    }
}

/// The battle with every monster and hazard that the squad cannot see taken out.
pub fn without_secrets(mission: &Mission, battle: &Battle) -> Battle {
    let mut snapshot = battle.clone();
    snapshot.hazards.clone_from(&View::of(mission, battle, Side::Squad).hazards);
    snapshot.units.retain(Unit::is_in_squads_sight);
    snapshot
}
