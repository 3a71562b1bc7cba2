use macroquad::math::{Rect, vec2};

use crate::ui::gfx::{Anchor, Canvas, Style};

impl Canvas {
    /// Wraps text into `rect`, with lines `leading` apart. Gives the height that it took.
    pub fn paragraph(&mut self, text: &str, rect: Rect, style: Style, leading: f32) -> f32 {
        let lines = self.wrap(text, style, rect.w, ((rect.h / leading) as usize).max(1));
        for (index, line) in lines.iter().enumerate() {
            self.text(line, rect.point() + vec2(0.0, leading * (index as f32 + 0.5)), Anchor::Left, style);
        }
        if text.is_empty() { 0.0 } else { leading * lines.len() as f32 }
    }
}
