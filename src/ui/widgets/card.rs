//! A panel of rows that is as tall as they need: forecasts, units' cards and tooltips.

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};

use super::{Gauge, Look};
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
const MOST_LINES: usize = 6;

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

    fn height(&self, canvas: &Canvas) -> f32 {
        match (self, self.prose()) {
            (_, Some(("", ..))) => 0.0,
            (_, Some((text, style, indent))) => {
                LINE * canvas.wrap(text, style, Card::WIDTH - 2.0 * MARGIN - indent, MOST_LINES).len() as f32 + 3.0
            }
            (Self::Pair(label, value, _), _) if !fits_on_a_line(canvas, label, value) => 20.0 + LINE,
            (Self::Title(..), _) => 27.0,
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
                canvas.text_within(name, left, Anchor::Left, Face::Serif.at(22.0, *colour), rect.w - used - 6.0);
            }
            Self::Odds(chance, damage) => {
                let used = canvas.text(&format!("{chance}%"), left, Anchor::Left, Face::Serif.at(40.0, GOLD));
                canvas.text("hit", left + vec2(used + 6.0, 7.0), Anchor::Left, small(MUTED));
                let used = canvas.text("damage", right + vec2(0.0, 7.0), Anchor::Right, small(MUTED));
                canvas.text(damage, right + vec2(-used - 6.0, 2.0), Anchor::Right, Face::Serif.at(32.0, HURT));
            }
            Self::Pair(label, value, colour) if !fits_on_a_line(canvas, label, value) => {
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
            for (index, line) in canvas.wrap(text, style, rect.w - indent, MOST_LINES).into_iter().enumerate() {
                canvas.text(line, rect.point() + vec2(indent, LINE * (index as f32 + 0.5) + 1.0), Anchor::Left, style);
            }
        }
    }
}

fn fits_on_a_line(canvas: &Canvas, label: &str, value: &str) -> bool {
    let width = canvas.measure(label, Face::Sans.at(14.0, TEXT)) + canvas.measure(value, Face::SansBold.at(14.0, TEXT));
    width + 6.0 <= Card::WIDTH - 2.0 * MARGIN
}

impl Card {
    pub const WIDTH: f32 = 256.0;

    pub fn note(title: &str, key: &str, text: &str) -> Self {
        Self(vec![Row::Title(title.to_owned(), GOLD, key.to_owned()), Row::Text(text.to_owned(), TEXT)])
    }

    pub fn size(&self, canvas: &Canvas) -> Vec2 {
        vec2(Self::WIDTH, self.0.iter().map(|row| row.height(canvas)).sum::<f32>() + 18.0)
    }

    /// Drawn as near `corner` as keeps it in the window.
    pub fn draw(&self, canvas: &mut Canvas, corner: Vec2) {
        let size = self.size(canvas);
        let corner = corner.min(canvas.bounds().size() - size - 8.0).max(Vec2::splat(8.0));
        let rect = Rect::new(corner.x, corner.y, size.x, size.y);
        canvas.panel(rect, Look::Plain);
        let mut top = corner.y + 8.0;
        for row in &self.0 {
            let height = row.height(canvas);
            row.draw(canvas, Rect::new(corner.x + MARGIN, top, size.x - 2.0 * MARGIN, height));
            top += height;
        }
    }
}
