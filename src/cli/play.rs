//! The commands that open a window. Everything that can be wrong with their input is found before it opens.

use std::path::{Path, PathBuf};

use anyhow::Context;

use super::args::{Options, StepArguments};
use super::{Answer, inputs};
use crate::content::Sources;
use crate::dice::Seed;
use crate::journal::Setup;
use crate::share::SharedGame;
use crate::ui::{self, Art, Launch, Opening};

pub fn title(options: &Options) -> anyhow::Result<Answer> {
    open(options, |options| options.layers().sources().map(|_| Opening::title()).map_err(Into::into))
}

pub fn battle(scene_or_save: &Path, options: &Options) -> anyhow::Result<Answer> {
    open(options, |options| {
        if let Some(code) = &options.code {
            return Ok(match code.game(options.content()?)? {
                SharedGame::Battle(mission) => Opening::battle(Setup::new(mission, code.seed)),
                SharedGame::Hunt(hunt_setup) => Opening::battle(hunt_setup.setup(code.seed)?),
                SharedGame::Chronicle(setup) => Opening::chronicle(setup),
            });
        }
        if inputs::is_recording(scene_or_save) {
            anyhow::ensure!(options.set.is_empty(), "a save keeps its own data, so --set cannot change it");
            inputs::recording(scene_or_save)?;
            return Opening::save(scene_or_save);
        }
        Ok(Opening::battle(Setup::new(options.mission(scene_or_save)?, options.seed.unwrap_or_else(Seed::fresh))))
    })
}

pub fn chronicle(weekly: bool, options: &Options) -> anyhow::Result<Answer> {
    anyhow::ensure!(!weekly || options.tier == 0, "the week's chronicle is the same for everyone, so it has no --tier");
    let seed = options.seed.unwrap_or_else(if weekly { Seed::of_this_week } else { Seed::fresh });
    open(options, |options| Ok(Opening::chronicle(options.chronicle_setup(seed)?)))
}

pub fn hunt(map: Option<&Path>, options: &Options) -> anyhow::Result<Answer> {
    let seed = options.seed.unwrap_or_else(Seed::fresh);
    open(options, |options| Ok(Opening::battle(options.hunt_setup(map)?.setup(seed)?)))
}

pub fn replay(file: &Path, options: &Options) -> anyhow::Result<Answer> {
    open(options, |_| Opening::replay(file))
}

pub fn lab(scene: Option<&Path>, step: &StepArguments, options: &Options) -> anyhow::Result<Answer> {
    open(options, |options| {
        let scene = scene.map_or_else(|| first_scene(options), |scene| Ok(scene.to_owned()))?;
        if let Some((position, unit)) = step.position(&scene)? {
            return Opening::lab_at(&options.layers(), position, unit);
        }
        Opening::lab(
            options.layers(),
            &scene,
            options.grid,
            options.seed.unwrap_or_else(Seed::fresh),
            options.difficulty,
        )
    })
}

/// A mod's own scene is what its designer came to see.
fn first_scene(options: &Options) -> anyhow::Result<PathBuf> {
    let (content, built_in) = (options.content()?, Sources::built_in());
    let is_built_in = |name: &str| built_in.iter().any(|source| source.path == format!("scenes/{name}.ron"));
    let ranked =
        content.scenes.iter().map(|(id, scene)| (content.scenes.name(id), !scene.listed || content.is_hunt_map(scene)));
    let first = ranked.min_by_key(|&(name, is_aside)| (is_built_in(name), is_aside));
    first.map(|(name, _)| name.into()).context("the data has no scene")
}

/// `opening` is given the options with the player's enabled mods, which only the window heeds.
fn open(options: &Options, opening: impl FnOnce(&Options) -> anyhow::Result<Opening>) -> anyhow::Result<Answer> {
    let (enabled, notice) = ui::enabled_mods(&options.data);
    let mut options = Options { enabled, ..options.clone() };
    let opening = opening(&options)?;
    // A change to a scene that came as a file is nothing to the title screen.
    if !options.set.is_empty() {
        let sources = Options { set: Vec::new(), ..options.clone() }.layers().sources()?;
        options.set.retain(|change| sources.resolve(&change.path).is_ok());
    }
    let (layers, content) = (options.layers(), options.content()?);
    let notice = notice.or_else(|| options.code.as_ref()?.warning(&content));
    ui::open(Launch {
        content,
        art: Art::load(&layers.all_mods())?,
        layers,
        notice,
        seed: options.seed,
        grid: options.grid,
        difficulty: options.difficulty,
        opening,
    })?;
    Ok(String::new().into())
}
