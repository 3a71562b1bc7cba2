//! The text of the data in force: the built-in files, with mods laid over them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use include_dir::{Dir, include_dir};

use super::package::read_text;
use super::{ModFile, PendingMap};
use crate::content::check::Strictness;
use crate::content::source::layout::{FIGURES, Folder, classify, stem};
use crate::content::{Problems, Source, assets, decode, printable, unknown};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/data");

#[derive(Clone, Debug, Default)]
pub struct Sources {
    files: BTreeMap<(Folder, String), Source>,
    /// The file of each figure that a mod brings, by name.
    pub(super) figures: BTreeMap<String, ModFile>,
    /// By the id of the scene that each will be.
    pub(super) maps: BTreeMap<String, PendingMap>,
    /// The name of each mod that has been laid over the data, in order.
    pub mods: Vec<String>,
    pub(super) strictness: Strictness,
}

impl Sources {
    /// An empty set for the files that a save carries. Nobody can mend those, so they get only the hard checks.
    pub fn of_save() -> Self {
        Self { strictness: Strictness::HardOnly, ..Self::default() }
    }

    pub fn built_in() -> Self {
        let mut sources = Self::default();
        for file in BUILT_IN.files().chain(BUILT_IN.dirs().flat_map(Dir::files)) {
            let path = file.path().to_string_lossy().replace('\\', "/");
            // A checkout may have changed the line ends.
            sources.insert(&path, &format!("data/{path}"), decode(file.contents()).unwrap_or_default());
        }
        sources
    }

    /// Adds or replaces the file at `path` in a data folder, and gives its id. Any other path is passed over.
    pub fn insert(&mut self, path: &str, origin: &str, text: String) -> Option<String> {
        let (folder, id) = classify(path)?;
        self.put(Source::of_text(folder, id, path, Path::new(origin), Ok(text)));
        Some(id.to_owned())
    }

    /// Adds a scene from a file anywhere, and gives its id.
    pub fn add_scene(&mut self, file: &Path) -> Result<String, Problems> {
        let mut problems = Problems::default();
        self.lay(scene_from(file, read_text(file)), &mut problems);
        problems.or(scene_id(file))
    }

    /// The same, for a file in another format, from the text of the scene that it was made into.
    pub fn insert_scene(&mut self, file: &Path, text: String) -> String {
        self.put(scene_from(file, Ok(text)));
        scene_id(file)
    }

    /// By an id such as `monsters/name`, with or without its ending.
    pub fn find(&self, full_id: &str) -> Option<&Source> {
        let path = format!("{}.ron", stem(full_id).unwrap_or(full_id));
        classify(&path).and_then(|(folder, id)| self.get(folder, id))
    }

    /// The id of every data file, and then of every picture. One that shares an id with a data file has its ending.
    pub fn full_ids(&self) -> Vec<String> {
        let data: BTreeSet<_> = self.iter().map(|source| source.full_id().to_owned()).collect();
        let art = assets::nameable().into_iter().chain(self.figures.keys().map(|name| format!("{FIGURES}/{name}")));
        let art: BTreeSet<_> = art.map(|id| if data.contains(&id) { id + ".svg" } else { id }).collect();
        data.into_iter().chain(art).collect()
    }

    /// The path in a mod, and the text, of the file or figure in force for an id.
    pub fn file(&self, full_id: &str) -> Result<(String, String), String> {
        let full_id = full_id.replace('\\', "/");
        if let Some(source) = self.find(&full_id) {
            return Ok((source.path.clone(), source.text.clone()));
        }
        let id = full_id.strip_suffix(".svg").unwrap_or(&full_id);
        let text = match id.strip_prefix("figures/").and_then(|name| self.figures.get(name)) {
            Some(file) => file.read().map_err(|cause| format!("{}: {cause}", file.path.display()))?,
            None => decode(assets::picture(id).ok_or_else(|| self.unknown(&full_id))?.as_bytes())?,
        };
        Ok((format!("{id}.svg"), text))
    }

    /// Says that there is no such id, and offers one that differs by a slip, or by its folder.
    pub(in crate::content) fn unknown(&self, full_id: &str) -> String {
        let (ids, name) = (self.full_ids(), full_id.rsplit('/').next().unwrap_or_default());
        let is_namesake = |id: &&String| id.rsplit('/').next().is_some_and(|it| it.eq_ignore_ascii_case(name));
        match ids.iter().find(is_namesake) {
            Some(id) => format!("there is no file `{}`; did you mean `{id}`?", printable(full_id)),
            None => unknown("file", full_id, ids.iter().map(String::as_str)),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Source> {
        self.files.values()
    }

    /// What a battle in one of these scenes needs: no other scene, and no chronicle.
    pub fn for_scenes<'a>(&'a self, scenes: &'a [&str]) -> impl Iterator<Item = &'a Source> {
        let shared = self.iter().filter(|source| source.folder < Folder::Chronicle);
        shared.filter(move |source| source.folder != Folder::Scenes || scenes.contains(&source.id.as_str()))
    }

    pub(super) fn get(&self, folder: Folder, id: &str) -> Option<&Source> {
        self.files.get(&(folder, id.to_owned()))
    }

    /// Only what [`Self::for_scenes`] gives. The rest of it is gone, so it is spared the authoring checks.
    #[must_use]
    pub fn only_for_scenes(&self, scenes: &[&str]) -> Self {
        let mut kept = Self { mods: self.mods.clone(), ..Self::of_save() };
        for source in self.for_scenes(scenes) {
            kept.put(source.clone());
        }
        kept
    }

    pub(in crate::content) fn put(&mut self, source: Source) {
        self.files.insert((source.folder, source.id.clone()), source);
    }
}

fn scene_from(file: &Path, text: Result<String, String>) -> Source {
    let id = scene_id(file);
    Source {
        file: Some(file.to_owned()),
        ..Source::of_text(Folder::Scenes, &id, &format!("scenes/{id}.ron"), file, text)
    }
}

fn scene_id(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().replace(|c: char| !c.is_alphanumeric(), "_")
}
