//! Draws screens to PNG, at any size, with nothing saved and no sound. `list` names them.

#[cfg(feature = "internals")]
pub mod bench;
mod games;
mod list;
mod recordings;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use anyhow::Context;
pub use games::ShotGames;
use macroquad::input::KeyCode;
use macroquad::math::UVec2;

use self::list::SHOTS;
use super::gfx::{Art, Canvas};
use super::input::Input;
use super::screen::{Next, Screen, Shell};
use crate::files::{Existing, write_output};

pub struct Shot {
    name: &'static str,
    open: fn(&ShotGames) -> anyhow::Result<Box<dyn Screen>>,
    script: &'static [Step],
}

#[derive(Clone, Copy)]
enum Step {
    /// Once whatever is moving has come to rest.
    Press(KeyCode),
    Type(&'static str),
    /// Seconds. As the last step, it catches an animation half way.
    Wait(f32),
}

/// Seconds to a frame.
const TICK: f32 = 0.05;
/// No animation takes more frames than this.
const MOST_FRAMES: usize = 1000;

pub fn names() -> impl Iterator<Item = &'static str> {
    SHOTS.iter().map(|shot| shot.name)
}

/// Each job is a shot's name, and the file to write.
pub async fn take(games: ShotGames, art: Art, size: UVec2, jobs: Vec<(&str, PathBuf)>) -> anyhow::Result<()> {
    let mut canvas = Canvas::new(art)?;
    canvas.draw_offscreen(size);
    for (name, path) in jobs {
        let shot = SHOTS.iter().find(|shot| shot.name == name).context("there is no such screen")?;
        let screen = (shot.open)(&games).with_context(|| format!("the screen `{name}` cannot be set up"))?;
        let mut driver = Driver { screen, shell: Shell::default() };
        driver.follow(&mut canvas, shot.script).await;
        write_output(&path, &canvas.png()?, Existing::Replace)
            .with_context(|| format!("{} cannot be written", path.display()))?;
    }
    Ok(())
}

struct Driver {
    screen: Box<dyn Screen>,
    shell: Shell,
}

impl Driver {
    async fn follow(&mut self, canvas: &mut Canvas, script: &[Step]) {
        for step in script {
            let input = match *step {
                Step::Press(code) => Input::key(code),
                Step::Type(text) => Input::Text(text.to_owned()),
                Step::Wait(seconds) => {
                    for _ in 0..(seconds / TICK).round() as usize {
                        self.frame(canvas, TICK).await;
                    }
                    continue;
                }
            };
            self.settle(canvas).await;
            if let Some(Next::Over(screen)) = self.screen.handle(&input, &mut self.shell) {
                self.screen = screen;
            }
        }
        if !matches!(script.last(), Some(Step::Wait(_))) {
            self.settle(canvas).await;
            self.frame(canvas, 0.0).await;
        }
    }

    async fn settle(&mut self, canvas: &mut Canvas) {
        while self.screen.is_working() {
            thread::sleep(Duration::from_secs_f32(TICK));
            self.screen.poll(canvas);
        }
        for _ in 0..MOST_FRAMES {
            if !self.frame(canvas, 1.0).await {
                break;
            }
        }
    }

    async fn frame(&mut self, canvas: &mut Canvas, elapsed: f32) -> bool {
        canvas.begin(self.screen.least_room(), 1.0);
        let is_moving = self.screen.frame(canvas, &mut self.shell, elapsed);
        canvas.present().await;
        is_moving
    }
}
