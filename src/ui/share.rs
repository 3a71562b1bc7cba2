//! Shows a game's share code and copies it, or says why there is none.

use macroquad::input::KeyCode;
use macroquad::math::{Rect, Vec2, vec2};

use super::gfx::palette::{GOLD, GOOD, HURT, MUTED, TEXT};
use super::gfx::{Anchor, COMPACT, Canvas, Face};
use super::input::Input;
use super::screen::{Next, Screen, Shell};
use super::system::clipboard;
use super::widgets::{Heard, Hotspots, Look, centred, cut};
use crate::grid::Grid;
use crate::share::{ShareCode, ShareOffer};

const SEND_THE_FILE: &str = "Its file holds the whole game, and needs no mod. Export that from the library.";

pub struct ShareScreen {
    offer: ShareOffer,
    /// `None` until it has been tried.
    is_copied: Option<bool>,
    /// The only button goes back.
    hotspots: Hotspots<()>,
}

impl ShareScreen {
    pub fn new(offer: ShareOffer) -> Self {
        Self { offer, is_copied: None, hotspots: Hotspots::new() }
    }

    fn draw_code(&self, canvas: &mut Canvas, room: &mut Rect, code: &ShareCode) {
        let plate = cut(room, 64.0, 6.0);
        canvas.panel(plate, Look::Chosen);
        let (text, style) = (code.to_string(), Face::SansBold.at(30.0, GOLD));
        let size = (style.size * (plate.w - 40.0) / canvas.measure(&text, style)).min(style.size).floor();
        canvas.text(&text, plate.center(), Anchor::Centre, Face::SansBold.at(size, GOLD));
        let board = match code.grid {
            None => "both boards",
            Some(Grid::Hex) => "hexes",
            Some(Grid::Square) => "squares",
        };
        let facts = format!("{} on {board}, {}, seed {}", code.mode.name(), code.difficulty.name(), code.seed);
        canvas.text(&facts, cut(room, 24.0, 4.0).center(), Anchor::Centre, Face::Sans.at(14.0, MUTED));
        let (copied, colour) = match self.is_copied {
            Some(true) => ("It is on the clipboard.", GOOD),
            Some(false) => ("It could not be put on the clipboard.", HURT),
            None => ("", TEXT),
        };
        canvas.text(copied, cut(room, 24.0, 6.0).center(), Anchor::Centre, Face::Sans.at(15.0, colour));
    }
}

impl Screen for ShareScreen {
    fn handle(&mut self, input: &Input, _: &mut Shell) -> Option<Next> {
        let is_done = matches!(input, Input::Key { code: KeyCode::Enter | KeyCode::Escape, repeat: false, .. });
        (self.hotspots.handle(input) == Heard::Pressed(()) || is_done).then_some(Next::Back)
    }

    fn frame(&mut self, canvas: &mut Canvas, _: &mut Shell, _: f32) -> bool {
        self.hotspots.clear();
        canvas.dim_backdrop();
        let how = "A friend can paste it on the title screen, or give it to the ichor command, to play this game from its start.";
        let (height, lines) = match &self.offer {
            ShareOffer::Exact(_) => (330.0, vec![(how, TEXT)]),
            ShareOffer::Inexact(_, why) => (410.0, vec![(how, TEXT), (why, HURT), (SEND_THE_FILE, TEXT)]),
            ShareOffer::Impossible(why) => {
                (250.0, vec![("No code can start this game.", HURT), (why, TEXT), (SEND_THE_FILE, TEXT)])
            }
        };
        let mut room = canvas.sheet("Share this game", TEXT, vec2(720.0, height));
        if let Some(code) = self.offer.code() {
            self.draw_code(canvas, &mut room, code);
        }
        for (text, colour) in lines {
            let used = canvas.paragraph(text, Rect { h: 40.0, ..room }, Face::Sans.at(15.0, colour), 20.0);
            cut(&mut room, used, 8.0);
        }
        let back = centred(vec2(room.center().x, room.bottom() - 23.0), vec2(240.0, 46.0));
        canvas.main_button(back, "Back", "Enter", self.hotspots.add(back, ()));
        self.hotspots.finish(canvas);
        false
    }

    fn poll(&mut self, _: &mut Canvas) -> bool {
        let Some(code) = self.offer.code().filter(|_| self.is_copied.is_none()) else { return false };
        self.is_copied = Some(clipboard::copy(&code.to_string()).is_ok());
        true
    }

    fn least_room(&self) -> Vec2 {
        COMPACT
    }
}
