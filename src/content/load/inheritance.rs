//! Archetypes that extend others.

use serde::{Deserialize, Deserializer};

use super::ParsedFiles;
use crate::content::check::{Checker, Finding, Key, Known};
use crate::content::schema::{Hide, Movement};
use crate::content::source::layout::Folder;
use crate::content::{
    Ability, Ap, Archetype, Hp, Mode, Problems, Ref, Routine, Sanity, Severity, Side, Source, Status, Trigger, limits,
    unknown,
};

const USUAL_SIGHT: i32 = 8;

/// Unlike a plain `Option`, this tells `hide: None` from a `hide` that is left out.
fn given<'de, T: Deserialize<'de>, D: Deserializer<'de>>(deserializer: D) -> Result<Option<T>, D::Error> {
    T::deserialize(deserializer).map(Some)
}

macro_rules! draft {
    ($($field:ident: $sort:ty,)*) => {
        /// An archetype as one file gives it.
        #[derive(Clone, Default, Deserialize)]
        #[serde(rename = "Archetype", default, deny_unknown_fields)]
        pub struct Draft {
            extends: Option<String>,
            $(#[serde(deserialize_with = "given")] $field: Option<$sort>,)*
        }

        impl Draft {
            fn gives(&self, field: &str) -> bool {
                $(field == stringify!($field) && self.$field.is_some())||*
            }

            fn inherit(&mut self, parent: &Self) {
                $(if self.$field.is_none() { self.$field.clone_from(&parent.$field); })*
            }

            fn finish(self, side: Side) -> Archetype {
                Archetype { side, $($field: self.$field.unwrap_or_default(),)* }
            }
        }
    };
}

draft! {
    name: String,
    text: String,
    counter: String,
    figure: Option<String>,
    large: bool,
    hp: Hp,
    sanity: Option<Sanity>,
    ap: Ap,
    sight: i32,
    clip: i32,
    small: bool,
    hide: Option<Hide>,
    unearthly: bool,
    movement: Movement,
    tags: Vec<String>,
    abilities: Vec<Ref<Ability>>,
    statuses: Vec<Ref<Status>>,
    triggers: Vec<Trigger>,
    brain: Vec<Mode>,
    reactions: Vec<Ref<Routine>>,
    door_routine: Option<Ref<Routine>>,
}

impl<'a> ParsedFiles<'a, Draft> {
    /// Each archetype with all that it inherits.
    pub(super) fn resolve(&self, problems: &mut Problems) -> ParsedFiles<'a, Archetype> {
        let resolve = |(index, (source, _)): (usize, &(&'a Source, _))| (*source, self.whole(index, problems));
        ParsedFiles { files: self.files.iter().enumerate().map(resolve).collect(), strictness: self.strictness }
    }

    /// A mistake that an archetype only inherits is left to the file that holds it.
    pub(super) fn check_resolved(
        &self,
        archetypes: &mut ParsedFiles<Archetype>,
        known: &Known,
        problems: &mut Problems,
    ) {
        let check =
            |whole: &mut Archetype| Checker::findings(known, self.strictness, |checker| checker.archetype(whole));
        let found: Vec<_> =
            archetypes.files.iter_mut().map(|(_, whole)| whole.as_mut().map(check).unwrap_or_default()).collect();
        let mut sorted: Vec<Vec<_>> = found.iter().map(|findings| findings.iter().collect()).collect();
        for findings in &mut sorted {
            findings.sort();
        }
        for ((source, draft), findings) in self.files.iter().zip(&found) {
            let Some(draft) = draft else { continue };
            // Only a figure that is written out must exist: one that follows from an id has a stand-in.
            let figure = draft.figure.as_ref().and_then(Option::as_deref);
            for finding in Checker::findings(known, self.strictness, |checker| checker.figure(figure)) {
                finding.place(source, problems);
            }
            let parent = draft.extends.as_ref().and_then(|id| Some((id, self.position(id)?)));
            for finding in findings {
                match (finding.path.first(), parent) {
                    (Some(Key::Field(field)), Some((id, parent))) if !draft.gives(field) => {
                        if sorted[parent].binary_search(&finding).is_err() {
                            let cause = format!("{} (`{field}` comes from `{id}`)", finding.cause);
                            at_extends(finding.severity, cause).place(source, problems);
                        }
                    }
                    _ => finding.place(source, problems),
                }
            }
        }
    }

    fn position(&self, id: &str) -> Option<usize> {
        self.files.binary_search_by(|(source, _)| source.id.as_str().cmp(id)).ok()
    }

    fn whole(&self, index: usize, problems: &mut Problems) -> Option<Archetype> {
        let source = self.files[index].0;
        let line = self.ancestry(index).map_err(|cause| at_extends(Severity::Error, cause).place(source, problems));
        let line = line.ok().flatten()?;
        let mut whole = Draft::default();
        for &ancestor in &line {
            whole.inherit(self.files[ancestor].1.as_ref()?);
        }
        let missing: Vec<_> = ["name", "hp", "ap"].into_iter().filter(|field| !whole.gives(field)).collect();
        for field in missing.iter().filter(|_| line.len() == 1) {
            let cause = format!("the field `{field}` is missing");
            Finding { severity: Severity::Error, path: Vec::new(), cause }.place(source, problems);
        }
        whole.sight.get_or_insert(USUAL_SIGHT);
        if let [_, .., eldest] = line[..] {
            whole.figure.get_or_insert_with(|| Some(self.files[eldest].0.id.clone()));
        }
        let side = if source.folder == Folder::Monsters { Side::Monsters } else { Side::Squad };
        missing.is_empty().then(|| whole.finish(side))
    }

    /// An archetype and its ancestors, or `None` if the line is broken in a way that is reported elsewhere.
    fn ancestry(&self, index: usize) -> Result<Option<Vec<usize>>, String> {
        let id = |index: usize| self.files[index].0.id.as_str();
        let (mut line, mut last) = (vec![index], index);
        while let Some(draft) = &self.files[last].1 {
            let Some(parent) = &draft.extends else { return Ok(Some(line)) };
            last = match self.position(parent) {
                None if last == index => {
                    let others = (0..self.files.len()).filter(|&other| other != index).map(id);
                    return Err(unknown("monster or investigator", parent, others));
                }
                Some(next) if next == index && last == index => {
                    return Err(format!(
                        "a file that extends `{parent}`, its own id, is a patch, and only a mod can hold one"
                    ));
                }
                Some(next) if next == index => {
                    let circle: Vec<_> = line.iter().chain([&index]).map(|&member| id(member)).collect();
                    return Err(format!("this goes in a circle: {}", circle.join(" extends ")));
                }
                Some(_) if line.len() > limits::LIST => {
                    return Err(format!("this has more than {} ancestors, which is the limit", limits::LIST));
                }
                Some(next) if !line.contains(&next) => next,
                _ => break,
            };
            line.push(last);
        }
        Ok(None)
    }
}

fn at_extends(severity: Severity, cause: String) -> Finding {
    Finding { severity, path: vec![Key::Field("extends")], cause }
}
