//! The text of the data in force: the built-in files, with mods laid over them.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::decode;
use crate::content::{Problems, limits};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/data");

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Folder {
    /// Holds only `rules.ron`.
    Top,
    Abilities,
    Afflictions,
    Hazards,
    Investigators,
    Monsters,
    Scenes,
    Statuses,
    Generators,
    SetPieces,
    Routines,
    Sites,
    /// `hunt.ron`, `trails.ron` and `levels.ron`, which lie beside `rules.ron`.
    Hunt,
    Trails,
    Levels,
    Relics,
    Spells,
    Upgrades,
    /// `chronicle.ron`. Only a chronicle needs it and the folders after it.
    Chronicle,
    Cases,
    Musters,
    Portents,
    Recruits,
}

const FOLDERS: [(Folder, &str); 19] = [
    (Folder::Top, ""),
    (Folder::Abilities, "abilities/"),
    (Folder::Afflictions, "afflictions/"),
    (Folder::Hazards, "hazards/"),
    (Folder::Investigators, "investigators/"),
    (Folder::Monsters, "monsters/"),
    (Folder::Scenes, "scenes/"),
    (Folder::Statuses, "statuses/"),
    (Folder::Generators, "generators/"),
    (Folder::SetPieces, "set_pieces/"),
    (Folder::Routines, "routines/"),
    (Folder::Sites, "sites/"),
    (Folder::Relics, "relics/"),
    (Folder::Spells, "spells/"),
    (Folder::Upgrades, "upgrades/"),
    (Folder::Cases, "cases/"),
    (Folder::Musters, "musters/"),
    (Folder::Portents, "portents/"),
    (Folder::Recruits, "recruits/"),
];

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
}

impl Sources {
    pub fn built_in() -> Self {
        Self::embedded(&BUILT_IN, "data")
    }

    pub fn embedded(root: &Dir, origin: &str) -> Self {
        let mut sources = Self::default();
        for file in root.files().chain(root.dirs().flat_map(Dir::files)) {
            let path = file.path().to_string_lossy().replace('\\', "/");
            // A checkout may have changed the line ends.
            sources.insert(&path, &format!("{origin}/{path}"), decode(file.contents()).unwrap_or_default());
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

    /// Lays a mod over these files.
    pub fn add_mod(&mut self, root: &Path) -> Result<(), Problems> {
        let mut problems = Problems::default();
        let mut found = 0;
        let listed = |folder: &Path, problems: &mut Problems| {
            entries(folder)
                .inspect_err(|error| problems.with_file(&folder.to_string_lossy(), error))
                .unwrap_or_default()
        };
        let top = listed(root, &mut problems);
        let has_figures = top.iter().any(|(name, _)| name.eq_ignore_ascii_case("figures"));
        for (name, path) in &top {
            let prefix = format!("{}/", name.to_lowercase());
            let files = if FOLDERS.iter().any(|(_, known)| *known == prefix) && path.is_dir() {
                listed(path, &mut problems).into_iter().map(|(name, path)| (format!("{prefix}{name}"), path)).collect()
            } else {
                vec![(name.clone(), path.clone())]
            };
            for (place, file) in files {
                let origin = file.to_string_lossy();
                if classify(&place).is_some() {
                    found += 1;
                    self.read(&place, &file, &mut problems);
                } else if let Some(cause) = misplaced(&place, &file) {
                    problems.with_file(&origin, &cause);
                }
            }
        }
        problems.or(())?;
        let mut empty = Problems::default();
        if found == 0 && !has_figures {
            empty.with_file(
                &root.to_string_lossy(),
                "it holds no data; a mod has folders such as monsters/ and scenes/",
            );
        }
        empty.or(())
    }

    /// Adds a scene from a file anywhere, and gives its id.
    pub fn add_scene(&mut self, file: &Path) -> Result<String, Problems> {
        let stem = file.file_stem().unwrap_or_default().to_string_lossy().replace(|c: char| !c.is_alphanumeric(), "_");
        let mut problems = Problems::default();
        self.read(&format!("scenes/{stem}.ron"), file, &mut problems);
        problems.or(stem)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Source> {
        self.files.values()
    }

    /// What a battle in one of these scenes needs: no other scene, and no chronicle.
    pub fn for_scenes<'a>(&'a self, scenes: &'a [&str]) -> impl Iterator<Item = &'a Source> {
        let shared = self.iter().filter(|source| source.folder < Folder::Chronicle);
        shared.filter(move |source| source.folder != Folder::Scenes || scenes.contains(&source.id.as_str()))
    }

    fn read(&mut self, place: &str, file: &Path, problems: &mut Problems) {
        let origin = file.to_string_lossy();
        let mut bytes = Vec::new();
        let text = match File::open(file).and_then(|f| f.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes)) {
            Err(error) => Err(format!("it cannot be read: {error}")),
            Ok(size) if size as u64 > limits::FILE_BYTES => {
                Err(format!("it is over the limit of {} MiB for a data file", limits::FILE_BYTES >> 20))
            }
            Ok(_) => decode(&bytes),
        };
        match text {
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

/// A folder's entries in name order, without what editors and file managers leave behind.
fn entries(folder: &Path) -> Result<Vec<(String, PathBuf)>, String> {
    let listing = fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let mut entries: Vec<_> = listing
        .map_err(|error| format!("the folder cannot be read: {error}"))?
        .into_iter()
        .map(|entry| (entry.file_name().to_string_lossy().into_owned(), entry.path()))
        .filter(|(name, _)| !name.starts_with(['.', '#', '~']) && name != "__MACOSX")
        .collect();
    entries.sort();
    Ok(entries)
}

fn stem(name: &str) -> Option<&str> {
    name.rsplit_once('.').filter(|(_, ending)| ending.eq_ignore_ascii_case("ron")).map(|(stem, _)| stem)
}

fn classify(path: &str) -> Option<(Folder, &str)> {
    let (prefix, name) = path.split_at(path.find('/').map_or(0, |slash| slash + 1));
    let (folder, _) = FOLDERS.iter().find(|(_, known)| *known == prefix)?;
    match (*folder, stem(name)?) {
        (Folder::Top, id @ "hunt") => Some((Folder::Hunt, id)),
        (Folder::Top, id @ "trails") => Some((Folder::Trails, id)),
        (Folder::Top, id @ "levels") => Some((Folder::Levels, id)),
        (Folder::Top, id @ "chronicle") => Some((Folder::Chronicle, id)),
        // These share the statuses' catalog, so the folder is part of the id.
        (Folder::Relics | Folder::Spells | Folder::Upgrades, _) => Some((*folder, stem(path)?)),
        (folder, id) => (folder != Folder::Top || id == "rules").then_some((folder, id)),
    }
}

/// Why something that was surely meant as data would be passed over in silence.
fn misplaced(place: &str, path: &Path) -> Option<String> {
    if place.strip_suffix(".txt").and_then(stem).is_some() {
        return Some("its name must end in .ron, not .ron.txt".to_owned());
    }
    let holds_data = || entries(path).is_ok_and(|inner| inner.iter().any(|(name, _)| stem(name).is_some()));
    if place.contains('/') && holds_data() {
        return Some("no data is read from here; each file goes directly in a folder such as monsters/".to_owned());
    }
    let near = |folder: &&str| !folder.is_empty() && strsim::damerau_levenshtein(&format!("{place}/"), folder) <= 2;
    let meant = FOLDERS.iter().map(|(_, name)| *name).find(near).filter(|_| path.is_dir())?;
    Some(format!("no data is read from a folder of this name; did you mean `{meant}`?"))
}
