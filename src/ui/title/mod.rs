//! The title screen: choose a chronicle, a battle or a hunt, and a seed.

mod codes;
mod start_options;

use std::path::PathBuf;
use std::sync::Arc;

use macroquad::input::KeyCode;
use macroquad::math::{Rect, Vec2, vec2};

use self::start_options::StartOption;
use super::bestiary::BestiaryScreen;
use super::gfx::palette::{ICHOR, MUTED, TEXT};
use super::gfx::{Anchor, COMPACT, Canvas, Face, ROOMY};
use super::help::HelpScreen;
use super::input::Input;
use super::ladder::{LadderScreen, PastRunsScreen, past_runs};
use super::library::{self, LibraryScreen};
use super::mods::{self, ModsScreen};
use super::saves;
use super::screen::{Next, Screen, Shell};
use super::settings::SettingsScreen;
use super::widgets::{Card, Heard, Hotspots, Look, TextField, columns};
use crate::content::{Content, Difficulty, Tier};
use crate::dice::Seed;
use crate::grid::Grid;
use crate::replay::Mode;
use crate::share::ShareCode;

pub struct Choices {
    /// As typed. Empty asks for a fresh one.
    pub seed: String,
    /// `None` plays each scene on its own grid.
    pub grid: Option<Grid>,
    pub difficulty: Difficulty,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Action {
    Mode(Mode),
    StartOption(usize),
    /// `None` leaves each mission of a chronicle on its own.
    Grid(Option<Grid>),
    Difficulty(Difficulty),
    Seed,
    RollSeed,
    Begin,
    Continue,
    Library,
    Mods,
    Lab,
    Bestiary,
    Ladder,
    PastRuns,
    NextTier,
    Help,
    Settings,
    Quit,
}

pub struct TitleScreen {
    content: Arc<Content>,
    mode: Mode,
    start_options: Vec<StartOption>,
    chosen: usize,
    seed: TextField,
    grid: Option<Grid>,
    difficulty: Difficulty,
    tier: usize,
    /// The highest that a victory has opened.
    open_tier: usize,
    unfinished: Option<(PathBuf, String)>,
    hotspots: Hotspots<Action>,
}

const LEFT: f32 = 64.0;
const WIDTH: f32 = 400.0;
/// Two columns of three.
const START_OPTIONS_SHOWN: usize = 6;
const LONGEST_SEED: usize = 200;

fn open_tier() -> usize {
    past_runs().map_or(0, |past| past.highest_open_tier())
}

impl TitleScreen {
    pub fn new(content: Arc<Content>, choices: &Choices) -> Self {
        let start_options = StartOption::all(&content, Mode::Chronicle);
        // Someone who has met no monster is offered the tutorial first.
        let is_new = saves::known_monsters().is_blank();
        let chosen = start_options.iter().position(|it| is_new && it.scene(&content).is_some()).unwrap_or(0);
        Self {
            start_options,
            mode: Mode::Chronicle,
            content,
            chosen,
            seed: TextField::new(&choices.seed, LONGEST_SEED),
            grid: choices.grid,
            difficulty: choices.difficulty,
            tier: 0,
            open_tier: open_tier(),
            unfinished: library::unfinished(),
            hotspots: Hotspots::new(),
        }
    }

    /// On coming back from a battle.
    pub fn refresh(&mut self) {
        (self.unfinished, self.open_tier) = (library::unfinished(), open_tier());
        self.hotspots.blur();
        // What follows the tutorial is the chronicle.
        if self.mode == Mode::Chronicle {
            self.chosen = 0;
        }
    }

    pub fn use_content(&mut self, content: Arc<Content>) {
        self.start_options = StartOption::all(&content, self.mode);
        (self.content, self.chosen) = (content, self.chosen.min(self.start_options.len().saturating_sub(1)));
    }

