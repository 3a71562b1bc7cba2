//! What each click or key means in the viewer.

use macroquad::input::KeyCode;
use macroquad::math::{Vec2, vec2};

use super::deck::Way;
use super::{Action, Side, ViewerScreen};
use crate::content;
use crate::ui::input::Input;
use crate::ui::settings::{Binding, Keys};
use crate::ui::widgets::Heard;

/// How far one press of a key pans.
const PAN_STEP: f32 = 60.0;

impl ViewerScreen {
    pub(super) fn interpret(&mut self, input: &Input, keys: &Keys) -> Option<Action> {
        let pointer = self.hotspots.pointer;
        let on_timeline = |at: Vec2| !self.is_asking && self.frame.timeline.contains(at);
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
            _ if input.is_back() && self.side == Side::Decision && self.deck.take().is_some() => {
                return Some(Action::Side(Side::Log));
            }
            _ if input.is_back() => return Some(Action::Leave),
            Input::Key { code: code @ (KeyCode::PageUp | KeyCode::PageDown), .. } => {
                self.scroll_text(code == KeyCode::PageUp);
            }
            Input::Key { code, shift, repeat } => {
                let action = self.action_for(code, shift);
                if action.is_none() {
                    self.move_camera(keys.binding(code)?);
                }
                return action
                    .filter(|it| !repeat || matches!(it, Action::Step(_) | Action::Mark(_) | Action::Decision(_)));
            }
            Input::Wheel(up) if self.hotspots.covers(pointer) => self.scroll_text(up),
            Input::Wheel(closer) => self.camera.as_mut()?.1.zoom(closer, Some(pointer)),
            Input::Drag { from, by } if !self.hotspots.covers(from) => {
                self.subject = None;
                self.camera.as_mut()?.1.pan(by);
            }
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
            KeyCode::N => Action::Decision(if shift { Way::Back } else { Way::On }),
            KeyCode::L => Action::Side(if self.side == Side::Log { Side::Decision } else { Side::Log }),
            KeyCode::V => Action::Unveil(!self.deck.is_unveiled()),
            KeyCode::T => Action::AskToTakeOver,
            _ => return None,
        })
    }

    fn click_board(&mut self, at: Vec2) -> Option<Action> {
        let (cell, unit) = self.under(at)?;
        let decision = self.deck.decision().filter(|_| self.side == Side::Decision);
        match unit.filter(|unit| unit.side() == content::Side::Monsters) {
            Some(monster) => return Some(Action::DecisionOf(monster.id)),
            None => self.inspector.open_at(&decision?.explanation, cell),
        }
        None
    }

    fn scroll_text(&mut self, up: bool) {
        if self.side == Side::Decision && self.deck.take().is_some() {
            self.inspector.scroll(up);
        } else {
            self.scroll = self.scroll.saturating_add_signed(if up { 2 } else { -2 });
        }
    }

    fn move_camera(&mut self, binding: Binding) {
        let Some((_, camera)) = &mut self.camera else { return };
        match binding {
            Binding::PanLeft => camera.pan(vec2(PAN_STEP, 0.0)),
            Binding::PanRight => camera.pan(vec2(-PAN_STEP, 0.0)),
            Binding::PanUp => camera.pan(vec2(0.0, PAN_STEP)),
            Binding::PanDown => camera.pan(vec2(0.0, -PAN_STEP)),
            Binding::ZoomIn => camera.zoom(true, None),
            Binding::ZoomOut => camera.zoom(false, None),
            _ => return,
        }
        self.subject = None;
    }
}
