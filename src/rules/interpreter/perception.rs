//! Keeps each side's knowledge in step with what its units see.

use std::sync::Arc;

use super::Interpreter;
use crate::content::{Hp, Round, Side};
use crate::grid::{Cell, CellMask};
use crate::rules::observation::{is_seen, notices};
use crate::rules::{Battle, Event, Hazard, HuntEvent, Lookout, Track, Unit, UnitId};

/// How long a search keeps clear of ground that it has already looked over.
const SEARCH_MEMORY: Round = Round(5);

/// What each side has just learnt that it did not expect.
#[derive(Default)]
pub(super) struct News {
    sighting: [bool; 2],
    absence: [bool; 2],
}

impl News {
    pub(super) fn interrupts(&self, side: Side, minds_absence: bool) -> bool {
        self.sighting[side as usize] || minds_absence && self.absence[side as usize]
    }
}

/// What has changed since the sides last looked. Most changes are one step, after which few need look again.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Unperceived {
    Nothing,
    Step {
        unit: UnitId,
        from: Cell,
    },
    /// A turn has begun or a hazard been laid, and everyone sees whom they saw.
    NoUnit,
    /// Nobody has new ground in view.
    NoGround,
    Anything,
}

impl Unperceived {
    /// `event` is about to be applied to `battle`.
    pub(super) fn and(self, battle: &Battle, event: &Event) -> Self {
        match *event {
            Event::Moved { unit, .. } if self == Self::Nothing => {
                battle.unit(unit).map_or(self, |mover| Self::Step { unit, from: mover.at })
            }
            Event::TurnBegan { .. } | Event::HazardLaid(_) => match self {
                Self::Nothing => Self::NoUnit,
                Self::Step { .. } => Self::Anything,
                Self::NoUnit | Self::NoGround | Self::Anything => self,
            },
            Event::Removed { .. } | Event::Tracked { .. } => match self {
                Self::Nothing | Self::NoUnit | Self::NoGround => Self::NoGround,
                Self::Step { .. } | Self::Anything => Self::Anything,
            },
            Event::Moved { .. }
            | Event::Bleeding { .. }
            | Event::Appeared(_)
            | Event::TerrainChanged { .. }
            | Event::Enthralled { .. }
            | Event::Hunt(HuntEvent::Alerted { .. } | HuntEvent::Lull(_)) => Self::Anything,
            _ => self,
        }
    }
}

/// The one unit that has moved, with what it sees now.
struct MovedUnit {
    unit: UnitId,
    side: Side,
    from: Cell,
    range: i32,
    sees: CellMask,
}

