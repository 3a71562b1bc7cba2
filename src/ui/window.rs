//! Opens macroquad's window, or says why none can be opened.

use std::any::Any;
use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::bail;
use macroquad::conf::Conf;
use macroquad::miniquad::conf as platform;

use super::gfx::{self, Art};

/// Whether a window has opened. Before that, a panic is only macroquad's way of saying that none can.
static OPENED: AtomicBool = AtomicBool::new(false);

pub fn in_window(conf: Conf, work: impl Future<Output = anyhow::Result<()>> + 'static) -> anyhow::Result<()> {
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
        (Err(fault), false) => bail!(why_no_window(text_of(&*fault), std::env::var_os("WAYLAND_DISPLAY").is_some())),
        (Ok(()), false) => bail!("the window closed before it could be drawn in."),
        (Ok(()), true) => outcome.replace(Ok(())),
    }
}

pub fn conf(art: &Art) -> Conf {
    let window = platform::Conf {
        window_title: "Ichor".to_owned(),
        window_width: 1280,
        window_height: 720,
        high_dpi: true,
        icon: art.window_icon(),
        // Desktops match this with `ichor.desktop`.
        platform: platform::Platform { linux_wm_class: "ichor", ..platform::Platform::default() },
        ..platform::Conf::default()
    };
    Conf {
        miniquad_conf: window,
        draw_call_vertex_capacity: gfx::BATCH_VERTICES + 1,
        draw_call_index_capacity: gfx::BATCH_INDICES + 1,
        ..Conf::default()
    }
}

/// `complaint` is what miniquad panicked with. It names a library that it cannot load in quotes.
fn why_no_window(complaint: &str, has_wayland: bool) -> String {
    if let Some((_, rest)) = complaint.split_once("DlOpenError(\"")
        && let Some((library, _)) = rest.split_once('"')
    {
        format!("a window needs the library {library}, which is not installed.")
    } else if complaint.contains("Wayland backend") {
        "on Wayland, a window needs XWayland, or else libwayland-client, libwayland-egl and libEGL.".to_owned()
    } else if !complaint.contains("XOpenDisplay") {
        format!("no window with OpenGL can be opened: {}", complaint.replace('\n', " "))
    } else if has_wayland {
        "there is no display for X11; on Wayland, the window needs XWayland.".to_owned()
    } else {
        "there is no display to open a window on; run this from a desktop.".to_owned()
    }
}

fn text_of(fault: &(dyn Any + Send)) -> &str {
    fault.downcast_ref::<String>().map(String::as_str).or(fault.downcast_ref::<&str>().copied()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::why_no_window;

    #[test]
    fn the_real_cause_is_named() {
        let missing = r#"X11 backend failed: LibraryNotFound(DlOpenError("libXi.so.6"))"#;
        for (complaint, has_wayland, cause) in [
            (missing, false, "needs the library libXi.so.6,"),
            ("Wayland backend failed", true, "libwayland-egl"),
            ("XOpenDisplay() failed!", true, "needs XWayland"),
            ("XOpenDisplay() failed!", false, "run this from a desktop"),
            ("GLX: No GLXFBConfigs returned", false, "No GLXFBConfigs"),
        ] {
            let said = why_no_window(complaint, has_wayland);
            assert!(said.contains(cause), "{said}");
        }
    }
}
