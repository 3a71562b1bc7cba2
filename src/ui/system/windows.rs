//! Windows.

use macroquad::math::{Vec2, vec2};
use macroquad::miniquad::KeyCode;
use macroquad::miniquad::window::{
    dpi_scale, get_window_position, screen_size, set_fullscreen, set_window_position, set_window_size,
};
use winsafe::{HWND, MapVirtualKey, RECT, SysResult, co};

use super::keymap::{Keymap, PLACES};
use super::{Keyboard, NativeWindow, scaled};

#[derive(Default)]
pub struct Window {
    /// Where the window was last, while it was not the full screen.
    windowed: Place,
}

#[derive(Clone, Copy, Default)]
struct Place {
    /// Of the frame.
    corner: Vec2,
    /// Within the frame.
    size: Vec2,
}

impl Place {
    fn now() -> Self {
        // miniquad keeps a position left of the main screen as a wrapped number.
        let (x, y) = get_window_position();
        Self { corner: vec2(x.cast_signed() as f32, y.cast_signed() as f32), size: screen_size().into() }
    }

    /// In the middle of the window's screen, and grown for its scaling.
    fn fitting(window: &HWND) -> SysResult<Self> {
        let size_of = |rect: RECT| vec2((rect.right - rect.left) as f32, (rect.bottom - rect.top) as f32);
        let work = window.MonitorFromWindow(co::MONITOR::DEFAULTTONEAREST).GetMonitorInfo()?.rcWork;
        let inner = size_of(window.GetClientRect()?);
        let room = size_of(work) - (size_of(window.GetWindowRect()?) - inner);
        let size = scaled(inner, dpi_scale(), room);
        Ok(Self { corner: vec2(work.left as f32, work.top as f32) + ((room - size) / 2.0).max(Vec2::ZERO), size })
    }

    fn take(self) {
        set_window_size(self.size.x as u32, self.size.y as u32);
        set_window_position((self.corner.x as i32).cast_unsigned(), (self.corner.y as i32).cast_unsigned());
    }
}

impl NativeWindow for Window {
    fn opened(&mut self, is_full_screen: bool) -> Box<dyn Keyboard> {
        self.windowed = Place::now();
        if let Some(window) = own_window() {
            // miniquad tells of no dropped file here, and aborts on one that it cannot read, such as a folder.
            window.set_style_ex(window.style_ex() & !co::WS_EX::ACCEPTFILES);
            self.windowed = Place::fitting(&window).unwrap_or(self.windowed);
            self.windowed.take();
        }
        if is_full_screen {
            set_fullscreen(true);
        }
        keymap().put_in_use();
        Box::new(Keys)
    }

    /// miniquad leaves the full screen for a window of the same size.
    fn set_full_screen(&mut self, is_on: bool) {
        if is_on {
            self.windowed = Place::now();
        }
        set_fullscreen(is_on);
        if !is_on {
            self.windowed.take();
        }
    }

    fn notch(&self) -> f32 {
        120.0
    }
}

fn own_window() -> Option<HWND> {
    let mut own = None;
    let note = |window: HWND| {
        if window.GetClassName().is_ok_and(|class| class == "MINIQUADAPP") {
            own = Some(window);
        }
        true
    };
    winsafe::EnumThreadWindows(winsafe::GetCurrentThreadId(), note).ok()?;
    own
}

/// miniquad names each key as on a US keyboard. Windows itself sees to dead keys.
struct Keys;

impl Keyboard for Keys {
    fn press(&mut self, reported: KeyCode) -> (KeyCode, Option<char>) {
        let keymap = keymap();
        let code = PLACES.iter().find(|place| place.1 == reported).and_then(|place| keymap.code_at(place.0));
        keymap.put_in_use();
        (code.unwrap_or(reported), None)
    }

    fn clicked(&mut self) {
        keymap().put_in_use();
    }
}

fn keymap() -> Keymap {
    Keymap::new(|scancode| {
        let key = MapVirtualKey(scancode.into(), co::MAPVK::VSC_TO_VK);
        // A high bit marks a dead key.
        char::from_u32(MapVirtualKey(key, co::MAPVK::VK_TO_CHAR) & 0xffff)
    })
}
