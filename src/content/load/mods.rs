//! Lays a mod over the data in force. A save's files never come this way, so nothing here can lock one out.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;

use super::strays::Strays;
use super::{ModFile, Package, Sources};
use crate::content::source::layout::{Folder, classify, stem};
use crate::content::source::outline::fields;
use crate::content::source::{Source, is_patch, parse};
use crate::content::{Problems, fold, printable};

const ABOUT: &str = "mod.ron";
const LONGEST_NAME: usize = 60;

/// What a mod says of itself, in `mod.ron`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename = "Mod", default, deny_unknown_fields)]
pub struct About {
    pub name: String,
    pub description: String,
}

/// A Tiled map in a mod. It takes the rest of the data to make a scene of it.
#[derive(Clone, Debug)]
pub struct PendingMap {
    id: String,
    pub file: PathBuf,
    pub package: Arc<Package>,
    patches: Vec<Source>,
}

impl Package {
    /// A mod that gives no name has its file's.
    pub fn about(&self, problems: &mut Problems) -> About {
        let read =
            |file: &ModFile| parse(&Source::of_text(Folder::Rules, "", ABOUT, &file.path, file.read()), problems);
        let About { mut name, description } =
            self.files.iter().find(|it| it.is_about()).and_then(read).unwrap_or_default();
        if name.trim().is_empty() {
            let root = self.root.canonicalize().unwrap_or_else(|_| self.root.clone());
            name =
                if self.is_zip { root.file_stem() } else { root.file_name() }.unwrap_or_default().display().to_string();
        }
        About { name: printable(name.trim()).chars().take(LONGEST_NAME).collect(), description }
    }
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

    fn is_about(&self) -> bool {
        self.folders.is_empty() && self.name.eq_ignore_ascii_case(ABOUT) && self.place().is_none()
    }
}

impl Sources {
    /// Lays a mod's folder or zip over these files.
    pub fn add_mod(&mut self, root: &Path) -> Result<(), Problems> {
        let mut problems = Problems::default();
        let package = Package::open(root, &mut problems);
        self.add_package(&Arc::new(package), problems)
    }

    /// Whatever in it looks like data or art is either used or refused. `problems` are those met in opening it.
    pub fn add_package(&mut self, package: &Arc<Package>, mut problems: Problems) -> Result<(), Problems> {
        self.mods.push(package.about(&mut problems).name);
        let earlier = self.iter().map(|source| ((source.folder, fold(&source.id)), source.path.clone())).collect();
        let mut is_empty = true;
        for (id, file) in package.files.iter().filter_map(|file| Some((file.map()?.to_owned(), file.path.clone()))) {
            self.maps.insert(id.clone(), PendingMap { id, file, package: package.clone(), patches: Vec::new() });
            is_empty = false;
        }
        let (mut data, mut figures, mut others) = (BTreeMap::new(), BTreeMap::new(), Vec::new());
        for file in &package.files {
            let place = file.place();
            let twin = if let Some((place, (folder, id))) = place.as_deref().zip(place.as_deref().and_then(classify)) {
                if let Some(cause) = self.near_miss(folder, id, &earlier) {
                    problems.in_file(&file.path.to_string_lossy(), &cause);
                }
                let source = Source {
                    owner: Some(package.root.clone()),
                    file: (!package.is_zip).then(|| file.path.clone()),
                    ..Source::of_text(folder, id, place, &file.path, file.read())
                };
                self.lay(source, &mut problems);
                data.insert((folder, id.to_owned()), &file.path)
            } else if let Some(name) = file.figure() {
                self.figures.insert(name.to_owned(), file.clone());
                figures.insert(name, &file.path)
            } else if file.is_about() {
                is_empty = false;
                None
            } else {
                others.push(file);
                None
            };
            if let Some(twin) = twin {
                let cause = format!("it has the same id as {}; remove or rename one", twin.display());
                problems.in_file(&file.path.to_string_lossy(), &cause);
            }
        }
        let strays = Strays::new(self, figures.keys().copied());
        for file in others {
            if let Some(cause) = strays.cause(file) {
                problems.in_file(&file.path.to_string_lossy(), &cause);
            }
        }
        problems.or(())?;
        if is_empty && data.is_empty() && figures.is_empty() {
            let cause = "it holds no data; a mod has folders such as monsters/ and scenes/";
            return Err(Problems::of_file(&package.root.to_string_lossy(), cause));
        }
        Ok(())
    }

    /// The maps that mods have brought. Each is to come back through [`Self::add_map`].
    pub fn take_maps(&mut self) -> impl ExactSizeIterator<Item = PendingMap> + use<> {
        std::mem::take(&mut self.maps).into_values()
    }

    /// `text` is the scene that the map was made into.
    pub fn add_map(&mut self, map: PendingMap, text: String, problems: &mut Problems) {
        let scene = Source::of_text(Folder::Scenes, &map.id, &format!("scenes/{}.ron", map.id), &map.file, Ok(text));
        self.put(Source { owner: Some(map.package.root.clone()), ..scene });
        for patch in map.patches {
            self.lay(patch, problems);
        }
    }

    /// Adds a file, or replaces or patches the one of its id.
    pub(super) fn lay(&mut self, source: Source, problems: &mut Problems) {
        if let Some(cause) = &source.fault {
            problems.in_file(&source.origin, cause);
        }
        let map = self.maps.get_mut(&source.id).filter(|_| source.folder == Folder::Scenes);
        if !is_patch(&source) {
            // A scene that was imported from a map often lies beside it.
            if map.is_some() {
                self.maps.remove(&source.id);
            }
            self.put(source);
        } else if let Some(map) = map {
            map.patches.push(source);
        } else if let Some(beneath) = self.get(source.folder, &source.id) {
            if let Some(patched) = beneath.patched(&source, problems) {
                self.put(patched);
            }
        } else {
            let cause = format!("it extends its own id, and so is a patch, but {}", self.unknown(source.full_id()));
            problems.in_file(&source.origin, &cause);
        }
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
