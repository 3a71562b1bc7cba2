//! `ichor screens`: every screen, drawn to PNG.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, bail};
use clap::Args;

use super::args::{Force, Options};
use super::{Answer, json_line};
use crate::content::{printable, unknown};
use crate::files::check_picture_path;
use crate::ui::{self, Art, ShotGames};

const LARGEST_SIDE: u32 = 4096;

#[derive(Args)]
pub struct ScreensArguments {
    /// Where to write NAME.png for each screen
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// In pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    size: (u32, u32),
    /// Draw only this screen; may be repeated
    #[arg(long, value_name = "NAME")]
    only: Vec<String>,
    #[command(flatten)]
    force: Force,
}

pub fn run(
    ScreensArguments { folder, size, only, force }: &ScreensArguments,
    options: &Options,
) -> anyhow::Result<Answer> {
    if let Some(name) = only.iter().find(|&name| ui::screen_names().all(|known| known != name)) {
        bail!(unknown("screen", name, ui::screen_names()));
    }
    let games = ShotGames {
        content: options.content()?,
        layers: options.layers(),
        seed: options.seed.unwrap_or_default(),
        grid: options.grid,
    };
    let wanted = ui::screen_names().filter(|name| only.is_empty() || only.iter().any(|it| it == name));
    let jobs: Vec<_> = wanted.map(|name| (name, folder.join(name).with_extension("png"))).collect();
    let files: Vec<_> = jobs.iter().map(|(_, path)| path.display().to_string()).collect();
    for (_, path) in &jobs {
        check_picture_path(path, force.existing()).with_context(|| format!("{} cannot be written", path.display()))?;
    }
    fs::create_dir_all(folder).with_context(|| format!("{} cannot be made", folder.display()))?;
    ui::draw_screens(games, Art::load(&options.data)?, *size, jobs)?;
    if options.json {
        return Ok(json_line(&serde_json::json!({ "files": files }))?.into());
    }
    Ok(files.iter().map(|file| printable(file) + "\n").collect::<String>().into())
}

fn size(text: &str) -> Result<(u32, u32), String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=LARGEST_SIDE).contains(side));
    let sides = text.split_once(['x', 'X']).and_then(|(width, height)| side(width).zip(side(height)));
    sides.ok_or(format!("write a width and a height of up to {LARGEST_SIDE}, such as 1920x1080"))
}
