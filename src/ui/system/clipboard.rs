//! The clipboard, by arboard. miniquad's refuses Qt programs on X11, and does nothing on macOS.

use std::cell::RefCell;

use anyhow::{Context, bail};
use macroquad::miniquad::window::{clipboard_get, clipboard_set};

enum Clipboard {
    Closed,
    Arboard(arboard::Clipboard),
    /// On Wayland alone, only the window itself can reach it.
    Miniquad,
}

thread_local! {
    static CLIPBOARD: RefCell<Clipboard> = const { RefCell::new(Clipboard::Closed) };
}

/// The clipboard works while this lives. When it goes, what was copied is handed to the desktop to keep.
pub struct Open(());

pub fn open() -> Open {
    CLIPBOARD.set(arboard::Clipboard::new().map_or(Clipboard::Miniquad, Clipboard::Arboard));
    Open(())
}

impl Drop for Open {
    fn drop(&mut self) {
        CLIPBOARD.set(Clipboard::Closed);
    }
}

pub fn copy(text: &str) -> anyhow::Result<()> {
    CLIPBOARD.with_borrow_mut(|clipboard| match clipboard {
        Clipboard::Closed => bail!("there is no clipboard"),
        Clipboard::Arboard(clipboard) => clipboard.set_text(text).context("the clipboard cannot be written"),
        Clipboard::Miniquad => {
            clipboard_set(text);
            Ok(())
        }
    })
}

pub fn paste() -> Option<String> {
    CLIPBOARD.with_borrow_mut(|clipboard| match clipboard {
        Clipboard::Closed => None,
        Clipboard::Arboard(clipboard) => clipboard.get_text().ok(),
        Clipboard::Miniquad => clipboard_get(),
    })
}
