//! When to draw. A window in which nothing moves shows its last frame again, and naps.

use std::thread;
use std::time::Duration;

use macroquad::texture::Texture2D;
use macroquad::time::get_time;

use super::gfx::Canvas;

/// The most seconds that one frame may move an animation on.
const LONGEST_FRAME: f64 = 0.25;
/// After this many quiet seconds the last frame is shown again rather than drawn, with a nap between showings.
const STILL_AFTER: f64 = 0.3;
/// After so many quiet seconds, naps of so many milliseconds. The first input after one waits for its end.
const NAPS: [(f64, u64); 3] = [(0.0, 30), (2.0, 100), (20.0, 250)];

pub struct Pace {
    last_frame: f64,
    last_wake: f64,
    was_moving: bool,
    still: Option<Texture2D>,
}

impl Pace {
    pub fn new() -> Self {
        Self { last_frame: get_time(), last_wake: get_time(), was_moving: false, still: None }
    }

    /// Something has changed.
    pub fn wake(&mut self) {
        (self.last_wake, self.still) = (get_time(), None);
    }

    /// `draw` is given the seconds that have passed, and says whether anything is still moving.
    pub fn frame(&mut self, canvas: &mut Canvas, draw: impl FnOnce(&mut Canvas, f32) -> bool) {
        let now = get_time();
        let elapsed = (now - std::mem::replace(&mut self.last_frame, now)).min(LONGEST_FRAME);
        let quiet = now - self.last_wake;
        // Sleeping until the next event would cost less, but on X11 macroquad then sits on the input that came
        // during the last frame.
        if let Some(picture) = &self.still {
            canvas.restore(picture);
            let nap = NAPS.into_iter().rfind(|&(after, _)| quiet >= after).map_or(0, |(_, nap)| nap);
            thread::sleep(Duration::from_millis(nap));
        } else {
            self.was_moving = draw(canvas, if self.was_moving { elapsed as f32 } else { 0.0 });
            if self.was_moving {
                self.wake();
            } else if quiet > STILL_AFTER {
                self.still = Some(canvas.capture());
            }
        }
        canvas.flush();
    }
}