    fn act(&mut self, action: Action, shell: &mut Shell) -> Option<Next> {
        match action {
            Action::Mode(mode) => {
                (self.mode, self.start_options, self.chosen) = (mode, StartOption::all(&self.content, mode), 0);
            }
            Action::StartOption(index) => self.chosen = index,
            Action::Grid(grid) => self.grid = grid.filter(|_| self.own_grid() != grid),
            Action::Difficulty(difficulty) => self.difficulty = difficulty,
            Action::RollSeed => self.seed.set(&Seed::fresh().to_string()),
            Action::Continue => return self.unfinished.clone().map(|(path, _)| Next::Resume(path)),
            Action::Lab => {
                // A generator is no scene, so the lab then opens on the first battle.
                let battles = StartOption::all(&self.content, Mode::Battle);
                let scene = self
                    .start_options
                    .get(self.chosen)
                    .into_iter()
                    .chain(&battles)
                    .find_map(|it| it.scene(&self.content))?;
                let (grid, seed, difficulty) = (self.grid, self.seed(), self.difficulty);
                return Some(Next::Lab { scene: scene.into(), grid, seed, difficulty });
            }
            Action::Bestiary => {
                return Some(Next::over(BestiaryScreen::new(self.content.clone(), saves::known_monsters())));
            }
            Action::Ladder => return Some(Next::over(LadderScreen::new(None))),
            Action::PastRuns => return Some(Next::over(PastRunsScreen::new())),
            Action::NextTier => self.tier = (self.tier + 1) % (self.open_tiers().len() + 1),
            Action::Library => return Some(LibraryScreen::open(None)),
            Action::Mods => {
                let screen = |folder| Next::over(ModsScreen::new(folder, &shell.settings.mods));
                return Some(mods::folder().map_or(Next::Trouble(saves::NO_HOME.to_owned()), screen));
            }
            Action::Help => return Some(Next::over(HelpScreen::new())),
            Action::Settings => return Some(Next::over(SettingsScreen::new())),
            Action::Quit => return Some(Next::Quit),
            Action::Begin | Action::Seed => {
                let typed = self.seed.text().to_owned();
                if let Some(next) = self.begin_code(&typed, shell) {
                    return Some(next);
                }
                let start_option = self.start_options.get(self.chosen)?;
                return Some(start_option.begin(
                    self.content.clone(),
                    self.grid,
                    (self.difficulty, self.tier.min(self.open_tiers().len())),
                    self.seed(),
                ));
            }
        }
        None
    }

    fn seed(&self) -> Seed {
        if self.seed.text().trim().is_empty() { Seed::fresh() } else { Seed::from_text(self.seed.text()) }
    }

    fn open_tiers(&self) -> &[Tier] {
        let tiers = self.content.chronicle_rules.as_ref().map_or(&[][..], |rules| &rules.tiers);
        &tiers[..self.open_tier.min(tiers.len())]
    }

    /// Once a victory has opened one.
    fn draw_tier(&mut self, canvas: &mut Canvas, top: f32) {
        if self.open_tiers().is_empty() || !self.start_options.get(self.chosen).is_some_and(StartOption::has_tiers) {
            return;
        }
        let (rect, rule) =
            (Rect::new(LEFT + WIDTH + 8.0, top, 96.0, 40.0), self.open_tiers().iter().take(self.tier).next_back());
        let text = rule.map_or("The chronicle as it is written.".to_owned(), |it| {
            format!("With the rules of all below it: {}", it.text)
        });
        let label = format!("Tier {}", self.tier.min(self.open_tiers().len()));
        if self.hotspots.button(canvas, rect, &label, Action::NextTier) {
            self.hotspots.tip(rect, Card::note(&label, "", &format!("{text} Click for the next that is open.")));
        }
    }

