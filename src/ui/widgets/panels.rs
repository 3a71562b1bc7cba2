//! Framed panels, and the buttons, sheets and messages that are made of them.

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};

use super::{bevelled, centred, inset};
use crate::ui::gfx::palette::{FRAME, GOLD, INK, MUTED, PANEL, PANEL_LIT, TEXT};
use crate::ui::gfx::{Anchor, Canvas, Face};

/// By how much a sheet is larger than the room under its title.
pub(super) const SHEET_MARGINS: Vec2 = vec2(48.0, 94.0);

/// The most room that a sheet can have under its title.
pub fn sheet_room(window: Rect) -> Vec2 {
    window.size() - 16.0 - SHEET_MARGINS
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    Plain,
    Hovered,
    Chosen,
    Disabled,
}

impl Look {
    pub fn of(chosen: bool, hovered: bool) -> Self {
        match (chosen, hovered) {
            (true, _) => Self::Chosen,
            (_, true) => Self::Hovered,
            _ => Self::Plain,
        }
    }

    pub fn text(self) -> Color {
        match self {
            Self::Plain | Self::Hovered => TEXT,
            Self::Chosen => GOLD,
            Self::Disabled => MUTED.with_alpha(0.55),
        }
    }
}

impl Canvas {
    pub fn panel(&mut self, rect: Rect, look: Look) {
        let (inside, border) = match look {
            Look::Plain => (PANEL, FRAME),
            Look::Hovered => (Color::from_hex(0x2b_2730), TEXT.with_alpha(0.8)),
            Look::Chosen => (PANEL_LIT, GOLD),
            Look::Disabled => (INK, FRAME.with_alpha(0.55)),
        };
        self.cut_texts.retain(|(text, _)| !rect.contains(text.center()));
        #[cfg(test)]
        self.proof.note_panel(rect);
        let edge = bevelled(rect, 7.0);
        self.outline(&edge, 5.0, INK);
        let depth =
            |point: &Vec2| Color::from_vec(inside.to_vec().lerp(INK.to_vec(), 0.6 * (point.y - rect.y) / rect.h));
        self.shade(edge.iter().map(|point| (*point, depth(point).into())));
        self.outline(&edge, 2.0, border);
        self.outline(&bevelled(inset(rect, 4.0), 5.0), 1.0, border.with_alpha(0.3));
    }

    pub fn button(&mut self, rect: Rect, label: &str, look: Look) {
        self.panel(rect, look);
        self.text_within(label, rect.center(), Anchor::Centre, Face::Serif.at(20.0, look.text()), rect.w - 14.0);
    }

    /// The one bright button of a screen, with its key.
    pub fn main_button(&mut self, rect: Rect, label: &str, key: &str, hovered: bool) {
        let edge = bevelled(rect, 8.0);
        let (top, bottom) = (if hovered { Color::from_hex(0xff_dc94) } else { GOLD }, Color::from_hex(0xd0_9030));
        self.outline(&edge, 6.0, INK);
        self.shade(edge.iter().map(|&point| (point, if point.y < rect.center().y { top } else { bottom }.into())));
        self.outline(&edge, 2.0, Color::from_hex(0xff_e6ae));
        let style = Face::Sans.at(14.0, GOLD);
        let width = self.measure(key, style) + 16.0;
        let cap = Rect::new(rect.right() - width - 13.0, rect.center().y - 12.0, width, 24.0);
        self.shape(&bevelled(cap, 3.0), INK, INK, 1.0);
        self.text(key, cap.center(), Anchor::Centre, style);
        let middle = vec2(f32::midpoint(rect.x, cap.x), rect.center().y);
        self.text_within(
            label,
            middle,
            Anchor::Centre,
            Face::Serif.at((rect.h * 0.45).clamp(24.0_f32.min(rect.h * 0.62), 27.0), INK),
            cap.x - rect.x - 10.0,
        );
    }

    /// A message across the top of the window.
    pub fn notice(&mut self, text: &str) {
        let style = Face::Sans.at(15.0, TEXT);
        let lines = self.wrap(text, style, 760.0, 5);
        let rect = Rect::new(self.bounds().center().x - 400.0, 70.0, 800.0, 24.0 + 20.0 * lines.len() as f32);
        self.panel(rect, Look::Chosen);
        for (row, line) in lines.into_iter().enumerate() {
            self.text(&line, vec2(rect.center().x, rect.y + 22.0 + 20.0 * row as f32), Anchor::Centre, style);
        }
    }

    /// Names the mods in force, if there are any, in the top right corner.
    pub fn modded_mark(&mut self, mods: &[String]) {
        if mods.is_empty() {
            return;
        }
        let (text, style) = (format!("Modded: {}", mods.join(", ")), Face::Sans.at(15.0, GOLD));
        let width = self.measure(&text, style).min(380.0) + 28.0;
        let rect = Rect::new(self.bounds().w - 24.0 - width, 20.0, width, 34.0);
        self.panel(rect, Look::Plain);
        self.text_within(&text, rect.center(), Anchor::Centre, style, 380.0);
    }

    /// One line on a dark strip, as near `centre` as keeps it from the left edge of `room`.
    pub fn hint(&mut self, text: &str, colour: Color, centre: Vec2, room: Rect) {
        let (style, widest) = (Face::Sans.at(14.0, colour), room.w - 60.0);
        let size = vec2(self.measure(text, style).min(widest) + 24.0, 24.0);
        let strip = centred(vec2(centre.x.max(room.x + size.x / 2.0), centre.y), size);
        self.shape(&bevelled(strip, 4.0), INK.with_alpha(0.9), FRAME, 1.0);
        self.text_within(text, strip.center(), Anchor::Centre, style, widest);
    }

    /// A titled panel in the middle, no larger than the window. Gives the room under the title.
    pub fn sheet(&mut self, title: &str, colour: Color, size: Vec2) -> Rect {
        let rect = centred(self.bounds().center(), size.min(sheet_room(self.bounds()) + SHEET_MARGINS));
        self.rect(inset(rect, 3.0), INK);
        self.panel(rect, Look::Plain);
        let at = vec2(rect.center().x, rect.y + 38.0);
        let half = self.text_within(title, at, Anchor::Centre, Face::Serif.at(36.0, colour), rect.w - 40.0) / 2.0;
        if half > 0.0 && half + 110.0 < rect.w / 2.0 {
            for way in [-1.0, 1.0] {
                self.flourish(at + vec2(way * (half + 16.0), 3.0), way, FRAME);
            }
        }
        Rect::new(rect.x + SHEET_MARGINS.x / 2.0, rect.y + 72.0, rect.w - SHEET_MARGINS.x, rect.h - SHEET_MARGINS.y)
    }

    /// A curl of brass that runs from `root` to the left (-1) or the right (1).
    pub fn flourish(&mut self, root: Vec2, way: f32, colour: Color) {
        let left = if way < 0.0 { root.x - 64.0 } else { root.x };
        let part = Rect::new(f32::from(way < 0.0), 0.0, way, 1.0);
        self.sprite_part("props/flourish", Rect::new(left, root.y - 18.0, 64.0, 32.0), part, colour.into());
    }
}
