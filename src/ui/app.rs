//! The frame loop, and the moves between screens.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use macroquad::miniquad::window::schedule_update;
use macroquad::time::get_time;
use macroquad::window::next_frame;

use super::battle::BattleScreen;
use super::gfx::{Art, Canvas};
use super::input::Listener;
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

pub async fn run(Launch { content, art, seed, grid, difficulty, opening }: Launch) -> anyhow::Result<()> {
    let mut canvas = Canvas::new(art)?;
    let mut listener = Listener::new();
    let seed = seed.map(|seed| seed.to_string()).unwrap_or_default();
    let mut title = TitleScreen::new(content, Choices { seed, grid, difficulty });
    let mut battle = opening.0.map(BattleScreen::new);
    let (mut last, mut was_moving) = (get_time(), false);
    loop {
        canvas.begin();
        let now = get_time();
        let elapsed = if was_moving { (now - last).min(LONGEST_FRAME) as f32 } else { 0.0 };
        last = now;

        // Whatever follows a change of screen was meant for the old one.
        let inputs = listener.take(canvas.scale());
        let next = inputs.iter().find_map(|input| match &mut battle {
            Some(battle) => battle.handle(input),
            None => title.handle(input),
        });
        match next {
            None => {}
            Some(Next::Quit) => return Ok(()),
            Some(Next::Title) => {
                battle = None;
                title.refresh();
            }
            Some(Next::Battle(setup)) => battle = Opening::battle(setup).0.map(BattleScreen::new),
            Some(Next::Resume(path)) => match Sitting::resume(&path) {
                Ok(sitting) => battle = Some(BattleScreen::new(sitting)),
                Err(error) => title.complain(format!("{error:#}")),
            },
        }

        was_moving = match &mut battle {
            Some(battle) => battle.frame(&mut canvas, elapsed),
            None => {
                title.draw(&mut canvas);
                false
            }
        };
        canvas.flush();
        // What is under the pointer is known only once a frame is drawn, so input is always followed by another.
        if was_moving || !inputs.is_empty() {
            schedule_update();
        }
        next_frame().await;
    }
}