    fn own_grid(&self) -> Option<Grid> {
        self.start_options.get(self.chosen).and_then(|start_option| start_option.grid)
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        canvas.title_backdrop();
        let top = (canvas.bounds().h - 720.0) / 2.0;
        canvas.glow(vec2(LEFT + 190.0, top + 70.0), vec2(270.0, 85.0), ICHOR.with_alpha(0.1));
        canvas.text("ICHOR", vec2(LEFT - 4.0, top + 68.0), Anchor::Left, Face::Serif.at(112.0, TEXT));
        let motto = "Learn their habits. Keep your mind, or spend it.";
        canvas.text(motto, vec2(LEFT, top + 128.0), Anchor::Left, Face::Italic.at(21.0, MUTED));

        canvas.modded_mark(&self.content.sources.mods);
        self.draw_modes(canvas, top + 156.0);
        self.draw_start_options(canvas, top + 210.0);
        self.draw_seed(canvas, top + 390.0);
        let grid = self.grid.or(self.own_grid());
        let grids = [("Both", None), ("Hexes", Some(Grid::Hex)), ("Squares", Some(Grid::Square))]
            .map(|(name, it)| (name, Action::Grid(it), grid == it));
        self.draw_options(canvas, top + 436.0, "Board", &grids[usize::from(self.own_grid().is_some())..]);
        let levels = [("Story", Difficulty::Story), ("Normal", Difficulty::Normal), ("Hard", Difficulty::Hard)];
        let levels = levels.map(|(name, it)| (name, Action::Difficulty(it), self.difficulty == it));
        self.draw_options(canvas, top + 482.0, "Difficulty", &levels);

        self.draw_tier(canvas, top + 482.0);

        let begin = Rect::new(LEFT, top + 536.0, WIDTH, 58.0);
        let is_code = ShareCode::read(self.seed.text()).is_some_and(|code| code.is_ok());
        canvas.main_button(
            begin,
            if is_code { "Begin the shared game" } else { "Begin" },
            "Enter",
            self.hotspots.add(begin, Action::Begin),
        );
        let mut row = Rect::new(LEFT, top + 606.0, WIDTH, 40.0);
        if let Some((_, words)) = &self.unfinished {
            self.hotspots.button(canvas, row, &format!("Continue {words}"), Action::Continue);
            row.y += 48.0;
        }
        let others =
            [("Lab", Action::Lab), ("Help", Action::Help), ("Settings", Action::Settings), ("Quit", Action::Quit)];
        for (rect, (label, action)) in columns(row, others.len()).zip(others) {
            self.hotspots.button(canvas, rect, label, action);
        }
        let links = [
            ("Mods", Action::Mods),
            ("Library", Action::Library),
            ("Bestiary", Action::Bestiary),
            ("Ladder", Action::Ladder),
        ];
        let width = 112.0 * links.len() as f32;
        for (rect, (label, action)) in
            columns(Rect { x: canvas.bounds().w - 24.0 - width, w: width, ..row }, links.len()).zip(links)
        {
            self.hotspots.button(canvas, rect, label, action);
        }
        let past = Rect { x: canvas.bounds().w - 24.0 - 106.0, y: row.y - 48.0, w: 106.0, ..row };
        self.hotspots.button(canvas, past, "Past runs", Action::PastRuns);
    }

    fn draw_modes(&mut self, canvas: &mut Canvas, top: f32) {
        let modes = [("Chronicle", Mode::Chronicle), ("Battle", Mode::Battle), ("Hunt", Mode::Hunt)];
        for (rect, (name, mode)) in columns(Rect::new(LEFT, top, WIDTH, 44.0), modes.len()).zip(modes) {
            let look = Look::of(self.mode == mode, self.hotspots.add(rect, Action::Mode(mode)));
            canvas.text(name, rect.center(), Anchor::Centre, Face::Serif.at(28.0, look.text()));
            let (width, colour) = if look == Look::Plain { (1.0, MUTED) } else { (3.0, look.text()) };
            canvas.line(&[rect.x, rect.right()].map(|x| vec2(x, rect.bottom())), width, colour);
        }
    }

