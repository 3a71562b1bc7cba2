//! The files of a mod, from a folder or from a zip.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::zip;
use crate::content::decode;
use crate::content::source::layout::{FIGURES, FOLDERS, SINGLES, stem};
use crate::content::{Problems, limits};

#[derive(Clone, Debug)]
pub struct Package {
    /// The folder or the zip.
    pub root: PathBuf,
    /// In name order, without what editors and file managers leave behind.
    pub files: Vec<ModFile>,
    pub is_zip: bool,
}

/// A file anywhere in a mod.
#[derive(Clone, Debug)]
pub struct ModFile {
    /// The folders from the mod's top down to it, in small letters.
    pub(super) folders: Vec<String>,
    pub(super) name: String,
    /// For a file in a zip, this is only a name.
    pub path: PathBuf,
    unpacked: Option<Arc<[u8]>>,
}

impl Package {
    /// With as much as can be read.
    pub fn open(root: &Path, problems: &mut Problems) -> Self {
        if !root.is_file() {
            return Self { root: root.to_owned(), files: list(root, problems), is_zip: false };
        }
        let bytes = read_bytes(root, limits::ZIP_BYTES, "a zip");
        bytes.and_then(|bytes| Self::unzip(root, &bytes)).unwrap_or_else(|cause| {
            problems.in_file(&root.to_string_lossy(), &cause);
            Self { root: root.to_owned(), files: Vec::new(), is_zip: true }
        })
    }

    pub fn unzip(root: &Path, bytes: &[u8]) -> Result<Self, String> {
        let entries = zip::unpack(bytes, is_hidden)?;
        let top = wrapper(entries.iter().map(|entry| &entry.place[..])).map(str::to_owned);
        let mut files = Vec::new();
        for zip::Entry { place, bytes } in entries {
            let path = place.iter().fold(root.to_owned(), |path, part| path.join(part));
            let inside = &place[usize::from(place.len() > 1 && place.first() == top.as_ref())..];
            if let Some((name, folders)) = inside.split_last() {
                let folders = folders.iter().map(|folder| folder.to_lowercase()).collect();
                files.push(ModFile { folders, name: name.clone(), path, unpacked: Some(bytes.into()) });
            }
        }
        files.sort_by(|one, other| one.path.cmp(&other.path));
        Ok(Self { root: root.to_owned(), files, is_zip: true })
    }

    /// For the fuzzer, whose every change to a zip would spoil its checksum.
    #[cfg(any(test, feature = "internals"))]
    pub fn of_file(path: &str, text: &str) -> Self {
        let (folders, name) =
            path.rsplit_once('/').map_or((Vec::new(), path), |(folder, name)| (vec![folder.to_owned()], name));
        let file =
            ModFile { folders, name: name.to_owned(), path: path.into(), unpacked: Some(text.as_bytes().into()) };
        Self { root: PathBuf::new(), files: vec![file], is_zip: true }
    }

    /// A file that another names by a relative path. Nothing outside the zip is ever opened.
    pub fn unpacked(&self, path: &Path) -> Option<&[u8]> {
        let mut wanted = self.root.clone();
        for part in path.strip_prefix(&self.root).ok()?.components() {
            match part {
                Component::Normal(name) => wanted.push(name),
                Component::ParentDir => _ = wanted.pop(),
                Component::CurDir | Component::RootDir | Component::Prefix(_) => {}
            }
        }
        let found = self.files.binary_search_by(|file| file.path.cmp(&wanted)).ok()?;
        self.files[found].unpacked.as_deref()
    }

    /// The name and file of each figure.
    pub fn figures(&self) -> impl Iterator<Item = (&str, &ModFile)> {
        self.files.iter().filter_map(|file| Some((file.figure()?, file)))
    }
}

impl ModFile {
    pub fn read(&self) -> Result<String, String> {
        match &self.unpacked {
            None => read_text(&self.path),
            Some(bytes) if bytes.len() as u64 > limits::FILE_BYTES => Err(too_large(limits::FILE_BYTES, DATA_FILE)),
            Some(bytes) => decode(bytes),
        }
    }

    /// Empty if it cannot be read as text.
    pub(super) fn text(&self) -> String {
        self.read().unwrap_or_default()
    }

    pub(super) fn figure(&self) -> Option<&str> {
        self.stem_in(FIGURES, "svg")
    }

    /// The id of the scene that it is, if it is a Tiled map.
    pub(super) fn map(&self) -> Option<&str> {
        self.stem_in("scenes", "tmx")
    }

    fn stem_in(&self, folder: &str, wanted: &str) -> Option<&str> {
        let (name, ending) = self.name.rsplit_once('.')?;
        (self.folders == [folder] && ending.eq_ignore_ascii_case(wanted)).then_some(name)
    }
}

const DATA_FILE: &str = "a data file";

pub(super) fn read_text(file: &Path) -> Result<String, String> {
    decode(&read_bytes(file, limits::FILE_BYTES, DATA_FILE)?)
}

fn read_bytes(file: &Path, most: u64, what: &str) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    match File::open(file).and_then(|open| open.take(most + 1).read_to_end(&mut bytes)) {
        Err(error) => Err(format!("it cannot be read: {error}")),
        Ok(size) if size as u64 > most => Err(too_large(most, what)),
        Ok(_) => Ok(bytes),
    }
}

fn too_large(most: u64, what: &str) -> String {
    format!("it is over the limit of {} MiB for {what}", most >> 20)
}

fn is_hidden(name: &str) -> bool {
    name.starts_with(['.', '#', '~']) || name == "__MACOSX"
}

/// The one folder that a zip has round its mod. A note may lie beside it.
fn wrapper<'a>(places: impl Iterator<Item = &'a [String]>) -> Option<&'a str> {
    let is_data_folder = |name: &str| {
        let mut known = FOLDERS.iter().map(|(_, folder)| folder.trim_end_matches('/')).chain([FIGURES]);
        known.any(|folder| folder.eq_ignore_ascii_case(name))
    };
    let is_single = |name: &str| stem(name).is_some_and(|stem| SINGLES.iter().any(|(_, single)| *single == stem));
    let (mut top, mut has_data_inside) = (None, false);
    for place in places {
        match place {
            [name] if stem(name).is_some() => return None,
            [first, second, ..] if *top.get_or_insert(first) == first => {
                has_data_inside |= is_data_folder(second) || is_single(second);
            }
            [_, _, ..] => return None,
            _ => {}
        }
    }
    top.map(String::as_str).filter(|top| has_data_inside || !is_data_folder(top))
}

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
                problems.in_file(&folder.to_string_lossy(), &format!("the folder cannot be read: {error}"));
                continue;
            }
        };
        count += entries.len();
        if count > limits::MOD_ENTRIES {
            let cause = format!("it holds more than {} files, which is the limit for a mod", limits::MOD_ENTRIES);
            problems.in_file(&root.to_string_lossy(), &cause);
            return Vec::new();
        }
        for entry in entries {
            let (name, path) = (entry.file_name().to_string_lossy().into_owned(), entry.path());
            if is_hidden(&name) {
                continue;
            }
            if path.is_dir() {
                pending.push((path, [&folders[..], &[name.to_lowercase()]].concat(), above.clone()));
            } else if path.is_file() || !path.exists() {
                // A pipe would never end, but a broken link is kept, to be reported.
                files.push(ModFile { folders: folders.clone(), name, path, unpacked: None });
            }
        }
    }
    files.sort_by(|one, other| one.path.cmp(&other.path));
    files
}
