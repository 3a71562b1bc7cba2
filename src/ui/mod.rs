//! The window, and the only user of macroquad. It holds no rule: it reads the squad's view, and gives commands.

mod app;
mod battle;
mod bestiary;
mod chronicle;
mod depiction;
mod gfx;
mod help;
mod input;
mod inspector;
mod job;
mod lab;
mod ladder;
mod library;
mod mods;
mod pace;
mod saves;
mod screen;
mod settings;
mod share;
mod shots;
mod signals;
mod sound;
mod system;
mod title;
mod typed_path;
mod unsaved;
mod viewer;
mod widgets;
mod window;

use std::path::PathBuf;

pub use app::{Launch, Opening};
pub use gfx::Art;

pub use saves::{NO_HOME, folder as saves_folder, home};
#[cfg(feature = "internals")]
pub use shots::bench::FrameTimes;
pub use shots::{ShotGames, names as screen_names};

use self::window::{conf, in_window};

/// The mods that the player has turned on and that work beneath `given`, and what to say of any that do not.
pub fn enabled_mods(given: &[PathBuf]) -> (Vec<PathBuf>, Option<String>) {
    let Some((home, folder)) = home().zip(mods::folder()) else { return Default::default() };
    let enabled = mods::Enabled::among(&folder, &settings::Settings::saved_mods(&home), given);
    let notice = enabled.notice();
    (enabled.usable, notice)
}

/// Runs until the window is closed.
pub fn open(launch: Launch) -> anyhow::Result<()> {
    let mut conf = conf(&launch.art);
    let window = system::prepare(&mut conf.miniquad_conf);
    in_window(conf, app::run(launch, window))
}

/// Each job is a screen's name, and the PNG file to draw it to.
pub fn draw_screens(
    games: ShotGames,
    art: Art,
    size: (u32, u32),
    jobs: Vec<(&'static str, PathBuf)>,
) -> anyhow::Result<()> {
    let mut conf = conf(&art);
    // The window is there only for its OpenGL.
    (conf.miniquad_conf.window_width, conf.miniquad_conf.window_height) = (160, 90);
    in_window(conf, shots::take(games, art, size.into(), jobs))
}
