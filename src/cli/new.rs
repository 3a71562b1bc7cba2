use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, bail};
use include_dir::{Dir, include_dir};
use serde_json::json;

use super::args::Options;
use super::{Answer, json_line};
use crate::content::printable;

static TEMPLATE: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/template");
const SCENE: &str = "wake";

pub fn run(root: &Path, options: &Options) -> anyhow::Result<Answer> {
    match fs::read_dir(root).map(|mut entries| entries.next().is_none()) {
        Ok(true) => {}
        Ok(false) => bail!("{}: the folder is not empty, so nothing was written; name a new one", root.display()),
        Err(error) if error.kind() == ErrorKind::NotFound => {}
        Err(error) => bail!("{}: a mod cannot be made there: {error}", root.display()),
    }
    let mut written = Vec::new();
    for folder in TEMPLATE.dirs() {
        for file in folder.files() {
            let path = root.join(file.path());
            fs::create_dir_all(root.join(folder.path()))
                .and_then(|()| File::create_new(&path)?.write_all(file.contents()))
                .with_context(|| format!("{}: it cannot be written", path.display()))?;
            written.push(path.to_string_lossy().into_owned());
        }
    }
    if options.json {
        return Ok(json_line(&json!({"files": written, "scene": SCENE}))?.into());
    }
    let (files, root) = (written.iter().map(|path| printable(path)).collect::<Vec<_>>().join("\n  "), quoted(root));
    let next = format!("ichor lab {SCENE} --data {root}");
    Ok(format!("Wrote a mod:\n  {files}\n\nNow watch its monster think, and edit its files as you do:\n  {next}\n")
        .into())
}

/// As it must be typed in a shell.
fn quoted(path: &Path) -> String {
    let path = printable(&path.to_string_lossy());
    if path.chars().all(|c| c.is_alphanumeric() || "_-./:".contains(c) || c == std::path::MAIN_SEPARATOR) {
        path
    } else if cfg!(windows) {
        format!("\"{path}\"")
    } else {
        format!("'{}'", path.replace('\'', r"'\''"))
    }
}
