//! What each click or key means in the viewer.

use macroquad::input::KeyCode;
use macroquad::math::Vec2;

use super::review_pane::ReviewAction;
use super::transport::Way;
use super::{Action, Pane, ViewerScreen};
use crate::content::Side;
use crate::ui::input::Input;
use crate::ui::settings::Keys;
use crate::ui::widgets::Heard;

impl ViewerScreen {
    pub(super) fn interpret(&mut self, input: &Input, keys: &Keys) -> Option<Action> {
        let pointer = self.hotspots.pointer;
        let on_timeline = |at: Vec2| !self.is_asking && self.places.timeline.contains(at);
        match *input {
            Input::Click(at) if on_timeline(at) => return Some(Action::Seek(self.moment_meant(at))),
            Input::Drag { from, by } if on_timeline(from) => {
                return Some(Action::Seek(self.moment_at(pointer.x + by.x)));
            }
            Input::Wheel(up) if on_timeline(pointer) => {
                return Some(Action::Step(if up { Way::Back } else { Way::On }));
            }
            _ => {}
        }
        // The arrows belong to the timeline until Tab has moved into the panels.
        let is_in_panels = self.hotspots.focused().is_some();
        if self.is_asking || is_in_panels || !matches!(input, Input::Key { code, .. } if *code != KeyCode::Tab) {
            match self.hotspots.handle(input) {
                Heard::Pressed(action) => return Some(action),
                Heard::Nothing => {}
                _ => return None,
            }
        }
        match *input {
            _ if self.is_asking && input.is_back() => return Some(Action::Cancel),
            Input::Key { code: KeyCode::Enter, repeat: false, .. } if self.is_asking => return Some(Action::TakeOver),
            _ if self.is_asking => {}
            _ if input.is_back() && is_in_panels => self.hotspots.blur(),
            _ if input.is_back() && self.pane == Pane::Decision && self.transport.battle_replay().is_some() => {
                return Some(Action::Pane(Pane::Log));
            }
            _ if input.is_back() => return Some(Action::Leave),
            Input::Key { code: code @ (KeyCode::PageUp | KeyCode::PageDown), .. } => {
                self.scroll_text(code == KeyCode::PageUp);
            }
            Input::Key { code, shift, repeat } => {
                let action = self.action_for(code, shift);
                if action.is_none() {
                    self.camera.as_mut()?.1.steer(keys.binding(code)?);
                }
                return action
                    .filter(|it| !repeat || matches!(it, Action::Step(_) | Action::Mark(_) | Action::Decision(_)));
            }
            Input::Wheel(up) if self.hotspots.covers(pointer) => self.scroll_text(up),
            Input::Wheel(closer) => self.camera.as_mut()?.1.zoom(closer, Some(pointer)),
            Input::Drag { from, by } if !self.hotspots.covers(from) => self.camera.as_mut()?.1.pan(by),
            Input::Click(at) => return self.click_board(at),
            _ => {}
        }
        None
    }

    fn action_for(&self, code: KeyCode, shift: bool) -> Option<Action> {
        Some(match code {
            KeyCode::Space | KeyCode::Enter => Action::PlayOrPause,
            KeyCode::Left if shift => Action::Mark(Way::Back),
            KeyCode::Right if shift => Action::Mark(Way::On),
            KeyCode::Left => Action::Step(Way::Back),
            KeyCode::Right => Action::Step(Way::On),
            KeyCode::Up => Action::Speed(Way::On),
            KeyCode::Down => Action::Speed(Way::Back),
            KeyCode::Home => Action::Seek(0),
            KeyCode::End => Action::Seek(usize::MAX),
            KeyCode::M => Action::NextPart(if shift { Way::Back } else { Way::On }),
            KeyCode::R => Action::Pane(if self.pane == Pane::Review { Pane::Log } else { Pane::Review }),
            KeyCode::N if self.pane == Pane::Review => {
                Action::Review(ReviewAction::Next(if shift { Way::Back } else { Way::On }))
            }
            KeyCode::I if self.pane == Pane::Review => Action::Review(ReviewAction::ShowMe),
            KeyCode::N => Action::Decision(if shift { Way::Back } else { Way::On }),
            KeyCode::L => Action::Pane(if self.pane == Pane::Log { Pane::Decision } else { Pane::Log }),
            KeyCode::I if self.pane == Pane::Decision => Action::ToggleScores,
            KeyCode::V => Action::Unveil(!self.transport.is_unveiled()),
            KeyCode::B => Action::OpenInLab,
            KeyCode::T => Action::AskToTakeOver,
            _ => return None,
        })
    }

    fn click_board(&mut self, at: Vec2) -> Option<Action> {
        let (cell, unit) = self.under(at)?;
        let decision = self.transport.decision().filter(|_| self.pane == Pane::Decision);
        if let Some(monster) = unit.filter(|unit| unit.side() == Side::Monsters) {
            return Some(Action::DecisionOf(monster.id));
        }
        self.inspector.open_at(&decision?.explanation, cell);
        self.shows_scores = true;
        None
    }

    fn scroll_text(&mut self, up: bool) {
        if self.pane == Pane::Decision && self.transport.battle_replay().is_some() {
            self.inspector.scroll(up);
        } else {
            self.scroll = self.scroll.saturating_add_signed(if up { 2 } else { -2 });
        }
    }
}
