//! The replay viewer. `transport` moves through the recording, `input` reads input, and the rest draw.

mod bars;
mod board;
mod chances;
mod input;
mod places;
mod review_pane;
mod reviews;
mod side;
#[cfg(test)]
mod tests;
mod timeline;
mod town;
mod transport;

use std::path::{Path, PathBuf};

use anyhow::Context;
use macroquad::math::Vec2;

use self::places::{Places, ROSTER_WIDTH};
use self::review_pane::ReviewAction;
use self::reviews::Reviews;
use self::transport::{Transport, Way};
use super::battle::{Camera, Framing};
use super::gfx::{COMPACT, Canvas};
use super::input::Input;
use super::inspector::{Choice, Inspector};
use super::saves;
use super::screen::{Next, Screen, Shell};
use super::widgets::Hotspots;
use crate::journal::{self, Journal, SaveFile, read_text};
use crate::replay::{Replay, ReplayPart};
use crate::rules::UnitId;
use crate::workshop::Position;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Action {
    PlayOrPause,
    Step(Way),
    Mark(Way),
    Seek(usize),
    Speed(Way),
    CycleSpeed,
    ReplayPart(usize),
    NextPart(Way),
    Unveil(bool),
    Pane(Pane),
    Decision(Way),
    /// The decision that this unit makes next, or else the last that it made.
    DecisionOf(UnitId),
    /// A line of the log, by the moment that its step leads to.
    Line(usize),
    Inspect(Choice),
    ToggleScores,
    Show(UnitId),
    Review(ReviewAction),
    OpenInLab,
    AskToTakeOver,
    TakeOver,
    Cancel,
    Leave,
}

impl From<Choice> for Action {
    fn from(choice: Choice) -> Self {
        Self::Inspect(choice)
    }
}

/// What the side panel shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Pane {
    Log,
    Decision,
    Review,
}

pub struct ViewerScreen {
    /// The file as it was opened. The file itself is never touched again.
    text: String,
    transport: Transport,
    hotspots: Hotspots<Action>,
    /// With the number of the part that it looks at.
    camera: Option<(usize, Camera)>,

    pane: Pane,
    inspector: Inspector,
    reviews: Reviews,
    /// Whether a decision is laid open, under its sentence.
    shows_scores: bool,
    /// How many lines the log is scrolled back.
    scroll: usize,
    /// The transport's place when the camera, `inspector` and `scroll` were last set for it.
    settled: Option<(usize, usize)>,
    is_asking: bool,
    /// A word to the player, until the next action.
    hint: String,
    /// As last laid out.
    places: Places,
}

