//! The frame loop, and the moves between screens.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;

use macroquad::input::{is_quit_requested, prevent_quit};
use macroquad::miniquad::window::set_fullscreen;
use macroquad::window::next_frame;

use super::battle::BattleScreen;
use super::chronicle::ChronicleScreen;
use super::gfx::{Art, Canvas};
use super::input::{Input, Listener};
use super::lab::{LabScreen, Workshop};
use super::library;
use super::pace::Pace;
use super::saves::{self, Resumed, Saver, Sitting};
use super::screen::{Next, Screen, Shell};
use super::settings::Settings;
use super::sound::{Sfx, Speaker};
use super::title::{Choices, TitleScreen};
use super::viewer::ViewerScreen;
use crate::chronicle::Premise;
use crate::content::{Content, Difficulty};
use crate::dice::Seed;
use crate::game::{Campaign, Game};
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

/// The screen that the window opens on. Making one finds whatever is wrong with its input, but nothing is saved until
/// there is a window to play in.
pub struct Opening(Option<Box<dyn FnOnce() -> Box<dyn Screen>>>);

impl Opening {
    fn of<S: Screen + 'static>(make: impl FnOnce() -> S + 'static) -> Self {
        Self(Some(Box::new(|| Box::new(make()))))
    }

    pub fn title() -> Self {
        Self(None)
    }

    pub fn battle(setup: Setup) -> Self {
        Self::of(|| BattleScreen::new(Sitting::new(Game::recorded(setup))))
    }

    pub fn save(path: &Path) -> anyhow::Result<Self> {
        Ok(match Resumed::open(path)? {
            Resumed::Battle(sitting) => Self::of(|| BattleScreen::new(sitting)),
            Resumed::Mission(sitting, campaign) => Self::of(|| BattleScreen::new(sitting).within(campaign)),
            // It was cut off between setting out and the mission's first line.
            Resumed::Town(mut campaign, saver) if campaign.chronicle().deal().is_some() => {
                let sitting = Sitting { game: campaign.sortie()?, past: None, saver };
                Self::of(|| BattleScreen::new(sitting).within(campaign))
            }
            Resumed::Town(campaign, saver) => Self::of(|| ChronicleScreen::new(campaign, saver)),
        })
    }

    pub fn chronicle(premise: Premise) -> Self {
        Self::of(|| ChronicleScreen::new(Campaign::recorded(premise), Saver::new()))
    }

    pub fn replay(path: &Path) -> anyhow::Result<Self> {
        ViewerScreen::open(path).map(|viewer| Self::of(|| viewer))
    }

    pub fn lab(
        workshop: Workshop,
        scene: &Path,
        grid: Option<Grid>,
        seed: Seed,
        difficulty: Difficulty,
    ) -> anyhow::Result<Self> {
        LabScreen::open(workshop, scene, grid, seed, difficulty).map(|lab| Self::of(|| lab))
    }
}

struct App {
    title: TitleScreen,
    /// Over the title. Only the last is shown.
    screens: Vec<Box<dyn Screen>>,
    shell: Shell,
    workshop: Workshop,
    inputs: VecDeque<Input>,
}

pub async fn run(Launch { content, art, workshop, seed, grid, difficulty, opening }: Launch) -> anyhow::Result<()> {
    let (mut canvas, mut listener, mut pace) = (Canvas::new(art)?, Listener::new(), Pace::new());
    let seed = seed.map(|seed| seed.to_string()).unwrap_or_default();
    let title = TitleScreen::new(content, &Choices { seed, grid, difficulty });
    let (settings, notice) = saves::home().map(|home| Settings::load(&home)).unwrap_or_default();
    if settings.full_screen {
        set_fullscreen(true);
    }
    let mut app = App {
        title,
        screens: Vec::new(),
        shell: Shell { settings, speaker: Speaker::open(), notice },
        workshop,
        inputs: VecDeque::new(),
    };
    app.open(opening);
    prevent_quit();
    while !is_quit_requested() {
        let is_same_size = app.begin(&mut canvas);
        listener.queue(canvas.scale(), &mut app.inputs);
        // After news, such as a mod reloaded, the last frame's buttons may name what is gone.
        let frame_is_current = !app.top().0.poll(&mut canvas) && is_same_size;
        if !frame_is_current || !app.inputs.is_empty() {
            pace.stir();
        }
        if app.handle_inputs(frame_is_current).is_break() {
            return Ok(());
        }
        // The screen, or its scale, may have changed.
        app.begin(&mut canvas);
        pace.frame(&mut canvas, |canvas, elapsed| app.draw(canvas, elapsed));
        next_frame().await;
    }
    app.screens.iter_mut().for_each(|screen| screen.close());
    Ok(())
}

