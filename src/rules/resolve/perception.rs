//! Keeps each side's knowledge in step with what its units see.

use std::sync::Arc;

use super::Resolver;
use crate::content::{Hp, Round, Side};
use crate::grid::Window;
use crate::rules::state::Eye;
use crate::rules::view::sight;
use crate::rules::{Battle, Event, Lookout, Mission, Snapshot, Track, Unit, View};

/// How long a search keeps clear of ground that it has already looked over.
const SEARCH_MEMORY: Round = Round(5);

/// What each side has just learnt that it did not expect.
#[derive(Default)]
pub(super) struct News {
    sighting: [bool; 2],
    absence: [bool; 2],
}

impl News {
    pub(super) fn startles(&self, side: Side, minds_absence: bool) -> bool {
        self.sighting[side as usize] || minds_absence && self.absence[side as usize]
    }
}

impl Resolver<'_> {
    pub(super) fn perceive(&mut self) -> News {
        let woke = self.notice_squad();
        self.look();
        self.spot_sites();

        let mut news = News { sighting: [woke, false], ..News::default() };
        for place in 0..self.battle.roster().len() {
            let (unit, eyes) = (&self.battle.roster()[place], &self.battle.eyes);
            let watcher = unit.side().other();
            let track = match unit.track {
                _ if eyes.see(watcher, unit.at) => Track::Seen,
                // Whoever slips out of sight is seen to go.
                Track::Seen => unit.last_glimpse(),
                Track::Remembered { at, .. } if eyes.see(watcher, at) => Track::Unknown,
                unchanged => unchanged,
            };
            if track != unit.track {
                let expected = matches!(unit.track, Track::Remembered { at, .. } if at == unit.at);
                news.sighting[watcher as usize] |= track == Track::Seen && !expected && unit.stands();
                news.absence[watcher as usize] |= track == Track::Unknown;
                self.emit(Event::Tracked { unit: unit.id, track });
            }
        }
        news
    }

    /// Brings every eye up to date, and charts what the new ones see.
    fn look(&mut self) {
        let board = self.battle.board();
        if self.battle.eyes.board.as_ref().is_none_or(|seen| !Arc::ptr_eq(seen, board)) {
            self.battle.eyes.board = Some(board.clone());
            self.battle.eyes.open.iter_mut().for_each(Vec::clear);
        }
        let mut counts = [0; 2];
        for place in 0..self.battle.roster().len() {
            let unit = &self.battle.roster()[place];
            let (id, side, at) = (unit.id, unit.side(), unit.at);
            if !unit.keeps_watch() {
                continue;
            }
            let (count, eyes) = (&mut counts[side as usize], &self.battle.eyes.open[side as usize]);
            let closed = eyes[*count..].iter().take_while(|eye| eye.unit < id).count();
            let old = eyes.get(*count + closed).filter(|eye| eye.unit == id).map(|eye| eye.at);
            if old != Some(at) {
                let sees = sight(self.mission, self.battle.board(), unit);
                self.chart(side, &sees);
                let stale = *count..*count + closed + usize::from(old.is_some());
                self.battle.eyes.open[side as usize].splice(stale, [Eye { unit: id, at, sees }]);
            } else if closed > 0 {
                self.battle.eyes.open[side as usize].drain(*count..*count + closed);
            }
            *count += 1;
        }
        self.battle.eyes.open.iter_mut().zip(counts).for_each(|(eyes, count)| eyes.truncate(count));
    }

    /// The ground next to what is seen is charted too, or walls seen at a slant would have gaps.
    fn chart(&mut self, side: Side, sees: &Window) {
        let (board, chart) = (self.battle.board(), &self.battle.knowledge(side).chart);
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
            self.emit(Event::Looked { side, lookout: Lookout { at: unit.at, round: self.battle.turn().round } });
        }
    }

    pub(super) fn age_lookouts(&mut self, side: Side) {
        let Some(oldest) = self.battle.knowledge(side).lookouts.first() else { return };
        let now = self.battle.turn().round;
        let before = if self.knows_a_foe(side) { now } else { now - SEARCH_MEMORY };
        if oldest.round < before {
            self.emit(Event::Forgot { side, before });
        }
    }

    fn knows_a_foe(&self, side: Side) -> bool {
        self.battle.roster().iter().filter(|unit| unit.side() != side).any(|foe| match foe.track {
            Track::Unknown => false,
            Track::Seen => foe.stands(),
            Track::Remembered { hp, .. } => hp > Hp::ZERO,
        })
    }
}

/// The battle with every monster and hazard that the squad cannot see taken out.
pub fn without_secrets(mission: &Mission, battle: &Battle) -> Snapshot {
    let mut snapshot = battle.snapshot();
    snapshot.hazards = View::of(mission, battle, Side::Squad).hazards().to_vec();
    snapshot.units.retain(Unit::is_in_squads_sight);
    snapshot
}
