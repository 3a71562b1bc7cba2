//! The built-in art, which data names and the window draws.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use include_dir::{Dir, include_dir};

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

/// By folder. The data names hundreds of pictures, and each is checked against these.
static NAMES: LazyLock<BTreeMap<&str, Vec<&str>>> = LazyLock::new(|| {
    let (mut all, mut waiting) = (BTreeMap::new(), ASSETS.dirs().collect::<Vec<_>>());
    while let Some(folder) = waiting.pop() {
        let stems = folder.entries().iter().filter_map(|entry| entry.path().file_stem()?.to_str());
        all.insert(folder.path().to_str().unwrap_or_default(), stems.collect());
        waiting.extend(folder.dirs());
    }
    all
});

/// The SVG of a picture such as `figures/detective`.
pub fn picture(name: &str) -> Option<&'static str> {
    ASSETS.get_file(format!("{name}.svg"))?.contents_utf8()
}

/// What a folder holds, without endings.
pub(super) fn names<'a>(folder: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    NAMES.get(folder).map_or(&[][..], Vec::as_slice).iter().map(|name| &**name)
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
