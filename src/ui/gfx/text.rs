//! Text, rasterised at the real pixel size so that it is sharp at every scale.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use ab_glyph::{Font, GlyphId};
use macroquad::color::Color;
use macroquad::math::{Rect, UVec2, Vec2, vec2};
use unicode_linebreak::{BreakOpportunity, linebreaks};

use super::atlas::{Atlas, Slot};
use super::canvas::Canvas;
use super::device;
use super::fonts::{Face, FontId, Fonts};
use super::palette::INK;
use super::shaping::{Glyph, Shaped};

/// How far a label may shrink to fit.
const SMALLEST_SIZE: f32 = 14.0;
const SMALLEST_SHARE: f32 = 0.7;
/// Past this many lines in one face, most are no longer on screen.
const MOST_KEPT: usize = 4096;
/// Text that was measured to fit must not be cut for an error of rounding.
const SLACK: f32 = 0.01;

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

impl Anchor {
    /// Of a line's width, how much lies to the left of its position.
    pub fn share(self) -> f32 {
        match self {
            Self::Left => 0.0,
            Self::Centre => 0.5,
            Self::Right => 1.0,
        }
    }
}

impl Face {
    pub const fn at(self, size: f32, colour: Color) -> Style {
        Style { face: self, size, colour }
    }
}

pub struct Glyphs {
    fonts: RefCell<Fonts>,
    /// In the order of [`Face`].
    lines: RefCell<[HashMap<String, Rc<Shaped>>; 4]>,
    /// By size in quarter pixels: the picture, and its box about the pen.
    drawn: HashMap<(FontId, u16, u32), Option<(Slot, Rect)>>,
}

impl Glyphs {
    pub fn new() -> anyhow::Result<Self> {
        Ok(Self { fonts: Fonts::new(device::system_fonts)?.into(), lines: RefCell::default(), drawn: HashMap::new() })
    }

    pub fn forget(&mut self) {
        self.drawn.clear();
    }

    pub fn measure(&self, text: &str, style: Style) -> f32 {
        self.shaped(text, style.face).width * style.size
    }

    /// The text if it fits in `room`, and else as much as does with an ellipsis after it.
    pub fn shortened(&self, text: &str, style: Style, room: f32) -> String {
        if self.measure(text, style) <= room + SLACK { text.to_owned() } else { self.with_ellipsis(text, style, room) }
    }

    fn with_ellipsis(&self, text: &str, style: Style, room: f32) -> String {
        let mut spare = room - self.measure("…", style);
        // An Arabic letter is wider at the end of a word than it was in the middle.
        loop {
            let end = self.shaped(text, style.face).fitting(0, spare / style.size);
            let cut = format!("{}…", text[..end].trim_end());
            let excess = self.measure(&cut, style) - room;
            if end == 0 || excess <= SLACK {
                return cut;
            }
            spare -= excess.max(1.0);
        }
    }

    /// The bytes of each line no wider than `room`. A word is broken only if it is wider than that itself.
    pub fn lines(&self, text: &str, style: Style, room: f32) -> impl Iterator<Item = Range<usize>> {
        let (shaped, mut next) = (self.shaped(text, style.face), 0);
        std::iter::from_fn(move || {
            let (start, rest) = (next, Some(&text[next..]).filter(|rest| !rest.is_empty())?);
            let fits = shaped.fitting(start, (room + SLACK) / style.size).max(shaped.next_boundary(start)) - start;
            let mut end = text.ceil_char_boundary(start + fits.max(1)) - start;
            for (place, kind) in linebreaks(rest).take_while(|&(place, _)| rest[..place].trim_end().len() <= fits) {
                end = place;
                if kind == BreakOpportunity::Mandatory {
                    break;
                }
            }
            next = text.len() - rest[end..].trim_start().len();
            Some(start..start + rest[..end].trim_end().len())
        })
    }

    fn shaped(&self, text: &str, face: Face) -> Rc<Shaped> {
        let kept = &mut self.lines.borrow_mut()[face as usize];
        if let Some(line) = kept.get(text) {
            return Rc::clone(line);
        }
        if kept.len() >= MOST_KEPT {
            kept.clear();
        }
        let line = Rc::new(Shaped::new(text, face, &mut self.fonts.borrow_mut()));
        kept.insert(text.to_owned(), Rc::clone(&line));
        line
    }

