//! A small plate of icons and bold words, on one line.

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};

use super::bevelled;
use crate::ui::gfx::palette::INK;
use crate::ui::gfx::{Anchor, Canvas, Face, Glyphs, Style};

const ICON: f32 = 14.0;
const GAP: f32 = 2.0;
const PADDING: f32 = 3.0;

#[derive(Clone, Debug, PartialEq)]
pub enum TagPart {
    Icon(String, Color),
    Text(String, Color),
    /// Sets two groups of parts apart.
    Space,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tag {
    pub parts: Vec<TagPart>,
    pub inside: Color,
    pub border: Color,
    pub is_round: bool,
}

impl TagPart {
    pub fn icon(name: &str, colour: Color) -> Self {
        Self::Icon(name.to_owned(), colour)
    }

    fn width(&self, glyphs: &Glyphs) -> f32 {
        match self {
            Self::Icon(..) => ICON,
            Self::Text(text, colour) => glyphs.measure(text, style(*colour)),
            Self::Space => 2.0 * GAP,
        }
    }
}

impl Tag {
    pub const HEIGHT: f32 = 17.0;

    pub fn new(parts: Vec<TagPart>, border: Color) -> Self {
        Self { parts, inside: INK.with_alpha(0.92), border, is_round: false }
    }

    /// With no plate, for a panel.
    pub fn bare(parts: Vec<TagPart>) -> Self {
        Self { parts, inside: INK.with_alpha(0.0), border: INK.with_alpha(0.0), is_round: false }
    }

    /// Dark words on a bright plate.
    pub fn bright(parts: Vec<TagPart>, inside: Color) -> Self {
        Self { parts, inside, border: INK, is_round: false }
    }

    pub fn size(&self, glyphs: &Glyphs) -> Vec2 {
        vec2((self.content_width(glyphs) + 2.0 * PADDING).max(Self::HEIGHT).ceil(), Self::HEIGHT)
    }

    /// The first that is no wider than `room`, or else the last.
    pub fn fitting(tags: impl IntoIterator<Item = Self>, glyphs: &Glyphs, room: f32) -> Option<Self> {
        tags.into_iter().reduce(|kept, next| if kept.size(glyphs).x <= room { kept } else { next })
    }

    /// Its parts are centred in `rect`.
    pub fn draw(&self, canvas: &mut Canvas, rect: Rect, alpha: f32) {
        let faded = |colour: Color| colour.with_alpha(colour.a * alpha);
        canvas.shape(
            &bevelled(rect, if self.is_round { 5.5 } else { 2.0 }),
            faded(self.inside),
            faded(self.border),
            1.3,
        );
        let mut at = rect.center() - Vec2::X * self.content_width(canvas.glyphs()) / 2.0;
        for part in &self.parts {
            match part {
                TagPart::Icon(name, colour) => canvas.icon(name, at + Vec2::X * ICON / 2.0, ICON, faded(*colour)),
                TagPart::Text(text, colour) => drop(canvas.text(text, at, Anchor::Left, style(faded(*colour)))),
                TagPart::Space => {}
            }
            at.x += part.width(canvas.glyphs()) + GAP;
        }
    }

    /// At its own size, and gives its width.
    pub fn draw_at(&self, canvas: &mut Canvas, at: Vec2, anchor: Anchor) -> f32 {
        let size = self.size(canvas.glyphs());
        let left = at.x - anchor.share() * size.x;
        self.draw(canvas, Rect::new(left, at.y - size.y / 2.0, size.x, size.y), 1.0);
        size.x
    }

    fn content_width(&self, glyphs: &Glyphs) -> f32 {
        self.parts.iter().map(|part| part.width(glyphs) + GAP).sum::<f32>() - GAP
    }
}

fn style(colour: Color) -> Style {
    Face::SansBold.at(14.0, colour)
}
