//! The commands that open a window. Everything that can be wrong with their input is found before it opens.

use std::path::Path;
use std::sync::Arc;

use super::args::Options;
use super::{Answer, verify};
use crate::content::Content;
use crate::dice::Seed;
use crate::journal::{EXTENSION, Recording, Setup, read_text};
use crate::ui::{self, Art, Launch, Opening};

pub fn title(options: &Options) -> anyhow::Result<Answer> {
    open(Opening::title(), options)
}

pub fn battle(scene_or_save: &Path, options: &Options) -> anyhow::Result<Answer> {
    let is_save = scene_or_save.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(EXTENSION))
        || scene_or_save.is_file() && read_text(scene_or_save).is_ok_and(|text| Recording::looks_like_one(&text));
    let opening = if is_save {
        verify::read(scene_or_save)?;
        Opening::save(scene_or_save)?
    } else {
        Opening::battle(Setup::new(options.mission(scene_or_save)?, options.seed.unwrap_or_else(Seed::fresh)))
    };
    open(opening, options)
}

pub fn hunt(map: Option<&Path>, options: &Options) -> anyhow::Result<Answer> {
    open(Opening::battle(options.expedition(map)?.setup(options.seed.unwrap_or_else(Seed::fresh))?), options)
}

fn open(opening: Opening, options: &Options) -> anyhow::Result<Answer> {
    let (content, art) = (Arc::new(Content::load(options.sources()?)?), Art::load(&options.data)?);
    ui::open(Launch { content, art, seed: options.seed, grid: options.grid, difficulty: options.difficulty, opening })?;
    Ok(String::new().into())
}
