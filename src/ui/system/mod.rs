//! What miniquad gets wrong or leaves out on each system: keyboard layouts, the window's size, and the clipboard.

pub mod clipboard;
mod keymap;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(windows)]
mod windows;

use macroquad::math::Vec2;
use macroquad::miniquad::{self, KeyCode};

pub use self::keymap::printed_on;
#[cfg(target_os = "linux")]
pub use self::linux::prepare;

/// Each method's default leaves the matter to miniquad.
pub trait NativeWindow {
    /// Called in the first frame.
    fn opened(&mut self, is_full_screen: bool) -> Box<dyn Keyboard> {
        if is_full_screen {
            self.set_full_screen(true);
        }
        Box::new(Plain)
    }

    fn set_full_screen(&mut self, is_on: bool) {
        miniquad::window::set_fullscreen(is_on);
    }

    /// What miniquad reports for one notch of a wheel. A trackpad sends small parts of that.
    fn notch(&self) -> f32 {
        10.0
    }
}

/// Puts miniquad's key events into the player's layout. It must be told of every one, in order.
pub trait Keyboard {
    /// The key that was pressed, and any character that it types unknown to miniquad.
    fn press(&mut self, reported: KeyCode) -> (KeyCode, Option<char>) {
        (reported, None)
    }

    fn text(&mut self, reported: char) -> String {
        reported.to_string()
    }

    /// The layout may have been switched with the mouse.
    fn clicked(&mut self) {}

    fn end_frame(&mut self) {}
}

/// For macOS and Wayland, where nothing is put right.
pub struct Plain;

impl NativeWindow for Plain {}

impl Keyboard for Plain {}

/// Called before the window is opened with `conf`.
#[cfg(not(target_os = "linux"))]
pub fn prepare(_: &mut miniquad::conf::Conf) -> Box<dyn NativeWindow> {
    cfg_select! {
        windows => Box::new(windows::Window::default()),
        _ => Box::new(Plain),
    }
}

/// miniquad opens a window in pixels, whatever the display's scaling. This grows it, as far as there is `room`.
#[cfg_attr(not(any(windows, target_os = "linux")), allow(dead_code, reason = "macOS scales windows itself"))]
fn scaled(size: Vec2, scaling: f32, room: Vec2) -> Vec2 {
    (size * scaling.min((room / size).min_element()).max(1.0)).round()
}

#[cfg(test)]
mod tests {
    use macroquad::math::vec2;

    use super::scaled;

    #[test]
    fn a_window_grows_with_the_scaling_until_it_fills_the_screen() {
        for (scaling, room, size) in [
            (2.0, vec2(3840.0, 2160.0), vec2(2560.0, 1440.0)),
            (2.0, vec2(1920.0, 1200.0), vec2(1920.0, 1080.0)),
            (1.0, vec2(3840.0, 2160.0), vec2(1280.0, 720.0)),
            (0.0, vec2(1280.0, 720.0), vec2(1280.0, 720.0)),
        ] {
            assert_eq!(scaled(vec2(1280.0, 720.0), scaling, room), size);
        }
    }
}
