//! The window's events, in the order that they came, with clicks told from drags.

use std::collections::VecDeque;
use std::path::PathBuf;

use macroquad::input::get_dropped_files;
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::math::{Vec2, vec2};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton};

use super::system::{Keyboard, clipboard};

/// Positions are in the canvas's units.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Point(Vec2),
    Click(Vec2),
    RightClick(Vec2),
    Drag {
        from: Vec2,
        by: Vec2,
    },
    /// The end of a drag.
    Drop(Vec2),
    /// One notch; `true` is away from the player.
    Wheel(bool),
    Key {
        code: KeyCode,
        shift: bool,
        repeat: bool,
    },
    Text(String),
    /// A file that has been dropped on the window.
    File(PathBuf),
}

impl Input {
    pub fn key(code: KeyCode) -> Self {
        Self::Key { code, shift: false, repeat: false }
    }

    pub fn is_back(&self) -> bool {
        matches!(self, Self::Key { code: KeyCode::Escape, repeat: false, .. })
    }

    pub fn is_press(&self) -> bool {
        use KeyCode::{Enter, Escape, Space, Tab};
        matches!(self, Self::Click(_) | Self::Key { code: Enter | Escape | Space | Tab, repeat: false, .. })
    }

    /// Whether its meaning depends on where things were last drawn.
    pub fn needs_layout(&self) -> bool {
        use KeyCode::{Down, Enter, Left, Right, Space, Tab, Up};
        matches!(
            self,
            Self::Click(_)
                | Self::RightClick(_)
                | Self::Key { code: Up | Down | Left | Right | Tab | Enter | Space, .. }
        )
    }
}

/// A press that strays farther than this is a drag.
const SLOP: f32 = 12.0;

pub struct Listener {
    subscriber: usize,
    keyboard: Box<dyn Keyboard>,
    /// How far a wheel turns in one notch.
    notch: f32,
    scale: f32,
    pointer: Vec2,
    /// Where a held button went down, and whether it has become a drag.
    press: Option<(Vec2, bool)>,
    /// The part of a notch that has been scrolled.
    scrolled: f32,
    heard: Vec<Input>,
}

impl Listener {
    pub fn new(keyboard: Box<dyn Keyboard>, notch: f32) -> Self {
        Self { subscriber: register_input_subscriber(), ..Self::unsubscribed(keyboard, notch) }
    }

    fn unsubscribed(keyboard: Box<dyn Keyboard>, notch: f32) -> Self {
        Self {
            subscriber: 0,
            keyboard,
            notch,
            scale: 1.0,
            pointer: Vec2::NEG_ONE,
            press: None,
            scrolled: 0.0,
            heard: Vec::new(),
        }
    }

    /// Adds everything since the last call. `scale` is the canvas's pixels to a unit.
    pub fn queue(&mut self, scale: f32, inputs: &mut VecDeque<Input>) {
        self.scale = scale;
        repeat_all_miniquad_input(self, self.subscriber);
        self.keyboard.end_frame();
        self.heard.extend(get_dropped_files().into_iter().filter_map(|file| file.path).map(Input::File));
        for input in self.heard.drain(..) {
            // A held key must not pile up faster than frames are drawn.
            if !(matches!(input, Input::Key { repeat: true, .. }) && inputs.contains(&input)) {
                inputs.push_back(input);
            }
        }
    }

    /// Ends a drag, or else gives the place of a click.
    fn release(&mut self) -> Option<Vec2> {
        let (at, is_drag) = self.press.take()?;
        self.heard.extend(is_drag.then_some(Input::Drop(self.pointer)));
        (!is_drag).then_some(at)
    }
}