impl ViewerScreen {
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        read_text(path).map_err(anyhow::Error::from).and_then(Self::of).with_context(|| path.display().to_string())
    }

    pub fn of(text: String) -> anyhow::Result<Self> {
        let mut transport = Transport::new(Replay::new(Journal::parse(&text)?)?);
        let cut = transport.replay.summary.unfinished_line;
        transport.unveil(true);
        Ok(Self {
            text,
            transport,
            hotspots: Hotspots::new(),
            camera: None,

            pane: Pane::Log,
            inspector: Inspector::default(),
            reviews: Reviews::default(),
            shows_scores: false,
            scroll: 0,
            settled: None,
            is_asking: false,
            hint: cut
                .map(|line| format!("Line {line} is cut short, so it ends at the step before."))
                .unwrap_or_default(),
            places: Places::default(),
        })
    }

    /// At the start of that mission, and with `reviews` at work on it.
    pub fn on_last_mission(mut self, reviews: bool) -> Self {
        let last = self.transport.replay.parts.iter().rposition(|part| matches!(part, ReplayPart::Battle(_)));
        self.transport.go_to(last.unwrap_or(0), 0);
        if reviews {
            self.open_review();
        }
        self
    }

    fn act(&mut self, action: Action) -> Option<Next> {
        self.hint.clear();
        let transport = &mut self.transport;
        match action {
            Action::PlayOrPause if transport.is_playing() => transport.pause(),
            Action::PlayOrPause => {
                transport.play();
                if self.pane == Pane::Decision {
                    self.pane = Pane::Log;
                }
            }
            Action::Step(way) => transport.step(way, self.pane == Pane::Decision),
            Action::Mark(way) => transport.jump_to_mark(way),
            Action::Seek(moment) => transport.seek(moment),
            Action::Speed(way) => drop(transport.change_speed(way)),
            Action::CycleSpeed => transport.cycle_speed(),
            Action::ReplayPart(part) => transport.go_to(part, 0),
            Action::NextPart(way) => transport.jump_to_part(way),
            Action::Unveil(wanted) if !transport.unveil(wanted) => {
                self.say("Everything can be seen once the game is over.");
            }
            Action::Unveil(_) => {}
            Action::Pane(Pane::Log) => self.pane = Pane::Log,
            Action::Pane(Pane::Review) => self.open_review(),
            Action::Review(action) => self.act_on_review(action),
            Action::Pane(Pane::Decision) if transport.decider().is_some() => self.open_decision(true),
            Action::Pane(Pane::Decision) => self.find_decision(None),
            Action::Decision(way) => {
                let is_found = transport.jump_to_decision(way, None);
                self.open_decision(is_found);
            }
            Action::DecisionOf(unit) if transport.decider() == Some(unit) && self.pane != Pane::Decision => {
                self.open_decision(true);
            }
            Action::DecisionOf(unit) => self.find_decision(Some(unit)),
            Action::Line(moment) => {
                transport.seek(moment.saturating_sub(1));
                match transport.decider() {
                    Some(_) => self.pane = Pane::Decision,
                    None if moment > 0 => transport.step(Way::On, true),
                    None => {}
                }
            }
            Action::Inspect(choice) => self.inspector.choose(choice),
            Action::ToggleScores => self.shows_scores = !self.shows_scores,
            Action::Show(unit) => {
                let unit = transport.playback.as_ref()?.view().unit(unit)?.at;
                self.camera.as_mut()?.1.look_at(Some((unit, Framing::Centre)));
            }
            Action::AskToTakeOver if transport.can_take_over() => {
                transport.pause();
                self.is_asking = true;
            }
            Action::AskToTakeOver => self.say("The game is over here. Go back to an earlier step to take over."),
            Action::TakeOver => {
                self.is_asking = false;
                match saves::folder().context(saves::NO_HOME).and_then(|it| self.branch(&it)) {
                    Ok(path) => return Some(Next::Resume(path)),
                    Err(error) => self.say(&format!("The new game cannot be saved: {error:#}")),
                }
            }
            Action::OpenInLab => return self.open_in_lab(),
            Action::Cancel => self.is_asking = false,
            Action::Leave => return Some(Next::Back),
        }
        None
    }

    fn open_in_lab(&mut self) -> Option<Next> {
        self.transport.pause();
        match self.transport.battle_replay() {
            None => self.say("The lab opens on a step of a battle."),
            Some(_) if self.transport.replay.has_secrets() => {
                self.say("The lab lifts the fog, so it opens once the game is over.");
            }
            Some(battle_replay) => {
                let (position, next) = Position::in_replay(battle_replay, self.transport.place().1);
                return Some(Next::LabAt(Box::new(position), next));
            }
        }
        None
    }

    fn say(&mut self, hint: &str) {
        hint.clone_into(&mut self.hint);
    }

    fn find_decision(&mut self, unit: Option<UnitId>) {
        let is_found =
            self.transport.jump_to_decision(Way::On, unit) || self.transport.jump_to_decision(Way::Back, unit);
        self.open_decision(is_found);
    }

    fn open_decision(&mut self, is_found: bool) {
        if is_found {
            self.transport.pause();
            self.pane = Pane::Decision;
        } else if self.transport.is_unveiled() || self.transport.battle_replay().is_none() {
            self.say("There is no such decision here.");
        } else {
            self.say("The squad saw no such decision here.");
        }
    }

    /// Writes a new save that ends at this moment.
    fn branch(&self, folder: &Path) -> anyhow::Result<PathBuf> {
        let text = journal::branch(&self.text, self.transport.part().line(self.transport.place().1));
        let stem = self.transport.replay.summary.stem() + "-branch";
        SaveFile::write_new(folder, &stem, &text).with_context(|| folder.display().to_string())
    }
}

impl Screen for ViewerScreen {
    fn handle(&mut self, input: &Input, shell: &mut Shell) -> Option<Next> {
        let action = self.interpret(input, &shell.settings.keys)?;
        self.act(action)
    }

    fn frame(&mut self, canvas: &mut Canvas, shell: &mut Shell, elapsed: f32) -> bool {
        self.transport.advance(elapsed);
        if self.pane == Pane::Decision {
            self.transport.explain_step();
        }
        if self.pane == Pane::Review {
            self.reviews.start(&self.transport.replay, self.transport.place().0);
        }
        let has_graph = self.pane == Pane::Review && self.review().is_some();
        self.places = Places::new(canvas.bounds(), self.transport.replay.parts.len() > 1, has_graph);
        let has_moved = self.settled.replace(self.transport.place()) != Some(self.transport.place());
        if has_moved {
            (self.inspector, self.scroll) = (Inspector::default(), 0);
        }
        self.hotspots.clear();
        let is_animating = match self.transport.part() {
            ReplayPart::Battle(_) => self.show_board(canvas, shell, elapsed, has_moved),
            ReplayPart::Town(_) => {
                self.draw_town(canvas);
                false
            }
        };
        self.draw_bottom(canvas);
        self.draw_top(canvas);
        if self.transport.battle_replay().is_some() {
            self.draw_side(canvas);
            self.draw_roster(canvas);
        }
        self.draw_hint(canvas);
        self.draw_question(canvas);
        self.hotspots.finish(canvas);
        is_animating || self.transport.is_playing()
    }

    fn poll(&mut self, _: &mut Canvas) -> bool {
        self.poll_review()
    }

    fn is_working(&self) -> bool {
        self.reviews.is_working()
    }

    fn least_room(&self) -> Vec2 {
        COMPACT
    }
}
