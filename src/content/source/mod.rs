//! One data file as text: where it belongs, how it is parsed and patched, and where in it a problem lies.

mod encoding;
pub(super) mod layout;
pub(super) mod outline;
mod parse;
mod patch;
pub(super) mod paths;
mod pieces;
mod problem;

use std::path::{Path, PathBuf};

pub use encoding::{ZERO_BYTES, decode};
use layout::{Folder, stem};
pub(super) use parse::parse;
pub(super) use patch::is_patch;
use pieces::Piece;
pub use problem::{Problem, Problems, Severity};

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
    /// The last mod to give or patch it.
    pub owner: Option<PathBuf>,
    /// The file on disk that did, unless it is built in or zipped.
    pub(super) file: Option<PathBuf>,
    /// Empty unless it has been patched or changed.
    pub(super) pieces: Vec<Piece>,
}

impl Source {
    pub(super) fn of_text(folder: Folder, id: &str, path: &str, origin: &Path, text: Result<String, String>) -> Self {
        Self {
            folder,
            id: id.to_owned(),
            path: path.to_owned(),
            origin: origin.to_string_lossy().into_owned(),
            fault: text.as_ref().err().cloned(),
            text: text.unwrap_or_default(),
            owner: None,
            file: None,
            pieces: Vec::new(),
        }
    }

    /// With its folder, as in `monsters/name`.
    pub fn full_id(&self) -> &str {
        stem(&self.path).unwrap_or(&self.path)
    }
}
