//! The frame loop, and the moves between screens.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use macroquad::miniquad::window::screen_size;
use macroquad::time::get_time;
use macroquad::window::next_frame;

use super::battle::BattleScreen;
use super::gfx::{Art, Canvas};
use super::input::{Input, Listener};
use super::lab::{LabScreen, Workshop};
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
    pub workshop: Workshop,
    /// What the title screen starts out with.
    pub seed: Option<Seed>,
    pub grid: Option<Grid>,
    pub difficulty: Difficulty,
    pub opening: Opening,
}

/// The screen that the window opens on. Making one finds whatever is wrong with its input.
pub struct Opening(Screen);

enum Screen {
    Title,
    /// It is not saved until there is a window to play it in.
    Waiting(Box<Sitting>),
    Battle(Box<BattleScreen>),
    Lab(Box<LabScreen>),
}

impl Opening {
    pub fn title() -> Self {
        Self(Screen::Title)
    }

    pub fn battle(setup: Setup) -> Self {
        Self(Screen::Waiting(Box::new(Sitting::new(Game::recorded(setup)))))
    }

    pub fn save(path: &Path) -> anyhow::Result<Self> {
        Sitting::resume(path).map(|sitting| Self(Screen::Waiting(Box::new(sitting))))
    }

    pub fn lab(
        workshop: Workshop,
        scene: &Path,
        grid: Option<Grid>,
        seed: Seed,
        difficulty: Difficulty,
    ) -> anyhow::Result<Self> {
        LabScreen::open(workshop, scene, grid, seed, difficulty).map(|lab| Self(Screen::Lab(Box::new(lab))))
    }
}

impl From<Opening> for Screen {
    fn from(Opening(screen): Opening) -> Self {
        match screen {
            Self::Waiting(sitting) => Self::Battle(Box::new(BattleScreen::new(*sitting))),
            ready => ready,
        }
    }
}

/// Where a screen asks to go.
pub enum Next {
    Title,
    Battle(Setup),
    Resume(PathBuf),
    Lab {
        scene: PathBuf,
        grid: Option<Grid>,
        seed: Seed,
        difficulty: Difficulty,
    },
    /// Back to the title screen, saying why nothing could be started.
    Trouble(String),
    Quit,
}

impl From<anyhow::Result<Setup>> for Next {
    fn from(setup: anyhow::Result<Setup>) -> Self {
        setup.map_or_else(|error| Self::Trouble(format!("{error:#}")), Self::Battle)
    }
}

/// The most seconds that one frame may move an animation on.
const LONGEST_FRAME: f64 = 0.25;
/// After this many quiet seconds the last frame is shown again rather than drawn, with a nap between showings.
const STILL_AFTER: f64 = 0.3;
const NAP: Duration = Duration::from_millis(30);
const DOZE_AFTER: f64 = 4.0;
const DOZE: Duration = Duration::from_millis(120);

struct App {
    title: TitleScreen,
    screen: Screen,
    workshop: Workshop,
    inputs: VecDeque<Input>,
}

pub async fn run(Launch { content, art, workshop, seed, grid, difficulty, opening }: Launch) -> anyhow::Result<()> {
    let (mut canvas, mut listener) = (Canvas::new(art)?, Listener::new());
    let seed = seed.map(|seed| seed.to_string()).unwrap_or_default();
    let title = TitleScreen::new(content, Choices { seed, grid, difficulty });
    let mut app = App { title, screen: opening.into(), workshop, inputs: VecDeque::new() };
    let (mut last, mut last_stir, mut was_moving) = (get_time(), get_time(), false);
    let (mut drawn_size, mut still) = (None, None);
    loop {
        canvas.begin();
        let now = get_time();
        let elapsed = if was_moving { (now - last).min(LONGEST_FRAME) as f32 } else { 0.0 };
        last = now;

        app.inputs.extend(listener.take(canvas.scale()));
        let same_size = drawn_size.replace(screen_size()) == drawn_size;
        let has_news = if let Screen::Lab(lab) = &mut app.screen { lab.poll(&mut canvas) } else { false };
        if was_moving || has_news || !same_size || !app.inputs.is_empty() {
            (last_stir, still) = (now, None);
        }
        if app.handle_inputs(same_size).is_break() {
            return Ok(());
        }
        // Sleeping until the next event would cost less, but on X11 macroquad then sits on the input that came
        // during the last frame.
        if let Some(picture) = &still {
            canvas.restore(picture);
            thread::sleep(if now - last_stir < DOZE_AFTER { NAP } else { DOZE });
        } else {
            was_moving = app.draw(&mut canvas, elapsed);
            still = (now - last_stir > STILL_AFTER && !was_moving).then(|| canvas.capture());
        }
        canvas.flush();
        next_frame().await;
    }
}

impl App {
    /// Says whether anything is still moving.
    fn draw(&mut self, canvas: &mut Canvas, elapsed: f32) -> bool {
        match &mut self.screen {
            Screen::Battle(battle) => return battle.frame(canvas, elapsed),
            Screen::Lab(lab) => lab.draw(canvas),
            Screen::Title | Screen::Waiting(_) => self.title.draw(canvas),
        }
        false
    }

    /// A click is read against the last frame, so it waits for a new one if anything has changed since.
    fn handle_inputs(&mut self, mut frame_is_current: bool) -> ControlFlow<()> {
        let is_click = |input: &Input| matches!(input, Input::Click(_) | Input::RightClick(_));
        while let Some(input) = self.inputs.pop_front_if(|input| frame_is_current || !is_click(input)) {
            frame_is_current &= matches!(input, Input::Point(_));
            let next = match &mut self.screen {
                Screen::Battle(battle) => battle.handle(&input),
                Screen::Lab(lab) => lab.handle(&input),
                Screen::Title | Screen::Waiting(_) => self.title.handle(&input),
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
        self.screen = Screen::Title;
        let opening = match next {
            Next::Quit => return ControlFlow::Break(()),
            Next::Title => self.reload_title().map(|()| Opening::title()),
            Next::Trouble(complaint) => Err(anyhow::Error::msg(complaint)),
            Next::Battle(setup) => Ok(Opening::battle(setup)),
            Next::Resume(path) => Opening::save(&path),
            Next::Lab { scene, grid, seed, difficulty } => {
                Opening::lab(self.workshop.clone(), &scene, grid, seed, difficulty)
            }
        };
        match opening {
            Ok(opening) => self.screen = opening.into(),
            Err(error) => self.title.complain(format!("{error:#}").lines().take(2).collect::<Vec<_>>().join(" ")),
        }
        ControlFlow::Continue(())
    }

    /// A mod may have changed meanwhile, in the lab or out of it. If it is broken, the title keeps its old data.
    fn reload_title(&mut self) -> anyhow::Result<()> {
        self.title.refresh();
        self.title.use_content(Arc::new(Content::load((self.workshop.load)(Path::new(""))?.0)?));
        Ok(())
    }
}
