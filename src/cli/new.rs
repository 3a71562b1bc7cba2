use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use include_dir::{Dir, include_dir};
use serde_json::json;

use super::args::Options;
use super::{Answer, json_line};
use crate::content::{Placement, printable};
use crate::files::folder_of;

static TEMPLATE: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/template");
const SCENE: &str = "wake";

pub fn run(root: &Path, from: &[String], options: &Options) -> anyhow::Result<Answer> {
    match fs::read_dir(root).map(|mut entries| entries.next().is_none()) {
        Ok(true) => {}
        Ok(false) => bail!("{}: the folder is not empty, so nothing was written; name a new one", root.display()),
        Err(error) if error.kind() == ErrorKind::NotFound => {}
        Err(error) => bail!("{}: a mod cannot be made there: {error}", root.display()),
    }
    let Start { files, scene } = if from.is_empty() { template() } else { copies(from, options)? };
    let mut written = Vec::new();
    for (path, bytes) in files {
        let path = root.join(path);
        fs::create_dir_all(folder_of(&path))
            .and_then(|()| File::create_new(&path)?.write_all(&bytes))
            .with_context(|| format!("{}: it cannot be written", path.display()))?;
        written.push(path.to_string_lossy().into_owned());
    }
    if options.json {
        return Ok(json_line(&json!({"files": written, "scene": scene}))?.into());
    }
    let files = written.iter().map(|path| printable(path)).collect::<Vec<_>>().join("\n  ");
    let mods: Vec<_> = options.data.iter().map(AsRef::as_ref).chain([root]).map(quoted).collect();
    let scene = scene.map(|scene| quoted(Path::new(&scene)) + " ").unwrap_or_default();
    let next = format!("ichor lab {scene}--data {}", mods.join(" --data "));
    Ok(format!("Wrote a mod:\n  {files}\n\nNow open it in the lab, and edit its files as you watch:\n  {next}\n")
        .into())
}

/// What a new mod starts with.
struct Start {
    files: BTreeMap<PathBuf, Vec<u8>>,
    /// One in which to see it.
    scene: Option<String>,
}

fn template() -> Start {
    let files = TEMPLATE.files().chain(TEMPLATE.dirs().flat_map(Dir::files));
    Start {
        files: files.map(|file| (file.path().to_owned(), file.contents().to_vec())).collect(),
        scene: Some(SCENE.to_owned()),
    }
}

fn copies(ids: &[String], options: &Options) -> anyhow::Result<Start> {
    let (content, mut files) = (options.content()?, BTreeMap::new());
    for id in ids {
        let (path, text) = content.sources.file(id).map_err(anyhow::Error::msg)?;
        if content.sources.find(&path).is_none() && !path.starts_with("figures/") {
            bail!("a mod cannot bring `{id}`; its only art is figures");
        }
        files.insert(PathBuf::from(path), text.into_bytes());
    }
    let is_copied = |folder: &str, id: &str| files.contains_key(&Path::new(folder).join(format!("{id}.ron")));
    let fields_one = |unit: &Placement| {
        ["monsters", "investigators"].iter().any(|folder| is_copied(folder, &unit.kind.name))
            || content.archetypes[unit.kind.id].abilities.iter().any(|ability| is_copied("abilities", &ability.name))
    };
    let scenes = content.scenes.iter().map(|(id, scene)| (content.scenes.name(id), scene));
    let showing = scenes.filter(|(id, scene)| is_copied("scenes", id) || scene.units.iter().any(fields_one));
    // A scene with expectations puts a monster straight to work.
    let scene = showing.min_by_key(|(id, scene)| (!is_copied("scenes", id), scene.expect.is_empty()));
    Ok(Start { scene: scene.map(|(id, _)| id.to_owned()), files })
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
