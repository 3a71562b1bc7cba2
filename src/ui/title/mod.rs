//! The title screen: choose a battle or a hunt, and a seed.

mod ventures;

use std::path::PathBuf;
use std::sync::Arc;

use macroquad::input::KeyCode;
use macroquad::math::{Rect, vec2};

use self::ventures::{Mode, Venture};
use super::app::Next;
use super::gfx::palette::{GOLD, HURT, ICHOR, MUTED, TEXT};
use super::gfx::{Anchor, Canvas, Face};
use super::input::Input;
use super::saves;
use super::widgets::{Hotspots, Look};
use crate::content::{Content, Difficulty};
use crate::dice::Seed;
use crate::grid::Grid;

pub struct Choices {
    /// As typed. Empty asks for a fresh one.
    pub seed: String,
    /// `None` plays each scene on its own grid.
    pub grid: Option<Grid>,
    pub difficulty: Difficulty,
}

#[derive(Clone, Copy)]
enum Action {
    Mode(Mode),
    Venture(usize),
    Grid(Grid),
    Difficulty(Difficulty),
    RollSeed,
    Begin,
    Continue,
    Lab,
    Quit,
}

pub struct TitleScreen {
    content: Arc<Content>,
    mode: Mode,
    ventures: Vec<Venture>,
    chosen: usize,
    choices: Choices,
    unfinished: Option<(PathBuf, String)>,
    complaint: String,
    hotspots: Hotspots<Action>,
}

const LEFT: f32 = 64.0;
const WIDTH: f32 = 400.0;
/// Two columns of three.
const VENTURES_SHOWN: usize = 6;
const LONGEST_SEED: usize = 200;

impl TitleScreen {
    pub fn new(content: Arc<Content>, choices: Choices) -> Self {
        Self {
            ventures: Venture::all(&content, Mode::Battle),
            mode: Mode::Battle,
            content,
            chosen: 0,
            choices,
            unfinished: saves::unfinished(),
            complaint: String::new(),
            hotspots: Hotspots::new(),
        }
    }

    /// On coming back from a battle.
    pub fn refresh(&mut self) {
        self.unfinished = saves::unfinished();
        self.complaint.clear();
    }

    pub fn use_content(&mut self, content: Arc<Content>) {
        self.ventures = Venture::all(&content, self.mode);
        (self.content, self.chosen) = (content, self.chosen.min(self.ventures.len().saturating_sub(1)));
    }

    pub fn complain(&mut self, complaint: String) {
        self.complaint = complaint;
    }

    pub fn handle(&mut self, input: &Input) -> Option<Next> {
        let count = self.ventures.len().max(1);
        match input {
            Input::Point(at) => self.hotspots.pointer = *at,
            Input::Click(at) => return self.hotspots.at(*at).and_then(|action| self.act(action)),
            Input::Key { code: KeyCode::Enter, repeat: false, .. } => return self.act(Action::Begin),
            Input::Key { code: KeyCode::Tab, .. } => {
                return self.act(Action::Mode(if self.mode == Mode::Battle { Mode::Hunt } else { Mode::Battle }));
            }
            Input::Key { code: KeyCode::Down | KeyCode::Right, .. } => {
                self.chosen = (self.chosen + 1) % count;
            }
            Input::Key { code: KeyCode::Up | KeyCode::Left, .. } => self.chosen = (self.chosen + count - 1) % count,
            Input::Key { code: KeyCode::Backspace, .. } => drop(self.choices.seed.pop()),
            Input::Key { code: KeyCode::Escape | KeyCode::Delete, .. } => self.choices.seed.clear(),
            Input::Text(text) => {
                let room = LONGEST_SEED.saturating_sub(self.choices.seed.chars().count());
                self.choices.seed.extend(text.chars().filter(|c| !c.is_control()).take(room));
            }
            _ => {}
        }
        None
    }