    /// A page at a time, since mods can bring many.
    fn draw_start_options(&mut self, canvas: &mut Canvas, top: f32) {
        let (first, count) = (self.chosen / START_OPTIONS_SHOWN * START_OPTIONS_SHOWN, self.start_options.len());
        let mut bottom = top;
        for (place, index) in (first..count).take(START_OPTIONS_SHOWN).enumerate() {
            let corner = vec2(LEFT + (WIDTH / 2.0 + 4.0) * (place % 2) as f32, top + 42.0 * (place / 2) as f32);
            let rect = Rect::new(corner.x, corner.y, WIDTH / 2.0 - 4.0, 36.0);
            let look = Look::of(index == self.chosen, self.hotspots.add(rect, Action::StartOption(index)));
            canvas.button(rect, &self.start_options[index].name, look);
            bottom = rect.bottom();
        }
        let (style, text) =
            (Face::Italic.at(18.0, TEXT), self.start_options.get(self.chosen).map_or("", |it| &it.text));
        canvas.paragraph(text, Rect::new(LEFT, bottom + 7.5, WIDTH, 57.0), style, 19.0);
        if count > START_OPTIONS_SHOWN {
            let rect = Rect::new(LEFT + WIDTH + 8.0, top + 42.0, 40.0, 36.0);
            let next_page = Some(first + START_OPTIONS_SHOWN).filter(|&index| index < count).unwrap_or(0);
            self.hotspots.icon_button(canvas, rect, "next", Action::StartOption(next_page));
        }
    }

    fn draw_seed(&mut self, canvas: &mut Canvas, top: f32) {
        let field = Rect::new(LEFT + 96.0, top, WIDTH - 96.0 - 48.0, 40.0);
        canvas.text("Seed", vec2(LEFT, field.center().y), Anchor::Left, Face::Serif.at(20.0, MUTED));
        if let Some(seed) = self.start_options.get(self.chosen).and_then(StartOption::own_seed) {
            canvas.text(
                &seed.to_string(),
                vec2(field.x + 14.0, field.center().y),
                Anchor::Left,
                Face::Sans.at(16.0, TEXT),
            );
            return;
        }
        self.seed.draw(canvas, &mut self.hotspots, field, "random, or a seed or a code", Action::Seed);
        let roll = Rect::new(field.right() + 8.0, top, 40.0, 40.0);
        let card = Card::note("Roll a seed", "", "The same seed always makes the same game.");
        self.hotspots.tool(canvas, roll, "dice", Action::RollSeed, card);
    }

    fn draw_options(&mut self, canvas: &mut Canvas, top: f32, label: &str, options: &[(&str, Action, bool)]) {
        canvas.text(label, vec2(LEFT, top + 20.0), Anchor::Left, Face::Serif.at(20.0, MUTED));
        self.hotspots.options(canvas, Rect::new(LEFT + 96.0, top, WIDTH - 96.0, 40.0), options);
    }
}

impl Screen for TitleScreen {
    fn handle(&mut self, input: &Input, shell: &mut Shell) -> Option<Next> {
        // A key gives one character, so only a paste can be a whole code.
        if let Input::Text(text) = input
            && let Some(next) = self.begin_code(text, shell)
        {
            return Some(next);
        }
        match (self.hotspots.handle(input), input) {
            (_, Input::File(file)) => return Some(LibraryScreen::open(Some(file))),
            (Heard::Pressed(action), _) => return self.act(action, shell),
            (Heard::Nothing, Input::Key { code: KeyCode::Enter, repeat: false, .. }) => {
                return self.act(Action::Begin, shell);
            }
            (Heard::Nothing, _) if self.hotspots.focused() == Some(Action::Seed) && self.seed.handle(input) => {}
            // Typing anywhere is typing a seed.
            (Heard::Nothing, Input::Text(text)) if !text.trim().is_empty() => {
                self.hotspots.focus_on(Action::Seed);
                self.seed.handle(input);
            }
            _ if input.is_back() => self.hotspots.focus_on(Action::Quit),
            _ => {}
        }
        None
    }

    fn frame(&mut self, canvas: &mut Canvas, _: &mut Shell, _: f32) -> bool {
        self.hotspots.clear();
        self.draw(canvas);
        self.hotspots.finish(canvas);
        false
    }

    fn least_room(&self) -> Vec2 {
        vec2(COMPACT.x, ROOMY.y)
    }
}
