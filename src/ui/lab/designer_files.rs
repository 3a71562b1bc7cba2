//! The designer's files: noticing that they have changed, and adding to them.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::files;
use crate::workshop::DataLayers;

const WATCHED: [&str; 5] = ["ron", "svg", "tmx", "tsx", "tx"];

/// Every file's size and time. Comparing these needs no help from the system, and so also sees a file that an editor
/// has replaced by renaming, or a folder that was not there before.
#[derive(Debug, PartialEq, Eq)]
pub struct Fingerprint(Vec<(PathBuf, u64, Option<SystemTime>)>);

impl Fingerprint {
    pub fn of(layers: &DataLayers, scene: &Path) -> Self {
        let inside = |folder: &PathBuf| {
            let entries = fs::read_dir(folder).into_iter().flatten().flatten();
            entries
                .filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'))
                .map(|entry| entry.path())
                .collect::<Vec<_>>()
        };
        let mods = layers.all_mods();
        let top: Vec<_> = mods.iter().flat_map(inside).collect();
        let all = top.iter().flat_map(inside).chain(top.iter().cloned());
        let is_data = |path: &PathBuf| {
            path.extension().is_some_and(|it| WATCHED.iter().any(|known| it.eq_ignore_ascii_case(known)))
        };
        let stamp = |path: PathBuf| fs::metadata(&path).ok().map(|about| (path, about.len(), about.modified().ok()));
        let zips = mods.iter().filter(|root| root.is_file()).cloned();
        let mut stamps: Vec<_> = all.filter(is_data).chain(zips).chain([scene.to_owned()]).filter_map(stamp).collect();
        stamps.sort();
        Self(stamps)
    }
}

/// Writes a new file in a mod's `scenes`, numbered from `first`.
pub fn save_scene(root: &Path, id: &str, first: u32, text: &str) -> io::Result<PathBuf> {
    let stem: String = id.chars().filter(|c| c.is_alphanumeric() || *c == '_').take(40).collect();
    write_new(&root.join("scenes"), (first..).map(|number| format!("{stem}_{number}.ron")), text)
}

/// Takes the first of `names` that is free, so it never replaces a file.
pub fn write_new(folder: &Path, names: impl Iterator<Item = String>, text: &str) -> io::Result<PathBuf> {
    let at_folder = |error| io::Error::other(format!("{}: {error}", folder.display()));
    fs::create_dir_all(folder).map_err(at_folder)?;
    for path in names.map(|name| folder.join(name)) {
        match files::create(&path, text.as_bytes()) {
            Ok(()) => return Ok(path),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            Err(error) => return Err(at_folder(error)),
        }
    }
    Err(at_folder(ErrorKind::AlreadyExists.into()))
}