    fn act(&mut self, action: Action) -> Option<Next> {
        match action {
            Action::Mode(mode) => {
                (self.mode, self.ventures, self.chosen) = (mode, Venture::all(&self.content, mode), 0);
            }
            Action::Venture(index) => self.chosen = index,
            Action::Grid(grid) => self.choices.grid = Some(grid).filter(|_| self.own_grid() != Some(grid)),
            Action::Difficulty(difficulty) => self.choices.difficulty = difficulty,
            Action::RollSeed => self.choices.seed = Seed::fresh().to_string(),
            Action::Continue => return self.unfinished.clone().map(|(path, _)| Next::Resume(path)),
            Action::Lab => {
                // A generator is no scene, so the lab then opens on the first battle.
                let battles = Venture::all(&self.content, Mode::Battle);
                let scene = self
                    .ventures
                    .get(self.chosen)
                    .into_iter()
                    .chain(&battles)
                    .find_map(|it| it.scene(&self.content))?;
                let (seed, Choices { grid, difficulty, .. }) = (self.seed(), &self.choices);
                return Some(Next::Lab { scene: scene.into(), grid: *grid, seed, difficulty: *difficulty });
            }
            Action::Quit => return Some(Next::Quit),
            Action::Begin => {
                let (venture, Choices { grid, difficulty, .. }) = (self.ventures.get(self.chosen)?, &self.choices);
                let seed = self.seed();
                return Some(Next::from(venture.setup(
                    self.content.clone(),
                    grid.unwrap_or(venture.grid),
                    *difficulty,
                    seed,
                )));
            }
        }
        None
    }

    fn seed(&self) -> Seed {
        if self.choices.seed.trim().is_empty() { Seed::fresh() } else { Seed::from_text(&self.choices.seed) }
    }

    fn own_grid(&self) -> Option<Grid> {
        self.ventures.get(self.chosen).map(|venture| venture.grid)
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        self.hotspots.clear();
        // In steps, so that dragging the window's edge does not draw it again for every pixel.
        canvas.backdrop("pictures/title", (canvas.bounds().h * canvas.scale() / 360.0).ceil() * 360.0);
        let top = (canvas.bounds().h - 720.0) / 2.0;
        canvas.glow(vec2(LEFT + 190.0, top + 70.0), vec2(270.0, 85.0), ICHOR.with_alpha(0.1));
        canvas.text("ICHOR", vec2(LEFT - 4.0, top + 68.0), Anchor::Left, Face::Serif.at(112.0, TEXT));
        let motto = "Learn their habits. Keep your mind, or spend it.";
        canvas.text(motto, vec2(LEFT, top + 128.0), Anchor::Left, Face::Italic.at(21.0, MUTED));

        self.draw_modes(canvas, top + 156.0);
        self.draw_ventures(canvas, top + 210.0);
        self.draw_seed(canvas, top + 400.0);
        let grid = self.choices.grid.or(self.own_grid());
        let grids = [("Hexes", Grid::Hex), ("Squares", Grid::Square)]
            .map(|(name, it)| (name, Action::Grid(it), grid == Some(it)));
        self.draw_options(canvas, top + 448.0, "Board", &grids);
        let levels = [("Story", Difficulty::Story), ("Normal", Difficulty::Normal), ("Hard", Difficulty::Hard)];
        let levels = levels.map(|(name, it)| (name, Action::Difficulty(it), self.choices.difficulty == it));
        self.draw_options(canvas, top + 496.0, "Difficulty", &levels);

        let begin = Rect::new(LEFT, top + 552.0, WIDTH, 58.0);
        canvas.main_button(begin, "Begin", "Enter", self.hotspots.add(begin, Action::Begin));
        let lab = Rect::new(LEFT + WIDTH - 136.0, top + 624.0, 64.0, 42.0);
        canvas.button(lab, "Lab", Look::of(false, self.hotspots.add(lab, Action::Lab)));
        let quit = Rect { x: lab.right() + 8.0, ..lab };
        canvas.button(quit, "Quit", Look::of(false, self.hotspots.add(quit, Action::Quit)));
        if let Some((_, words)) = &self.unfinished {
            let rect = Rect { x: LEFT, w: WIDTH - 144.0, ..quit };
            canvas.button(
                rect,
                &format!("Continue {words}"),
                Look::of(false, self.hotspots.add(rect, Action::Continue)),
            );
        }
        canvas.text_within(&self.complaint, vec2(LEFT, top + 690.0), Anchor::Left, Face::Sans.at(14.0, HURT), 1150.0);
    }

