//! Resolves every reference and checks every number, placing each problem in its file.
//!
//! A save carries its data, so there are two kinds of check:
//!
//! - **Authoring checks** (`require`, `report`, `warn`) hold designers' files to today's standard. A save's data is
//!   spared them, so they may be added or tightened freely.
//! - **Hard checks** (`link`, `each` and every `hard_` method) refuse what would panic, overflow or hang. They run on a
//!   save's data too, so they must pass all that any release has passed: add one only for something new.

mod abilities;
mod art;
mod brains;
mod chronicles;
mod dilemmas;
mod expert;
mod hunts;
mod levels;
mod routines;
mod scenes;
mod sleepers;
mod statuses;
mod term_lists;
mod triggers;
mod units;
mod variety;
mod warnings;

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::limits;
use super::source::outline;
pub use super::source::outline::Key;
pub use warnings::wasted_ap;

use super::{
    Ability, Archetype, Case, Dilemma, HazardKind, Id, Problems, Ref, Routine, Scene, SetPiece, Severity, Side, Site,
    Sleeper, Source, Status, TermList, unknown,
};

/// Which kinds of check some data must pass.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Strictness {
    /// Every check, for files that a designer can mend.
    #[default]
    Authoring,
    /// Only the hard checks, for data that a save carries or that the game itself wrote.
    HardOnly,
}

/// What one file may need to know of the others. `None` stands for a file that did not parse.
#[derive(Debug)]
pub struct Known {
    pub abilities: Vec<String>,
    pub archetypes: Vec<String>,
    pub statuses: Vec<String>,
    pub hazards: Vec<String>,
    pub set_pieces: Vec<String>,
    pub routines: Vec<String>,
    pub terms: Vec<String>,
    pub sites: Vec<String>,
    pub scenes: Vec<String>,
    pub generators: Vec<String>,
    pub cases: Vec<String>,
    pub sleepers: Vec<String>,
    pub dilemmas: Vec<String>,
    /// How many choices each dilemma has.
    pub dilemma_choices: Vec<Option<usize>>,
    /// Every archetype's tags, if all of them parsed.
    pub tags: Option<BTreeSet<String>>,
    /// How many cells a level sets aside for a hunt's squad.
    pub start_cells: Option<i32>,
    pub has_hunt_rules: bool,
    pub has_recruits: bool,
    /// Whether each routine deals with doors.
    pub door_routines: Vec<Option<bool>>,
    /// Whether each set piece marks a lair.
    pub lairs: Vec<Option<bool>>,
    /// Each ability as it is written, with nothing linked.
    pub ability_files: Vec<Option<Ability>>,
    /// Each shared list of terms, likewise.
    pub term_files: Vec<Option<TermList>>,
    /// Whether each status has a kit.
    pub kits: Vec<Option<bool>>,
    /// Each archetype's side and clip.
    pub bodies: Vec<Option<(Side, i32)>>,
    /// What every investigator can do, unless `rules.ron` did not parse.
    pub common: Option<Vec<Ref<Ability>>>,
    /// The figures that mods bring.
    pub figures: Vec<String>,
}

impl Known {
    /// Whether each of these names an ability.
    fn has_abilities(&self, references: &[Ref<Ability>]) -> bool {
        references.iter().all(|reference| self.abilities.binary_search(&reference.name).is_ok())
    }

    fn ability(&self, reference: &Ref<Ability>) -> Option<&Ability> {
        self.ability_files.get(reference.id.index())?.as_ref()
    }
}

/// A problem with one part of a file's value.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Finding {
    pub severity: Severity,
    pub path: Vec<Key>,
    pub cause: String,
}

impl Finding {
    pub fn place(&self, source: &Source, problems: &mut Problems) {
        problems.in_text(self.severity, source, &self.cause, || outline::locate(&source.text, &self.path));
    }
}

/// A sort of thing that one file can name in another.
trait Linked {
    const NOUN: &'static str;
    fn names(known: &Known) -> &[String];
}

macro_rules! linked {
    ($($sort:ty: $noun:literal in $names:ident;)*) => {$(
        impl Linked for $sort {
            const NOUN: &'static str = $noun;
            fn names(known: &Known) -> &[String] {
                &known.$names
            }
        }
    )*};
}

linked! {
    Ability: "ability" in abilities;
    Archetype: "monster or investigator" in archetypes;
    Status: "status" in statuses;
    HazardKind: "hazard" in hazards;
    SetPiece: "set piece" in set_pieces;
    Routine: "routine" in routines;
    TermList: "list of terms" in terms;
    Site: "point of interest" in sites;
    Scene: "scene" in scenes;
    Case: "case" in cases;
    Sleeper: "Sleeper" in sleepers;
    Dilemma: "dilemma" in dilemmas;
}

