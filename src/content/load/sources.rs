//! The text of the data in force: the built-in files, with mods laid over them.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::decode;
use super::layout::{Folder, classify};
use crate::content::check::Strictness;
use crate::content::{Problems, limits};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/data");

#[derive(Clone, Debug)]
pub struct Source {
    pub(super) folder: Folder,
    pub(super) id: String,
    /// Its place in a data folder, such as `monsters/name.ron`.
    pub path: String,
    /// Where a message says that it is.
    pub origin: String,
    pub text: String,
    /// Why there is no text. The id stays known, so that no mention of it is blamed.
    pub(super) fault: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Sources {
    files: BTreeMap<(Folder, String), Source>,
    /// The file of each figure that a mod brings, by name.
    pub(super) figures: BTreeMap<String, PathBuf>,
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
        let source =
            Source { folder, id: id.to_owned(), path: path.to_owned(), origin: origin.to_owned(), text, fault: None };
        self.files.insert((folder, id.to_owned()), source);
        Some(id.to_owned())
    }

    /// Adds a scene from a file anywhere, and gives its id.
    pub fn add_scene(&mut self, file: &Path) -> Result<String, Problems> {
        let (id, mut problems) = (scene_id(file), Problems::default());
        self.read(&format!("scenes/{id}.ron"), file, &mut problems);
        problems.or(id)
    }

    /// The same, for a file in another format, from the text of the scene that it was made into.
    pub fn insert_scene(&mut self, file: &Path, text: String) -> String {
        let id = scene_id(file);
        self.insert(&format!("scenes/{id}.ron"), &file.to_string_lossy(), text);
        id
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

    pub(super) fn read(&mut self, place: &str, file: &Path, problems: &mut Problems) {
        let origin = file.to_string_lossy();
        match read_text(file) {
            Ok(text) => drop(self.insert(place, &origin, text)),
            Err(cause) => {
                problems.with_file(&origin, &cause);
                self.insert(place, &origin, String::new());
                if let Some(source) = classify(place).and_then(|(folder, id)| self.files.get_mut(&(folder, id.into())))
                {
                    source.fault = Some(cause);
                }
            }
        }
    }
}

pub(super) fn read_text(file: &Path) -> Result<String, String> {
    let mut bytes = Vec::new();
    match File::open(file).and_then(|open| open.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes)) {
        Err(error) => Err(format!("it cannot be read: {error}")),
        Ok(size) if size as u64 > limits::FILE_BYTES => {
            Err(format!("it is over the limit of {} MiB for a data file", limits::FILE_BYTES >> 20))
        }
        Ok(_) => decode(&bytes),
    }
}

fn scene_id(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().replace(|c: char| !c.is_alphanumeric(), "_")
}
