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
mod title;
mod unsaved;
mod viewer;
mod widgets;

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::bail;
pub use app::{Launch, Opening};
pub use gfx::Art;
use macroquad::conf::Conf;
use macroquad::miniquad::conf as platform;
pub use saves::{folder as saves_folder, home};
#[cfg(feature = "internals")]
pub use shots::bench::FrameTimes;
pub use shots::{ShotGames, names as screen_names};

/// Whether a window has opened. Before that, a panic is only macroquad's way of saying that none can.
static OPENED: AtomicBool = AtomicBool::new(false);

/// The mods that the player has turned on and that work beneath `given`, and what to say of any that do not.
pub fn enabled_mods(given: &[PathBuf]) -> (Vec<PathBuf>, Option<String>) {
    let Some((home, folder)) = home().zip(mods::folder()) else { return Default::default() };
    let enabled = mods::Enabled::among(&folder, &settings::Settings::saved_mods(&home), given);
    let notice = enabled.notice();
    (enabled.usable, notice)
}

/// Runs until the window is closed.
pub fn open(launch: Launch) -> anyhow::Result<()> {
    in_window(conf(&launch.art), app::run(launch))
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

fn in_window(conf: Conf, work: impl Future<Output = anyhow::Result<()>> + 'static) -> anyhow::Result<()> {
    let work = Box::pin(work);
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if OPENED.load(Ordering::Relaxed) {
            usual_hook(info);
        }
    }));
    let outcome = Rc::new(RefCell::new(Ok(())));
    let report = Rc::clone(&outcome);
    let run = async move {
        OPENED.store(true, Ordering::Relaxed);
        let result = work.await;
        *report.borrow_mut() = result;
    };
    let finished = panic::catch_unwind(AssertUnwindSafe(|| macroquad::Window::from_config(conf, run)));
    match (finished, OPENED.swap(true, Ordering::Relaxed)) {
        (Err(fault), true) => panic::resume_unwind(fault),
        (_, false) => bail!("there is no display with OpenGL to open a window on; run this from a desktop."),
        (Ok(()), true) => outcome.replace(Ok(())),
    }
}

fn conf(art: &Art) -> Conf {
    let window = platform::Conf {
        window_title: "Ichor".to_owned(),
        window_width: 1280,
        window_height: 720,
        high_dpi: true,
        icon: art.window_icon(),
        ..platform::Conf::default()
    };
    Conf {
        miniquad_conf: window,
        draw_call_vertex_capacity: gfx::BATCH_VERTICES + 1,
        draw_call_index_capacity: gfx::BATCH_INDICES + 1,
        ..Conf::default()
    }
}
