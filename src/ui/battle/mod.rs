//! The battle screen. `play` turns input into commands, `playback` puts their events on the `stage`, and `board` and
//! `hud` draw.

mod board;
mod camera_control;
mod cursor;
mod framing;
mod hud;
mod input;
mod layout;
mod mood;
mod play;
mod playback;
mod stage;
mod tutor;
mod wording;

use macroquad::math::{Rect, Vec2};

pub use self::board::{Camera, Framing, draw_replay, draw_unveiled, pick};
use self::board::{EdgeMarker, Reframe};
use self::hud::{Hud, Outside};
pub use self::hud::{TrailPhases, ability_summary, draw_sentence, innate, traits, unit_card, wrap_sentence};
pub use self::layout::Layout;
pub use self::mood::madness;
pub use self::play::Preview;
use self::play::{Action, BattleController, Counsel, Dialog, Focus, Leave};
pub use self::playback::Playback;
use self::tutor::Tutor;
use super::gfx::{COMPACT, Canvas};
use super::help::HelpScreen;
use super::input::Input;
use super::saves::{BattleSession, Saver};
use super::screen::{Next, Screen, Shell};
use super::settings::SettingsScreen;
use super::share::ShareScreen;
use super::sound::{Mood, Sfx, Speaker};
use crate::content::{Round, Side, Sources};
use crate::dice::Seed;
use crate::game::ChronicleSession;
use crate::grid::Cell;
use crate::ladder::could_be_listed;
use crate::share::ShareOffer;

const SMALLEST_CELL: f32 = 64.0;
/// Figures breathe and fires flicker for this many seconds after anything happens. Then the window can rest.
const LIVELY: f32 = 6.0;
/// A pointer that strays no farther than this has not been moved on purpose.
const TREMOR: f32 = 24.0;

pub struct BattleScreen {
    controller: BattleController,
    saver: Saver,
    /// The chronicle that this is a mission of.
    session: Option<ChronicleSession>,
    tutor: Tutor,
    camera: Camera,
    hud: Hud,

    edge_markers: Vec<EdgeMarker>,
    /// How things stood when the camera last framed the fight.
    framed: Option<Framed>,
    /// The keyboard's cell, until the mouse moves.
    cursor: Option<Cell>,
    cursor_at_order: Option<Cell>,
    /// Where the pointer and the cursor were when counsel came.
    rest: Option<(Vec2, Option<Cell>)>,
    /// What is left of [`LIVELY`].
    liveliness: f32,
}

#[derive(Clone, Copy, PartialEq)]
struct Framed {
    bounds: Rect,
    area: Rect,
    revision: u32,
    /// The round, and whether the squad is travelling.
    phase: (Round, bool),
}

impl BattleScreen {
    pub fn new(BattleSession { game, past, mut saver }: BattleSession) -> Self {
        let mut controller = BattleController::new(game, past.as_ref());
        saver.save(&mut controller.game);
        let view = controller.game.view();
        let camera = Camera::new(&view.board, SMALLEST_CELL).close_up();
        Self {
            session: None,
            tutor: Tutor::new(&view.mission.scene().lessons, past.as_ref()),
            controller,
            saver,
            camera,
            hud: Hud::new(),

            edge_markers: Vec::new(),
            framed: None,
            cursor: None,
            cursor_at_order: None,
            rest: None,
            liveliness: LIVELY,
        }
    }

    pub fn within(mut self, session: ChronicleSession) -> Self {
        self.controller.is_for_ladder = could_be_listed(&session, &Sources::built_in());
        Self { session: Some(session), ..self }
    }

