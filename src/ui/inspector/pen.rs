//! Writes lines, terms and curves down a panel, until there is no room.

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};

use crate::ai::{Score, TermValue};
use crate::ui::gfx::palette::{FRAME, GOLD, GOOD, HURT, INK, MUTED, SANITY};
use crate::ui::gfx::{Anchor, Canvas, Face};
use crate::ui::widgets::inset;

pub const LINE: f32 = 19.0;
const PLOT: f32 = 62.0;

pub struct Pen<'a> {
    pub canvas: &'a mut Canvas,
    pub room: Rect,
}

impl Pen<'_> {
    pub fn take(&mut self, height: f32) -> Option<Rect> {
        let rect = Rect { h: height, ..self.room };
        (self.room.y, self.room.h) = (self.room.y + height, self.room.h - height);
        (self.room.h >= 0.0).then_some(rect)
    }

    pub fn write(&mut self, rect: Rect, (label, colour): (&str, Color), (value, value_colour): (&str, Color)) {
        let used = self.canvas.text(
            value,
            vec2(rect.right(), rect.center().y),
            Anchor::Right,
            Face::SansBold.at(14.0, value_colour),
        );
        self.canvas.text_within(
            label,
            vec2(rect.x, rect.center().y),
            Anchor::Left,
            Face::Sans.at(14.0, colour),
            rect.w - used - 8.0,
        );
    }

    pub fn pair(&mut self, indent: f32, label: &str, value: &str, colour: Color) {
        if let Some(rect) = self.take(LINE) {
            self.write(Rect { x: rect.x + indent, w: rect.w - indent - 3.0, ..rect }, (label, MUTED), (value, colour));
        }
    }

    pub fn prose(&mut self, text: &str, colour: Color) {
        for line in self.canvas.wrap(text, Face::Sans.at(14.0, colour), self.room.w - 8.0, 3) {
            if let Some(rect) = self.take(LINE) {
                self.write(rect, (&line, colour), ("", colour));
            }
        }
    }

    /// Each term comes with how deep it lies. `rest` is whatever else makes up the total.
    pub fn terms(&mut self, terms: &[(usize, &TermValue)], rest: Option<(&str, Score)>) {
        let signed = |points: Score| (format!("{points:+}"), if points < 0 { HURT } else { GOOD });
        for &(depth, term) in terms {
            let nesting = 12.0 * depth.min(4) as f32;
            let label = if term.term.starts_with("Flat") || term.term.starts_with("Use") {
                term.term.clone()
            } else if term.term.starts_with("When") {
                format!("{}: {}", term.term, if term.value == 0 { "no" } else { "yes" })
            } else {
                format!("{}, at {}", term.term, term.value)
            };
            let (points, colour) = signed(term.points);
            let lines = self.canvas.wrap(&label, Face::Sans.at(14.0, MUTED), self.room.w - 84.0 - nesting, 3);
            for (index, line) in lines.into_iter().enumerate() {
                let (indent, points) = if index == 0 { (18.0, points.as_str()) } else { (30.0, "") };
                // A part's points are already counted in the term above it.
                let points = if depth > 0 && index == 0 { format!("({points})") } else { points.to_owned() };
                self.pair(indent + nesting, &line, &points, if term.points == 0 { MUTED } else { colour });
            }
            if let Some(rect) = (!term.curve.is_empty()).then(|| self.take(PLOT)).flatten() {
                plot(self.canvas, Rect::new(rect.x + 66.0, rect.y + 3.0, rect.w - 120.0, PLOT - 22.0), term);
            }
        }
        if let Some((label, points)) = rest {
            let (points, colour) = signed(points);
            self.pair(18.0, label, &points, colour);
        }
    }
}

/// A curve, with the fact's value marked on it.
fn plot(canvas: &mut Canvas, frame: Rect, term: &TermValue) {
    let mut points: Vec<_> = term.curve.iter().map(|&(x, y)| vec2(x as f32, y as f32)).collect();
    let (first, last, value) = (points[0], points[points.len() - 1], term.value as f32);
    points.insert(0, vec2(first.x.min(value), first.y));
    points.push(vec2(last.x.max(value), last.y));
    points.dedup();
    let (low, high) =
        points.iter().fold((Vec2::MAX, Vec2::MIN), |(low, high), &point| (low.min(point), high.max(point)));
    let place = |point: Vec2| {
        let share = (point - low) / (high - low).max(Vec2::ONE);
        vec2(frame.x + share.x * frame.w, frame.bottom() - share.y * frame.h)
    };
    let piece = points.windows(2).find(|pair| value <= pair[1].x);
    let now = piece.map_or(last, |pair| pair[0].lerp(pair[1], (value - pair[0].x) / (pair[1].x - pair[0].x)));
    canvas.rect(inset(frame, -2.0), INK);
    canvas.line(&[place(vec2(now.x, low.y)), place(vec2(now.x, high.y))], 1.0, FRAME);
    canvas.line(&points.iter().map(|&point| place(point)).collect::<Vec<_>>(), 1.8, SANITY);
    canvas.disc(place(now), 4.0, GOLD, INK, 1.0);
    let style = Face::Sans.at(14.0, MUTED);
    for (number, at, anchor) in [
        (high.y, vec2(frame.x - 8.0, frame.y + 5.0), Anchor::Right),
        (low.y, vec2(frame.x - 8.0, frame.bottom() - 5.0), Anchor::Right),
        (low.x, vec2(frame.x, frame.bottom() + 11.0), Anchor::Left),
        (high.x, vec2(frame.right(), frame.bottom() + 11.0), Anchor::Right),
    ] {
        canvas.text(&number.to_string(), at, anchor, style);
    }
}
