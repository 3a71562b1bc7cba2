//! From what the player does to commands. Nothing here draws or needs a window.

mod controls;
mod counsel;
mod end_turn;
mod orders;
mod outlook;
mod preview;
#[cfg(test)]
mod tests;
mod travel_options;

pub use controls::{Action, Controls, Dialog, Leave, Overlay, idle};
pub use counsel::{Advice, Counsel};
pub use end_turn::{Undone, undone};
pub use orders::{Order, Orders, Proposal};
pub use outlook::Footing;
pub use preview::{Focus, HitOdds, Preview};

pub use travel_options::TravelOption;

use self::controls::Request;
use self::outlook::Outlook;
use super::playback::Playback;
use crate::content::Side;
use crate::rules::Command;
use crate::veil::{VeiledGame, VeiledRecording};

/// A battle in play. The game runs ahead to the player's next decision, and `playback` catches up with it.
pub struct BattleController {
    pub game: VeiledGame,
    pub controls: Controls,
    pub playback: Playback,
    /// Whether counsel would cost a place on the ladder.
    pub is_for_ladder: bool,
    counsel: Option<Counsel>,
    /// Counts changes to the game.
    revision: u32,
    /// With the revision that it is of.
    outlook: Option<(u32, Outlook)>,
    is_surveying: bool,
    preview: Preview,
    preview_of: Option<(u32, Controls, Focus)>,
}

impl BattleController {
    /// `past` is the recording that `game` was resumed from, if any.
    pub fn new(game: VeiledGame, past: Option<&VeiledRecording>) -> Self {
        let playback = past.map_or_else(|| Playback::opening(game.feed()), Playback::after);
        let (controls, preview) = (Controls::default(), Preview::default());
        let mut controller = Self {
            game,
            controls,
            playback,
            is_for_ladder: false,
            counsel: None,
            revision: 0,
            outlook: None,
            is_surveying: false,
            preview,
            preview_of: None,
        };
        controller.run_ahead();
        controller
    }

    pub fn act(&mut self, action: Action) -> Option<Leave> {
        let concerns_battle =
            !matches!(action, Action::Open(_) | Action::ToggleThreats | Action::ToggleFooting | Action::ToggleMap)
                && self.dialog().is_none();
        if self.playback.is_busy() && concerns_battle {
            // It was aimed at a board that is about to change in a way that the player has not seen.
            let was_blind = self.playback.holds_news() || self.controls.dialog.is_some();
            self.playback.skip();
            if was_blind {
                return None;
            }
        }
        let is_plain =
            self.controls.dialog.is_none() && self.controls.armed.is_none() && self.controls.pinned.is_none();
        if action == Action::Back && is_plain && self.counsel.take().is_some() {
            self.preview_of = None;
            return None;
        }
        match self.controls.handle(action, &self.game.view())? {
            Request::Leave(leave) => return Some(leave),
            Request::Order(command) => self.order(command),
            Request::EndTurn if end_turn::is_worth_asking(&self.game.view(), &self.outlook().now.cost) => {
                self.controls.dialog = Some(Dialog::EndTurn);
            }
            Request::EndTurn => self.order(Command::EndTurn),
            Request::Undo if self.game.undo() => {
                self.controls.selected = self.playback.rewind().or(self.controls.selected);
                self.run_ahead();
            }
            Request::Undo => {}
            Request::Counsel => self.press_counsel(),
            Request::CounselAnyway => {
                self.is_for_ladder = false;
                self.press_counsel();
            }
        }
        None
    }

    /// The result waits until the last blow has been seen.
    pub fn dialog(&self) -> Option<Dialog> {
        self.controls.dialog.filter(|&dialog| !dialog.is_an_outcome() || !self.playback.is_busy())
    }

    /// Works the preview out again if anything that it depends on has changed.
    pub fn look(&mut self, focus: Focus) {
        let (controls, is_busy) = (self.controls, self.playback.is_busy());
        let key = (!is_busy).then_some((self.revision, controls, focus));
        if std::mem::replace(&mut self.preview_of, key) != key {
            self.preview = if is_busy {
                self.preview.while_busy()
            } else if let Some(advised) = self.counsel_preview(focus) {
                advised
            } else {
                Preview::of(&self.game.view(), self.outlook(), &controls, focus)
            };
        }
        self.is_surveying = false;
        if let Some(unit) =
            controls.selected.filter(|_| controls.overlay == Some(Overlay::Footing) && !self.preview.reach.is_empty())
        {
            (self.preview.footings, self.is_surveying) = self.outlook().survey(unit);
        }
    }

    /// Whether the costs of some cells are still to be worked out.
    pub fn is_surveying(&self) -> bool {
        self.is_surveying
    }

    /// Where a finished battle leads, if not to another go at it: a mission to its chronicle, a tutorial to the title.
    pub fn onward(&self) -> Option<Leave> {
        let view = self.game.view();
        let is_won = view.turn.ending?.winner() == Side::Squad;
        let is_learnt = is_won && !view.mission.scene().lessons.is_empty();
        if self.is_mission() { Some(Leave::Home) } else { is_learnt.then_some(Leave::Title) }
    }

    /// Whether the battle is part of a chronicle.
    pub fn is_mission(&self) -> bool {
        self.game.mission_number() > 0
    }

    pub fn revision(&self) -> u32 {
        self.revision
    }

    pub fn preview(&self) -> &Preview {
        &self.preview
    }

    fn order(&mut self, command: Command) {
        if command == Command::EndTurn {
            self.controls.selected = None;
        }
        let before = self.game.view();
        match self.game.order(command) {
            Ok(step) => self.playback.push(step),
            Err(why) => return self.controls.refusal = Some(why),
        }
        self.run_ahead();
        // The last blow of a hunt's fight leaves nothing to decide.
        let view = self.game.view();
        let has_killed = view.turn.round == before.turn.round
            && before.foes(Side::Squad).any(|foe| foe.is_seen_by(Side::Squad) && view.unit(foe.id).is_none());
        if has_killed && end_turn::is_spent(&view, || self.outlook().now.cost.clone()) {
            self.order(Command::EndTurn);
        }
    }

    fn outlook(&mut self) -> &mut Outlook {
        self.outlook.take_if(|(revision, _)| *revision != self.revision);
        let fresh = || (self.revision, Outlook::new(self.game.view(), self.game.monster_skill()));
        &mut self.outlook.get_or_insert_with(fresh).1
    }

    fn run_ahead(&mut self) {
        while let Some(step) = self.game.advance() {
            self.playback.push(step);
        }
        self.revision += 1;
        self.counsel = None;
        self.controls.settle(&self.game.view());
    }
}
