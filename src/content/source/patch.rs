//! A file that extends its own id, and so changes some fields of the one beneath it.

use std::collections::BTreeSet;

use serde::de::IgnoredAny;

use super::outline::Group;
use super::parse;
use super::paths::{self, Replacement};
use crate::content::{Problems, Severity, Source, limits};

pub fn is_patch(source: &Source) -> bool {
    let parent = Group::first_token_of(&source.text, "extends").and_then(|it| ron::from_str::<String>(it).ok());
    parent.is_some_and(|parent| parent == source.id || Some(parent.as_str()) == source.id.rsplit('/').next())
}

impl Source {
    /// This file with each of the patch's fields in place of its own, or `None` if the patch cannot be read.
    pub(in crate::content) fn patched(&self, patch: &Self, problems: &mut Problems) -> Option<Self> {
        parse::<IgnoredAny>(patch, problems)?;
        let (mut whole, mut given) = (self.clone(), BTreeSet::new());
        for part in Group::of_file(&patch.text)?.parts {
            let Some(label) = part.label.clone() else {
                problems.in_text(Severity::Error, patch, "a field's plain name is needed here", || part.value);
                return None;
            };
            let name = &patch.text[label.clone()];
            if !given.insert(name) || given.len() > limits::LIST {
                let twice = if given.len() > limits::LIST { "one too many" } else { "given twice" };
                problems.in_text(Severity::Error, patch, &format!("the field `{name}` is {twice}"), || label);
                return None;
            }
            // A file beneath whose brackets are broken is reported when it is parsed.
            let group = Group::of_file(&whole.text)?;
            match group.field(&whole.text, name) {
                _ if name == "extends" => {}
                Some(old) => whole.splice_from(old, patch, part.value),
                None => {
                    let Replacement { range, text } = paths::new_field(&whole.text, &group, name, "");
                    let start = range.start + text.find(name)?;
                    whole.splice(range, &text, &patch.origin);
                    whole.splice_from(start..start + name.len() + ": ".len(), patch, label.start..part.value.end);
                }
            }
        }
        Some(Self { origin: patch.origin.clone(), owner: patch.owner.clone(), file: patch.file.clone(), ..whole })
    }

    /// The start of a file that changes this one: an empty patch, or a copy if it has no fields to patch.
    pub(in crate::content) fn blank_patch(&self) -> String {
        match Group::of_file(&self.text).filter(|group| group.parts.iter().all(|part| part.label.is_some())) {
            Some(group) => format!(
                "// A patch: each field here replaces the one beneath it, and the rest stay as they are.\n\
                 {}(\n    extends: {},\n)\n",
                group.name(&self.text),
                ron::to_string(&self.id).unwrap_or_default(),
            ),
            None => self.text.clone(),
        }
    }
}
