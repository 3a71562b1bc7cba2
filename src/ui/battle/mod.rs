//! The battle screen. `play` turns input into commands, `playback` animates their events, and `board` and `hud` draw.

mod board;
mod hud;
mod names;
mod play;
mod playback;

use macroquad::input::KeyCode;
use macroquad::math::{Vec2, vec2};

use self::board::Camera;
use self::hud::Hud;
use self::play::{Action, Dialog, Focus, Leave, Table};
use super::app::Next;
use super::gfx::Canvas;
use super::input::Input;
use super::saves::{Saver, Sitting};
use crate::content::{Side, Targets};
use crate::dice::Seed;
use crate::game::Expedition;
use crate::grid::Cell;
use crate::journal::Setup;
use crate::rules::Track;

/// How far one press of an arrow pans.
const PAN_STEP: f32 = 60.0;
/// The share of the way that the camera goes towards the action in a second.
const FOLLOW_RATE: f32 = 6.0;
/// How many steps off a travelling squad the camera looks for what lies ahead.
const AHEAD: i32 = 11;

pub struct BattleScreen {
    table: Table,
    saver: Saver,
    camera: Camera,
    hud: Hud,
    /// Cells that the camera is bringing into view, the last first.
    subjects: Vec<Cell>,
}

impl BattleScreen {
    pub fn new(Sitting { game, past, mut saver }: Sitting) -> Self {
        let mut table = Table::new(game, past.as_ref());
        saver.save(&mut table.game);
        let camera = Camera::new(table.game.battle().board());
        let screen = Self { table, saver, camera, hud: Hud::new(), subjects: Vec::new() };
        Self { subjects: screen.sights(), ..screen }
    }

    pub fn handle(&mut self, input: &Input) -> Option<Next> {
        let action = self.interpret(input)?;
        let (selected, dialog) = (self.table.controls.selected, self.table.dialog());
        let leave = self.table.act(action);
        self.saver.save(&mut self.table.game);
        if selected != self.table.controls.selected && !self.table.playback.is_busy() {
            self.subjects = vec![self.home()];
        }
        if dialog != self.table.dialog() {
            self.hud.unscroll_log();
        }
        let setup = self.table.game.setup();
        Some(match leave? {
            Leave::SameSeed => Next::Battle(Setup::new(setup.mission.clone(), setup.seed)),
            Leave::NewSeed => match Expedition::like(&setup.mission) {
                Some(expedition) => expedition.setup(Seed::fresh()).into(),
                None => Next::Battle(Setup::new(setup.mission.clone(), Seed::fresh())),
            },
            Leave::Title => Next::Title,
            Leave::Quit => Next::Quit,
        })
    }

    /// Says whether anything is still moving.
    pub fn frame(&mut self, canvas: &mut Canvas, elapsed: f32) -> bool {
        let was_busy = self.table.playback.is_busy();
        self.table.playback.advance(elapsed);
        self.camera.resize(hud::board_area(canvas.bounds()), self.home());
        self.follow(was_busy, elapsed);
        self.table.look(self.focus());

        let view = self.table.playback.view();
        board::draw(canvas, &self.table, &view, &self.camera);
        self.hud.draw(canvas, &self.table, &view, self.camera.window(), self.saver.trouble());
        self.table.playback.is_busy() || !self.table.playback.cues().is_empty() || !self.subjects.is_empty()
    }

    /// Moves the camera or the pointer, or else says what the input means for the battle.
    fn interpret(&mut self, input: &Input) -> Option<Action> {
        let dialog = self.table.dialog();
        match *input {
            Input::Point(at) => self.hud.hotspots.pointer = at,
            Input::Click(at) if dialog.is_none() && self.hud.map_cell_at(at).is_some() => {
                self.camera.centre_on(self.hud.map_cell_at(at)?);
                self.subjects.clear();
            }
            Input::Click(at) if self.hud.hotspots.covers(at) => return self.hud.hotspots.at(at),
            Input::Click(at) => return Some(Action::Cell(self.cell_at(at))),
            Input::RightClick(at) if dialog.is_some() || !self.hud.hotspots.covers(at) => {
                return Some(Action::Inspect(self.cell_at(at)));
            }
            Input::Wheel(up) if dialog == Some(Dialog::Log) => self.hud.scroll_log(up),
            Input::Key { code: code @ (KeyCode::Up | KeyCode::Down), .. } if dialog == Some(Dialog::Log) => {
                self.hud.scroll_log(code == KeyCode::Up);
            }
            Input::Key { code, shift, repeat: false } if play::action_for(code, shift).is_some() => {
                return play::action_for(code, shift);
            }
            _ if dialog.is_none() => self.steer(input),
            _ => {}
        }
        None
    }

