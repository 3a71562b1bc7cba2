//! One line of text as glyphs: kerned, joined, and in the order in which its scripts are read. Lengths are in ems.

use std::ops::Range;

use macroquad::math::{Vec2, vec2};
use rustybuzz::ttf_parser::Tag;
use rustybuzz::{Direction, Feature, UnicodeBuffer};
use unicode_bidi::{BidiClass, BidiDataSource, Level, ParagraphBidiInfo};
use unicode_width::UnicodeWidthChar;

use super::fonts::{Face, FontId, Fonts};

#[derive(Default)]
pub struct Shaped {
    /// From left to right.
    pub glyphs: Vec<Glyph>,
    pub width: f32,
    /// In the order of the text.
    clusters: Vec<Cluster>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glyph {
    pub font: FontId,
    pub id: u16,
    /// From the left end of the baseline.
    pub at: Vec2,
}

/// Characters that are drawn as one, such as a letter and its accents.
struct Cluster {
    bytes: Range<usize>,
    left: f32,
    width: f32,
    is_backwards: bool,
    /// The width of all that comes before it in the text.
    after: f32,
}

impl Shaped {
    pub fn new(text: &str, face: Face, fonts: &mut Fonts) -> Self {
        let mut line = Self::default();
        if text.is_empty() {
            return line;
        }
        fonts.cover(text.chars().map(plain).filter(|&character| !clings(character)), face);
        let classes = Classes { is_latin: text.contains(|character: char| character.is_ascii_alphabetic()) };
        let bidi = ParagraphBidiInfo::new_with_data_source(&classes, text, classes.is_latin.then(Level::ltr));
        let (levels, runs) = bidi.visual_runs(0..text.len());
        for run in runs {
            let is_backwards = levels[run.start].is_rtl();
            let mut pieces = by_font(text, run, face, fonts);
            if is_backwards {
                pieces.reverse();
            }
            for (font, bytes) in pieces {
                line.push(text, bytes, is_backwards, (font, fonts));
            }
        }
        line.clusters.sort_by_key(|cluster| cluster.bytes.start);
        let mut after = 0.0;
        for cluster in &mut line.clusters {
            cluster.after = after;
            after += cluster.width;
        }
        let mut end = text.len();
        for cluster in line.clusters.iter_mut().rev() {
            cluster.bytes.end = std::mem::replace(&mut end, cluster.bytes.start);
        }
        line
    }

    /// Where the most that fits in `room`, from the byte `start` on, ends.
    pub fn fitting(&self, start: usize, room: f32) -> usize {
        let rest = self.from(start);
        let limit = rest.first().map_or(0.0, |first| first.after) + room;
        let count = rest.partition_point(|cluster| cluster.after + cluster.width <= limit);
        rest[..count].last().map_or(start, |last| last.bytes.end)
    }

    /// Where the most that fits in `room`, up to the byte `end`, starts.
    pub fn fitting_before(&self, end: usize, room: f32) -> usize {
        let limit = self.from(end).first().map_or(self.width, |next| next.after) - room;
        self.clusters.iter().find(|cluster| cluster.after >= limit).map_or(end, |first| first.bytes.start.min(end))
    }

    /// The end of the cluster that holds this byte.
    pub fn next_boundary(&self, byte: usize) -> usize {
        self.from(byte).first().map_or(byte, |cluster| cluster.bytes.end)
    }

    /// How far from the left a caret stands that has this many bytes before it.
    pub fn caret(&self, bytes: usize) -> f32 {
        let Some(cluster) = self.from(bytes.saturating_sub(1)).first() else { return 0.0 };
        cluster.left + if cluster.is_backwards == (bytes == 0) { cluster.width } else { 0.0 }
    }

    fn from(&self, byte: usize) -> &[Cluster] {
        &self.clusters[self.clusters.partition_point(|cluster| cluster.bytes.end <= byte)..]
    }

    /// Adds a piece of `text` on the right.
    fn push(&mut self, text: &str, bytes: Range<usize>, is_backwards: bool, (font, fonts): (FontId, &Fonts)) {
        let mut buffer = UnicodeBuffer::new();
        for (byte, character) in text[bytes.clone()].char_indices() {
            buffer.add(plain(character), (bytes.start + byte) as u32);
        }
        // A letter joins its neighbour even if that is in another font.
        buffer.set_pre_context(&text[..bytes.start]);
        buffer.set_post_context(&text[bytes.end..]);
        buffer.set_direction(if is_backwards { Direction::RightToLeft } else { Direction::LeftToRight });
        // A caret could not stand inside "fi". The ligatures that a script needs are another feature.
        let no_ligatures = Feature::new(Tag::from_bytes(b"liga"), 0, ..);
        let shaper = &fonts.get(font).shaper;
        let output = rustybuzz::shape(shaper, &[no_ligatures], buffer);
        let em = shaper.units_per_em() as f32;
        for (glyph, place) in output.glyph_infos().iter().zip(output.glyph_positions()) {
            let (start, width) = (glyph.cluster as usize, place.x_advance as f32 / em);
            let at = vec2(self.width + place.x_offset as f32 / em, -place.y_offset as f32 / em);
            self.glyphs.push(Glyph { font, id: glyph.glyph_id as u16, at });
            match self.clusters.last_mut() {
                Some(last) if last.bytes.start == start => last.width += width,
                _ => self.clusters.push(Cluster {
                    bytes: start..start,
                    left: self.width,
                    width,
                    is_backwards,
                    after: 0.0,
                }),
            }
            self.width += width;
        }
    }
}

/// Splits a run wherever its font changes.
fn by_font(text: &str, run: Range<usize>, face: Face, fonts: &Fonts) -> Vec<(FontId, Range<usize>)> {
    let mut pieces: Vec<(FontId, Range<usize>)> = Vec::new();
    for (byte, character) in text[run.clone()].char_indices() {
        let bytes = run.start + byte..run.start + byte + character.len_utf8();
        let font = fonts.with(plain(character), face).unwrap_or(Face::Sans.into());
        match pieces.last_mut() {
            Some((last, piece)) if *last == font || clings(character) => piece.end = bytes.end,
            _ => pieces.push((font, bytes)),
        }
    }
    pieces
}

/// On one line, a tab or a line's end is a space.
fn plain(character: char) -> char {
    if character.is_control() { ' ' } else { character }
}

/// Accents and joiners are shaped with the letter before them.
fn clings(character: char) -> bool {
    character.width() == Some(0)
}

/// Unicode's classes of direction, changed so that a name cannot rearrange the sentence round it.
struct Classes {
    /// The line is in Latin letters, though a name in it may be read from the right.
    is_latin: bool,
}

impl BidiDataSource for Classes {
    fn bidi_class(&self, character: char) -> BidiClass {
        use BidiClass::{BN, EN, FSI, L, LRE, LRI, LRO, PDF, PDI, RLE, RLI, RLO};
        match unicode_bidi::bidi_class(plain(character)) {
            LRE | RLE | LRO | RLO | PDF | LRI | RLI | FSI | PDI => BN,
            // A number that follows such a name would otherwise be set on its left.
            EN if self.is_latin => L,
            class => class,
        }
    }
}
