//! Pictures that fill the window.

use crate::ui::gfx::Canvas;
use crate::ui::gfx::palette::INK;

impl Canvas {
    /// The title's picture.
    pub fn title_backdrop(&mut self) {
        self.stepped_backdrop("pictures/title");
    }

    pub fn stepped_backdrop(&mut self, name: &str) {
        // In steps, so that dragging the window's edge does not draw it again for every pixel.
        self.backdrop(name, (self.bounds().h * self.scale() / 360.0 - 0.01).ceil() * 360.0);
    }

    /// For a screen that is one sheet.
    pub fn dim_backdrop(&mut self) {
        self.title_backdrop();
        self.rect(self.bounds(), INK.with_alpha(0.55));
    }
}