    fn steer(&mut self, input: &Input) {
        match *input {
            Input::Drag { from, by } if !self.hud.hotspots.covers(from) => self.camera.pan(by),
            Input::Wheel(closer) => self.camera.zoom(closer, Some(self.hud.hotspots.pointer)),
            Input::Key { code, .. } => match code {
                KeyCode::Left | KeyCode::A => self.camera.pan(vec2(PAN_STEP, 0.0)),
                KeyCode::Right | KeyCode::D => self.camera.pan(vec2(-PAN_STEP, 0.0)),
                KeyCode::Up | KeyCode::W => self.camera.pan(vec2(0.0, PAN_STEP)),
                KeyCode::Down | KeyCode::S => self.camera.pan(vec2(0.0, -PAN_STEP)),
                KeyCode::Equal | KeyCode::KpAdd => self.camera.zoom(true, None),
                KeyCode::Minus | KeyCode::KpSubtract => self.camera.zoom(false, None),
                KeyCode::Home => self.camera.fit(self.home()),
                _ => return,
            },
            _ => return,
        }
        self.subjects.clear();
    }

    /// Keeps the action in view, and comes back to the squad after it.
    fn follow(&mut self, was_busy: bool, elapsed: f32) {
        let playback = &self.table.playback;
        let action = playback.cues().iter().rev().find_map(|cue| cue.motion.place());
        if playback.is_busy() {
            self.subjects = action.or(self.subjects.pop()).into_iter().collect();
        } else if was_busy {
            self.subjects = self.sights();
        }
        let is_travelling = playback.view().is_travelling();
        self.subjects.pop_if(|cell| !self.camera.approach(*cell, is_travelling, elapsed * FOLLOW_RATE));
    }

    /// What the player will want to see next: in a fight the nearest monster too, and on the move what lies ahead.
    fn sights(&self) -> Vec<Cell> {
        let (view, home) = (self.table.game.view(Side::Squad), self.home());
        let distance = |cell: &Cell| view.board.distance(home, *cell);
        let Some(hunt) = view.hunt.as_ref().filter(|_| view.is_travelling()) else {
            let seen = view.foes(Side::Squad).filter(|foe| foe.track == Track::Seen).map(|foe| foe.at);
            return [home].into_iter().chain(seen.min_by_key(distance)).collect();
        };
        let finds = view.finds().filter(|find| !find.is_spent).map(|find| find.at);
        let marks = view.marks().filter(|mark| mark.index >= hunt.passed).map(|mark| mark.at);
        let ahead: Vec<_> = finds.chain(marks.last()).chain([home]).filter(|cell| distance(cell) <= AHEAD).collect();
        let middle = |axis: fn(&Cell) -> i16| {
            let ends = ahead.iter().map(axis);
            i16::midpoint(ends.clone().min().unwrap_or(0), ends.max().unwrap_or(0))
        };
        vec![Cell::new(middle(|cell| cell.x), middle(|cell| cell.y))]
    }

    fn focus(&self) -> Focus {
        let pointer = self.hud.hotspots.pointer;
        match self.hud.hotspots.at(pointer) {
            Some(Action::Slot(slot)) => Focus::Slot(slot),
            Some(Action::FollowTrail) => Focus::Trail,
            Some(Action::Select(unit)) => Focus::Unit(unit),
            _ if self.hud.hotspots.covers(pointer) || self.table.dialog().is_some() || pointer.x < 0.0 => {
                Focus::Nothing
            }
            _ => Focus::Cell(self.cell_at(pointer)),
        }
    }

    fn cell_at(&self, point: Vec2) -> Cell {
        let view = self.table.game.view(Side::Squad);
        let on_ground = |id| matches!(view.ability(id).target, Targets::Cell | Targets::FreeCell | Targets::Door);
        board::pick(&self.camera, &view, point, self.table.controls.armed.is_some_and(on_ground))
    }

    /// Where the selected investigator stands.
    fn home(&self) -> Cell {
        self.table
            .controls
            .selected
            .and_then(|id| self.table.game.battle().unit(id))
            .map(|unit| unit.at)
            .unwrap_or_default()
    }
}
