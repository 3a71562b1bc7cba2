//! The frame loop, and the moves between screens.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use macroquad::input::{is_quit_requested, prevent_quit};
use macroquad::window::next_frame;

use super::battle::BattleScreen;
use super::chronicle::ChronicleScreen;
use super::gfx::{Art, Canvas};
use super::input::{Input, Listener};
use super::lab::LabScreen;
use super::library;
use super::mods::{self, Enabled};
use super::pace::Pace;
use super::saves::{self, BattleSession, Resumed, Saver, SharedWriter};
use super::screen::{Next, Screen, Shell};
use super::settings::Settings;
use super::signals::Signals;
use super::sound::{Sfx, Speaker};
use super::system::{NativeWindow, clipboard};
use super::title::{Choices, TitleScreen};
use super::unsaved::UnsavedScreen;
use super::viewer::ViewerScreen;
use crate::chronicle::ChronicleSetup;
use crate::content::{Content, Difficulty};
use crate::dice::Seed;
use crate::game::{ChronicleSession, Game};
use crate::grid::Grid;
use crate::journal::Setup;
use crate::rules::UnitId;
use crate::workshop::{DataLayers, Position};

pub struct Launch {
    pub content: Arc<Content>,
    pub art: Art,
    pub layers: DataLayers,
    /// Something to tell the player at once.
    pub notice: Option<String>,
    /// What the title screen starts out with.
    pub seed: Option<Seed>,
    pub grid: Option<Grid>,
    pub difficulty: Difficulty,
    pub opening: Opening,
}

/// The screen that the window opens on. Making one finds whatever is wrong with its input, but nothing is saved until
/// there is a window to play in.
#[derive(Default)]
pub struct Opening {
    make: Option<Box<dyn FnOnce() -> Box<dyn Screen>>>,
    /// For a screen that begins or resumes a game.
    writer: Option<SharedWriter>,
}

impl Opening {
    fn of<S: Screen + 'static>(make: impl FnOnce() -> S + 'static) -> Self {
        Self { make: Some(Box::new(|| Box::new(make()))), writer: None }
    }

    fn in_field(battle_session: BattleSession, session: Option<ChronicleSession>) -> Self {
        let writer = Some(battle_session.saver.writer());
        let make = || match session {
            Some(session) => BattleScreen::new(battle_session).within(session),
            None => BattleScreen::new(battle_session),
        };
        Self { writer, ..Self::of(make) }
    }

    fn in_town(session: ChronicleSession, saver: Saver) -> Self {
        Self { writer: Some(saver.writer()), ..Self::of(|| ChronicleScreen::new(session, saver)) }
    }

    pub fn title() -> Self {
        Self::default()
    }

    pub fn battle(setup: Setup) -> Self {
        Self::in_field(BattleSession::new(Game::recorded(setup).into()), None)
    }

    pub fn save(path: &Path) -> anyhow::Result<Self> {
        Ok(match Resumed::open(path)? {
            Resumed::Battle(battle_session) => Self::in_field(battle_session, None),
            Resumed::Mission(battle_session, session) => Self::in_field(battle_session, Some(session)),
            // It was cut off between setting out and the mission's first line.
            Resumed::Town(mut session, saver) if session.chronicle().open_case().is_some() => Self::in_field(
                BattleSession { game: session.start_mission()?.into(), past: None, saver },
                Some(session),
            ),
            Resumed::Town(session, saver) => Self::in_town(session, saver),
        })
    }

    pub fn chronicle(setup: ChronicleSetup) -> Self {
        let saver = Saver::for_chronicle(setup.seed);
        Self::in_town(ChronicleSession::recorded(setup), saver)
    }

    pub fn replay(path: &Path) -> anyhow::Result<Self> {
        ViewerScreen::open(path).map(|viewer| Self::of(|| viewer))
    }

    pub fn lab(
        layers: DataLayers,
        scene: &Path,
        grid: Option<Grid>,
        seed: Seed,
        difficulty: Difficulty,
    ) -> anyhow::Result<Self> {
        LabScreen::open(layers, scene, grid, seed, difficulty).map(|lab| Self::of(|| lab))
    }

    pub fn lab_at(layers: &DataLayers, position: Position, unit: Option<UnitId>) -> anyhow::Result<Self> {
        LabScreen::open_at(layers, position, unit).map(|lab| Self::of(|| lab))
    }
}