    fn act(&mut self, action: Action, speaker: &Speaker) -> Option<Next> {
        let (selected, dialog, revision) =
            (self.controller.controls.selected, self.controller.dialog(), self.controller.revision());
        let leave = self.controller.act(action);
        self.saver.save(&mut self.controller.game);
        if selected != self.controller.controls.selected && !self.controller.playback.is_busy() {
            self.camera.look_at(Some((self.home(), Framing::Near)));
        }
        // A press meant to skip the monsters' turn may come just after it, and must then find nothing to order.
        if selected != self.controller.controls.selected || matches!(action, Action::FollowTrail | Action::Confirm) {
            self.cursor = self.cursor.map(|_| self.home());
        }
        if revision != self.controller.revision() {
            self.cursor_at_order = self.cursor;
        }
        if self.controller.controls.refusal.is_some() {
            speaker.play(Sfx::Refuse);
        } else if action == Action::Undo && revision != self.controller.revision() {
            speaker.play(Sfx::Undo);
        }
        if dialog != self.controller.dialog() {
            self.hud.unscroll_log();
        }
        let rematch = |seed| match self.controller.game.rematch(seed) {
            Ok(game) => Next::Rematch(Box::new(game)),
            Err(error) => Next::Trouble(format!("{error:#}")),
        };
        Some(match leave? {
            Leave::Home => {
                if !self.controller.game.finish_mission(self.session.as_mut()?) {
                    return None;
                }
                Next::Town(Box::new((self.session.take()?, std::mem::take(&mut self.saver))))
            }
            // A mission is played once.
            Leave::SameSeed | Leave::NewSeed if self.session.is_some() => return None,
            Leave::SameSeed => rematch(None),
            Leave::NewSeed => rematch(Some(Seed::fresh())),
            Leave::Title => Next::Title,
            Leave::Quit => Next::Quit,
        })
    }

    /// Counsel has the board until the player points at something, though the camera moves cells under the pointer.
    fn is_at_rest(&mut self) -> bool {
        let (pointer, is_advised) =
            (self.hud.hotspots.pointer, matches!(self.controller.counsel(), Some(Counsel::Given(_))));
        self.rest.take_if(|(at, cursor)| !is_advised || at.distance(pointer) > TREMOR || *cursor != self.cursor);
        self.rest.is_some() && self.controller.controls.armed.is_none()
    }

    /// A mission's code is its chronicle's.
    fn share(&self) -> Option<Next> {
        let offer = match &self.session {
            Some(session) => ShareOffer::of_chronicle(session.setup(), &Sources::built_in()),
            None => ShareOffer::of_mission(self.controller.game.setup_once_over()?, &Sources::built_in()),
        };
        Some(Next::over(ShareScreen::new(offer)))
    }

    /// Keeps the action in view, and frames the fight after it. `area` is the part of `bounds` that is free of panels.
    fn aim_camera(&mut self, bounds: Rect, area: Rect) {
        self.camera.set_area(area);
        let view = self.controller.playback.view();
        let now = Framed {
            bounds,
            area,
            revision: self.controller.revision(),
            phase: (view.turn.round, view.is_travelling()),
        };
        let why = match self.framed {
            None => Reframe::Afresh,
            Some(then) if then.bounds != bounds => Reframe::Afresh,
            Some(_) if self.controller.playback.is_busy() => return self.camera.follow(&self.controller.playback),
            Some(then) if then.phase != now.phase => Reframe::NewRound,
            Some(then) if then != now => Reframe::IfNeeded,
            Some(_) => return,
        };
        // Whatever is still to be shown will need framing in its turn.
        let revision = now.revision - u32::from(self.controller.playback.is_busy());
        self.framed = Some(Framed { revision, ..now });
        let home = self.home();
        framing::frame(&mut self.camera, &view, home, why);
    }

    /// Where the selected investigator stands, or else the first.
    fn home(&self) -> Cell {
        let view = self.controller.game.view();
        let selected = self.controller.controls.selected.and_then(|id| view.unit(id));
        selected.or(view.foes(Side::Monsters).next()).map(|unit| unit.at).unwrap_or_default()
    }
}

