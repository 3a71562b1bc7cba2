//! The pieces that panels are made of.

mod card;
mod controls;
mod field;
mod hotspots;
mod list;
mod prose;
mod slider;
#[cfg(test)]
mod tests;

pub use card::{Card, Row};
pub use controls::columns;
pub use field::TextField;
pub use hotspots::{Heard, Hotspots};
pub use list::ScrollList;
use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};

use super::gfx::palette::{EMPTY, FRAME, GOLD, INK, MUTED, PANEL, PANEL_LIT, TEXT};
use super::gfx::{Anchor, Canvas, Face};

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

pub fn inset(rect: Rect, by: f32) -> Rect {
    Rect::new(rect.x + by, rect.y + by, rect.w - 2.0 * by, rect.h - 2.0 * by)
}

pub fn centred(centre: Vec2, size: Vec2) -> Rect {
    Rect::new(centre.x - size.x / 2.0, centre.y - size.y / 2.0, size.x, size.y)
}

pub fn bevelled(rect: Rect, cut: f32) -> [Vec2; 8] {
    let (left, top, right, bottom) = (rect.x, rect.y, rect.right(), rect.bottom());
    [
        (left + cut, top),
        (right - cut, top),
        (right, top + cut),
        (right, bottom - cut),
        (right - cut, bottom),
        (left + cut, bottom),
        (left, bottom - cut),
        (left, top + cut),
    ]
    .map(Vec2::from)
}

/// A row of marks for a quantity, of which the last `losing` are about to go.
#[derive(Clone, Copy)]
pub struct Gauge {
    pub now: i32,
    pub most: i32,
    pub losing: i32,
    pub colour: Color,
    pub round: bool,
}

impl Canvas {
    pub fn panel(&mut self, rect: Rect, look: Look) {
        let (inside, border) = match look {
            Look::Plain => (PANEL, FRAME),
            Look::Hovered => (Color::from_hex(0x2b_2730), TEXT.with_alpha(0.8)),
            Look::Chosen => (PANEL_LIT, GOLD),
            Look::Disabled => (INK, FRAME.with_alpha(0.55)),
        };
        let edge = bevelled(rect, 7.0);
        self.outline(&edge, 5.0, INK);
        let depth =
            |point: &Vec2| Color::from_vec(inside.to_vec().lerp(INK.to_vec(), 0.6 * (point.y - rect.y) / rect.h));
        self.shade(edge.iter().map(|point| (*point, depth(point).with_alpha(0.97).into())));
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
            Face::Serif.at(rect.h.min(60.0) * 0.45, INK),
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
            self.text(line, vec2(rect.center().x, rect.y + 22.0 + 20.0 * row as f32), Anchor::Centre, style);
        }
    }

    /// The title's picture.
    pub fn title_backdrop(&mut self) {
        self.stepped_backdrop("pictures/title");
    }

    pub fn stepped_backdrop(&mut self, name: &str) {
        // In steps, so that dragging the window's edge does not draw it again for every pixel.
        self.backdrop(name, (self.bounds().h * self.scale() / 360.0 - 0.01).ceil() * 360.0);
    }

    /// For a screen that is one sheet.
    pub fn dim_backdrop(&mut self) {
        self.title_backdrop();
        self.rect(self.bounds(), INK.with_alpha(0.55));
    }

    /// An action point, spent or not.
    pub fn diamond(&mut self, centre: Vec2, radius: f32, full: bool) {
        let points = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|way| centre + way * radius);
        self.shape(&points, if full { GOLD } else { INK }, if full { GOLD } else { FRAME }, 1.2);
    }

    /// Pips where there is room to count them, and else a bar.
    pub fn gauge(&mut self, rect: Rect, gauge: Gauge) {
        let kept = (gauge.now - gauge.losing).max(0);
        let step = (rect.w / gauge.most.max(1) as f32).min(rect.h * 1.3);
        if step < 3.0 {
            for (amount, colour) in [(gauge.most, EMPTY), (gauge.now, TEXT), (kept, gauge.colour)] {
                self.rect(Rect { w: rect.w * (amount as f32 / gauge.most.max(1) as f32).min(1.0), ..rect }, colour);
            }
            return;
        }
        for pip in 0..gauge.most {
            let colour = if pip < kept {
                gauge.colour
            } else if pip < gauge.now {
                TEXT
            } else {
                EMPTY
            };
            let slot = Rect { x: rect.x + step * pip as f32, w: step - if step < 7.0 { 1.0 } else { 2.0 }, ..rect };
            if gauge.round && step >= 6.0 {
                self.disc(slot.center(), slot.w.min(slot.h) / 2.0 - 0.3, colour, colour, 1.0);
            } else {
                self.rect(slot, colour);
            }
        }
    }
}
