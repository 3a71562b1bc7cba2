//! The window, and the only user of macroquad. It holds no rule: it reads the squad's view, and gives commands.

mod app;
mod battle;
mod gfx;
mod input;
mod lab;
mod saves;
mod title;
mod widgets;

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::bail;
pub use app::{Launch, Opening};
pub use gfx::Art;
pub use lab::Workshop;
use macroquad::conf::Conf;
use macroquad::miniquad::conf as platform;

/// Whether a window has opened. Before that, a panic is only macroquad's way of saying that none can.
static OPENED: AtomicBool = AtomicBool::new(false);

/// Runs until the window is closed.
pub fn open(launch: Launch) -> anyhow::Result<()> {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if OPENED.load(Ordering::Relaxed) {
            usual_hook(info);
        }
    }));
    let outcome = Rc::new(RefCell::new(Ok(())));
    let report = Rc::clone(&outcome);
    let conf = conf(&launch.art);
    let run = async move {
        OPENED.store(true, Ordering::Relaxed);
        let result = Box::pin(app::run(launch)).await;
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
