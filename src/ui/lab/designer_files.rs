//! The designer's files: loading them, noticing that they have changed, and adding a scene to them.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::SystemTime;

use crate::content::Sources;
use crate::files::{force_name_to_disk, force_to_disk};

/// Reads all the data afresh with a scene's name or file, and gives the scene's id in it. An empty path asks for no scene.
pub type Loader = Rc<dyn Fn(&Path) -> anyhow::Result<(Sources, String)>>;

#[derive(Clone)]
pub struct DesignerFiles {
    pub load: Loader,
    pub mods: Vec<PathBuf>,
}

/// Every file's size and time. Comparing these needs no help from the system, and so also sees a file that an editor
/// has replaced by renaming, or a folder that was not there before.
#[derive(Debug, PartialEq, Eq)]
pub struct Fingerprint(Vec<(PathBuf, u64, Option<SystemTime>)>);

impl DesignerFiles {
    pub fn fingerprint(&self, scene: &Path) -> Fingerprint {
        let inside = |folder: &PathBuf| {
            let entries = fs::read_dir(folder).into_iter().flatten().flatten();
            entries
                .filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'))
                .map(|entry| entry.path())
                .collect::<Vec<_>>()
        };
        let top: Vec<_> = self.mods.iter().flat_map(inside).collect();
        let all = top.iter().flat_map(inside).chain(top.iter().cloned());
        let is_data = |path: &PathBuf| {
            path.extension().is_some_and(|it| ["ron", "svg"].iter().any(|known| it.eq_ignore_ascii_case(known)))
        };
        let stamp = |path: PathBuf| fs::metadata(&path).ok().map(|about| (path, about.len(), about.modified().ok()));
        let mut stamps: Vec<_> = all.filter(is_data).chain([scene.to_owned()]).filter_map(stamp).collect();
        stamps.sort();
        Fingerprint(stamps)
    }

    /// Writes a new file in the last mod's `scenes`, or else in `fallback`. It never replaces another.
    pub fn save_scene(&self, fallback: Option<PathBuf>, id: &str, text: &str) -> io::Result<PathBuf> {
        let folder = self
            .mods
            .last()
            .cloned()
            .or(fallback)
            .ok_or_else(|| io::Error::other("there is no home folder"))?
            .join("scenes");
        let at_folder = |error| io::Error::other(format!("{}: {error}", folder.display()));
        fs::create_dir_all(&folder).map_err(at_folder)?;
        let stem: String = id.chars().filter(|c| c.is_alphanumeric() || *c == '_').take(40).collect();
        for number in 2.. {
            let path = folder.join(format!("{stem}_{number}.ron"));
            let write = |mut file: fs::File| file.write_all(text.as_bytes()).and_then(|()| force_to_disk(&file));
            match fs::File::create_new(&path).and_then(write) {
                Ok(()) => {
                    force_name_to_disk(&path);
                    return Ok(path);
                }
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                Err(error) => {
                    // Half a scene would break the whole mod.
                    let _ = fs::remove_file(&path);
                    return Err(at_folder(error));
                }
            }
        }
        unreachable!("some number is free")
    }
}
