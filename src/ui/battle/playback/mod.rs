//! Shows events one after another, on a copy of the battle that lags behind the real one.

mod acting;
mod animations;
mod noises;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, VecDeque};

use animations::Animator;
pub use animations::{figure_of, is_boss};
use noises::Noise;

use super::layout::Layout;
use super::stage::{Figure, Serial, Stage};
use crate::content::Side;
use crate::grid::Cell;
use crate::journal::{Author, Entry, Recording, Step};
use crate::narration::{Narrator, Sentence, Tone, Viewpoint, intro};
use crate::rules::{Battle, Command, Event, Exit, HuntEvent, Mission, Observation, Track, Unit, UnitId, observe};

/// However much happens in one frame, no more sounds than this start in it.
const MOST_NOISES: usize = 4;

pub struct Playback {
    mission: Mission,
    shown: Battle,
    queue: VecDeque<Event>,
    /// Seconds until the next event.
    wait: f32,
    stage: Stage,
    noises: Vec<Noise>,
    narrator: Narrator,
    log: Vec<Sentence>,
    bookmarks: Vec<Bookmark>,
    /// How long the log was at the last choice at a point of interest.
    log_at_choice: usize,
    /// The investigators who are gone, as they last were.
    lost: BTreeMap<UnitId, (Unit, Exit)>,
    /// Whether everything is shown, and not only what the squad sees.
    is_unveiled: bool,

    /// Seconds, for whatever breathes or flickers.
    clock: f32,
}

/// How things stood before one of the player's orders.
struct Bookmark {
    battle: Battle,
    unit: UnitId,
    log: usize,
    decals: Serial,
}

impl Playback {
    pub fn new(mission: &Mission, start: Battle) -> Self {
        let log = vec![vec![(Tone::Heading, intro(mission, &start))]];
        let mut playback = Self {
            mission: mission.clone(),
            shown: start,
            queue: VecDeque::new(),
            wait: 0.0,
            stage: Stage::new([]),
            noises: Vec::new(),
            narrator: Narrator::new(Viewpoint::Squad),
            log,
            bookmarks: Vec::new(),
            log_at_choice: 0,
            lost: BTreeMap::new(),
            is_unveiled: false,

            clock: 0.0,
        };
        playback.set_figures();
        playback
    }

    /// From the middle of a recording. `remains` are the cells where something has died.
    pub fn part_way(mission: &Mission, state: Battle, remains: Vec<Cell>, is_unveiled: bool) -> Self {
        let mut playback = Self { is_unveiled, ..Self::new(mission, state) };
        for cell in remains {
            playback.stage.play(acting::remains(Layout::unit(mission.grid), cell).lasting(0.0));
        }
        playback.set_figures();
        playback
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
                let (log, decals) = (self.log.len(), self.stage.now());
                self.bookmarks.push(Bookmark { battle: self.shown.clone(), unit, log, decals });
            }
            _ => self.bookmarks.clear(),
        }
        self.queue.extend(step.events.iter().cloned());
    }

    /// Takes back the player's last order, and says whose it was.
    pub fn rewind(&mut self) -> Option<UnitId> {
        self.skip();
        let Bookmark { battle, unit, log, decals } = self.bookmarks.pop()?;
        self.shown = battle;
        self.lost.retain(|&id, _| self.shown.unit(id).is_none());

        self.log.truncate(log);
        self.stage.wipe_since(decals);
        self.set_figures();
        Some(unit)
    }

    pub fn skip(&mut self) {
        self.show_due(true);
        self.stage.skip();
        self.noises.clear();
    }

    pub fn advance(&mut self, seconds: f32) {
        self.stage.advance(seconds);
        self.wait -= seconds;
        self.show_due(false);
    }

    /// Shows everything at once, and leaves only the words to float.
    pub fn rush(&mut self, seconds: f32) {
        self.show_due(true);
        self.stage.skip_to_words();
        self.stage.advance(seconds);
    }

    /// Whether anything is still to be shown, or is still moving.
    pub fn is_moving(&self) -> bool {
        self.is_busy() || self.stage.is_moving()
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

    pub fn view(&self) -> Observation {
        if self.is_unveiled {
            Observation::unveiled(&self.mission, &self.shown)
        } else {
            observe(&self.mission, &self.shown, Side::Squad)
        }
    }

    /// Everyone who set out, and how they left if they did.
    pub fn squad(&self) -> Vec<(Unit, Option<Exit>)> {
        let here = self.shown.units.iter().filter(|unit| unit.is_investigator()).map(|unit| (unit.clone(), None));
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

    pub fn stage(&self) -> &Stage {
        &self.stage
    }

    pub fn log(&self) -> &[Sentence] {
        &self.log
    }

    /// The log since the last choice at a point of interest.
    pub fn news(&self) -> &[Sentence] {
        self.log.get(self.log_at_choice..).unwrap_or_default()
    }

    pub fn clock(&self) -> f32 {
        self.clock
    }

    pub fn pass_time(&mut self, seconds: f32) {
        self.clock += seconds;
    }

    fn set_figures(&mut self) {
        let view = self.view();
        let known = view.units.iter();
        let figures: Vec<Figure> = known.map(|unit| figure_of(&self.mission, unit)).collect();
        self.stage.set_figures(figures);
    }

    /// Shows events until one must be waited for, or if it `hurries` all of them.
    fn show_due(&mut self, hurries: bool) {
        let queued = self.queue.len();
        while (hurries || self.wait <= 0.0)
            && let Some(event) = self.queue.pop_front()
        {
            self.show(&event);
        }
        self.wait = if hurries { 0.0 } else { self.wait.max(0.0) };
        if self.queue.len() < queued {
            self.set_figures();
        }
    }

    fn show(&mut self, event: &Event) {
        if matches!(event, Event::Hunt(HuntEvent::Chose { .. })) {
            self.log_at_choice = self.log.len();
        }
        self.log.extend(self.narrator.tell(&self.mission, &self.shown, event));
        let is_seen = |unit: &Unit| self.is_unveiled || unit.side() == Side::Squad || unit.track == Track::Seen;
        let visible = |id| self.shown.unit(id).cloned().filter(is_seen);
        if let Event::Removed { unit, exit } = *event {
            self.lost.extend(visible(unit).filter(Unit::is_investigator).map(|gone| (unit, (gone, exit))));
        }
        self.noises.extend(noises::of(&self.mission, &self.shown, &visible, event).unwrap_or_default());
        let animator = Animator { mission: &self.mission, battle: &self.shown, visible: &visible };
        if let Some(animation) = animator.animate(event, self.queue.front()) {
            self.wait = animation.seconds();
            self.stage.play(animation);
        }
        self.shown.apply(event);
    }
}