impl Interpreter<'_> {
    pub(super) fn perceive(&mut self) -> News {
        if self.unperceived == Unperceived::Nothing {
            return News::default();
        }
        let mut news = News { sighting: [self.notice_squad(), false], ..News::default() };
        let step = self.look();
        self.spot_sites();
        if self.unperceived != Unperceived::NoUnit {
            let has_news = self.track_monsters(step.as_ref(), &mut news);
            self.track_squad(step.as_ref(), has_news, &mut news);
        }
        for side in Side::BOTH {
            self.find_gone(side, step.as_ref(), &mut news);
            self.notice_hazards(side, step.as_ref());
        }
        self.unperceived = Unperceived::Nothing;
        news
    }

    /// Charts what has come into view.
    fn look(&mut self) -> Option<MovedUnit> {
        if matches!(self.unperceived, Unperceived::NoUnit | Unperceived::NoGround) {
            return None;
        }
        if let Unperceived::Step { unit, from } = self.unperceived
            && let Some(mover) = self.battle.unit(unit)
        {
            let (range, sees) = (self.mission.kind(mover).sight, self.mission.sight(&self.battle.board, mover));
            let step = MovedUnit { unit, side: mover.side(), from, range, sees };
            self.chart(step.side, &step.sees);
            return Some(step);
        }
        for index in 0..self.battle.units.len() {
            let unit = &self.battle.units[index];
            if !Arc::ptr_eq(&self.battle.board, &self.battle.knowledge(unit.side()).chart) {
                self.chart(unit.side(), &self.mission.sight(&self.battle.board, unit));
            }
        }
        None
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

    pub(super) fn is_seen(&self, side: Side, cell: Cell) -> bool {
        is_seen(self.mission, self.battle, side, cell)
    }

    /// Whether a side sees a cell on which nothing has moved, given whether it did before the step.
    fn is_seen_after(&self, step: Option<&MovedUnit>, side: Side, cell: Cell, was_seen: bool) -> bool {
        let Some(step) = step else { return self.is_seen(side, cell) };
        if step.side != side {
            return was_seen;
        }
        let was_beyond_mover = || self.battle.board.distance(step.from, cell) > step.range;
        step.sees.contains(cell) || was_seen && (was_beyond_mover() || self.is_seen(side, cell))
    }

    /// What the other side knows of a unit now.
    fn true_track(&self, unit: &Unit, step: Option<&MovedUnit>) -> Track {
        let (watcher, step) = (unit.side().other(), step.filter(|step| step.unit != unit.id));
        next_track(unit, unit.track, |cell, was_seen| self.is_seen_after(step, watcher, cell, was_seen))
    }

    /// Says whether the squad has learnt anything.
    fn track_monsters(&mut self, step: Option<&MovedUnit>, news: &mut News) -> bool {
        let mut has_news = false;
        for index in 0..self.battle.units.len() {
            let unit = &self.battle.units[index];
            if unit.side() == Side::Monsters {
                let track = self.true_track(unit, step);
                if track != unit.track {
                    has_news = true;
                    note_news(unit, track, news);
                    self.set_tracks(unit.id, track, track);
                }
            }
        }
        has_news
    }

    /// The squad also keeps its own idea of what the monsters know, from only those that it sees. Omens go by that.
    fn track_squad(&mut self, step: Option<&MovedUnit>, has_news: bool, news: &mut News) {
        for index in 0..self.battle.units.len() {
            let unit = &self.battle.units[index];
            if unit.side() != Side::Squad {
                continue;
            }
            let track = self.true_track(unit, step);
            let mut presumed = unit.presumed_track();
            let is_concerned = |step: &MovedUnit| {
                let is_near =
                    |cell| step.sees.contains(cell) || self.battle.board.distance(step.from, cell) <= step.range;
                step.unit == unit.id
                    || step.side == Side::Monsters && (is_near(unit.at) || presumed.cell().is_some_and(is_near))
            };
            if has_news || step.is_none_or(is_concerned) {
                let known =
                    self.battle.units.iter().filter(|it| it.side() == Side::Monsters && it.track == Track::Seen);
                let sees = |cell, _| known.clone().any(|monster| self.mission.sees(&self.battle.board, monster, cell));
                presumed = next_track(unit, presumed, sees);
            }
            if track != unit.track {
                note_news(unit, track, news);
            }
            self.set_tracks(unit.id, track, presumed);
        }
    }

    pub(super) fn set_tracks(&mut self, unit: UnitId, track: Track, presumed: Track) {
        let Some(old) = self.battle.unit(unit) else { return };
        let presumed = Some(presumed).filter(|&presumed| presumed != track && old.side() == Side::Squad);
        let (old_track, old_presumed) = (old.track, old.presumed);
        if track != old_track {
            self.emit(Event::Tracked { unit, track });
        }
        if presumed != old_presumed {
            self.emit(Event::Presumed { unit, track: presumed });
        }
    }

    /// The other side learns where a unit is, without seeing it. `is_known` says whether the unit's side can tell.
    pub(super) fn reveal(&mut self, id: UnitId, is_known: bool) {
        let Some(unit) = self.battle.unit(id) else { return };
        let glimpsed = |track| if track == Track::Seen { track } else { unit.last_glimpse() };
        let presumed = if is_known { glimpsed(unit.presumed_track()) } else { unit.presumed_track() };
        self.set_tracks(id, glimpsed(unit.track), presumed);
    }

    /// A foe that left the board unseen is remembered until its cell is seen to be empty.
    fn find_gone(&mut self, side: Side, step: Option<&MovedUnit>, news: &mut News) {
        let stale = self.battle.knowledge(side).stale_units.iter();
        let gone: Vec<_> =
            stale.filter(|unit| self.is_seen_after(step, side, unit.at, false)).map(|it| it.id).collect();
        for unit in gone {
            news.absence[side as usize] = true;
            self.emit(Event::FoundGone { side, unit });
        }
    }

    fn notice_hazards(&mut self, side: Side, step: Option<&MovedUnit>) {
        let known = self.battle.knowledge(side);
        let is_seen = |hazard: &Hazard| self.is_seen_after(step, side, hazard.at, false);
        let unknown = self.battle.hazards.iter().filter(|hazard| !known.remembers(hazard));
        let hazards: Vec<_> = unknown.filter(|hazard| hazard.owner == Some(side) || is_seen(hazard)).copied().collect();
        let is_gone = |hazard: &&Hazard| self.battle.hazard_at(hazard.at).is_none() && is_seen(hazard);
        let cells: Vec<_> = known.hazards.iter().filter(is_gone).map(|hazard| hazard.at).collect();
        if !hazards.is_empty() {
            self.emit(Event::HazardsNoticed { side, hazards });
        }
        if !cells.is_empty() {
            self.emit(Event::HazardsForgotten { side, cells });
        }
    }

    /// Each side forgets those that it can tell have gone.
    pub(super) fn clear_hazards(&mut self, is_gone: impl Fn(&Hazard) -> bool) {
        let cells_in = |hazards: &[Hazard]| hazards.iter().filter(|it| is_gone(it)).map(|it| it.at).collect::<Vec<_>>();
        for cell in cells_in(&self.battle.hazards) {
            self.emit(Event::HazardGone(cell));
        }
        for side in Side::BOTH {
            let cells = cells_in(&self.battle.knowledge(side).hazards);
            if !cells.is_empty() {
                self.emit(Event::HazardsForgotten { side, cells });
            }
        }
    }

    pub(super) fn knows_of(&self, side: Side, hazard: &Hazard) -> bool {
        self.battle.knowledge(side).remembers(hazard) || notices(self.mission, self.battle, side, hazard)
    }

    pub(super) fn note_lookout(&mut self, side: Side, at: Cell) {
        if !self.knows_a_foe(side) {
            self.emit(Event::Looked { side, lookout: Lookout { at, round: self.battle.turn.round } });
        }
    }

    pub(super) fn age_lookouts(&mut self, side: Side) {
        let Some(oldest) = self.battle.knowledge(side).lookouts.first() else { return };
        let now = self.battle.turn.round;
        let before = if self.knows_a_foe(side) { now } else { now.saturating_sub(SEARCH_MEMORY) };
        if oldest.round < before {
            self.emit(Event::Forgot { side, before });
        }
    }

    fn knows_a_foe(&self, side: Side) -> bool {
        let foes = self.battle.units.iter().filter(|unit| unit.side() != side);
        foes.chain(&self.battle.knowledge(side).stale_units).any(|foe| match foe.track {
            Track::Unknown => false,
            Track::Seen => foe.stands(),
            Track::Remembered { hp, .. } => hp > Hp::ZERO,
        })
    }
}

/// `sees` is given a cell, and whether the watchers saw it before.
fn next_track(unit: &Unit, old: Track, sees: impl Fn(Cell, bool) -> bool) -> Track {
    match old {
        // Its own side never loses sight of a thrall.
        _ if unit.enthralled.is_some() || sees(unit.at, old == Track::Seen) => Track::Seen,
        // Whoever slips out of sight is seen to go.
        Track::Seen => unit.last_glimpse(),
        Track::Remembered { at, .. } if sees(at, false) => Track::Unknown,
        Track::Remembered { .. } | Track::Unknown => old,
    }
}

fn note_news(unit: &Unit, track: Track, news: &mut News) {
    let watcher = unit.side().other() as usize;
    news.sighting[watcher] |= track == Track::Seen && unit.track.cell() != Some(unit.at) && unit.stands();
    news.absence[watcher] |= track == Track::Unknown;
}
