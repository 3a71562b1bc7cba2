//! What each click, drag or key means in the lab.

use macroquad::input::KeyCode;
use macroquad::math::Vec2;

use super::draft::Edit;
use super::teaching::TeachAction;
use super::{Action, Gesture, LabScreen, Pane, Tool};
use crate::analysis::StepSize;
use crate::grid::Cell;
use crate::rules::{Observation, UnitId};
use crate::ui::battle::pick;
use crate::ui::input::Input;
use crate::ui::widgets::Heard;

impl LabScreen {
    /// Works on the board or the camera, or else says which action is meant.
    pub(super) fn interpret(&mut self, input: &Input) -> Option<Action> {
        match self.hotspots.handle(input) {
            Heard::Pressed(action) => return Some(action),
            Heard::Nothing => {}
            _ => return None,
        }
        if let Some(teaching) = &self.teaching {
            let is_accepted = teaching.is_solved() && *input == Input::key(KeyCode::Enter);
            let cancel = input.is_back().then_some(TeachAction::Cancel);
            return cancel.or(is_accepted.then_some(TeachAction::Accept)).map(Action::Teach);
        }
        let on_board = |at: Vec2| !self.hotspots.covers(at);
        match *input {
            Input::Click(at) => self.click(self.cell_at(at)),
            Input::RightClick(_) => self.tool = Tool::Select,
            Input::Drag { from, by } if on_board(from) => self.drag(from, by),
            Input::Drag { from, by } if self.pane == Pane::Weights && self.state.selected().is_some() => {
                self.drag_weight(from, self.hotspots.pointer + by);
            }
            Input::Drop(at) => {
                self.drop_weight();
                if let Some(Gesture::Carry(unit)) = self.gesture.take().filter(|_| !self.hotspots.covers(at)) {
                    self.edit(Edit::Move(self.state.place_of(unit), self.camera.layout.cell_at(at)));
                }
            }
            Input::Wheel(up) if on_board(self.hotspots.pointer) => self.camera.zoom(up, Some(self.hotspots.pointer)),
            Input::Wheel(up) => self.scroll(up),
            Input::Key { code: code @ (KeyCode::PageUp | KeyCode::PageDown), .. } => {
                self.scroll(code == KeyCode::PageUp);
            }
            Input::Key { code: KeyCode::Home, .. } => self.camera.fit(Cell::default()),
            _ if input.is_back() && self.hotspots.focused().is_some() => self.hotspots.blur(),
            _ if input.is_back() && self.tool != Tool::Select => self.tool = Tool::Select,
            _ if input.is_back() && self.state.selected().is_some() => self.select(None),
            _ if input.is_back() => return Some(Action::Leave),
            Input::Key { code, repeat, .. } => {
                // Held down, the key that saves would write a file for every repeat.
                return action_for(code).filter(|&action| !repeat || action != Action::Save);
            }
            _ => {}
        }
        None
    }

    fn scroll(&mut self, up: bool) {
        match self.pane {
            Pane::Options => self.inspector.scroll(up),
            Pane::Weights => self.weights.scroll(up),
            Pane::Tune => self.tuning.scroll(up),
        }
    }

    fn click(&mut self, cell: Cell) {
        self.notice.clear();
        let content = &self.state.stepped.mission().content;
        match (self.tool, self.unit_at(cell)) {
            (Tool::Paint(terrain), _) => self.edit(Edit::Paint(cell, terrain)),
            (Tool::Place(id), None) => {
                self.edit(Edit::Place(content.archetypes.reference(id), cell));
            }
            (_, Some(unit)) if self.state.selected().is_none_or(|selected| selected.id != unit) => {
                self.select(Some(unit));
            }
            _ => {
                if let Some(explanation) = &self.state.explanation {
                    self.inspector.open_at(explanation, cell);
                }
            }
        }
    }

    fn drag(&mut self, from: Vec2, by: Vec2) {
        let pointer = self.hotspots.pointer;
        let gesture = self.gesture.unwrap_or_else(|| match (self.tool, self.unit_at(self.cell_at(from))) {
            (Tool::Paint(terrain), _) => Gesture::Paint(terrain),
            (_, Some(unit)) => Gesture::Carry(unit),
            _ => Gesture::Pan,
        });
        match (gesture, self.gesture.replace(gesture)) {
            (Gesture::Pan, _) => self.camera.pan(by),
            (Gesture::Carry(unit), None) => self.select(Some(unit)),
            (Gesture::Carry(_), _) => {}
            (Gesture::Paint(terrain), _) => {
                let samples = (3.0 * by.length() / self.camera.layout.size).ceil().max(1.0) as usize;
                for point in (0..=samples).map(|sample| pointer + by * sample as f32 / samples as f32) {
                    if !self.hotspots.covers(point) {
                        self.edit(Edit::Paint(self.camera.layout.cell_at(point), terrain));
                    }
                }
            }
        }
    }

    fn cell_at(&self, point: Vec2) -> Cell {
        let view = Observation::unveiled(self.state.stepped.mission(), self.state.stepped.battle());
        pick(&self.camera, &view, point, self.tool != Tool::Select)
    }

    fn unit_at(&self, cell: Cell) -> Option<UnitId> {
        self.state.stepped.battle().units.iter().find(|unit| unit.at == cell).map(|unit| unit.id)
    }
}

fn action_for(code: KeyCode) -> Option<Action> {
    Some(match code {
        KeyCode::Space => Action::Advance(StepSize::Decision),
        KeyCode::T => Action::Advance(StepSize::Turn),
        KeyCode::N => Action::NextUnit,
        KeyCode::Backspace => Action::Back,
        KeyCode::Delete => Action::Remove,
        KeyCode::Z => Action::UndoEdit,
        KeyCode::S => Action::Save,
        KeyCode::Enter => Action::Simulate,
        KeyCode::Key1 => Action::Pane(Pane::Options),
        KeyCode::Key2 => Action::Pane(Pane::Weights),
        KeyCode::Key3 => Action::Pane(Pane::Tune),
        KeyCode::E => Action::Teach(TeachAction::Begin),
        KeyCode::F3 => Action::TrailPhases,
        _ => return None,
    })
}
