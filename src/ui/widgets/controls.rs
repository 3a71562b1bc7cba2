//! Buttons and dialogs that are drawn and made pressable in one call.

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2};

use super::panels::SHEET_MARGINS;
use super::{Card, Hotspots, Look, columns};
use crate::ui::gfx::Canvas;
use crate::ui::gfx::palette::{INK, TEXT};

const ANSWER_HEIGHT: f32 = 46.0;

impl<A: Copy + PartialEq> Hotspots<A> {
    /// Says whether the pointer or the focus is on it.
    pub fn button(&mut self, canvas: &mut Canvas, rect: Rect, label: &str, action: A) -> bool {
        let is_pointed = self.add(rect, action);
        canvas.button(rect, label, Look::of(false, is_pointed));
        is_pointed
    }

    /// A button with an icon in place of a label. Says whether the pointer or the focus is on it.
    pub fn icon_button(&mut self, canvas: &mut Canvas, rect: Rect, icon: &str, action: A) -> bool {
        let is_pointed = self.add(rect, action);
        canvas.panel(rect, Look::of(false, is_pointed));
        canvas.icon(icon, rect.center(), (rect.size().min_element() * 0.57).round(), TEXT);
        is_pointed
    }

    /// An icon button with a tooltip.
    pub fn tool(&mut self, canvas: &mut Canvas, rect: Rect, icon: &str, action: A, card: Card) {
        if self.icon_button(canvas, rect, icon, action) {
            self.tip(rect, card);
        }
    }

    /// A question's two answers, along the bottom of `room`. The screen must take Enter for `yes`.
    pub fn answers(&mut self, canvas: &mut Canvas, room: Rect, no: (&str, A), yes: (&str, A)) {
        let left = Rect { y: room.bottom() - ANSWER_HEIGHT, w: room.w / 2.0 - 6.0, h: ANSWER_HEIGHT, ..room };
        let right = Rect { x: room.right() - left.w, ..left };
        self.button(canvas, left, no.0, no.1);
        canvas.main_button(right, yes.0, "Enter", self.add(right, yes.1));
    }

    /// A row of buttons, each with whether it is the chosen one.
    pub fn options(&mut self, canvas: &mut Canvas, rect: Rect, options: &[(&str, A, bool)]) {
        for (rect, &(label, action, is_chosen)) in columns(rect, options.len()).zip(options) {
            canvas.button(rect, label, Look::of(is_chosen, self.add(rect, action)));
        }
    }

    /// Dims and traps all that was drawn before it, and gives the room under its title.
    pub fn dialog(&mut self, canvas: &mut Canvas, title: &str, colour: Color, size: Vec2) -> Rect {
        self.trap();
        canvas.cut_texts.clear();
        canvas.rect(canvas.bounds(), INK.with_alpha(0.62));
        canvas.sheet(title, colour, size)
    }

    /// A dialog with this much room under its title, if the window is large enough.
    pub fn dialog_around(&mut self, canvas: &mut Canvas, title: &str, colour: Color, room: Vec2) -> Rect {
        self.dialog(canvas, title, colour, room + SHEET_MARGINS)
    }
}
