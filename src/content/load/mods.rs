//! Lays a mod's folder over the data in force. A save's files never come this way, so nothing here can lock one out.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::Sources;
use super::layout::{Folder, classify, stem};
use super::sources::read_text;
use super::strays::Strays;
use crate::content::check::fields;
use crate::content::{Problems, fold};

/// Files and folders in one mod.
const MOST_ENTRIES: usize = 50_000;

/// A file anywhere in a mod.
pub struct ModFile {
    /// The folders from the mod's top down to it, in small letters.
    pub folders: Vec<String>,
    pub name: String,
    pub path: PathBuf,
}

impl ModFile {
    /// Its path in a data folder, if it is read as data.
    fn place(&self) -> Option<String> {
        let place = [&self.folders[..], std::slice::from_ref(&self.name)].concat().join("/");
        if self.folders.len() <= 1 && classify(&place).is_some() {
            return Some(place);
        }
        // A scene is played from anywhere, so people keep one at the top.
        let is_loose = self.folders.is_empty() && stem(&self.name).is_some();
        (is_loose && fields(&self.text()).contains(&"units")).then(|| format!("scenes/{}", self.name))
    }

    /// The name of the figure that it is read as.
    fn figure(&self) -> Option<&str> {
        let (name, ending) = self.name.rsplit_once('.')?;
        (self.folders == ["figures"] && ending.eq_ignore_ascii_case("svg")).then_some(name)
    }

    /// Empty if it cannot be read as text.
    pub fn text(&self) -> String {
        read_text(&self.path).unwrap_or_default()
    }
}

/// The name and file of each figure in a mod.
pub fn mod_figures(root: &Path) -> Vec<(String, PathBuf)> {
    let files = list(root, &mut Problems::default());
    files.iter().filter_map(|file| Some((file.figure()?.to_owned(), file.path.clone()))).collect()
}

impl Sources {
    /// Lays a mod over these files. Whatever in it looks like data or art is either used or refused.
    pub fn add_mod(&mut self, root: &Path) -> Result<(), Problems> {
        let mut problems = Problems::default();
        let files = list(root, &mut problems);
        let earlier = self.iter().map(|source| ((source.folder, fold(&source.id)), source.path.clone())).collect();
        let (mut data, mut figures, mut others) = (BTreeMap::new(), BTreeMap::new(), Vec::new());
        for file in &files {
            let place = file.place();
            let twin = if let Some((place, (folder, id))) = place.as_deref().zip(place.as_deref().and_then(classify)) {
                if let Some(cause) = self.near_miss(folder, id, &earlier) {
                    problems.with_file(&file.path.to_string_lossy(), &cause);
                }
                self.read(place, &file.path, &mut problems);
                data.insert((folder, id.to_owned()), &file.path)
            } else if let Some(name) = file.figure() {
                self.figures.insert(name.to_owned(), file.path.clone());
                figures.insert(name, &file.path)
            } else {
                others.push(file);
                None
            };
            if let Some(twin) = twin {
                let cause = format!("it has the same id as {}; remove or rename one", twin.display());
                problems.with_file(&file.path.to_string_lossy(), &cause);
            }
        }
        let strays = Strays::new(self, figures.keys().copied());
        for file in others {
            if let Some(cause) = strays.cause(file) {
                problems.with_file(&file.path.to_string_lossy(), &cause);
            }
        }
        problems.or(())?;
        let mut empty = Problems::default();
        if data.is_empty() && figures.is_empty() {
            let cause = "it holds no data; a mod has folders such as monsters/ and scenes/";
            empty.with_file(&root.to_string_lossy(), cause);
        }
        empty.or(())
    }

    /// Why a file would add an id that its author did not mean. `earlier` has the paths in force, by folded id.
    fn near_miss(&self, folder: Folder, id: &str, earlier: &BTreeMap<(Folder, String), String>) -> Option<String> {
        if self.get(folder, id).is_some() {
            return None;
        }
        if stem(id).is_some() {
            return Some("its name ends in .ron twice; remove one".to_owned());
        }
        let meant = earlier.get(&(folder, fold(id)))?;
        Some(format!(
            "to replace `{meant}` it must have just that name; to add something new, make the name less alike"
        ))
    }
}

/// Every file in a mod, in name order, without what editors and file managers leave behind.
fn list(root: &Path, problems: &mut Problems) -> Vec<ModFile> {
    let (mut files, mut count) = (Vec::new(), 0);
    // Each folder has the real paths of those above it, since a link may lead back up.
    let mut pending = vec![(root.to_owned(), Vec::new(), Vec::new())];
    while let Some((folder, folders, mut above)) = pending.pop() {
        let real = folder.canonicalize().unwrap_or_else(|_| folder.clone());
        if above.contains(&real) {
            continue;
        }
        above.push(real);
        let entries = match fs::read_dir(&folder).and_then(Iterator::collect::<Result<Vec<_>, _>>) {
            Ok(entries) => entries,
            Err(error) => {
                problems.with_file(&folder.to_string_lossy(), &format!("the folder cannot be read: {error}"));
                continue;
            }
        };
        count += entries.len();
        if count > MOST_ENTRIES {
            let cause = format!("it holds more than {MOST_ENTRIES} files, which is the limit for a mod");
            problems.with_file(&root.to_string_lossy(), &cause);
            return Vec::new();
        }
        for entry in entries {
            let (name, path) = (entry.file_name().to_string_lossy().into_owned(), entry.path());
            if name.starts_with(['.', '#', '~']) || name == "__MACOSX" {
                continue;
            }
            if path.is_dir() {
                pending.push((path, [&folders[..], &[name.to_lowercase()]].concat(), above.clone()));
            } else if path.is_file() || !path.exists() {
                // A pipe would never end, but a broken link is kept, to be reported.
                files.push(ModFile { folders: folders.clone(), name, path });
            }
        }
    }
    files.sort_by(|one, other| one.path.cmp(&other.path));
    files
}