struct App {
    window: Box<dyn NativeWindow>,
    title: TitleScreen,
    /// Over the title. Only the last is shown.
    screens: Vec<Box<dyn Screen>>,
    /// Over them all, while something that cannot be saved keeps them open.
    question: Option<UnsavedScreen>,
    /// The file of the game in play.
    writer: Option<SharedWriter>,
    /// Whether a change to the settings is not yet on disk.
    has_unsaved_settings: bool,
    shell: Shell,
    layers: DataLayers,
    /// The mods' figures, until the canvas takes them.
    new_art: Option<Art>,
    inputs: VecDeque<Input>,
}

pub async fn run(
    Launch { content, art, layers, notice, seed, grid, difficulty, opening }: Launch,
    mut window: Box<dyn NativeWindow>,
) -> anyhow::Result<()> {
    let (settings, fault) = saves::home().map(|home| Settings::load(&home)).unwrap_or_default();
    let mut listener = Listener::new(window.opened(settings.full_screen), window.notch());
    let (mut canvas, mut pace, _clipboard) = (Canvas::new(art)?, Pace::new(), clipboard::open());
    let seed = seed.map(|seed| seed.to_string()).unwrap_or_default();
    let title = TitleScreen::new(content, &Choices { seed, grid, difficulty });
    let mut app = App {
        window,
        title,
        screens: Vec::new(),
        question: None,
        writer: None,
        has_unsaved_settings: false,
        shell: Shell { settings, speaker: Speaker::open(), notice: fault.or(notice) },
        layers,
        new_art: None,
        inputs: VecDeque::new(),
    };
    let signals = Signals::listen()?;
    app.open(opening);
    prevent_quit();
    loop {
        let is_same_size = app.begin(&mut canvas);
        listener.queue(canvas.scale(), &mut app.inputs);
        // After news, such as a mod reloaded, the last frame's buttons may name what is gone.
        let frame_is_current = !app.top().0.poll(&mut canvas) && is_same_size;
        if !frame_is_current || !app.inputs.is_empty() {
            pace.wake();
        }
        if app.handle_inputs(frame_is_current).is_break() {
            return Ok(());
        }
        let is_signalled = signals.take();
        if is_signalled || is_quit_requested() {
            // Whoever sends another signal cannot or will not answer the question.
            let is_insistent = is_signalled && app.question.is_some();
            if app.go(Next::Quit).is_break() || is_insistent {
                return Ok(());
            }
            pace.wake();
        }
        // The screen, or its scale, may have changed.
        app.begin(&mut canvas);
        pace.frame(&mut canvas, |canvas, elapsed| app.draw(canvas, elapsed));
        next_frame().await;
    }
}

impl App {
    fn top(&mut self) -> (&mut dyn Screen, &mut Shell) {
        match (&mut self.question, self.screens.last_mut()) {
            (Some(question), _) => (question, &mut self.shell),
            (None, Some(screen)) => (screen.as_mut(), &mut self.shell),
            (None, None) => (&mut self.title, &mut self.shell),
        }
    }

    /// Says whether the canvas is the size that it was.
    fn begin(&mut self, canvas: &mut Canvas) -> bool {
        if let Some(art) = self.new_art.take() {
            canvas.use_art(art);
        }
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
            shell.notice.take_if(|_| matches!(input, Input::Click(_) | Input::Key { .. } | Input::File(_)));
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
        if self.shell.settings.full_screen != before.full_screen {
            self.window.set_full_screen(self.shell.settings.full_screen);
        }
        if self.shell.settings.mods != before.mods {
            // The Mods screen shows each fault, and the title keeps its old data.
            let _ = self.reload_data();
        }
        if self.shell.settings != *before {
            self.has_unsaved_settings = true;
            if let Err(error) = self.save_settings() {
                self.shell.notice = Some(format!("The settings cannot be saved: {error:#}"));
            }
        }
    }

    fn save_settings(&mut self) -> anyhow::Result<()> {
        if let Some(home) = saves::home().filter(|_| self.has_unsaved_settings) {
            self.shell.settings.save(&home)?;
            self.has_unsaved_settings = false;
        }
        Ok(())
    }