impl Screen for BattleScreen {
    fn handle(&mut self, input: &Input, shell: &mut Shell) -> Option<Next> {
        if self.tutor.handle(input) {
            return None;
        }
        self.liveliness = LIVELY;
        match self.interpret(input, &shell.settings.keys)? {
            Action::Confirm if self.controller.dialog() == Some(Dialog::Result) => {
                self.act(self.controller.onward().map_or(Action::Confirm, Action::Leave), &shell.speaker)
            }
            Action::Help => Some(Next::over(HelpScreen::new())),
            Action::Settings => Some(Next::over(SettingsScreen::new())),
            // The board was showing the expert's order, and not this one.
            Action::Cell(_) if self.is_at_rest() => {
                self.rest = None;
                None
            }
            Action::Share => self.share(),
            action @ (Action::Review | Action::Watch) => match self.saver.text() {
                Ok(text) => Some(Next::Watch { text, reviews: action == Action::Review }),
                Err(error) => {
                    shell.notice = Some(format!("It cannot be watched: {error:#}."));
                    None
                }
            },
            action => self.act(action, &shell.speaker),
        }
    }

    fn frame(&mut self, canvas: &mut Canvas, shell: &mut Shell, elapsed: f32) -> bool {
        let (settings, rate) = (&shell.settings, shell.settings.speed.rate());
        match rate {
            Some(rate) => self.controller.playback.advance(elapsed * rate),
            None => self.controller.playback.rush(elapsed),
        }
        self.liveliness =
            if self.controller.playback.is_busy() { LIVELY } else { (self.liveliness - elapsed).max(0.0) };
        self.controller.playback.pass_time(elapsed * self.liveliness.min(1.0));
        let mut area =
            hud::free_area(canvas.bounds(), &self.controller.playback.view(), !self.controller.controls.hides_map);
        if self.controller.counsel().is_some() {
            area.h -= hud::COUNSEL_HEIGHT;
        }
        self.aim_camera(canvas.bounds(), area);
        let is_gliding = self.camera.glide(rate.filter(|_| !settings.reduce_motion).map(|rate| elapsed * rate));
        let focus = if self.is_at_rest() { Focus::Nothing } else { self.focus() };
        self.controller.look(focus);
        self.camera.listen(&mut self.controller.playback, &shell.speaker);

        let view = self.controller.playback.view();
        board::draw(canvas, &self.controller, &view, &self.camera, self.cursor, settings);
        if self.controller.dialog().is_none() {
            let is_hidden = |at| !canvas.bounds().contains(at) || self.hud.hotspots.covers(at);
            self.edge_markers = EdgeMarker::all(&view, &self.camera.layout, area, is_hidden);
            for marker in &self.edge_markers {
                marker.draw(canvas, &view);
            }
        }
        let outside = Outside {
            window: self.camera.window(),
            layout: self.camera.layout,
            cursor: self.cursor,
            trouble: self.saver.trouble(),
            keys: &settings.keys,
        };
        if self.controller.dialog().is_some() {
            self.tutor.hide();
        } else {
            self.tutor.follow(&view);
            self.tutor.draw(canvas, &view, &self.camera);
        }
        self.hud.draw(canvas, &self.controller, &view, outside);
        let is_alive = self.liveliness > 0.0 && !settings.reduce_motion && self.controller.dialog().is_none();
        is_alive || self.controller.playback.is_moving() || is_gliding || self.controller.is_surveying()
    }

    fn poll(&mut self, _: &mut Canvas) -> bool {
        let has_answer = self.controller.poll_counsel();
        if has_answer {
            self.rest = Some((self.hud.hotspots.pointer, self.cursor));
            self.camera.look_at(Some((self.home(), Framing::Near)));
        }
        has_answer
    }

    fn is_working(&self) -> bool {
        matches!(self.controller.counsel(), Some(Counsel::Thinking(_)))
    }

    fn mood(&self) -> Option<Mood> {
        Some(mood::of(&self.controller.playback.view()))
    }

    fn least_room(&self) -> Vec2 {
        COMPACT
    }
}
