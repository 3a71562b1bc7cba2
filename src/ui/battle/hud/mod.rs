//! The panels at the window's edges, and the cards and dialogs over them.

mod banner;
mod bar;
mod bargain;
mod boss;
mod cards;
mod counsel;
mod dialogs;
mod dread;
mod end_turn;
mod hunt_ending;
mod log;
mod minimap;
mod prompts;
mod result;
mod roster;
mod sites;
mod strip;
mod trail_phases;
mod travel;

use std::cell::OnceCell;

use macroquad::input::KeyCode;
use macroquad::math::{Rect, Vec2};

pub use self::cards::{ability_summary, innate, traits, unit_card};

pub use self::counsel::COUNSEL_HEIGHT;
pub use self::log::{draw_sentence, wrap_sentence};
use self::minimap::Minimap;
pub use self::trail_phases::TrailPhases;
use super::layout::Layout;
use super::play::{Action, BattleController, Dialog};
use crate::grid::Cell;
use crate::rules::Observation;
use crate::ui::gfx::Canvas;
use crate::ui::input::Input;
use crate::ui::settings::{Binding, Keys};
use crate::ui::widgets::Hotspots;

const MARGIN: f32 = 10.0;
const ROSTER_WIDTH: f32 = 196.0;
const BANNER_HEIGHT: f32 = 52.0;
const BAR_HEIGHT: f32 = 76.0;
/// How far the hint over the bar reaches into the board.
const HINT_HEIGHT: f32 = 22.0;

/// The part of the canvas that is left for the board.
pub fn board_area(bounds: Rect) -> Rect {
    let (left, top) = (ROSTER_WIDTH + 2.0 * MARGIN, BANNER_HEIGHT + 2.0 * MARGIN);
    Rect::new(left, top, bounds.w - left - MARGIN, bounds.h - top - BAR_HEIGHT - 2.0 * MARGIN)
}

/// The part of [`board_area`] that the boss's bar, the hint, the strip and a hunt's map leave free.
pub fn free_area(bounds: Rect, view: &Observation, shows_map: bool) -> Rect {
    let (area, bar) = (board_area(bounds), boss::height(view));
    let map = if shows_map && view.hunt.is_some() { minimap::SIZE.x + 2.0 * MARGIN } else { 0.0 };
    let strip = if view.is_travelling() { 0.0 } else { strip::WIDTH + MARGIN };
    Rect::new(area.x, area.y + bar, area.w - map.max(strip), area.h - bar - HINT_HEIGHT)
}

pub struct Hud {
    pub hotspots: Hotspots<Action>,
    /// How many lines the open log is scrolled back.
    scroll: usize,
    minimap: Option<Minimap>,
    survey: OnceCell<Option<TrailPhases>>,
}

/// What the panels need to know of the rest of the screen.
#[derive(Clone, Copy)]
pub struct Outside<'a> {
    /// The first and last cell that the camera shows.
    pub window: (Cell, Cell),
    pub layout: Layout,
    /// Where the keyboard is on the board.
    pub cursor: Option<Cell>,
    pub trouble: Option<&'a str>,
    pub keys: &'a Keys,
}

/// All that one frame of the panels is drawn from.
struct Panels<'a> {
    canvas: &'a mut Canvas,
    hotspots: &'a mut Hotspots<Action>,
    controller: &'a BattleController,
    view: &'a Observation,
    bounds: Rect,
    outside: Outside<'a>,
    /// How many abilities the bar shows.
    slots: OnceCell<usize>,
}

impl Hud {
    pub fn new() -> Self {
        Self { hotspots: Hotspots::new(), scroll: 0, minimap: None, survey: OnceCell::new() }
    }

    /// Says whether the input scrolled it.
    pub fn scroll_log(&mut self, input: &Input) -> bool {
        let lines = match input {
            Input::Wheel(true) | Input::Key { code: KeyCode::Up, .. } => 3,
            Input::Wheel(false) | Input::Key { code: KeyCode::Down, .. } => -3,
            Input::Key { code: KeyCode::PageUp, .. } => 18,
            Input::Key { code: KeyCode::PageDown, .. } => -18,
            _ => return false,
        };
        self.scroll = self.scroll.saturating_add_signed(lines);
        true
    }

    pub fn unscroll_log(&mut self) {
        self.scroll = 0;
    }

    pub fn map_cell_at(&self, point: Vec2) -> Option<Cell> {
        self.minimap?.cell_at(point)
    }

    pub fn draw(&mut self, canvas: &mut Canvas, controller: &BattleController, view: &Observation, outside: Outside) {
        self.hotspots.clear();
        let bounds = canvas.bounds();
        let mut panels =
            Panels { canvas, hotspots: &mut self.hotspots, controller, view, bounds, outside, slots: OnceCell::new() };
        panels.draw_gloom();
        self.minimap = (!controller.controls.hides_map).then(|| panels.draw_minimap(outside.window)).flatten();
        let strip = panels.draw_strip(self.minimap.map_or(0.0, |map| map.height() + MARGIN));
        panels.draw_roster();
        panels.draw_banner();
        panels.draw_tools();

        panels.draw_bar();
        panels.draw_hint();
        panels.draw_counsel();
        panels.draw_caption();
        panels.draw_boss_bar();
        let shows_cards = controller.dialog().is_none() && !panels.hotspots.has_tip();
        let cards = if shows_cards { panels.draw_cards(strip) } else { Vec::new() };
        // Half a log would read as part of the card over it.
        if panels.log_rect().is_some_and(|log| !cards.iter().any(|card| card.overlaps(&log))) {
            panels.draw_recent_log();
        }
        if let Some(dialog) = controller.dialog() {
            let survey = (dialog == Dialog::TrailPhases)
                .then(|| self.survey.get_or_init(|| TrailPhases::of(controller.game.setup_once_over()?)));
            panels.draw_dialog(dialog, &mut self.scroll, survey.and_then(Option::as_ref));
        }
        self.hotspots.finish(canvas);
    }
}

impl Panels<'_> {
    fn bar_top(&self) -> f32 {
        self.bounds.h - BAR_HEIGHT - MARGIN
    }

    fn key(&self, binding: Binding) -> String {
        self.outside.keys.name(binding)
    }
}
