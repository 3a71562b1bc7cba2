//! Text, rasterised at the real pixel size so that it is sharp at every scale.

use std::collections::HashMap;

use ab_glyph::{Font, FontRef, GlyphId, PxScale, ScaleFont};
use macroquad::color::Color;
use macroquad::math::{Rect, UVec2, Vec2, vec2};

use super::atlas::{Atlas, Slot};
use super::canvas::Canvas;
use super::palette::INK;

/// How far a label may shrink to fit.
const SMALLEST_SIZE: f32 = 14.0;
const SMALLEST_SHARE: f32 = 0.7;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Face {
    Sans,
    SansBold,
    Serif,
    Italic,
}

#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub face: Face,
    pub size: f32,
    pub colour: Color,
}

/// Which part of a line of text its position names. It is always half way up.
#[derive(Clone, Copy, Debug)]
pub enum Anchor {
    Left,
    Centre,
    Right,
}

impl Face {
    pub const fn at(self, size: f32, colour: Color) -> Style {
        Style { face: self, size, colour }
    }
}

pub struct Glyphs {
    /// In the order of [`Face`].
    fonts: [FontRef<'static>; 4],
    /// By size in quarter pixels: the picture, and its box about the pen.
    drawn: HashMap<(Face, GlyphId, u32), Option<(Slot, Rect)>>,
}

impl Glyphs {
    pub fn new() -> anyhow::Result<Self> {
        macro_rules! font {
            ($file:literal) => {
                FontRef::try_from_slice(include_bytes!(concat!(env!("OUT_DIR"), "/", $file)))?
            };
        }
        let fonts = [font!("sans.ttf"), font!("sans-bold.ttf"), font!("serif-bold.otf"), font!("serif-italic.otf")];
        Ok(Self { fonts, drawn: HashMap::new() })
    }

    pub fn forget(&mut self) {
        self.drawn.clear();
    }

    pub fn measure(&self, text: &str, style: Style) -> f32 {
        text.chars().map(|character| self.advance(style, character)).sum()
    }

    /// The sans has the most characters, so it stands in for the others.
    fn find(&self, face: Face, character: char) -> (Face, GlyphId) {
        match self.fonts[face as usize].glyph_id(character) {
            GlyphId(0) => (Face::Sans, self.fonts[Face::Sans as usize].glyph_id(character)),
            found => (face, found),
        }
    }

    fn em(&self, face: Face, size: f32) -> PxScale {
        let font = &self.fonts[face as usize];
        (size * font.height_unscaled() / font.units_per_em().unwrap_or(1000.0)).into()
    }

    fn advance(&self, style: Style, character: char) -> f32 {
        let (face, glyph) = self.find(style.face, character);
        self.fonts[face as usize].as_scaled(self.em(face, style.size)).h_advance(glyph)
    }

    fn picture(&mut self, atlas: &mut Atlas, face: Face, character: char, pixels: f32) -> Option<(Slot, Rect)> {
        let ((face, glyph), quarters) = (self.find(face, character), (pixels * 4.0) as u32);
        let (font, scale) = (&self.fonts[face as usize], self.em(face, quarters as f32 / 4.0));
        let draw = || {
            let outline = font.outline_glyph(glyph.with_scale(scale))?;
            let bounds = outline.px_bounds();
            let size = Some(UVec2::new(bounds.width() as u32, bounds.height() as u32));
            let size = size.filter(|size| size.min_element() > 0 && size.max_element() <= Atlas::LARGEST)?;
            let mut bytes = vec![0; (size.x * size.y * 4) as usize];
            // Light text on a dark ground looks thin unless its edges are lifted.
            outline
                .draw(|x, y, cover| bytes[(y * size.x + x) as usize * 4..][..4].fill((cover.powf(0.8) * 255.0) as u8));
            Some((atlas.add(size, bytes), Rect::new(bounds.min.x, bounds.min.y, bounds.width(), bounds.height())))
        };
        self.drawn.entry((face, glyph, quarters)).or_insert_with(draw).clone()
    }
}

impl Canvas {
    pub fn measure(&self, text: &str, style: Style) -> f32 {
        self.glyphs.measure(text, style)
    }

    pub fn glyphs(&self) -> &Glyphs {
        &self.glyphs
    }

    /// Draws one line, and gives its width.
    pub fn text(&mut self, text: &str, at: Vec2, anchor: Anchor, style: Style) -> f32 {
        let (width, scale) = (self.measure(text, style), self.scale());
        let shift = match anchor {
            Anchor::Left => 0.0,
            Anchor::Centre => width / 2.0,
            Anchor::Right => width,
        };
        let mut pen = at + vec2(-shift, style.size * 0.35);
        for character in text.chars() {
            if let Some((slot, bounds)) =
                self.glyphs.picture(&mut self.atlas, style.face, character, style.size * scale)
            {
                let (corner, size) = (self.snap(pen) + bounds.point() / scale, bounds.size() / scale);
                self.quad(&slot.texture, Rect::new(corner.x, corner.y, size.x, size.y), slot.uv, style.colour.into());
            }
            pen.x += self.glyphs.advance(style, character);
        }
        width
    }

    /// Centred, with an ink edge, to be read over anything.
    pub fn inked_text(&mut self, text: &str, at: Vec2, style: Style) {
        let edge = Style { colour: INK.with_alpha(style.colour.a), ..style };
        for turn in 0..8 {
            self.text(
                text,
                at + Vec2::from_angle(turn as f32 * std::f32::consts::FRAC_PI_4) * 1.6,
                Anchor::Centre,
                edge,
            );
        }
        self.text(text, at, Anchor::Centre, style);
    }

    /// Like [`Canvas::text`], but if it is wider than `room` it is set smaller, and failing that cut short.
    pub fn text_within(&mut self, text: &str, at: Vec2, anchor: Anchor, style: Style, room: f32) -> f32 {
        let least = (style.size * SMALLEST_SHARE).round().max(SMALLEST_SIZE).min(style.size);
        let mut style = style;
        while self.fitting(text, style, room) < text.len() && style.size > least {
            style.size = (style.size - 2.0).max(least);
        }
        if self.fitting(text, style, room) == text.len() {
            self.text(text, at, anchor, style)
        } else {
            self.text_cut_short(text, at, anchor, style, room)
        }
    }

    /// As much as fits in `room` with an ellipsis after it.
    pub fn text_cut_short(&mut self, text: &str, at: Vec2, anchor: Anchor, style: Style, room: f32) -> f32 {
        let kept = &text[..self.fitting(text, style, room - self.measure("…", style))];
        self.text(&format!("{}…", kept.trim_end()), at, anchor, style)
    }

    /// Breaks text into at most `most` lines no wider than `room`, between words where it can.
    pub fn wrap<'t>(&self, mut text: &'t str, style: Style, room: f32, most: usize) -> Vec<&'t str> {
        let mut lines = Vec::new();
        while !text.is_empty() && lines.len() < most {
            let fits = self.fitting(text, style, room).max(text.ceil_char_boundary(1));
            let is_whole = fits == text.len() || text[fits..].starts_with(' ');
            let end = if is_whole { fits } else { text[..fits].rfind(' ').unwrap_or(fits) };
            lines.push(&text[..end]);
            text = text[end..].trim_start();
        }
        lines
    }

    /// How many bytes of `text` fit in `room`.
    fn fitting(&self, text: &str, style: Style, mut room: f32) -> usize {
        let overflows = |character: char| {
            room -= self.glyphs.advance(style, character);
            room < -0.01
        };
        text.find(overflows).unwrap_or(text.len())
    }
}
