use macroquad::math::{Rect, vec2};

use crate::ui::gfx::{Anchor, Canvas, Style};

impl Canvas {
    /// Wraps text into `rect`, with lines `leading` apart and an ellipsis if it is cut. Gives the height that it took.
    pub fn paragraph(&mut self, text: &str, rect: Rect, style: Style, leading: f32) -> f32 {
        let most = ((rect.h / leading) as usize).max(1);
        let lines = self.wrap(text, style, rect.w, most);
        for (index, line) in lines.iter().enumerate() {
            self.text(line, rect.point() + vec2(0.0, leading * (index as f32 + 0.5)), Anchor::Left, style);
        }
        let height = leading * lines.len() as f32;
        if self.glyphs().lines(text, style, rect.w).nth(most).is_some() {
            self.cut_texts.push((Rect { h: height, ..rect }, text.to_owned()));
        }
        height
    }

    /// The height that [`Self::paragraph`] needs for all of a text, or a window's height if that is less.
    pub fn paragraph_height(&self, text: &str, width: f32, style: Style, leading: f32) -> f32 {
        leading * self.glyphs().lines(text, style, width).take((self.bounds().h / leading) as usize).count() as f32
    }
}