    fn picture(&mut self, atlas: &mut Atlas, glyph: Glyph, pixels: f32) -> Option<(Slot, Rect)> {
        let (font, quarters) = (&self.fonts.get_mut().get(glyph.font).outlines, (pixels * 4.0) as u32);
        let draw = || {
            let scale = quarters as f32 / 4.0 * font.height_unscaled() / font.units_per_em()?;
            let outline = font.outline_glyph(GlyphId(glyph.id).with_scale(scale))?;
            let bounds = outline.px_bounds();
            let size = Some(UVec2::new(bounds.width() as u32, bounds.height() as u32));
            let size = size.filter(|size| size.min_element() > 0 && size.max_element() <= Atlas::LARGEST)?;
            let mut bytes = vec![0; (size.x * size.y * 4) as usize];
            // Light text on a dark ground looks thin unless its edges are lifted.
            outline
                .draw(|x, y, cover| bytes[(y * size.x + x) as usize * 4..][..4].fill((cover.powf(0.8) * 255.0) as u8));
            Some((atlas.add(size, bytes), Rect::new(bounds.min.x, bounds.min.y, bounds.width(), bounds.height())))
        };
        self.drawn.entry((glyph.font, glyph.id, quarters)).or_insert_with(draw).clone()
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
        let (line, scale) = (self.glyphs.shaped(text, style.face), self.scale());
        let width = line.width * style.size;
        let shift = anchor.share() * width;
        #[cfg(test)]
        self.proof.note_text(text, at, Rect::new(at.x - shift, at.y - 0.35 * style.size, width, 0.7 * style.size));
        let pen = at + vec2(-shift, style.size * 0.35);
        for &glyph in &line.glyphs {
            if let Some((slot, bounds)) = self.glyphs.picture(&mut self.atlas, glyph, style.size * scale) {
                let corner = self.snap(pen + glyph.at * style.size) + bounds.point() / scale;
                let size = bounds.size() / scale;
                self.quad(&slot.texture, Rect::new(corner.x, corner.y, size.x, size.y), slot.uv, style.colour.into());
            }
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
    pub fn text_within(&mut self, text: &str, at: Vec2, anchor: Anchor, mut style: Style, room: f32) -> f32 {
        let least = (style.size * SMALLEST_SHARE).round().max(SMALLEST_SIZE).min(style.size);
        let ems = self.glyphs.shaped(text, style.face).width;
        while ems * style.size > room + SLACK && style.size > least {
            style.size = (style.size - 2.0).max(least);
        }
        let shown = self.glyphs.shortened(text, style, room);
        let width = self.text(&shown, at, anchor, style);
        if shown != text {
            let rect = Rect::new(at.x - anchor.share() * width, at.y - 0.6 * style.size, width, 1.2 * style.size);
            self.cut_texts.push((rect, text.to_owned()));
        }
        width
    }

    /// Breaks text into at most `most` lines no wider than `room`. If there is more, the last ends in an ellipsis.
    pub fn wrap(&self, text: &str, style: Style, room: f32, most: usize) -> Vec<String> {
        let mut ranges = self.glyphs.lines(text, style, room);
        let mut lines: Vec<_> = ranges.by_ref().take(most).map(|bytes| text[bytes].to_owned()).collect();
        if let Some(last) = lines.last_mut()
            && ranges.next().is_some()
        {
            *last = self.glyphs.with_ellipsis(last, style, room);
        }
        lines
    }

    /// As much of a line as fits in `room` with its caret in view, and how far from the left the caret then is.
    /// `caret` is in bytes.
    pub fn around_caret(&self, text: &str, caret: usize, style: Style, room: f32) -> (String, f32) {
        let before = (room - self.measure("…", style) - 1.0) / style.size;
        let first = self.glyphs.shaped(text, style.face).fitting_before(caret, before);
        let shown = self.glyphs.shortened(&text[first..], style, room);
        let x = self.glyphs.shaped(&shown, style.face).caret((caret - first).min(shown.len()));
        (shown, x * style.size)
    }
}
