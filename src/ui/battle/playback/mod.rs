//! Shows events one after another, on a copy of the battle that lags behind the real one.

mod cues;
mod noises;

use std::collections::{BTreeMap, VecDeque};

pub use cues::{Cue, Motion, Strike, Tint};
use noises::Noise;

use crate::content::Side;
use crate::game::{Narrator, Sentence, Tone, Witness, opening};
use crate::grid::Cell;
use crate::journal::{Author, Entry, Recording, Step};
use crate::rules::{Battle, Command, Event, Exit, HuntEvent, Mission, Track, Unit, UnitId, View};

/// However much happens in one frame, no more sounds than this start in it.
const MOST_NOISES: usize = 4;

pub struct Playback {
    mission: Mission,
    shown: Battle,
    queue: VecDeque<Event>,
    /// Seconds until the next event.
    wait: f32,
    cues: Vec<Cue>,
    noises: Vec<Noise>,
    narrator: Narrator,
    log: Vec<Sentence>,
    /// Where the squad saw something die.
    remains: Vec<Cell>,
    /// The cell that each unit last turned from, and the one it turned to.
    turns: BTreeMap<UnitId, (Cell, Cell)>,
    bookmarks: Vec<Bookmark>,
    /// How long the log was at the last choice at a point of interest.
    log_at_choice: usize,
    /// The investigators who are gone, as they last were.
    lost: BTreeMap<UnitId, (Unit, Exit)>,
    /// Whether everything is shown, and not only what the squad sees.
    is_unveiled: bool,
    /// Monsters that died out of sight, as they were last seen. Taking their markers away would give the news.
    lost_sight_of: Vec<Unit>,
    /// Seconds, for whatever breathes or flickers.
    clock: f32,
}

/// How things stood before one of the player's orders.
struct Bookmark {
    battle: Battle,
    unit: UnitId,
    log: usize,
    remains: usize,
}

impl Playback {
    pub fn new(mission: &Mission, start: Battle) -> Self {
        let log = vec![vec![(Tone::Heading, opening(mission, &start))]];
        Self {
            mission: mission.clone(),
            shown: start,
            queue: VecDeque::new(),
            wait: 0.0,
            cues: Vec::new(),
            noises: Vec::new(),
            narrator: Narrator::new(Witness::Squad),
            log,
            remains: Vec::new(),
            turns: BTreeMap::new(),
            bookmarks: Vec::new(),
            log_at_choice: 0,
            lost: BTreeMap::new(),
            is_unveiled: false,
            lost_sight_of: Vec::new(),
            clock: 0.0,
        }
    }

    /// From the middle of a recording.
    pub fn part_way(mission: &Mission, state: Battle, remains: Vec<Cell>, is_unveiled: bool) -> Self {
        Self { remains, is_unveiled, ..Self::new(mission, state) }
    }

    pub fn is_unveiled(&self) -> bool {
        self.is_unveiled
    }

    /// As it would be after showing a whole recording.
    pub fn after(recording: &Recording) -> Self {
        Self::retrace(recording, |_| {})
    }

    /// Like [`Self::after`], with a look at how things stand before each step.
    pub fn retrace(recording: &Recording, mut look: impl FnMut(&Self)) -> Self {
        let mut playback = Self::new(&recording.setup.mission, recording.start.clone());
        for (_, entry) in recording.steps() {
            look(&playback);
            match entry {
                Entry::Step(step, _) => playback.push(step),
                _ => drop(playback.rewind()),
            }
            playback.skip();
        }
        playback
    }

    pub fn push(&mut self, step: &Step) {
        match step.command {
            Command::Act { unit, .. } if step.by == Author::Player => {
                self.skip();
                let (log, remains) = (self.log.len(), self.remains.len());
                self.bookmarks.push(Bookmark { battle: self.shown.clone(), unit, log, remains });
            }
            _ => self.bookmarks.clear(),
        }
        self.queue.extend(step.events.iter().cloned());
    }

    /// Takes back the player's last order, and says whose it was.
    pub fn rewind(&mut self) -> Option<UnitId> {
        self.skip();
        let Bookmark { battle, unit, log, remains } = self.bookmarks.pop()?;
        self.shown = battle;
        self.lost.retain(|&id, _| self.shown.unit(id).is_none());
        self.lost_sight_of.retain(|unit| self.shown.unit(unit.id).is_none());
        self.log.truncate(log);
        self.remains.truncate(remains);
        Some(unit)
    }

    pub fn skip(&mut self) {
        while self.show_next() {}
        self.wait = 0.0;
        self.cues.clear();
        self.noises.clear();
    }

    pub fn advance(&mut self, seconds: f32) {
        self.cues.retain_mut(|cue| cue.grow(seconds));
        self.wait -= seconds;
        while self.wait <= 0.0 && self.show_next() {}
        self.wait = self.wait.max(0.0);
    }

    /// Shows everything at once, and leaves only the words to float.
    pub fn rush(&mut self, seconds: f32) {
        while self.show_next() {}
        self.wait = 0.0;
        self.cues.retain_mut(|cue| matches!(cue.motion, Motion::Word { .. } | Motion::Herald(_)) && cue.grow(seconds));
    }

