//! The built-in art, which data names and the window draws.

use std::path::Path;

use include_dir::{Dir, DirEntry, include_dir};

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

/// The SVG of a picture such as `figures/detective`.
pub fn picture(name: &str) -> Option<&'static str> {
    ASSETS.get_file(format!("{name}.svg"))?.contents_utf8()
}

/// What a folder holds, without endings.
pub(super) fn names<'a>(folder: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    let entries = ASSETS.get_dir(folder).map_or(&[][..], Dir::entries);
    entries.iter().map(DirEntry::path).filter_map(Path::file_stem).filter_map(|stem| stem.to_str())
}

/// The paths, without endings, of the pictures that data can name or choose among.
pub(super) fn nameable() -> Vec<String> {
    let sets = names("tiles").map(|theme| format!("tiles/{theme}"));
    let folders = ["figures", "icons", "prints", "props", "sites"].map(str::to_owned).into_iter().chain(sets);
    folders.flat_map(|folder| names(&folder).map(|name| format!("{folder}/{name}")).collect::<Vec<_>>()).collect()
}

/// The pictures that a hazard can take, each of which comes in numbered variants.
pub(super) fn hazards<'a>() -> impl Iterator<Item = &'a str> {
    names("props").filter_map(|name| name.strip_suffix("_1"))
}
