//! The data in force: the built-in files, then mods, then single changes.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::content::{Change, Content, Problems, Severity, Sources, limits};
use crate::grid::Grid;
use crate::levels::import::{self, Format, MapError};

#[derive(Clone, Debug, Default)]
pub struct DataLayers {
    /// In place of the built-in files.
    pub base: Option<Arc<Sources>>,
    /// If `base` is a recording's, the ids of its scenes, its own first. No mod may change those.
    pub recorded_scenes: Vec<String>,
    /// The mods that the player has turned on. They lie beneath the others.
    pub enabled: Vec<PathBuf>,
    /// Folders and zips.
    pub mods: Vec<PathBuf>,
    pub changes: Vec<Change>,
    /// How the rows of another program's map are read.
    pub grid: Option<Grid>,
}

/// The data, with the scene that was asked for.
pub struct WithScene {
    pub sources: Sources,
    pub id: String,
    pub warnings: Vec<MapError>,
}

impl DataLayers {
    pub fn all_mods(&self) -> Vec<PathBuf> {
        [&self.enabled[..], &self.mods].concat()
    }

    /// The mod that changes are written to: the last, if it is a folder.
    pub fn folder(&self) -> Option<&Path> {
        self.mods.last().or(self.enabled.last()).map(PathBuf::as_path).filter(|root| root.is_dir())
    }

    /// The same mods over the built-in data, with nothing changed: what is on disk.
    #[must_use]
    pub fn on_disk(&self) -> Self {
        let base = self.base.clone().filter(|_| self.recorded_scenes.is_empty());
        Self { base, recorded_scenes: Vec::new(), changes: Vec::new(), ..self.clone() }
    }

    pub fn sources(&self) -> Result<Sources, Problems> {
        let mut problems = Problems::default();
        let sources = self.gather(&mut problems);
        problems.or(sources)
    }

    /// As much as can be read, for a report of every mistake.
    pub fn gather(&self, problems: &mut Problems) -> Sources {
        let mut sources = self.lay_mods(problems);
        self.change(&mut sources, problems);
        sources
    }

    /// `scene` is a file if there is one there or if it is written like a path, and else a name. Another program's map
    /// becomes a scene, so a recording holds it too.
    pub fn with_scene(&self, scene: &Path) -> anyhow::Result<WithScene> {
        let (mut problems, mut warnings) = (Problems::default(), Vec::new());
        let sources = self.lay_mods(&mut problems);
        let mut sources = problems.or(sources)?;
        let id = if let Some(id) = self.recorded_scenes.first() {
            id.clone()
        } else if let Some(format) = Format::of(scene) {
            let content = Content::load(sources.only_for_scenes(&[]))?;
            let imported = format.read(scene, self.grid, &content)?;
            warnings = imported.warnings;
            sources.insert_scene(scene, imported.marked_map.to_scene(&content).to_ron())
        } else if scene.is_file() || scene.extension().is_some() || scene.components().count() > 1 {
            sources.add_scene(scene)?
        } else {
            scene.to_string_lossy().into_owned()
        };
        let mut problems = Problems::default();
        self.change(&mut sources, &mut problems);
        Ok(problems.or(WithScene { sources, id, warnings })?)
    }

    fn lay_mods(&self, problems: &mut Problems) -> Sources {
        let mut sources = self.base.as_deref().cloned().unwrap_or_else(Sources::built_in);
        for root in self.enabled.iter().chain(&self.mods) {
            problems.absorb(sources.add_mod(root).err().unwrap_or_default());
        }
        import_maps(&mut sources, problems);
        let Some(base) = self.base.as_ref().filter(|_| !self.recorded_scenes.is_empty()) else { return sources };
        for scene in self.recorded_scenes.iter().filter_map(|id| base.find(&format!("scenes/{id}.ron"))) {
            sources.insert(&scene.path, &scene.origin, scene.text.clone());
        }
        sources.only_for_scenes(&self.recorded_scenes.iter().map(String::as_str).collect::<Vec<_>>())
    }

    fn change(&self, sources: &mut Sources, problems: &mut Problems) {
        for change in &self.changes {
            problems.absorb(sources.set(change).err().unwrap_or_default());
        }
        if !self.changes.is_empty() {
            sources.mods.push(Change::AS_A_MOD.to_owned());
        }
    }
}

/// Makes a scene of each Tiled map that the mods hold.
pub fn import_maps(sources: &mut Sources, problems: &mut Problems) {
    let maps = sources.take_maps();
    if maps.len() == 0 {
        return;
    }
    // A map names kinds of unit, so it needs the rest of the data.
    let content = match Content::load(sources.only_for_scenes(&[])) {
        Ok(content) => content,
        Err(found) => return problems.absorb(found),
    };
    let mut room = limits::MAP_BYTES;
    for map in maps {
        let imported = match import::mod_map(&map, &content) {
            Ok(imported) => imported,
            Err(error) => {
                report(problems, Severity::Error, &error);
                continue;
            }
        };
        for warning in &imported.warnings {
            report(problems, Severity::Warning, warning);
        }
        let text = imported.marked_map.to_scene(&content).to_ron();
        let Some(left) = room.checked_sub(text.len()) else {
            let cause =
                format!("the mods' maps come to over {} MiB as scenes, which is the limit", limits::MAP_BYTES >> 20);
            return problems.in_file(&map.file.to_string_lossy(), &cause);
        };
        room = left;
        sources.add_map(map, text, problems);
    }
}

fn report(problems: &mut Problems, severity: Severity, MapError { file, line, cause }: &MapError) {
    let line = line.map(|line| format!("line {line}: ")).unwrap_or_default();
    problems.about_file(severity, &file.to_string_lossy(), &(line + cause));
}
