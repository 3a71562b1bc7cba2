//! The four built-in typefaces, and the system's fonts for the characters that they lack.

use std::cell::LazyCell;
use std::collections::HashSet;

use ab_glyph::FontRef;
use anyhow::Context;
use fontdb::{Database, FaceInfo, Style, Weight};
use rustybuzz::ttf_parser;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Face {
    Sans,
    SansBold,
    Serif,
    Italic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FontId(usize);

pub struct Font {
    pub shaper: rustybuzz::Face<'static>,
    pub outlines: FontRef<'static>,
}

pub struct Fonts {
    /// Those of [`Face`] in its order, and then the system's that have been needed.
    loaded: Vec<Font>,
    /// Listed only when a character is first missing.
    system: LazyCell<Database>,
    /// The characters that the system's fonts have been searched for.
    sought: HashSet<char>,
}

const BUILT_IN: [&[u8]; 4] = [
    include_bytes!(concat!(env!("OUT_DIR"), "/sans.ttf")),
    include_bytes!(concat!(env!("OUT_DIR"), "/sans-bold.ttf")),
    include_bytes!(concat!(env!("OUT_DIR"), "/serif-bold.otf")),
    include_bytes!(concat!(env!("OUT_DIR"), "/serif-italic.otf")),
];

impl From<Face> for FontId {
    fn from(face: Face) -> Self {
        Self(face as usize)
    }
}

impl Font {
    fn parse(bytes: &'static [u8], index: u32) -> Option<Self> {
        let outlines = FontRef::try_from_slice_and_index(bytes, index).ok()?;
        Some(Self { shaper: rustybuzz::Face::from_slice(bytes, index)?, outlines })
    }
}

impl Fonts {
    pub fn new(list_system: fn() -> Database) -> anyhow::Result<Self> {
        let loaded = BUILT_IN.into_iter().map(|bytes| Font::parse(bytes, 0)).collect::<Option<_>>();
        let loaded = loaded.context("a built-in font is damaged")?;
        Ok(Self { loaded, system: LazyCell::new(list_system), sought: HashSet::new() })
    }

    pub fn get(&self, id: FontId) -> &Font {
        &self.loaded[id.0]
    }

    /// The sans has the most characters, so it stands in for the others before the system's fonts do.
    pub fn with(&self, character: char, face: Face) -> Option<FontId> {
        let mut fonts =
            [face.into(), Face::Sans.into()].into_iter().chain((BUILT_IN.len()..self.loaded.len()).map(FontId));
        fonts.find(|&id| self.get(id).shaper.glyph_index(character).is_some())
    }

    /// Loads whichever of the system's fonts these characters need.
    pub fn cover(&mut self, characters: impl Iterator<Item = char>, face: Face) {
        let mut missing: Vec<_> = characters.filter(|&character| self.with(character, face).is_none()).collect();
        missing.retain(|&character| self.sought.insert(character));
        if missing.is_empty() {
            return;
        }
        // A last resort has a labelled box for every character.
        let mut candidates: Vec<_> =
            self.system.faces().filter(|it| !it.post_script_name.contains("LastResort")).collect();
        candidates.sort_by_key(|&candidate| unlikeness(candidate));
        for candidate in candidates {
            let load = |bytes: &[u8], index| {
                let font = ttf_parser::Face::parse(bytes, index).ok()?;
                let before = missing.len();
                missing.retain(|&character| !draws(&font, character));
                // Each is loaded at most once, and is needed until the window closes.
                if missing.len() < before { Font::parse(bytes.to_vec().leak(), index) } else { None }
            };
            self.loaded.extend(self.system.with_face_data(candidate.id, load).flatten());
            if missing.is_empty() {
                return;
            }
        }
    }
}

/// Least for an upright sans of regular weight, which reads best when small.
fn unlikeness(font: &FaceInfo) -> impl Ord {
    let (name, weight) = (&font.post_script_name, font.weight.0.abs_diff(Weight::NORMAL.0));
    (font.style != Style::Normal, weight, font.monospaced, !name.contains("Sans"), name)
}

/// A font of coloured pictures has no outline to draw.
fn draws(font: &ttf_parser::Face, character: char) -> bool {
    font.glyph_index(character).and_then(|glyph| font.glyph_bounding_box(glyph)).is_some()
}