impl From<&'static str> for Key {
    fn from(field: &'static str) -> Self {
        Self::Field(field)
    }
}

impl From<usize> for Key {
    fn from(index: usize) -> Self {
        Self::Item(index)
    }
}

/// Walks one file's value, keeping the path to the part in hand.
pub struct Checker<'a> {
    known: &'a Known,
    strictness: Strictness,
    path: Vec<Key>,
    found: Vec<Finding>,
}

impl<'a> Checker<'a> {
    pub fn findings(known: &'a Known, strictness: Strictness, check: impl FnOnce(&mut Self)) -> Vec<Finding> {
        let mut checker = Self { known, strictness, path: Vec::new(), found: Vec::new() };
        check(&mut checker);
        checker.found
    }

    fn report(&mut self, cause: &str) {
        if self.strictness == Strictness::Authoring {
            self.note(Severity::Error, cause);
        }
    }

    fn require(&mut self, key: impl Into<Key>, holds: bool, cause: &str) {
        if !holds {
            self.at(key, |checker| checker.report(cause));
        }
    }

    fn warn(&mut self, key: impl Into<Key>, cause: &str) {
        if self.strictness == Strictness::Authoring {
            self.at(key, |checker| checker.note(Severity::Warning, cause));
        }
    }

    fn hard_report(&mut self, cause: &str) {
        self.note(Severity::Error, cause);
    }

    fn errors(&self) -> usize {
        self.found.iter().filter(|finding| finding.severity == Severity::Error).count()
    }

    fn note(&mut self, severity: Severity, cause: &str) {
        self.found.push(Finding { severity, path: self.path.clone(), cause: cause.to_owned() });
    }

    fn at<R>(&mut self, key: impl Into<Key>, check: impl FnOnce(&mut Self) -> R) -> R {
        self.path.push(key.into());
        let result = check(self);
        self.path.pop();
        result
    }

    fn hard_require(&mut self, key: impl Into<Key>, holds: bool, cause: &str) {
        if !holds {
            self.at(key, |checker| checker.hard_report(cause));
        }
    }

    fn each<T>(&mut self, key: impl Into<Key>, items: &mut [T], check: impl FnMut(&mut Self, &mut T)) {
        self.each_of_at_most(limits::LIST, key, items, check);
    }

    fn each_of_at_most<T>(
        &mut self,
        most: usize,
        key: impl Into<Key>,
        items: &mut [T],
        mut check: impl FnMut(&mut Self, &mut T),
    ) {
        self.at(key, |checker| {
            if items.len() > most {
                return checker.hard_report(&format!("this list has {} entries; the limit is {most}", items.len()));
            }
            for (index, item) in items.iter_mut().enumerate() {
                checker.at(index, |checker| check(checker, item));
            }
        });
    }

    fn hard_range(&mut self, key: impl Into<Key>, value: impl Into<i32>, allowed: RangeInclusive<i32>) {
        let (key, value) = (key.into(), value.into());
        if !allowed.contains(&value) {
            let what = if let Key::Field(name) = key { format!("`{name}`") } else { "this number".to_owned() };
            self.hard_require(
                key,
                false,
                &format!("{what} is {value}, but must be from {} to {}", allowed.start(), allowed.end()),
            );
        }
    }

    /// Fills in the reference's id, and gives it if there is one.
    fn link<T: Linked>(&mut self, reference: &mut Ref<T>) -> Option<Id<T>> {
        let names = T::names(self.known);
        let Ok(index) = names.binary_search(&reference.name) else {
            self.hard_report(&unknown(T::NOUN, &reference.name, names.iter().map(String::as_str)));
            return None;
        };
        reference.id = Id::new(index);
        Some(reference.id)
    }

    fn link_at<T: Linked>(&mut self, key: impl Into<Key>, reference: &mut Ref<T>) -> Option<Id<T>> {
        self.at(key, |checker| checker.link(reference))
    }

    fn link_all<T: Linked>(&mut self, field: &'static str, references: &mut [Ref<T>]) {
        self.each(field, references, |checker, reference| _ = checker.link(reference));
    }

    fn link_investigator(&mut self, kind: &mut Ref<Archetype>) {
        if let Some((Side::Monsters, _)) = self.link(kind).and_then(|id| self.known.bodies[id.index()]) {
            self.hard_report(&format!("`{}` is a monster, and this must be an investigator", kind.name));
        }
    }

    fn link_monster(&mut self, kind: &mut Ref<Archetype>) {
        if let Some((Side::Squad, _)) = self.link(kind).and_then(|id| self.known.bodies[id.index()]) {
            self.hard_report(&format!("`{}` is an investigator, and this must be a monster", kind.name));
        }
    }
}
