//! Maps made in other programs: Moving AI's `.map` and Tiled's `.tmx`.

mod moving_ai;
mod tiled;

use std::fmt;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use super::MarkedMap;
use crate::content::{Content, Package, PendingMap, ZERO_BYTES, decode};
use crate::grid::{Board, Grid};

/// Room for sixteen full layers of the largest map, written as CSV.
const FILE_BYTES: u64 = 64 << 20;

#[derive(Clone, Copy, Debug)]
pub enum Format {
    MovingAi,
    Tiled,
}

pub struct Imported {
    pub marked_map: MarkedMap,
    /// What the map seems to mean, and the import leaves out.
    pub warnings: Vec<MapError>,
}

impl Format {
    /// By the ending of the file's name.
    pub fn of(file: &Path) -> Option<Self> {
        let ending = file.extension()?;
        let is = |known: &&str| ending.eq_ignore_ascii_case(known);
        if is(&"map") {
            return Some(Self::MovingAi);
        }
        // Tiled's other files go to its reader too, which says what to do with each.
        ["tmx", "tmj", "tsx", "tsj", "json"].iter().any(is).then_some(Self::Tiled)
    }

    /// Reads the rows as `grid` if one is given. `content` tells which object classes are units.
    pub fn read(self, file: &Path, grid: Option<Grid>, content: &Content) -> Result<Imported, MapError> {
        let name = file.file_stem().unwrap_or_default().to_string_lossy();
        match self {
            Self::MovingAi => moving_ai::board(&Store::Disk.text(file)?, grid.unwrap_or(Grid::Square))
                .map(|board| Imported { marked_map: MarkedMap::bare(&name, board), warnings: Vec::new() })
                .map_err(|line_error| line_error.in_file(file)),
            Self::Tiled => tiled::import(Store::Disk, file, &name, grid, content),
        }
    }
}

/// A Tiled map in a mod's `scenes`.
pub fn mod_map(map: &PendingMap, content: &Content) -> Result<Imported, MapError> {
    let store = if map.package.is_zip { Store::Zip(&map.package) } else { Store::Disk };
    tiled::import(store, &map.file, &map.file.file_stem().unwrap_or_default().to_string_lossy(), None, content)
}

/// For the fuzzer, which has no file.
#[cfg(any(test, feature = "internals"))]
pub fn moving_ai_marked_map(text: &str, grid: Grid) -> Option<MarkedMap> {
    moving_ai::board(text, grid).ok().map(|board| MarkedMap::bare("", board))
}

#[derive(Clone, Debug, thiserror::Error)]
pub struct MapError {
    pub file: PathBuf,
    pub line: Option<usize>,
    pub cause: String,
}

impl MapError {
    fn whole(file: &Path, cause: impl Into<String>) -> Self {
        Self { file: file.to_owned(), line: None, cause: cause.into() }
    }
}

impl fmt::Display for MapError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        write!(f, "{}{line}: {}", self.file.display(), self.cause)
    }
}

/// Something wrong on a line, counted from 1.
struct LineError(usize, String);

impl LineError {
    fn in_file(self, file: &Path) -> MapError {
        MapError { file: file.to_owned(), line: Some(self.0), cause: self.1 }
    }
}

/// Where a map lies, with the files that it names.
#[derive(Clone, Copy)]
enum Store<'a> {
    Disk,
    Zip(&'a Package),
}

impl Store<'_> {
    fn text(self, file: &Path) -> Result<String, MapError> {
        let text = match self {
            Self::Disk => decode(&bytes(file)?),
            Self::Zip(package) => package.unpacked(file).map_or_else(|| Err("it is not in the zip".to_owned()), decode),
        };
        let text = text.map_err(|cause| MapError::whole(file, cause))?;
        if text.contains('\0') { Err(MapError::whole(file, ZERO_BYTES)) } else { Ok(text) }
    }
}

fn bytes(file: &Path) -> Result<Vec<u8>, MapError> {
    let unreadable = |error| MapError::whole(file, format!("it cannot be read: {error}"));
    let about = fs::metadata(file).map_err(unreadable)?;
    if !about.is_file() {
        return Err(MapError::whole(file, "it is not a file"));
    }
    if about.len() > FILE_BYTES {
        return Err(MapError::whole(file, format!("it is over the limit of {} MiB for a map", FILE_BYTES >> 20)));
    }
    let mut bytes = Vec::new();
    File::open(file).and_then(|open| open.take(FILE_BYTES).read_to_end(&mut bytes)).map_err(unreadable)?;
    Ok(bytes)
}

/// A width or a height, if it is within the limit.
fn side(what: &str, cells: i64) -> Result<i16, String> {
    if (1..=Board::MAX_SIDE as i64).contains(&cells) {
        Ok(cells as i16)
    } else {
        Err(format!("the {what} is {cells} cells, but must be from 1 to {}", Board::MAX_SIDE))
    }
}

/// As much of someone else's text as a message needs.
fn excerpt(text: &str) -> String {
    text.chars().take(40).collect()
}
