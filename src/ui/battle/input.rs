//! What each click or key means: for the panels, the cursor, the camera or the battle.

use macroquad::input::KeyCode;
use macroquad::math::Vec2;

use super::board::{self, Framing};
use super::play::{Action, Dialog, Focus, Leave};
use super::{BattleScreen, cursor};
use crate::content::Targets;
use crate::grid::Cell;
use crate::ui::input::Input;
use crate::ui::settings::{Binding, Keys};
use crate::ui::widgets::Heard;

impl BattleScreen {
    /// Moves the camera, the cursor or the focus, or else says what the input means for the battle.
    pub(super) fn interpret(&mut self, input: &Input, keys: &Keys) -> Option<Action> {
        let dialog = self.controller.dialog();
        match *input {
            Input::Point(at) if at.x >= 0.0 => self.cursor = None,
            Input::Click(at) if dialog.is_none() && self.hud.map_cell_at(at).is_some() => {
                self.camera.centre_on(self.hud.map_cell_at(at)?);
                return None;
            }
            _ if dialog == Some(Dialog::Log) && self.hud.scroll_log(input) => return None,
            _ => {}
        }
        let is_in_panels = self.hud.hotspots.focused().is_some();
        if dialog.is_some() || is_in_panels || !matches!(input, Input::Key { .. }) {
            match self.hud.hotspots.handle(input) {
                Heard::Pressed(action) => {
                    if matches!(action, Action::Slot(_) | Action::Select(_) | Action::Confirm) {
                        self.hud.hotspots.blur();
                    }
                    return Some(action);
                }
                Heard::Nothing => {}
                _ => return None,
            }
        }
        match *input {
            Input::Click(at) => match self.edge_markers.iter().find(|marker| dialog.is_none() && marker.contains(at)) {
                Some(marker) => self.camera.look_at(Some((marker.cell, Framing::Near))),
                None => return Some(Action::Cell(self.cell_at(at))),
            },
            Input::RightClick(at) if dialog.is_some() || !self.hud.hotspots.covers(at) => {
                return Some(Action::Inspect(self.cell_at(at)));
            }
            Input::RightClick(_) => {
                if let Some(Action::Select(unit) | Action::Pin(unit)) = self.hud.hotspots.pointed() {
                    return Some(Action::Pin(unit));
                }
            }
            Input::Key { code: KeyCode::Escape, .. } if dialog.is_none() && is_in_panels => self.hud.hotspots.blur(),
            Input::Key { code: KeyCode::Escape, repeat: false, .. } => return Some(Action::Back),
            Input::Key { code: KeyCode::Enter, repeat: false, .. } if dialog.is_some() => return Some(Action::Confirm),
            Input::Key { code, shift, repeat } => {
                let binding = keys.binding(code)?;
                if dialog.is_none() {
                    self.steer(binding, shift);
                }
                return self.action_for(binding, shift).filter(|_| !repeat);
            }
            Input::Drag { from, by } if !self.hud.hotspots.covers(from) => self.camera.pan(by),
            Input::Wheel(closer) if dialog.is_none() => self.camera.zoom(closer, Some(self.hud.hotspots.pointer)),
            _ => {}
        }
        None
    }

    fn action_for(&self, binding: Binding, shift: bool) -> Option<Action> {
        // Pressed again where the last order was given, the key only hurries that order along.
        let is_spent = self.controller.playback.is_busy() && self.cursor == self.cursor_at_order;
        Some(match binding {
            Binding::Act => self.cursor.filter(|_| !is_spent).map_or(Action::Skip, Action::Cell),
            Binding::Inspect => Action::Inspect(self.cursor.unwrap_or(self.cell_at(self.hud.hotspots.pointer))),
            Binding::NextInvestigator if shift => Action::SelectPrevious,
            Binding::NextInvestigator => Action::SelectNext,
            Binding::EndTurn => Action::Confirm,
            Binding::Undo => Action::Undo,
            Binding::Ability(number) => Action::Slot(usize::from(number).checked_sub(1)?),
            Binding::Threats => Action::ToggleThreats,
            Binding::Footing => Action::ToggleFooting,
            Binding::Counsel => Action::Counsel,
            Binding::FollowTrail => Action::FollowTrail,
            Binding::TakeTurns => Action::Engage,
            Binding::Map => Action::ToggleMap,
            Binding::Log => Action::Open(Dialog::Log),
            Binding::Help => Action::Help,
            Binding::Again => Action::Leave(Leave::SameSeed),
            Binding::TrailStages => Action::Open(Dialog::TrailPhases),
            _ => return None,
        })
    }

    fn steer(&mut self, binding: Binding, shift: bool) {
        let view = self.controller.game.view();
        let step = |way| Some(cursor::step(&view, self.cursor.unwrap_or(self.home()), way));
        let cell = match binding {
            Binding::Up => step((0, -1)),
            Binding::Down => step((0, 1)),
            Binding::Left => step((-1, 0)),
            Binding::Right => step((1, 0)),
            Binding::NextTarget => cursor::next_target(&view, &self.controller.controls, self.cursor, shift),
            Binding::Panels if self.hud.hotspots.focused().is_some() => return self.hud.hotspots.blur(),
            Binding::Panels if view.is_travelling() => return self.hud.hotspots.focus_on(Action::FollowTrail),
            Binding::Panels if view.turn.ending.is_some() => return self.hud.hotspots.focus_on(Action::Confirm),
            Binding::Panels => return self.hud.hotspots.focus_on(Action::Slot(0)),
            Binding::Fit => {
                self.camera.forget_zoom();
                return self.framed = None;
            }
            _ => return self.camera.steer(binding),
        };
        if let Some(cell) = cell {
            self.hud.hotspots.blur();
            self.hud.hotspots.pointer = Vec2::NEG_ONE;
            self.cursor = Some(cell);
            self.camera.look_at(Some((cell, Framing::Near)));
        }
    }

    pub(super) fn focus(&self) -> Focus {
        let (hotspots, pointer) = (&self.hud.hotspots, self.hud.hotspots.pointer);
        match (hotspots.pointed(), self.cursor) {
            _ if self.controller.dialog().is_some() => Focus::Nothing,
            (Some(Action::Slot(slot)), _) => Focus::Slot(slot),
            (Some(Action::FollowTrail), _) => Focus::Trail,
            (Some(Action::Select(unit) | Action::Pin(unit)), _) => Focus::Unit(unit),
            (None, Some(cell)) => Focus::Cell(cell),
            (None, None) if pointer.x >= 0.0 && !hotspots.covers(pointer) => Focus::Cell(self.cell_at(pointer)),
            _ => Focus::Nothing,
        }
    }

    fn cell_at(&self, point: Vec2) -> Cell {
        let view = self.controller.game.view();
        let on_ground = |id| matches!(view.ability(id).target, Targets::Cell | Targets::FreeCell | Targets::Door);
        board::pick(&self.camera, &view, point, self.controller.controls.armed.is_some_and(on_ground))
    }
}
