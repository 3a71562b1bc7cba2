//! The commands that open a window. Everything that can be wrong with their input is found before it opens.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::Context;

use super::args::Options;
use super::{Answer, inputs};
use crate::content::Sources;
use crate::dice::Seed;
use crate::journal::{EXTENSION, Setup, looks_like_a_journal, read_text};
use crate::ui::{self, Art, DesignerFiles, Launch, Opening};

pub fn title(options: &Options) -> anyhow::Result<Answer> {
    open(Opening::title(), options)
}

pub fn battle(scene_or_save: &Path, options: &Options) -> anyhow::Result<Answer> {
    let is_save = scene_or_save.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(EXTENSION))
        || scene_or_save.is_file() && read_text(scene_or_save).is_ok_and(|text| looks_like_a_journal(&text));
    let opening = if is_save {
        inputs::recording(scene_or_save)?;
        Opening::save(scene_or_save)?
    } else {
        Opening::battle(Setup::new(options.mission(scene_or_save)?, options.seed.unwrap_or_else(Seed::fresh)))
    };
    open(opening, options)
}

pub fn chronicle(weekly: bool, options: &Options) -> anyhow::Result<Answer> {
    let seed = options.seed.unwrap_or_else(if weekly { Seed::of_this_week } else { Seed::fresh });
    open(Opening::chronicle(options.chronicle_setup(seed)?), options)
}

pub fn hunt(map: Option<&Path>, options: &Options) -> anyhow::Result<Answer> {
    open(Opening::battle(options.hunt_setup(map)?.setup(options.seed.unwrap_or_else(Seed::fresh))?), options)
}

pub fn replay(file: &Path, options: &Options) -> anyhow::Result<Answer> {
    open(Opening::replay(file)?, options)
}

pub fn lab(scene: Option<&Path>, options: &Options) -> anyhow::Result<Answer> {
    let scene = scene.map_or_else(|| first_scene(options), |scene| Ok(scene.to_owned()))?;
    let seed = options.seed.unwrap_or_else(Seed::fresh);
    open(Opening::lab(designer_files(options), &scene, options.grid, seed, options.difficulty)?, options)
}

/// A mod's own scene is what its designer came to see.
fn first_scene(options: &Options) -> anyhow::Result<PathBuf> {
    let (content, built_in) = (options.content()?, Sources::built_in());
    let is_built_in = |name: &str| built_in.iter().any(|source| source.path == format!("scenes/{name}.ron"));
    let ranked = content.scenes.iter().map(|(id, scene)| (content.scenes.name(id), content.is_hunt_map(scene)));
    let first = ranked.min_by_key(|&(name, is_ground)| (is_built_in(name), is_ground));
    first.map(|(name, _)| name.into()).context("the data has no scene")
}

pub(super) fn designer_files(options: &Options) -> DesignerFiles {
    let (mods, options) = (options.data.clone(), options.clone());
    DesignerFiles { load: Rc::new(move |scene| options.sources_with(scene)), mods }
}

fn open(opening: Opening, options: &Options) -> anyhow::Result<Answer> {
    let (content, art) = (options.content()?, Art::load(&options.data)?);
    ui::open(Launch {
        content,
        art,
        designer_files: designer_files(options),
        seed: options.seed,
        grid: options.grid,
        difficulty: options.difficulty,
        opening,
    })?;
    Ok(String::new().into())
}
