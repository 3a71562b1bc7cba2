//! One line of text to type or paste into.

use macroquad::input::KeyCode;
use macroquad::math::{Rect, vec2};

use super::hotspots::Kind;
use super::{Hotspots, Look};
use crate::content::printable;
use crate::ui::gfx::palette::{GOLD, MUTED, TEXT};
use crate::ui::gfx::{Anchor, Canvas, Face};
use crate::ui::input::Input;

pub struct TextField {
    text: String,
    /// In bytes.
    caret: usize,
    /// In characters.
    longest: usize,
}

impl TextField {
    pub fn new(text: &str, longest: usize) -> Self {
        let mut field = Self { text: String::new(), caret: 0, longest };
        field.insert(text);
        field
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn set(&mut self, text: &str) {
        *self = Self::new(text, self.longest);
    }

    /// For input that [`Hotspots::handle`] left alone while this has the focus. Says whether it was meant for it.
    pub fn handle(&mut self, input: &Input) -> bool {
        let before = self.text.floor_char_boundary(self.caret.saturating_sub(1));
        let after = self.text.ceil_char_boundary(self.caret + 1);
        match input {
            Input::Text(text) => self.insert(text),
            Input::Key { code, .. } => match code {
                KeyCode::Left => self.caret = before,
                KeyCode::Right => self.caret = after,
                KeyCode::Home => self.caret = 0,
                KeyCode::End => self.caret = self.text.len(),
                KeyCode::Delete => self.text.replace_range(self.caret..after, ""),
                KeyCode::Backspace => {
                    self.text.replace_range(before..self.caret, "");
                    self.caret = before;
                }
                // The key of a letter must not also be a shortcut.
                _ => return *code != KeyCode::Escape,
            },
            _ => return false,
        }
        true
    }

    /// Enter in it comes as a press of `action`.
    pub fn draw<A: Copy + PartialEq>(
        &self,
        canvas: &mut Canvas,
        hotspots: &mut Hotspots<A>,
        rect: Rect,
        hint: &str,
        action: A,
    ) {
        let is_pointed = hotspots.add_kind(rect, action, Kind::Field);
        let has_focus = hotspots.has_focus(action);
        canvas.panel(rect, if has_focus || is_pointed { Look::Hovered } else { Look::Disabled });
        let (pen, style, room) = (vec2(rect.x + 14.0, rect.center().y), Face::Sans.at(16.0, TEXT), rect.w - 28.0);
        let (shown, caret) = canvas.around_caret(&self.text, self.caret, style, room);
        canvas.text(&shown, pen, Anchor::Left, style);
        if self.text.is_empty() {
            canvas.text_within(hint, pen + vec2(5.0, 0.0), Anchor::Left, Face::Sans.at(15.0, MUTED), room);
        }
        if has_focus {
            canvas.rect(Rect::new(pen.x + caret, pen.y - 10.0, 2.0, 20.0), GOLD);
        }
    }

    fn insert(&mut self, text: &str) {
        let room = self.longest.saturating_sub(self.text.chars().count());
        // Copied text often has unseen marks that set its direction, which a name may not keep.
        let fitting: String = printable(text).replace(char::REPLACEMENT_CHARACTER, "").chars().take(room).collect();
        self.text.insert_str(self.caret, &fitting);
        self.caret += fitting.len();
    }
}