    /// Whether events are still to be shown.
    pub fn is_busy(&self) -> bool {
        self.wait > 0.0 || !self.queue.is_empty()
    }

    /// Whether what is still to be shown is more than the player's own order could have told them.
    pub fn holds_news(&self) -> bool {
        let is_news = |event: &Event| {
            matches!(
                event,
                Event::TurnBegan { .. }
                    | Event::Tracked { .. }
                    | Event::Removed { .. }
                    | Event::Finished { .. }
                    | Event::Ended(_)
                    | Event::Startled { .. }
                    | Event::Hunt(HuntEvent::Found { .. } | HuntEvent::ThresholdReached { .. } | HuntEvent::Lull(_))
            )
        };
        self.queue.iter().any(is_news) || self.shown.turn.ending.is_some()
    }

    pub fn view(&self) -> View<'_> {
        if self.is_unveiled {
            View::unveiled(&self.mission, &self.shown)
        } else {
            View::of(&self.mission, &self.shown, Side::Squad)
        }
    }

    /// Everyone who set out, and how they left if they did.
    pub fn squad(&self) -> Vec<(Unit, Option<Exit>)> {
        let here = self.shown.units.iter().filter(|unit| unit.side() == Side::Squad).map(|unit| (unit.clone(), None));
        let mut squad: Vec<_> =
            here.chain(self.lost.values().map(|(unit, exit)| (unit.clone(), Some(*exit)))).collect();
        squad.sort_by_key(|(unit, _)| unit.id);
        squad
    }

    /// The last few different sounds since the last call.
    pub fn take_noises(&mut self) -> Vec<Noise> {
        let mut noises: Vec<Noise> = Vec::new();
        for noise in self.noises.drain(..).rev() {
            if noises.len() < MOST_NOISES && noises.iter().all(|(sound, _)| *sound != noise.0) {
                noises.push(noise);
            }
        }
        noises
    }

    pub fn cues(&self) -> &[Cue] {
        &self.cues
    }

    /// The words that are across the screen, and how far they have faded in.
    pub fn herald(&self) -> Option<(&str, f32)> {
        self.cues.iter().rev().find_map(|cue| match &cue.motion {
            Motion::Herald(text) => Some((text.as_str(), (6.0 * cue.progress().min(1.0 - cue.progress())).min(1.0))),
            _ => None,
        })
    }

    pub fn log(&self) -> &[Sentence] {
        &self.log
    }

    /// The log since the last choice at a point of interest.
    pub fn news(&self) -> &[Sentence] {
        self.log.get(self.log_at_choice..).unwrap_or_default()
    }

    pub fn lost_sight_of(&self) -> &[Unit] {
        &self.lost_sight_of
    }

    pub fn clock(&self) -> f32 {
        self.clock
    }

    pub fn pass_time(&mut self, seconds: f32) {
        self.clock += seconds;
    }

    pub fn remains(&self) -> &[Cell] {
        &self.remains
    }

    pub fn last_turn(&self, unit: UnitId) -> Option<(Cell, Cell)> {
        self.turns.get(&unit).copied()
    }

    fn show_next(&mut self) -> bool {
        let Some(event) = self.queue.pop_front() else { return false };
        if matches!(event, Event::Hunt(HuntEvent::Chose { .. })) {
            self.log_at_choice = self.log.len();
        }
        self.log.extend(self.narrator.tell(&self.mission, &self.shown, &event));
        let is_seen = |unit: &Unit| self.is_unveiled || unit.side() == Side::Squad || unit.track == Track::Seen;
        let visible = |id| self.shown.unit(id).cloned().filter(is_seen);
        match event {
            Event::Moved { unit, to, .. } | Event::Used { unit, at: to, .. } => {
                self.turns.extend(visible(unit).filter(|unit| unit.at != to).map(|unit| (unit.id, (unit.at, to))));
            }
            Event::Removed { unit, exit } => {
                if visible(unit).is_none() && matches!(exit, Exit::Killed | Exit::Fell) {
                    self.lost_sight_of.extend(self.view().unit(unit).cloned());
                }
                self.remains.extend(visible(unit).filter(|_| exit == Exit::Killed).map(|unit| unit.at));
                self.lost
                    .extend(visible(unit).filter(|gone| gone.side() == Side::Squad).map(|gone| (unit, (gone, exit))));
            }
            _ => {}
        }
        self.noises.extend(noises::of(&self.mission, &self.shown, &visible, &event).unwrap_or_default());
        if let Some(staged) = cues::stage(&self.mission, &visible, &event, self.queue.front()) {
            self.wait = staged.wait;
            for motion in staged.motions {
                let cue = Cue::new(motion, &self.cues);
                self.cues.push(cue);
            }
        }
        self.shown.apply(&event);
        if !self.lost_sight_of.is_empty() {
            let view = View::of(&self.mission, &self.shown, Side::Squad);
            self.lost_sight_of.retain(|gone| !view.foes(Side::Monsters).any(|eyes| view.sees(eyes, gone.at)));
        }
        true
    }
}