impl App {
    fn top(&mut self) -> (&mut dyn Screen, &mut Shell) {
        match self.screens.last_mut() {
            Some(screen) => (screen.as_mut(), &mut self.shell),
            None => (&mut self.title, &mut self.shell),
        }
    }

    /// Says whether the canvas is the size that it was.
    fn begin(&mut self, canvas: &mut Canvas) -> bool {
        let (screen, shell) = self.top();
        canvas.begin(screen.least_room(), shell.settings.interface_scale.share())
    }

    /// Says whether anything is still moving.
    fn draw(&mut self, canvas: &mut Canvas, elapsed: f32) -> bool {
        let mood = self.screens.iter().rev().find_map(|screen| screen.mood()).unwrap_or_default();
        let (screen, shell) = self.top();
        shell.speaker.follow(&shell.settings, mood);
        let is_moving = screen.frame(canvas, shell, elapsed);
        if let Some(notice) = &shell.notice {
            canvas.notice(notice);
        }
        is_moving
    }

    /// A press is read against the last frame, so it waits for a new one if anything has changed since.
    fn handle_inputs(&mut self, mut frame_is_current: bool) -> ControlFlow<()> {
        while let Some(input) = self.inputs.pop_front_if(|input| frame_is_current || !input.needs_layout()) {
            frame_is_current &= matches!(input, Input::Point(_));
            let (screen, shell) = self.top();
            shell.notice.take_if(|_| matches!(input, Input::Click(_) | Input::Key { .. }));
            if input.is_press() {
                shell.speaker.play(Sfx::Click);
            }
            let before = shell.settings.clone();
            let next = screen.handle(&input, shell);
            self.heed_settings(&before);
            if let Some(next) = next {
                // Unless the old screen is to be come back to, whatever follows was meant for it.
                if !matches!(next, Next::Over(_) | Next::Back) {
                    self.inputs.clear();
                }
                return self.go(next);
            }
        }
        ControlFlow::Continue(())
    }

    fn heed_settings(&mut self, before: &Settings) {
        let Shell { settings, notice, .. } = &mut self.shell;
        if settings.full_screen != before.full_screen {
            set_fullscreen(settings.full_screen);
        }
        if let Some(Err(error)) = saves::home().filter(|_| settings != before).map(|home| settings.save(&home)) {
            *notice = Some(format!("The settings cannot be saved: {error:#}"));
        }
    }

    fn go(&mut self, next: Next) -> ControlFlow<()> {
        match next {
            Next::Over(_) => {}
            Next::Back => drop(self.screens.pop()),
            // Let go of the save first, since the next screen may open it.
            _ => self.screens.clear(),
        }
        let opening = match next {
            Next::Quit => return ControlFlow::Break(()),
            Next::Over(screen) | Next::Instead(screen) => Ok(Opening(Some(Box::new(|| screen)))),
            Next::Back => Ok(Opening(None)),
            Next::Title => self.reload_title().map(|()| Opening::title()),
            Next::Trouble(complaint) => Err(anyhow::Error::msg(complaint)),
            Next::Battle(setup) => Ok(Opening::battle(setup)),
            Next::Chronicle(premise) => Ok(Opening::chronicle(premise)),
            Next::Resume(path) => {
                self.shell.notice = library::warning(&path);
                Opening::save(&path)
            }
            Next::Lab { scene, grid, seed, difficulty } => {
                Opening::lab(self.workshop.clone(), &scene, grid, seed, difficulty)
            }
        };
        match opening {
            Ok(opening) => self.open(opening),
            Err(error) => self.shell.notice = Some(format!("{error:#}").lines().take(2).collect::<Vec<_>>().join(" ")),
        }
        ControlFlow::Continue(())
    }

    fn open(&mut self, Opening(make): Opening) {
        self.screens.extend(make.map(|make| make()));
    }

    /// A mod may have changed meanwhile, in the lab or out of it. If it is broken, the title keeps its old data.
    fn reload_title(&mut self) -> anyhow::Result<()> {
        self.title.refresh();
        self.title.use_content(Arc::new(Content::load((self.workshop.load)(Path::new(""))?.0)?));
        Ok(())
    }
}
