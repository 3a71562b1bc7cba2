//! Puts changes into a mod's folder.

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::Change;
use crate::content::source::paths::{self, Replacement};
use crate::content::{Content, Problems, Source, Sources, decode};
use crate::files;

/// A file as it will be written.
struct Rewritten {
    /// Its bytes before. A new file has none.
    old: Vec<u8>,
    text: String,
}

impl Sources {
    /// Edits the mod's own files, and adds a patch for each of the others. Gives the files. Unless all the changes are
    /// sound, none is written.
    pub fn write_changes(&self, folder: Option<&Path>, changes: &[Change]) -> Result<Vec<PathBuf>, Problems> {
        Content::load(self.with_changes(changes)?)?;
        let mut files = BTreeMap::new();
        for change in changes {
            let (source, keys) = self.resolve(&change.path).map_err(|cause| change.problem(&cause))?;
            let path = source.file_to_change(folder).map_err(|cause| change.problem(&cause))?;
            let mut file = match files.remove(&path) {
                Some(file) => file,
                None => Rewritten::open(&path, source).map_err(|cause| unwritable(&path, &cause))?,
            };
            if let Some(Replacement { range, text }) = self.inheriting(source, &file.text, &keys) {
                file.text.replace_range(range, &text);
            }
            let Replacement { range, text } =
                paths::replacement(&file.text, &keys, &change.value).map_err(|cause| change.problem(&cause))?;
            file.text.replace_range(range, &text);
            files.insert(path, file);
        }
        for (path, file) in &files {
            fs::create_dir_all(files::folder_of(path))
                .and_then(|()| files::replace(path, &files::encode_like(&file.old, &file.text)))
                .map_err(|cause| unwritable(path, &cause))?;
        }
        Ok(files.into_keys().collect())
    }
}

impl Source {
    /// Where a change to this would be written. `folder` is the mod that takes patches.
    pub fn file_to_change(&self, folder: Option<&Path>) -> Result<PathBuf, String> {
        match (&self.file, &self.owner, folder) {
            (Some(file), None, _) if file.extension().is_none_or(|ending| !ending.eq_ignore_ascii_case("ron")) => {
                Err(format!("{} is not a RON file; `ichor import` makes one of it", file.display()))
            }
            (Some(file), owner, _) if owner.is_none() || owner.as_deref() == folder => Ok(file.clone()),
            (.., Some(folder)) => Ok(folder.join(&self.path)),
            (.., None) => Err("it can be written only to a mod's folder; give one as the last --data".to_owned()),
        }
    }
}

impl Rewritten {
    fn open(path: &Path, source: &Source) -> io::Result<Self> {
        if source.file.as_deref() == Some(path) {
            let old = fs::read(path)?;
            return Ok(Self { text: decode(&old).map_err(io::Error::other)?, old });
        }
        if path.exists() {
            return Err(io::Error::other("another file has appeared there"));
        }
        Ok(Self { old: Vec::new(), text: source.blank_patch() })
    }
}

fn unwritable(path: &Path, cause: &io::Error) -> Problems {
    Problems::of_file(&path.to_string_lossy(), &format!("it cannot be written: {cause}"))
}
