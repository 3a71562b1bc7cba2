//! The replay viewer. `deck` moves through the recording, `steering` reads input, and the rest draw.

mod bars;
mod deck;
mod field;
mod places;
mod side;
mod steering;
#[cfg(test)]
mod tests;
mod timeline;
mod town;

use std::path::{Path, PathBuf};

use anyhow::Context;
use macroquad::math::Vec2;

use self::deck::{Deck, Way};
use self::places::{Places, ROSTER_WIDTH};
use super::battle::{Camera, Framing};
use super::gfx::{COMPACT, Canvas};
use super::input::Input;
use super::inspector::{Choice, Inspector};
use super::saves;
use super::screen::{Next, Screen, Shell};
use super::widgets::Hotspots;
use crate::game::{Part, Reel};
use crate::journal::{self, Journal, SaveFile, read_text};
use crate::rules::UnitId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Action {
    PlayOrPause,
    Step(Way),
    Mark(Way),
    Seek(usize),
    Speed(Way),
    CycleSpeed,
    Part(usize),
    NextPart(Way),
    Unveil(bool),
    Pane(Pane),
    Decision(Way),
    /// The decision that this unit makes next, or else the last that it made.
    DecisionOf(UnitId),
    /// A line of the log, by the moment that its step leads to.
    Line(usize),
    Inspect(Choice),
    Show(UnitId),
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
}

pub struct ViewerScreen {
    /// The file as it was opened. The file itself is never touched again.
    text: String,
    deck: Deck,
    hotspots: Hotspots<Action>,
    /// With the number of the part that it looks at.
    camera: Option<(usize, Camera)>,

    pane: Pane,
    inspector: Inspector,
    /// How many lines the log is scrolled back.
    scroll: usize,
    /// The deck's place when the camera, `inspector` and `scroll` were last set for it.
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
        let mut deck = Deck::new(Reel::new(Journal::parse(&text)?)?);
        let cut = deck.reel.summary.unfinished_line;
        deck.unveil(true);
        Ok(Self {
            text,
            deck,
            hotspots: Hotspots::new(),
            camera: None,

            pane: Pane::Log,
            inspector: Inspector::default(),
            scroll: 0,
            settled: None,
            is_asking: false,
            hint: cut
                .map(|line| format!("Line {line} is cut short, so it ends at the step before."))
                .unwrap_or_default(),
            places: Places::default(),
        })
    }

    fn act(&mut self, action: Action) -> Option<Next> {
        self.hint.clear();
        let deck = &mut self.deck;
        match action {
            Action::PlayOrPause if deck.is_playing() => deck.pause(),
            Action::PlayOrPause => {
                deck.play();
                self.pane = Pane::Log;
            }
            Action::Step(way) => deck.step(way, self.pane == Pane::Decision),
            Action::Mark(way) => deck.jump_to_mark(way),
            Action::Seek(moment) => deck.seek(moment),
            Action::Speed(way) => drop(deck.change_speed(way)),
            Action::CycleSpeed => deck.cycle_speed(),
            Action::Part(part) => deck.go_to(part, 0),
            Action::NextPart(way) => deck.jump_to_part(way),
            Action::Unveil(wanted) if !deck.unveil(wanted) => self.say("Everything can be seen once the game is over."),
            Action::Unveil(_) => {}
            Action::Pane(Pane::Log) => self.pane = Pane::Log,
            Action::Pane(Pane::Decision) if deck.decider().is_some() => self.open_decision(true),
            Action::Pane(Pane::Decision) => self.find_decision(None),
            Action::Decision(way) => {
                let is_found = deck.jump_to_decision(way, None);
                self.open_decision(is_found);
            }
            Action::DecisionOf(unit) if deck.decider() == Some(unit) && self.pane == Pane::Log => {
                self.open_decision(true);
            }
            Action::DecisionOf(unit) => self.find_decision(Some(unit)),
            Action::Line(moment) => {
                deck.seek(moment.saturating_sub(1));
                match deck.decider() {
                    Some(_) => self.pane = Pane::Decision,
                    None if moment > 0 => deck.step(Way::On, true),
                    None => {}
                }
            }
            Action::Inspect(choice) => self.inspector.choose(choice),
            Action::Show(unit) => {
                let unit = deck.playback.as_ref()?.view().unit(unit)?.at;
                self.camera.as_mut()?.1.look_at(Some((unit, Framing::Centre)));
            }
            Action::AskToTakeOver if deck.can_take_over() => {
                deck.pause();
                self.is_asking = true;
            }
            Action::AskToTakeOver => self.say("The game is over here. Go back to an earlier step to take over."),
            Action::TakeOver => {
                self.is_asking = false;
                match saves::folder().context("there is no home folder; set ICHOR_HOME").and_then(|it| self.branch(&it))
                {
                    Ok(path) => return Some(Next::Resume(path)),
                    Err(error) => self.say(&format!("The new game cannot be saved: {error:#}")),
                }
            }
            Action::Cancel => self.is_asking = false,
            Action::Leave => return Some(Next::Back),
        }
        None
    }

    fn say(&mut self, hint: &str) {
        hint.clone_into(&mut self.hint);
    }

    fn find_decision(&mut self, unit: Option<UnitId>) {
        let is_found = self.deck.jump_to_decision(Way::On, unit) || self.deck.jump_to_decision(Way::Back, unit);
        self.open_decision(is_found);
    }

    fn open_decision(&mut self, is_found: bool) {
        if is_found {
            self.deck.pause();
            self.pane = Pane::Decision;
        } else if self.deck.is_unveiled() || self.deck.take().is_none() {
            self.say("There is no such decision here.");
        } else {
            self.say("The squad saw no such decision here.");
        }
    }

    /// Writes a new save that ends at this moment.
    fn branch(&self, folder: &Path) -> anyhow::Result<PathBuf> {
        let text = journal::branch(&self.text, self.deck.part().line(self.deck.place().1));
        let stem = self.deck.reel.summary.stem() + "-branch";
        SaveFile::write_new(folder, &stem, &text).with_context(|| folder.display().to_string())
    }
}

impl Screen for ViewerScreen {
    fn handle(&mut self, input: &Input, shell: &mut Shell) -> Option<Next> {
        let action = self.interpret(input, &shell.settings.keys)?;
        self.act(action)
    }

    fn frame(&mut self, canvas: &mut Canvas, shell: &mut Shell, elapsed: f32) -> bool {
        self.deck.advance(elapsed);
        if self.pane == Pane::Decision {
            self.deck.ponder();
        }
        self.places = Places::new(canvas.bounds(), self.deck.reel.parts.len() > 1);
        let has_moved = self.settled.replace(self.deck.place()) != Some(self.deck.place());
        if has_moved {
            (self.inspector, self.scroll) = (Inspector::default(), 0);
        }
        self.hotspots.clear();
        let is_stirring = match self.deck.part() {
            Part::Field(_) => self.show_field(canvas, shell, elapsed, has_moved),
            Part::Town(_) => {
                self.draw_town(canvas);
                false
            }
        };
        self.draw_bottom(canvas);
        self.draw_top(canvas);
        if self.deck.take().is_some() {
            self.draw_side(canvas);
            self.draw_roster(canvas);
        }
        self.draw_hint(canvas);
        self.draw_question(canvas);
        self.hotspots.finish(canvas);
        is_stirring || self.deck.is_playing()
    }

    fn least_room(&self) -> Vec2 {
        COMPACT
    }
}
