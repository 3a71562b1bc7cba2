//! One value of the data, set from outside its file.

use std::fmt;
use std::str::FromStr;

use crate::content::source::outline::Group;
use crate::content::source::paths::{self, Replacement};
use crate::content::{Problems, Source, Sources, limits};

/// What `--set` takes: `monsters/name.hp=30`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    /// A file's id, and then fields and indices, each after a dot.
    pub path: String,
    /// In RON.
    pub value: String,
}

impl Change {
    /// What stands among the mods' names once any change has been made.
    pub const AS_A_MOD: &str = "--set";

    pub fn new(path: &str, value: impl fmt::Display) -> Self {
        Self { path: path.to_owned(), value: value.to_string() }
    }

    pub(super) fn problem(&self, cause: &str) -> Problems {
        Problems::of_file(&self.to_string(), cause)
    }
}

impl FromStr for Change {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once('=') {
            Some((path, value)) if !path.trim().is_empty() && !value.trim().is_empty() => {
                Ok(Self::new(path.trim(), value.trim()))
            }
            _ => Err("write a path and a value, such as monsters/ghoul.hp=30"),
        }
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.path, self.value)
    }
}

impl Sources {
    /// Whether the new value is sound is for the data's checks to say.
    pub fn set(&mut self, change: &Change) -> Result<(), Problems> {
        let (source, keys) = self.resolve(&change.path).map_err(|cause| change.problem(&cause))?;
        let (mut edited, origin) = (source.clone(), change.to_string());
        if let Some(Replacement { range, text }) = self.inheriting(source, &edited.text, &keys) {
            edited.splice(range, &text, &origin);
        }
        let Replacement { range, text } =
            paths::replacement(&edited.text, &keys, &change.value).map_err(|cause| change.problem(&cause))?;
        if !Group::is_one_value(&change.value) && !edited.text[range.clone()].starts_with('"') {
            return Err(change.problem("this is not one whole value; text goes in double quotes"));
        }
        edited.splice(range, &text, &origin);
        edited.origin = origin;
        self.put(edited);
        Ok(())
    }

    pub fn with_changes<'c>(&self, changes: impl IntoIterator<Item = &'c Change>) -> Result<Self, Problems> {
        let mut edited = self.clone();
        for change in changes {
            edited.set(change)?;
        }
        Ok(edited)
    }

    /// The number at a path, unless it is left to its default.
    pub fn number(&self, path: &str) -> Option<i32> {
        let (source, keys) = self.resolve(path).ok()?;
        paths::number(&self.giver(source, keys[0])?.text, &keys)
    }

    /// The whole of the file in which the value at a path is written.
    pub fn giver_text(&self, path: &str) -> Option<&str> {
        let (source, keys) = self.resolve(path).ok()?;
        Some(&self.giver(source, keys[0]).unwrap_or(source).text)
    }

    /// The file that a path is about, and the keys that lead into it. There is at least one.
    pub fn resolve<'p>(&self, path: &'p str) -> Result<(&Source, Vec<&'p str>), String> {
        // An id may have a dot in it.
        let ends = path.rmatch_indices('.').map(|(end, _)| end);
        let found = [path.len()].into_iter().chain(ends).find_map(|end| Some((self.find(&path[..end])?, end)));
        let (source, end) = found.ok_or_else(|| self.unknown(path.split('.').next().unwrap_or_default()))?;
        let keys: Vec<_> = path[end..].split(['.', '[', ']']).filter(|key| !key.is_empty()).collect();
        if let Some(key) = keys.iter().find(|key| !key.chars().all(|c| c.is_alphanumeric() || "_- /".contains(c))) {
            return Err(format!("`{key}` is neither a field nor an index"));
        }
        if keys.is_empty() {
            return Err(format!("name a field after the id; `ichor show {}` lists them", source.full_id()));
        }
        Ok((source, keys))
    }

    /// The file that writes out one of a source's fields: its own, or an ancestor's.
    pub fn giver<'s>(&'s self, mut source: &'s Source, field: &str) -> Option<&'s Source> {
        for _ in 0..=limits::LIST {
            if paths::value(&source.text, &[field]).is_some() {
                return Some(source);
            }
            let parent: String = ron::from_str(paths::value(&source.text, &["extends"])?).ok()?;
            source =
                ["monsters", "investigators"].iter().find_map(|folder| self.find(&format!("{folder}/{parent}")))?;
        }
        None
    }

    /// What `text` must first take over from the source in force, since a field is only ever replaced whole.
    pub(super) fn inheriting(&self, source: &Source, text: &str, keys: &[&str]) -> Option<Replacement> {
        if keys.len() == 1 || paths::value(text, &keys[..1]).is_some() {
            return None;
        }
        let whole = paths::value(&self.giver(source, keys[0])?.text, &keys[..1])?;
        paths::replacement(text, &keys[..1], whole).ok()
    }
}
