//! Keeps each side's knowledge in step with what its units see.

use super::Resolver;
use crate::content::{Round, Side};
use crate::grid::{Cell, Window};
use crate::rules::view::sight;
use crate::rules::{Battle, Event, Lookout, Mission, Snapshot, Track, Unit, UnitId, View};

/// How long a search keeps clear of ground that it has already looked over.
const SEARCH_MEMORY: Round = Round(5);

/// What each standing unit saw when last asked, in id order. Most have not moved since.
#[derive(Default)]
pub(super) struct Eyes(Vec<Eye>);

struct Eye {
    unit: UnitId,
    side: Side,
    at: Cell,
    sees: Window,
}

impl Eyes {
    pub(super) fn forget(&mut self) {
        self.0.clear();
    }

    pub(super) fn see(&self, side: Side, cell: Cell) -> bool {
        self.0.iter().any(|eye| eye.side == side && eye.sees.contains(cell))
    }
}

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
        let units = self.battle.units();
        self.eyes.0.retain(|eye| {
            let found = units.binary_search_by_key(&eye.unit, |unit| unit.id);
            found.is_ok_and(|index| units[index].at == eye.at && units[index].keeps_watch())
        });
        for (index, unit) in units.iter().filter(|unit| unit.keeps_watch()).enumerate() {
            if self.eyes.0.get(index).is_none_or(|eye| eye.unit != unit.id) {
                let sees = sight(self.mission, self.battle.board(), unit);
                self.chart(unit.side(), &sees);
                self.eyes.0.insert(index, Eye { unit: unit.id, side: unit.side(), at: unit.at, sees });
            }
        }

        self.spot_sites();

        let mut news = News { sighting: [woke, false], ..News::default() };
        for unit in &units {
            let watcher = unit.side().other();
            let track = match unit.track {
                _ if self.eyes.see(watcher, unit.at) => Track::Seen,
                // Whoever slips out of sight is seen to go.
                Track::Seen => unit.last_glimpse(),
                Track::Remembered { at, .. } if self.eyes.see(watcher, at) => Track::Unknown,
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

    /// The ground next to what is seen is charted too, or walls seen at a slant would have gaps.
    fn chart(&mut self, side: Side, sees: &Window) {
        let (board, chart) = (self.battle.board(), &self.battle.knowledge(side).chart);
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
        View::of(self.mission, self.battle, side).foes(side).next().is_some()
    }
}

/// The battle with every monster and hazard that the squad cannot see taken out.
pub fn without_secrets(mission: &Mission, battle: &Battle) -> Snapshot {
    let mut snapshot = battle.snapshot();
    snapshot.hazards = View::of(mission, battle, Side::Squad).hazards().to_vec();
    snapshot.units.retain(|unit| unit.side() == Side::Squad || unit.track == Track::Seen);
    snapshot
}
