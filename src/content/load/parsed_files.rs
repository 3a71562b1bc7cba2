//! Parsed files, on their way to becoming a catalog.

use serde::de::DeserializeOwned;

use super::Sources;
use crate::content::check::{Checker, Known, Strictness};
use crate::content::source::layout::Folder;
use crate::content::source::{Source, parse};
use crate::content::{Catalog, Problems, Sort, Status};

/// The files of one sort, by id. An id stays known even if its file does not parse, so that one mistake is
/// reported once.
pub struct ParsedFiles<'a, T> {
    pub files: Vec<(&'a Source, Option<T>)>,
    pub strictness: Strictness,
}

impl<'a, T> ParsedFiles<'a, T> {
    pub fn read(sources: &'a Sources, folders: &[Folder], problems: &mut Problems) -> Self
    where
        T: DeserializeOwned,
    {
        let mut files: Vec<_> = sources.iter().filter(|source| folders.contains(&source.folder)).collect();
        files.sort_by_key(|source| &source.id);
        for pair in files.windows(2).filter(|pair| pair[0].id == pair[1].id) {
            problems.in_file(&pair[1].origin, &format!("its id is already taken by {}; rename one", pair[0].origin));
        }
        let files = files.into_iter().map(|source| (source, parse(source, problems))).collect();
        Self { files, strictness: sources.strictness }
    }

    pub fn names(&self) -> Vec<String> {
        self.files.iter().map(|(source, _)| source.id.clone()).collect()
    }

    pub fn check(&mut self, known: &Known, problems: &mut Problems, check: impl Fn(&mut Checker, &mut T)) {
        for (source, item) in &mut self.files {
            if let Some(item) = item {
                for finding in Checker::findings(known, self.strictness, |checker| check(checker, item)) {
                    finding.place(source, problems);
                }
            }
        }
    }

    pub fn summary<S>(&self, summarise: impl Fn(&T) -> S) -> Vec<Option<S>> {
        self.files.iter().map(|(_, item)| item.as_ref().map(&summarise)).collect()
    }

    pub fn into_only(mut self) -> Option<T> {
        self.files.pop()?.1
    }

    pub fn into_catalog(self) -> Catalog<T> {
        Catalog::new(self.names(), self.files.into_iter().filter_map(|(_, item)| item).collect())
    }
}

impl<'a> ParsedFiles<'a, Status> {
    pub fn statuses(sources: &'a Sources, problems: &mut Problems) -> Self {
        let folders =
            [Folder::Statuses, Folder::Upgrades, Folder::Spells, Folder::Relics, Folder::Bargains, Folder::Quirks];
        let mut parsed = Self::read(sources, &folders, problems);
        for (source, status) in &mut parsed.files {
            let Some(status) = status else { continue };
            status.sort = match source.folder {
                Folder::Upgrades => Sort::Upgrade,
                Folder::Spells => Sort::Spell,
                Folder::Relics => Sort::Relic,
                Folder::Bargains => Sort::Bargain,
                Folder::Quirks => Sort::Quirk,
                _ => continue,
            };
        }
        parsed
    }

    /// An id that includes its folder is no icon's name, so its last part is used.
    pub fn default_icons(&mut self) {
        for (source, status) in &mut self.files {
            if let (Some(status), Some((_, stem))) = (status, source.id.rsplit_once('/')) {
                status.icon.get_or_insert_with(|| stem.to_owned());
            }
        }
    }
}
