//! Hands a map and the files that it names to the `tiled` crate, and places the crate's errors, which have no line.

use std::cell::RefCell;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use ::tiled::{Error, Loader, Map, ResourceReader};

use super::validate::{Totals, validated};
use crate::levels::import::{LineError, MapError, Store};

/// The file and line last read.
type Bookmark = RefCell<(PathBuf, usize)>;

pub fn load(store: Store, file: &Path) -> Result<Map, MapError> {
    let bookmark = RefCell::new((file.to_owned(), 1));
    let loaded =
        Loader::with_reader(Files { store, bookmark: &bookmark, totals: Totals::default() }).load_tmx_map(file);
    let (last_file, line) = bookmark.into_inner();
    match loaded {
        Ok(map) => Ok(map),
        Err(Error::ResourceLoadingError { path, err }) => Err(match err.downcast::<MapError>() {
            Ok(error) if path == file || error.line.is_some() => *error,
            Ok(error) => {
                LineError(line, format!("this needs {}, but {}", path.display(), error.cause)).in_file(&last_file)
            }
            Err(error) => MapError::whole(&path, error.to_string()),
        }),
        Err(_) if file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("tsx")) => {
            Err(MapError::whole(file, "it is a tile set; give the `.tmx` map that uses it"))
        }
        Err(error) => Err(LineError(line, format!("Tiled's format is broken here: {error}")).in_file(&last_file)),
    }
}

/// An error on the first line of the file that `is_it`, since the crate keeps no lines.
pub fn error_at(store: Store, file: &Path, is_it: impl Fn(&str) -> bool, cause: String) -> MapError {
    let line = store.text(file).ok().and_then(|text| text.lines().position(is_it));
    MapError { file: file.to_owned(), line: line.map(|line| line + 1), cause }
}

struct Files<'a> {
    store: Store<'a>,
    bookmark: &'a Bookmark,
    totals: Totals,
}

impl<'a> ResourceReader for Files<'a> {
    type Resource = Lines<'a>;
    type Error = MapError;

    fn read_from(&mut self, file: &Path) -> Result<Lines<'a>, MapError> {
        let text = self.store.text(file)?;
        if text.trim_start().starts_with('{') {
            let cause = "it is JSON; in Tiled, save or export a map as TMX, a tile set as TSX and a template as TX";
            return Err(MapError::whole(file, cause));
        }
        let text = validated(&text, &mut self.totals).map_err(|line_error| line_error.in_file(file))?;
        Ok(Lines { file: file.to_owned(), text, at: 0, line: 1, bookmark: self.bookmark })
    }
}

/// Gives out no more than a line at a time, so that the bookmark is never ahead of the parser.
struct Lines<'a> {
    file: PathBuf,
    text: String,
    at: usize,
    line: usize,
    bookmark: &'a Bookmark,
}

impl Read for Lines<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let rest = &self.text.as_bytes()[self.at..];
        let fits = &rest[..rest.len().min(buffer.len())];
        let given = fits.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default();
        buffer[..given.len()].copy_from_slice(given);
        let mut bookmark = self.bookmark.borrow_mut();
        bookmark.0.clone_from(&self.file);
        bookmark.1 = self.line;
        self.at += given.len();
        self.line += usize::from(given.ends_with(b"\n"));
        Ok(given.len())
    }
}
