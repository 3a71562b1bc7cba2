//! Shows the events of a feed one after another, on the stage.

mod acting;
mod animations;
mod noises;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use animations::Animator;
pub use animations::figure_of;
use noises::Noise;

use super::layout::Layout;
use super::stage::{MOST_STAINS, Serial, Stage};
use crate::grid::Cell;
use crate::narration::Sentence;
use crate::replay::Wound;
use crate::rules::{Event, Exit, HuntEvent, Observation, Unit, UnitId};
use crate::veil::{EventFeed, SeenEvent, VeiledEntry, VeiledRecording, VeiledStep};

/// However much happens in one frame, no more sounds than this start in it.
const MOST_NOISES: usize = 4;

pub struct Playback {
    feed: EventFeed,
    /// Seconds until the next event.
    wait: f32,
    stage: Stage,
    noises: Vec<Noise>,
    log: Vec<Sentence>,
    bookmarks: Vec<Bookmark>,
    /// How long the log was at the last choice at a point of interest.
    log_at_choice: usize,
    /// The investigators who are gone, as they last were.
    lost: BTreeMap<UnitId, (Unit, Exit)>,
    /// Whether the boss has been in sight. It may be heard of long before.
    has_met_boss: bool,
    /// Seconds, for whatever breathes or flickers.
    clock: f32,
}

/// How things stood before one of the player's orders.
struct Bookmark {
    feed: EventFeed,
    unit: Option<UnitId>,
    log: usize,
    decals: Serial,
}

impl Playback {
    pub fn new(feed: EventFeed) -> Self {
        let mut playback = Self {
            log: vec![feed.heading()],
            feed,
            wait: 0.0,
            stage: Stage::new([]),
            noises: Vec::new(),
            bookmarks: Vec::new(),
            log_at_choice: 0,
            lost: BTreeMap::new(),
            has_met_boss: false,
            clock: 0.0,
        };
        playback.set_figures();
        playback
    }

    /// From the middle of a recording. `remains` are the cells where something has died, and the latest wound is first.
    pub fn part_way<'w>(feed: EventFeed, remains: Vec<Cell>, wounds: impl Iterator<Item = &'w Wound>) -> Self {
        let layout = Layout::unit(feed.view().mission.grid);
        let mut playback = Self::new(feed);
        for wound in wounds.take(MOST_STAINS).collect::<Vec<_>>().into_iter().rev() {
            playback.stage.play(acting::splash(layout, wound.side, wound.at, wound.harm, wound.from).lasting(0.0));
        }
        for cell in remains {
            playback.stage.play(acting::remains(layout, cell).lasting(0.0));
        }
        playback.set_figures();
        playback
    }

    /// A battle that is just beginning. A boss that is in sight from the start makes its entrance.
    pub fn opening(feed: EventFeed) -> Self {
        let mut playback = Self::new(feed);
        if let Some(entrance) =
            (Animator { before: &playback.view(), feed: &playback.feed, has_met_boss: false }).opening()
        {
            playback.wait = entrance.seconds();
            playback.stage.play(entrance);
        }
        playback
    }

    pub fn is_unveiled(&self) -> bool {
        self.feed.is_unveiled()
    }

    /// As it would be after showing a whole recording.
    pub fn after(recording: &VeiledRecording) -> Self {
        Self::retrace(recording, |_| {})
    }

    /// Like [`Self::after`], with a look at how things stand before each step.
    pub fn retrace(recording: &VeiledRecording, mut look: impl FnMut(&Self)) -> Self {
        let mut playback = Self::new(recording.feed());
        for entry in recording.entries() {
            look(&playback);
            match entry {
                VeiledEntry::Step(step) => playback.push(step),
                VeiledEntry::Undo => drop(playback.rewind()),
            }
            playback.skip();
        }
        playback
    }

    pub fn push(&mut self, step: VeiledStep) {
        if step.may_be_undone() {
            self.skip();
            let (log, decals) = (self.log.len(), self.stage.now());
            self.bookmarks.push(Bookmark { feed: self.feed.clone(), unit: step.unit(), log, decals });
        } else {
            self.bookmarks.clear();
        }
        self.feed.push(step);
    }

    /// Takes back the player's last order, and says whose it was, if it was given to one unit.
    pub fn rewind(&mut self) -> Option<UnitId> {
        self.skip();
        let Bookmark { feed, unit, log, decals } = self.bookmarks.pop()?;
        self.feed = feed;
        let view = self.view();
        self.lost.retain(|&id, _| view.unit(id).is_none());
        self.log.truncate(log);
        self.stage.wipe_since(decals);
        self.set_figures();
        unit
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
        self.wait > 0.0 || !self.feed.has_caught_up()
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
                    | Event::Hunt(
                        HuntEvent::Found { .. }
                            | HuntEvent::ThresholdReached { .. }
                            | HuntEvent::Lull(_)
                            | HuntEvent::Forked { .. }
                            | HuntEvent::Halted
                            | HuntEvent::Phase(_)
                    )
            )
        };
        self.feed.upcoming().any(is_news) || self.view().turn.ending.is_some()
    }

    pub fn view(&self) -> Observation {
        self.feed.view()
    }

    pub fn feed(&self) -> &EventFeed {
        &self.feed
    }

    /// Everyone who set out, and how they left if they did.
    pub fn squad(&self) -> Vec<(Unit, Option<Exit>)> {
        let view = self.view();
        let here = view.units.iter().filter(|unit| unit.is_investigator()).map(|unit| (unit.clone(), None));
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
        self.stage.set_figures(view.units.iter().map(|unit| figure_of(&view.mission, unit)));
    }

    /// Shows events until one must be waited for, or if it `hurries` all of them.
    fn show_due(&mut self, hurries: bool) {
        let is_due = (hurries || self.wait <= 0.0) && !self.feed.has_caught_up();
        while hurries || self.wait <= 0.0 {
            let logged = self.log.len();
            let Some(seen) = self.feed.next_seen(&mut self.log) else { break };
            if matches!(seen.event, Event::Hunt(HuntEvent::Chose { .. })) {
                self.log_at_choice = logged;
            }
            self.show(&seen);
        }
        self.wait = if hurries { 0.0 } else { self.wait.max(0.0) };
        if is_due {
            self.set_figures();
        }
    }

    fn show(&mut self, SeenEvent { event, before }: &SeenEvent) {
        if let Event::Removed { unit, exit } = *event
            && let Some(gone) = before.unit(unit).filter(|gone| gone.is_investigator())
        {
            self.lost.insert(unit, (gone.clone(), exit));
        }
        self.has_met_boss |= before.units.iter().any(|it| before.mission.is_quarry(it) && it.is_seen_by(before.side));
        self.noises.extend(noises::of(before, &self.feed, event).unwrap_or_default());
        if let Some(animation) = (Animator { before, feed: &self.feed, has_met_boss: self.has_met_boss }).animate(event)
        {
            self.wait = animation.seconds();
            self.stage.play(animation);
        }
    }
}
