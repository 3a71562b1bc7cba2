//! Buttons and dialogs that are drawn and made pressable in one call.

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};

use super::{Hotspots, Look, centred, inset};
use crate::ui::gfx::palette::{FRAME, INK};
use crate::ui::gfx::{Anchor, Canvas, Face};

const GAP: f32 = 8.0;

/// Splits `rect` into `count` places side by side.
pub fn columns(rect: Rect, count: usize) -> impl Iterator<Item = Rect> {
    let step = (rect.w + GAP) / count as f32;
    (0..count).map(move |index| Rect { x: rect.x + step * index as f32, w: step - GAP, ..rect })
}

impl<A: Copy + PartialEq> Hotspots<A> {
    /// Says whether the pointer or the focus is on it.
    pub fn button(&mut self, canvas: &mut Canvas, rect: Rect, label: &str, action: A) -> bool {
        let is_pointed = self.add(rect, action);
        canvas.button(rect, label, Look::of(false, is_pointed));
        is_pointed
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
        canvas.rect(canvas.bounds(), INK.with_alpha(0.62));
        canvas.sheet(title, colour, size)
    }
}

impl Canvas {
    /// A titled panel in the middle, no larger than the window. Gives the room under the title.
    pub fn sheet(&mut self, title: &str, colour: Color, size: Vec2) -> Rect {
        let rect = centred(self.bounds().center(), size.min(self.bounds().size() - 16.0));
        self.rect(inset(rect, 3.0), INK);
        self.panel(rect, Look::Plain);
        let at = vec2(rect.center().x, rect.y + 38.0);
        let half = self.text_within(title, at, Anchor::Centre, Face::Serif.at(36.0, colour), rect.w - 40.0) / 2.0;
        if half > 0.0 && half + 110.0 < rect.w / 2.0 {
            for way in [-1.0, 1.0] {
                self.flourish(at + vec2(way * (half + 16.0), 3.0), way, FRAME);
            }
        }
        Rect::new(rect.x + 24.0, rect.y + 72.0, rect.w - 48.0, rect.h - 94.0)
    }

    /// A curl of brass that runs from `root` to the left (-1) or the right (1).
    pub fn flourish(&mut self, root: Vec2, way: f32, colour: Color) {
        let left = if way < 0.0 { root.x - 64.0 } else { root.x };
        let part = Rect::new(f32::from(way < 0.0), 0.0, way, 1.0);
        self.sprite_part("props/flourish", Rect::new(left, root.y - 18.0, 64.0, 32.0), part, colour.into());
    }
}
