//! A panel of rows that is as large as they need: forecasts, units' cards and tooltips.

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};

use super::{Gauge, Look, grown, shares};
use crate::ui::gfx::palette::{FRAME, GOLD, HURT, MUTED, TEXT};
use crate::ui::gfx::{Anchor, Canvas, Face, Style};

#[derive(Clone)]
pub enum Row {
    /// A name, and a note to its right.
    Title(String, Color, String),
    /// A shot's odds and its damage, large.
    Odds(i32, String),
    Pair(String, String, Color),
    Text(String, Color),
    Flavour(String),
    /// An icon, with text beside it.
    Noted(String, String, Color),
    Gauge(Gauge),
    Rule,
}

#[derive(Clone, Default)]
pub struct Card(pub Vec<Row>);

const MARGIN: f32 = 13.0;
const LINE: f32 = 18.0;
const ICON_ROOM: f32 = 24.0;
const WIDEST: f32 = 704.0;
/// A name that does not fit at this size wraps.
const LONG_TITLE: Style = Face::Serif.at(16.0, TEXT);
/// Above and below its rows.
const ENDS: f32 = 18.0;

impl Row {
    /// For wrapped rows: the text, its style and its indent.
    fn prose(&self) -> Option<(&str, Style, f32)> {
        match self {
            Self::Text(text, colour) => Some((text, Face::Sans.at(14.0, *colour), 0.0)),
            Self::Noted(_, text, colour) => Some((text, Face::Sans.at(14.0, *colour), ICON_ROOM)),
            Self::Flavour(text) => Some((text, Face::Italic.at(17.0, TEXT), 0.0)),
            _ => None,
        }
    }

    fn height(&self, canvas: &Canvas, width: f32) -> f32 {
        match (self, self.prose()) {
            (_, Some(("", ..))) => 0.0,
            (_, Some((text, style, indent))) => canvas.paragraph_height(text, width - indent, style, LINE) + 3.0,
            (Self::Pair(label, value, _), _) if !fits_on_a_line(canvas, label, value, width) => 20.0 + LINE,
            (Self::Title(name, _, note), _) => {
                let room = width - canvas.measure(note, Face::Sans.at(14.0, MUTED)) - 6.0;
                canvas.paragraph_height(name, room, LONG_TITLE, LINE).clamp(LINE, 3.0 * LINE) + 9.0
            }
            (Self::Odds(..), _) => 42.0,
            (Self::Rule, _) => 9.0,
            _ => 20.0,
        }
    }

    fn draw(&self, canvas: &mut Canvas, rect: Rect) {
        let (left, right) = (vec2(rect.x, rect.center().y), vec2(rect.right(), rect.center().y));
        let small = |colour| Face::Sans.at(14.0, colour);
        match self {
            Self::Title(name, colour, note) => {
                let used = canvas.text(note, right, Anchor::Right, small(MUTED));
                let room = Rect::new(rect.x, rect.y + 4.0, rect.w - used - 6.0, rect.h - 8.0);
                if room.h < 2.0 * LINE {
                    canvas.text_within(name, left, Anchor::Left, Face::Serif.at(22.0, *colour), room.w);
                } else {
                    canvas.paragraph(name, room, Style { colour: *colour, ..LONG_TITLE }, LINE);
                }
            }
            Self::Odds(chance, damage) => {
                let used = canvas.text(&format!("{chance}%"), left, Anchor::Left, Face::Serif.at(40.0, GOLD));
                canvas.text("hit", left + vec2(used + 6.0, 7.0), Anchor::Left, small(MUTED));
                let used = canvas.text("damage", right + vec2(0.0, 7.0), Anchor::Right, small(MUTED));
                canvas.text(damage, right + vec2(-used - 6.0, 2.0), Anchor::Right, Face::Serif.at(32.0, HURT));
            }
            Self::Pair(label, value, colour) if !fits_on_a_line(canvas, label, value, rect.w) => {
                let half = vec2(0.0, LINE / 2.0);
                canvas.text_within(label, left - half, Anchor::Left, small(TEXT), rect.w);
                canvas.text_within(value, right + half, Anchor::Right, Face::SansBold.at(14.0, *colour), rect.w);
            }
            Self::Pair(label, value, colour) => {
                canvas.text(value, right, Anchor::Right, Face::SansBold.at(14.0, *colour));
                canvas.text(label, left, Anchor::Left, small(TEXT));
            }
            Self::Gauge(gauge) => {
                let numbers = canvas.text(&format!("{}/{}", gauge.now, gauge.most), right, Anchor::Right, small(TEXT));
                canvas.gauge(Rect::new(rect.x, left.y - 5.5, rect.w - (numbers + 6.0).max(52.0), 11.0), *gauge);
            }
            Self::Rule => canvas.line(&[left, right], 1.0, FRAME),
            Self::Noted(icon, _, colour) => {
                canvas.icon(icon, rect.point() + vec2(9.0, LINE / 2.0 + 1.0), 18.0, *colour);
            }
            Self::Text(..) | Self::Flavour(_) => {}
        }
        if let Some((text, style, indent)) = self.prose() {
            canvas.paragraph(text, Rect::new(rect.x + indent, rect.y + 1.0, rect.w - indent, rect.h), style, LINE);
        }
    }
}

fn fits_on_a_line(canvas: &Canvas, label: &str, value: &str, room: f32) -> bool {
    let width = canvas.measure(label, Face::Sans.at(14.0, TEXT)) + canvas.measure(value, Face::SansBold.at(14.0, TEXT));
    width + 6.0 <= room
}

impl Card {
    /// Unless it would then be taller than the window.
    pub const WIDTH: f32 = 256.0;

    pub fn note(title: &str, key: &str, text: &str) -> Self {
        Self(vec![Row::Title(title.to_owned(), GOLD, key.to_owned()), Row::Text(text.to_owned(), TEXT)])
    }

    pub fn size(&self, canvas: &Canvas) -> Vec2 {
        let room = (canvas.bounds().size() - 16.0).min(vec2(WIDEST, f32::MAX));
        grown(Self::WIDTH, room, |width| self.heights(canvas, width).iter().sum::<f32>() + ENDS)
    }

    fn heights(&self, canvas: &Canvas, width: f32) -> Vec<f32> {
        self.0.iter().map(|row| row.height(canvas, width - 2.0 * MARGIN)).collect()
    }

    /// Drawn as near `corner` as keeps it in the window.
    pub fn draw(&self, canvas: &mut Canvas, corner: Vec2) {
        let size = self.size(canvas);
        let corner = corner.min(canvas.bounds().size() - size - 8.0).max(Vec2::splat(8.0));
        let rect = Rect::new(corner.x, corner.y, size.x, size.y);
        canvas.panel(rect, Look::Plain);
        let mut top = corner.y + 8.0;
        let wanted = self.heights(canvas, size.x);
        for ((row, &whole), share) in self.0.iter().zip(&wanted).zip(shares(&wanted, size.y - ENDS)) {
            let height = if row.prose().is_some() { share.max(whole.min(LINE)) } else { whole };
            if top + height > rect.bottom() {
                break;
            }
            row.draw(canvas, Rect::new(corner.x + MARGIN, top, size.x - 2.0 * MARGIN, height));
            top += height;
        }
    }
}
