//! What a class or a layer's name means.

use std::collections::BTreeMap;

use crate::content::{Archetype, Content, Id, fold};
use crate::grid::{Door, Terrain};
use crate::levels::import::excerpt;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Marker {
    Start,
    Lair,
    Poi,
    Unit(Id<Archetype>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    Terrain(Terrain),
    Marker(Marker),
}

/// What some text means, if anything, or why it is in doubt.
pub type Reading = Result<Option<Meaning>, String>;

const WORDS: [(&str, Meaning); 10] = [
    ("wall", Meaning::Terrain(Terrain::Wall)),
    ("collision", Meaning::Terrain(Terrain::Wall)),
    ("cover", Meaning::Terrain(Terrain::Cover)),
    ("water", Meaning::Terrain(Terrain::Water)),
    ("pit", Meaning::Terrain(Terrain::Pit)),
    ("door", Meaning::Terrain(Terrain::Door(Door::Closed))),
    ("floor", Meaning::Terrain(Terrain::Floor)),
    ("start", Meaning::Marker(Marker::Start)),
    ("lair", Meaning::Marker(Marker::Lair)),
    ("poi", Meaning::Marker(Marker::Poi)),
];
/// These add nothing to a layer's name, as in "Copy of Wall Layer 2".
const FILLERS: [&str; 5] = ["layer", "tile", "copy", "of", "low"];
/// These say that a layer is only a picture, as in "Wall shadows".
const ORNAMENTS: [&str; 7] = ["deco", "decor", "decoration", "decal", "detail", "shadow", "reflection"];
/// Words for scenery that happen to be a letter away from ours.
const NOT_TYPOS: [&str; 25] = [
    "angle", "arrow", "auger", "bangle", "barrow", "chair", "cloister", "clover", "cove", "coven", "elder", "flood",
    "flour", "flower", "marrow", "narrow", "pet", "pig", "pin", "pod", "pot", "star", "walk", "wasp", "well",
];

pub struct Names<'a> {
    content: &'a Content,
    /// By folded spelling.
    known: BTreeMap<String, (&'a str, Meaning)>,
}

impl<'a> Names<'a> {
    pub fn new(content: &'a Content) -> Self {
        let kinds =
            content.archetypes.iter().map(|(id, _)| (content.archetypes.name(id), Meaning::Marker(Marker::Unit(id))));
        Self { content, known: kinds.chain(WORDS).map(|entry| (fold(entry.0), entry)).collect() }
    }

    pub fn class(&self, class: &str) -> Reading {
        if let Some(meaning) = self.exact_match(class) {
            return Ok(Some(meaning));
        }
        match self.near_match(class) {
            Some((meant, _)) => Err(format!("there is no class `{}`; did you mean `{meant}`?", excerpt(class))),
            None => Ok(None),
        }
    }

    /// A layer's class decides if it means something. Any other class says that a doubtful name is only a name.
    pub fn layer(&self, class: &str, name: &str) -> Reading {
        if let Some(meaning) = self.class(class)? {
            return Ok(Some(meaning));
        }
        let words = words(name);
        if let Some(meaning) = self.exact_match(name).or_else(|| self.exact_match(&words.concat())) {
            return Ok(Some(meaning));
        }
        if !class.trim().is_empty() || is_ornament(name) {
            return Ok(None);
        }
        // To take plain floor for decoration does no harm.
        let is_obstacle = |meaning| matches!(meaning, Meaning::Terrain(terrain) if terrain != Terrain::Floor);
        let hint = |word: &String| self.known.get(singular(word)).copied().or_else(|| self.near_match(word));
        match words.iter().filter_map(hint).find(|&(_, meaning)| is_obstacle(meaning)) {
            Some((meant, _)) => Err(format!(
                "the layer `{}` is not clearly a terrain; did you mean `{meant}`? Give it that class, or `decoration`",
                excerpt(name)
            )),
            None => Ok(None),
        }
    }

    fn exact_match(&self, text: &str) -> Option<Meaning> {
        let folded = fold(text);
        let meaning = self.known.get(&folded).or_else(|| self.known.get(singular(&folded)))?.1;
        // Two kinds may differ only in letter case.
        let exact =
            self.content.archetypes.find(text.trim()).filter(|_| matches!(meaning, Meaning::Marker(Marker::Unit(_))));
        Some(exact.map_or(meaning, |kind| Meaning::Marker(Marker::Unit(kind))))
    }

    /// What the text nearly spells. A short word with another first letter is another word.
    fn near_match(&self, text: &str) -> Option<(&'a str, Meaning)> {
        let folded = fold(&excerpt(text));
        if folded.is_empty() || NOT_TYPOS.contains(&singular(&folded)) {
            return None;
        }
        let edits = |known: &str| {
            let length = known.chars().count();
            let edits = [&folded, singular(&folded)].map(|text| strsim::damerau_levenshtein(text, known));
            let edits = edits[0].min(edits[1]);
            let starts_alike = length >= 6 || known.chars().next() == folded.chars().next();
            (starts_alike && edits <= if length >= 7 { 2 } else { 1 }).then_some(edits)
        };
        let near = self.known.iter().filter_map(|(known, &entry)| Some((edits(known)?, entry)));
        near.min_by_key(|&(edits, _)| edits).map(|(_, entry)| entry)
    }
}

pub fn is_ornament(name: &str) -> bool {
    words(name).iter().any(|word| ORNAMENTS.contains(&singular(word)))
}

fn singular(word: &str) -> &str {
    word.strip_suffix('s').unwrap_or(word)
}

/// The words that matter, in small letters. A capital after a small letter starts one.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphabetic() { letter } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_lowercase).filter(|word| !FILLERS.contains(&singular(word))).collect()
}
