use std::path::Path;

use super::Answer;
use super::args::Options;

pub fn title(_options: &Options) -> anyhow::Result<Answer> {
    anyhow::bail!("the window is not built yet")
}

pub fn battle(_scene: &Path, options: &Options) -> anyhow::Result<Answer> {
    title(options)
}