    fn draw_modes(&mut self, canvas: &mut Canvas, top: f32) {
        for (left, name, mode) in [(LEFT, "Battle", Mode::Battle), (LEFT + WIDTH / 2.0 + 4.0, "Hunt", Mode::Hunt)] {
            let rect = Rect::new(left, top, WIDTH / 2.0 - 4.0, 44.0);
            let look = Look::of(self.mode == mode, self.hotspots.add(rect, Action::Mode(mode)));
            canvas.text(name, rect.center(), Anchor::Centre, Face::Serif.at(30.0, look.text()));
            let (width, colour) = if look == Look::Plain { (1.0, MUTED) } else { (3.0, look.text()) };
            canvas.line(&[rect.x, rect.right()].map(|x| vec2(x, rect.bottom())), width, colour);
        }
    }

    /// A page at a time, since mods can bring many.
    fn draw_ventures(&mut self, canvas: &mut Canvas, top: f32) {
        let (first, count) = (self.chosen / VENTURES_SHOWN * VENTURES_SHOWN, self.ventures.len());
        let mut bottom = top;
        for (place, index) in (first..count).take(VENTURES_SHOWN).enumerate() {
            let corner = vec2(LEFT + (WIDTH / 2.0 + 4.0) * (place % 2) as f32, top + 42.0 * (place / 2) as f32);
            let rect = Rect::new(corner.x, corner.y, WIDTH / 2.0 - 4.0, 36.0);
            let look = Look::of(index == self.chosen, self.hotspots.add(rect, Action::Venture(index)));
            canvas.button(rect, &self.ventures[index].name, look);
            bottom = rect.bottom();
        }
        let (style, text) = (Face::Italic.at(18.0, TEXT), self.ventures.get(self.chosen).map_or("", |it| &it.text));
        for (line, text) in canvas.wrap(text, style, WIDTH, 3).into_iter().enumerate() {
            canvas.text(text, vec2(LEFT, bottom + 17.0 + 19.0 * line as f32), Anchor::Left, style);
        }
        if count > VENTURES_SHOWN {
            let rect = Rect::new(LEFT + WIDTH + 8.0, top + 42.0, 40.0, 36.0);
            let next_page = Some(first + VENTURES_SHOWN).filter(|&index| index < count).unwrap_or(0);
            canvas.panel(rect, Look::of(false, self.hotspots.add(rect, Action::Venture(next_page))));
            canvas.icon("next", rect.center(), 22.0, TEXT);
        }
    }

    fn draw_seed(&mut self, canvas: &mut Canvas, top: f32) {
        let field = Rect::new(LEFT + 96.0, top, WIDTH - 96.0 - 48.0, 40.0);
        canvas.text("Seed", vec2(LEFT, field.center().y), Anchor::Left, Face::Serif.at(20.0, MUTED));
        canvas.panel(field, Look::Disabled);
        let (pen, style) = (vec2(field.x + 14.0, field.center().y), Face::Sans.at(16.0, TEXT));
        let mut shown = self.choices.seed.as_str();
        while canvas.measure(shown, style) > field.w - 30.0 {
            shown = &shown[shown.ceil_char_boundary(1)..];
        }
        let width = canvas.text(shown, pen, Anchor::Left, style);
        canvas.rect(Rect::new(pen.x + width + 1.0, pen.y - 10.0, 2.0, 20.0), GOLD);
        if shown.is_empty() {
            canvas.text("random, or type your own", pen + vec2(9.0, 0.0), Anchor::Left, Face::Sans.at(15.0, MUTED));
        }
        let roll = Rect::new(field.right() + 8.0, top, 40.0, 40.0);
        canvas.panel(roll, Look::of(false, self.hotspots.add(roll, Action::RollSeed)));
        canvas.icon("dice", roll.center(), 24.0, TEXT);
    }

    fn draw_options(&mut self, canvas: &mut Canvas, top: f32, label: &str, options: &[(&str, Action, bool)]) {
        canvas.text(label, vec2(LEFT, top + 20.0), Anchor::Left, Face::Serif.at(20.0, MUTED));
        let step = (WIDTH - 96.0 + 8.0) / options.len() as f32;
        for (index, &(name, action, chosen)) in options.iter().enumerate() {
            let rect = Rect::new(LEFT + 96.0 + step * index as f32, top, step - 8.0, 40.0);
            canvas.button(rect, name, Look::of(chosen, self.hotspots.add(rect, action)));
        }
    }
}
