use macroquad::math::{Rect, vec2};

use crate::ui::gfx::{Anchor, Canvas, Style};

impl Canvas {
    /// Wraps text into `rect`, with lines `leading` apart and an ellipsis if it is cut. Gives the height that it took.
    pub fn paragraph(&mut self, text: &str, rect: Rect, style: Style, leading: f32) -> f32 {
        let most = ((rect.h / leading) as usize).max(1);
        let lines = self.wrap(text, style, rect.w, most + 1);
        for (index, line) in lines.iter().take(most).enumerate() {
            let at = rect.point() + vec2(0.0, leading * (index as f32 + 0.5));
            if index + 1 == most && lines.len() > most {
                self.text_cut_short(line, at, Anchor::Left, style, rect.w);
            } else {
                self.text(line, at, Anchor::Left, style);
            }
        }
        leading * lines.len().min(most) as f32
    }
}
