//! The battle screen. `play` turns input into commands, `playback` animates their events, and `board` and `hud` draw.

mod board;
mod hud;
mod names;
mod play;
mod playback;

use macroquad::input::KeyCode;
use macroquad::math::{Vec2, vec2};

use self::board::Framing;
pub use self::board::{Camera, Layout, draw_unveiled, pick};
use self::hud::Hud;
pub use self::hud::draw_sentence;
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

const SMALLEST_CELL: f32 = 54.0;
/// How far one press of an arrow pans.
const PAN_STEP: f32 = 60.0;
/// The share of the way that the camera goes towards the action in a second.
const FOLLOW_RATE: f32 = 6.0;
/// How many steps from the squad the camera looks for something else to keep in view.
const AHEAD: i32 = 11;

pub struct BattleScreen {
    table: Table,
    saver: Saver,
    camera: Camera,
    hud: Hud,
    /// A cell that the camera is bringing into view.
    subject: Option<(Cell, Framing)>,
    /// The last change to the game that the camera has come back to the squad after.
    seen_revision: u32,
}

impl BattleScreen {
    pub fn new(Sitting { game, past, mut saver }: Sitting) -> Self {
        let mut table = Table::new(game, past.as_ref());
        saver.save(&mut table.game);
        let camera = Camera::new(table.game.battle().board(), SMALLEST_CELL);
        Self { table, saver, camera, hud: Hud::new(), subject: None, seen_revision: 0 }
    }

    pub fn handle(&mut self, input: &Input) -> Option<Next> {
        let action = self.interpret(input)?;
        let (selected, dialog) = (self.table.controls.selected, self.table.dialog());
        let leave = self.table.act(action);
        self.saver.save(&mut self.table.game);
        if selected != self.table.controls.selected && !self.table.playback.is_busy() {
            self.subject = Some((self.home(), Framing::Near));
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
        self.table.playback.advance(elapsed);
        self.camera.resize(hud::board_area(canvas.bounds()), self.home());
        self.follow(elapsed);
        self.table.look(self.focus());

        let view = self.table.playback.view();
        board::draw(canvas, &self.table, &view, &self.camera);
        self.hud.draw(canvas, &self.table, &view, self.camera.window(), self.saver.trouble());
        self.table.playback.is_busy() || !self.table.playback.cues().is_empty() || self.subject.is_some()
    }

    /// Moves the camera or the pointer, or else says what the input means for the battle.
    fn interpret(&mut self, input: &Input) -> Option<Action> {
        let dialog = self.table.dialog();
        match *input {
            Input::Point(at) => self.hud.hotspots.pointer = at,
            Input::Click(at) if dialog.is_none() && self.hud.map_cell_at(at).is_some() => {
                self.camera.centre_on(self.hud.map_cell_at(at)?);
                self.subject = None;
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
        self.subject = None;
    }

    /// Keeps the action in view, and comes back to the squad after it.
    fn follow(&mut self, elapsed: f32) {
        let (playback, view) = (&self.table.playback, self.table.playback.view());
        if playback.is_busy() {
            let leader =
                view.column().next().filter(|_| view.is_travelling()).map(|leader| (leader.at, Framing::Centre));
            let action =
                playback.cues().iter().rev().find_map(|cue| cue.motion.place()).map(|cell| (cell, Framing::Near));
            self.subject = leader.or(action).or(self.subject);
        } else if self.seen_revision != self.table.revision() {
            self.seen_revision = self.table.revision();
            self.subject = self.next_sight();
        }
        self.subject =
            self.subject.filter(|&(cell, framing)| self.camera.approach(cell, framing, elapsed * FOLLOW_RATE));
    }

    /// The middle of what the player will want to see next, unless it is all in view: in a fight the nearest monster,
    /// and on the move what lies ahead.
    fn next_sight(&self) -> Option<(Cell, Framing)> {
        let (view, home) = (self.table.game.view(Side::Squad), self.home());
        let distance = |cell: &Cell| view.board.distance(home, *cell);
        let mut sights = vec![home];
        if let Some(hunt) = view.hunt.as_ref().filter(|_| view.is_travelling()) {
            sights.extend(view.finds().filter(|find| !find.is_spent).map(|find| find.at));
            sights.extend(view.marks().filter(|mark| mark.index >= hunt.passed).last().map(|mark| mark.at));
        } else {
            sights.extend(
                view.foes(Side::Squad).filter(|foe| foe.track == Track::Seen).map(|foe| foe.at).min_by_key(distance),
            );
        }
        sights.retain(|cell| distance(cell) <= AHEAD);
        let middle = |axis: fn(&Cell) -> i16| {
            let ends = sights.iter().map(axis);
            i16::midpoint(ends.clone().min().unwrap_or(0), ends.max().unwrap_or(0))
        };
        let is_needed = sights.iter().any(|&cell| self.camera.gap(cell, Framing::Near) != Vec2::ZERO);
        is_needed.then(|| (Cell::new(middle(|cell| cell.x), middle(|cell| cell.y)), Framing::Centre))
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