    /// Writes whatever closing the screens would lose, or says why it cannot.
    fn save_all(&mut self) -> Result<(), String> {
        // The player was told when the settings first failed, and they are not worth a question.
        let _ = self.save_settings();
        for screen in &mut self.screens {
            screen.close()?;
        }
        self.writer.as_ref().map_or(Ok(()), |writer| writer.borrow_mut().flush())
    }

    fn go(&mut self, next: Next) -> ControlFlow<()> {
        let question = self.question.take();
        match next {
            Next::Over(_) | Next::LabAt(..) | Next::Watch { .. } => {}
            Next::Back if question.is_some() => {}
            Next::Back => drop(self.screens.pop()),
            // The game in play goes on in the next screen.
            Next::Instead(_) | Next::Town(_) => self.screens.clear(),
            _ => {
                if let Err(cause) = self.save_all()
                    && !question.is_some_and(|question| question.is_given_up())
                {
                    self.question = Some(UnsavedScreen::new(&cause, next));
                    return ControlFlow::Continue(());
                }
                // The save is let go of first, since the next screen may open it.
                self.screens.clear();
                self.writer = None;
            }
        }
        let opening = match next {
            Next::Quit => return ControlFlow::Break(()),
            Next::Over(screen) | Next::Instead(screen) => Ok(Opening { make: Some(Box::new(|| screen)), writer: None }),
            Next::Town(town) => {
                let screen: Box<dyn Screen> = Box::new(ChronicleScreen::new(town.0, town.1));
                Ok(Opening { make: Some(Box::new(|| screen)), writer: None })
            }
            Next::Back => Ok(Opening::default()),
            Next::Title => self.reload_title().map(|()| Opening::title()),
            Next::Trouble(complaint) => Err(anyhow::Error::msg(complaint)),
            Next::Battle(setup) => Ok(Opening::battle(setup)),
            Next::Rematch(game) => Ok(Opening::in_field(BattleSession::new(*game), None)),
            Next::Chronicle(setup) => Ok(Opening::chronicle(setup)),
            Next::Resume(path) => {
                self.shell.notice = library::warning(&path);
                Opening::save(&path)
            }
            Next::Lab { scene, grid, seed, difficulty } => {
                Opening::lab(self.layers.clone(), &scene, grid, seed, difficulty)
            }
            Next::Watch { text, reviews } => {
                ViewerScreen::of(text).map(|viewer| Opening::of(move || viewer.on_last_mission(reviews)))
            }
            Next::LabAt(position, unit) => Opening::lab_at(&self.layers, *position, unit),
        };
        match opening {
            Ok(opening) => self.open(opening),
            Err(error) => self.shell.notice = Some(format!("{error:#}").lines().take(2).collect::<Vec<_>>().join(" ")),
        }
        ControlFlow::Continue(())
    }

    fn open(&mut self, Opening { make, writer }: Opening) {
        if writer.is_some() {
            self.writer = writer;
        }
        self.screens.extend(make.map(|make| make()));
    }

    /// A mod may have changed meanwhile, in the lab or out of it. If it is broken, the title keeps its old data.
    fn reload_title(&mut self) -> anyhow::Result<()> {
        self.title.refresh();
        if let Some(notice) = self.reload_data()? {
            self.shell.notice = Some(notice);
        }
        Ok(())
    }

    /// Gives what to say of an enabled mod that has stopped working.
    fn reload_data(&mut self) -> anyhow::Result<Option<String>> {
        let among = |folder: PathBuf| Enabled::among(&folder, &self.shell.settings.mods, &self.layers.mods);
        let enabled = mods::folder().map(among).unwrap_or_default();
        let notice = enabled.notice().filter(|_| enabled.usable != self.layers.enabled);
        let layers = DataLayers { enabled: enabled.usable, ..self.layers.clone() };
        let content = Content::load(layers.sources()?)?;
        if !layers.all_mods().is_empty() || !self.layers.enabled.is_empty() {
            self.new_art = Some(Art::load(&layers.all_mods())?);
        }
        self.title.use_content(Arc::new(content));
        self.layers = layers;
        Ok(notice)
    }
}
