//! The frame loop, and the moves between screens.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use macroquad::miniquad::window::{schedule_update, screen_size};
use macroquad::time::get_time;
use macroquad::window::next_frame;

use super::battle::BattleScreen;
use super::gfx::{Art, Canvas};
use super::input::{Input, Listener};
use super::saves::Sitting;
use super::title::{Choices, TitleScreen};
use crate::content::{Content, Difficulty};
use crate::dice::Seed;
use crate::game::Game;
use crate::grid::Grid;
use crate::journal::Setup;

pub struct Launch {
    pub content: Arc<Content>,
    pub art: Art,
    /// What the title screen starts out with.
    pub seed: Option<Seed>,
    pub grid: Option<Grid>,
    pub difficulty: Difficulty,
    pub opening: Opening,
}

pub struct Opening(Option<Sitting>);

impl Opening {
    pub fn title() -> Self {
        Self(None)
    }

    pub fn battle(setup: Setup) -> Self {
        Self(Some(Sitting::new(Game::recorded(setup))))
    }

    pub fn save(path: &Path) -> anyhow::Result<Self> {
        Sitting::resume(path).map(|sitting| Self(Some(sitting)))
    }
}

/// Where a screen asks to go.
pub enum Next {
    Title,
    Battle(Setup),
    Resume(PathBuf),
    Quit,
}

/// The longest that one frame may move the clock, since a frame can follow a long sleep.
const LONGEST_FRAME: f64 = 0.25;

struct App {
    title: TitleScreen,
    battle: Option<BattleScreen>,
    inputs: VecDeque<Input>,
}

pub async fn run(Launch { content, art, seed, grid, difficulty, opening }: Launch) -> anyhow::Result<()> {
    let (mut canvas, mut listener) = (Canvas::new(art)?, Listener::new());
    let seed = seed.map(|seed| seed.to_string()).unwrap_or_default();
    let title = TitleScreen::new(content, Choices { seed, grid, difficulty });
    let mut app = App { title, battle: opening.0.map(BattleScreen::new), inputs: VecDeque::new() };
    let (mut last, mut was_moving, mut drawn_size) = (get_time(), false, None);
    loop {
        canvas.begin();
        let now = get_time();
        let elapsed = if was_moving { (now - last).min(LONGEST_FRAME) as f32 } else { 0.0 };
        last = now;

        app.inputs.extend(listener.take(canvas.scale()));
        let had_input = !app.inputs.is_empty();
        if app.handle_inputs(drawn_size.replace(screen_size()) == drawn_size).is_break() {
            return Ok(());
        }
        was_moving = if let Some(battle) = &mut app.battle {
            battle.frame(&mut canvas, elapsed)
        } else {
            app.title.draw(&mut canvas);
            false
        };
        canvas.flush();
        // What is under the pointer is known only once a frame is drawn, so input is always followed by another.
        if was_moving || had_input {
            schedule_update();
        }
        next_frame().await;
    }
}

impl App {
    /// A click is read against the last frame, so it waits for a new one if anything has changed since.
    fn handle_inputs(&mut self, mut frame_is_current: bool) -> ControlFlow<()> {
        let is_click = |input: &Input| matches!(input, Input::Click(_) | Input::RightClick(_));
        while let Some(input) = self.inputs.pop_front_if(|input| frame_is_current || !is_click(input)) {
            frame_is_current &= matches!(input, Input::Point(_));
            let next = match &mut self.battle {
                Some(battle) => battle.handle(&input),
                None => self.title.handle(&input),
            };
            if let Some(next) = next {
                // Whatever follows was meant for the old screen.
                self.inputs.clear();
                return self.go(next);
            }
        }
        ControlFlow::Continue(())
    }

    fn go(&mut self, next: Next) -> ControlFlow<()> {
        // Let go of the save first, since the next screen may open it.
        self.battle = None;
        match next {
            Next::Quit => return ControlFlow::Break(()),
            Next::Title => self.title.refresh(),
            Next::Battle(setup) => self.battle = Opening::battle(setup).0.map(BattleScreen::new),
            Next::Resume(path) => match Sitting::resume(&path) {
                Ok(sitting) => self.battle = Some(BattleScreen::new(sitting)),
                Err(error) => self.title.complain(format!("{error:#}")),
            },
        }
        ControlFlow::Continue(())
    }
}