impl EventHandler for Listener {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        let now = vec2(x, y) / self.scale;
        let before = std::mem::replace(&mut self.pointer, now);
        if let Some((from, dragging)) = &mut self.press
            && (*dragging || from.distance(now) > SLOP)
        {
            let by = now - if std::mem::replace(dragging, true) { before } else { *from };
            self.heard.push(Input::Drag { from: *from, by });
        }
        self.heard.push(Input::Point(now));
    }

    fn mouse_wheel_event(&mut self, _: f32, y: f32) {
        // Turning back must not first have to undo what was left over.
        let kept = if self.scrolled * y < 0.0 { 0.0 } else { self.scrolled };
        let notches = kept + y / self.notch;
        self.scrolled = notches.fract();
        self.heard.extend(std::iter::repeat_n(Input::Wheel(y > 0.0), notches.abs() as usize));
    }

    fn mouse_button_down_event(&mut self, _: MouseButton, x: f32, y: f32) {
        self.keyboard.clicked();
        self.release();
        self.mouse_motion_event(x, y);
        self.press = Some((self.pointer, false));
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, _: f32, _: f32) {
        match (self.release(), button) {
            (Some(at), MouseButton::Left) => self.heard.push(Input::Click(at)),
            (Some(at), MouseButton::Right) => self.heard.push(Input::RightClick(at)),
            _ => {}
        }
    }

    fn char_event(&mut self, character: char, mods: KeyMods, _: bool) {
        let text = self.keyboard.text(character);
        // Some systems report arrows and the like as characters in the private-use area.
        let is_text = !character.is_control() && !('\u{e000}'..='\u{f8ff}').contains(&character);
        if is_text && !mods.logo && (!mods.ctrl || mods.alt) {
            self.heard.push(Input::Text(text));
        }
    }

    fn key_down_event(&mut self, reported: KeyCode, mods: KeyMods, repeat: bool) {
        let (code, typed) = self.keyboard.press(reported);
        self.heard.extend(typed.map(|typed| Input::Text(typed.to_string())));
        // Windows reports AltGr as Ctrl and Alt.
        if code == KeyCode::V && (mods.ctrl || mods.logo) && !mods.alt {
            self.heard.extend(clipboard::paste().map(Input::Text));
        } else if !mods.alt {
            // Alt with Tab or Enter is meant for the desktop, and must not end a turn.
            let code = if code == KeyCode::KpEnter { KeyCode::Enter } else { code };
            self.heard.push(Input::Key { code, shift: mods.shift, repeat });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::system::Plain;

    const NOTCH: f32 = 120.0;

    fn heard(act: impl FnOnce(&mut Listener)) -> Vec<Input> {
        let mut listener = Listener { scale: 2.0, ..Listener::unsubscribed(Box::new(Plain), NOTCH) };
        act(&mut listener);
        listener.heard.into_iter().filter(|input| !matches!(input, Input::Point(_))).collect()
    }

    #[test]
    fn a_drag_ends_in_a_drop_even_if_another_button_cuts_it_short() {
        let inputs = heard(|mouse| {
            mouse.mouse_button_down_event(MouseButton::Left, 0.0, 0.0);
            mouse.mouse_motion_event(80.0, 0.0);
            mouse.mouse_button_down_event(MouseButton::Right, 80.0, 0.0);
            mouse.mouse_button_up_event(MouseButton::Right, 80.0, 0.0);
            mouse.mouse_button_up_event(MouseButton::Left, 80.0, 0.0);
        });
        let end = vec2(40.0, 0.0);
        assert_eq!(inputs, [Input::Drag { from: Vec2::ZERO, by: end }, Input::Drop(end), Input::RightClick(end)]);
    }

    #[test]
    fn a_trackpads_small_scrolls_add_up_to_notches() {
        let scrolled =
            |notches: &[f32]| heard(|pad| notches.iter().for_each(|it| pad.mouse_wheel_event(0.0, it * NOTCH)));
        assert_eq!(scrolled(&[0.25; 3]), []);
        assert_eq!(scrolled(&[0.25; 9]), [Input::Wheel(true), Input::Wheel(true)]);
        assert_eq!(scrolled(&[0.75, -1.0]), [Input::Wheel(false)]);
    }

    #[test]
    fn a_key_held_with_alt_is_left_to_the_desktop() {
        let enter =
            |alt| heard(|keys| keys.key_down_event(KeyCode::Enter, KeyMods { alt, ..KeyMods::default() }, false));
        assert_eq!([true, false].map(enter), [vec![], vec![Input::key(KeyCode::Enter)]]);
    }
}
