//! Seeded random input, with no window. `ICHOR_SOAK` multiplies how much.

use macroquad::input::KeyCode as K;
use macroquad::math::{Vec2, vec2};
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};

use super::*;
use crate::chronicle::ChronicleSetup;
use crate::game::{ChronicleSession, Game};
use crate::journal::{Journal, read_text};
use crate::replay::{Verdict, verify};
use crate::testing::soaked;
use crate::ui::battle::BattleScreen;
use crate::ui::chronicle::ChronicleScreen;
use crate::ui::saves::{BattleSession, Resumed, Saver};

/// Those that move a game on are listed more than once.
#[rustfmt::skip]
const KEYS: &[K] = &[
    K::Enter, K::Enter, K::Enter, K::Enter, K::Space, K::Space, K::Space, K::Tab, K::Tab, K::Escape, K::Escape, K::N,
    K::N, K::Up, K::Down, K::Down, K::Left, K::Right, K::Right, K::Home, K::End, K::PageUp, K::PageDown, K::Backspace,
    K::Delete, K::Insert, K::Minus, K::Equal, K::F1, K::F2, K::F3, K::F5, K::Key0, K::Key1, K::Key2, K::Key3, K::Key4,
    K::Key5, K::Key9, K::A, K::B, K::C, K::D, K::E, K::F, K::G, K::H, K::I, K::L, K::M, K::O, K::P, K::R, K::S, K::T,
    K::V, K::W, K::X, K::Y, K::Z,
];
const TEXTS: [&str; 9] = [
    "7",
    "-",
    " ",
    "海神",
    "ليلى بدر",
    "e\u{301}\u{200d}",
    "a\u{202e}\u{1b}\n",
    "99999999999999999999999",
    "ICHOR-WHARF-3NQK-8N34-B9Z5",
];
const SIZES: [(u32, u32); 5] = [(1280, 720), (1280, 720), (800, 600), (1280, 400), (60, 40)];

pub struct Monkey {
    pub canvas: Canvas,
    rng: ChaCha8Rng,
}

impl Monkey {
    pub fn new() -> Self {
        Self { canvas: canvas(), rng: ChaCha8Rng::seed_from_u64(0) }
    }

    /// Follows moves to a screen that is ready made. Any other it treats as the window does one that was refused.
    /// `check` is shown each frame.
    pub fn visit(&mut self, mut driver: Driver, count: u32, mut check: impl FnMut(&Canvas)) {
        let mut under = Vec::new();
        for _ in 0..count {
            if self.rng.random_ratio(1, 150) {
                self.canvas.draw_offscreen((*SIZES.choose(&mut self.rng).unwrap()).into());
            }
            driver.screen.poll(&mut self.canvas);
            now(driver.frame(&mut self.canvas, *[0.02, 0.3, 2.0].choose(&mut self.rng).unwrap()));
            check(&self.canvas);
            for input in self.gesture() {
                match driver.screen.handle(&input, &mut driver.shell) {
                    None => continue,
                    Some(Next::Over(screen)) => under.push(std::mem::replace(&mut driver.screen, screen)),
                    Some(Next::Back) => driver.screen = under.pop().unwrap_or(driver.screen),
                    Some(Next::Instead(screen)) => (driver.screen, under) = (screen, Vec::new()),
                    Some(Next::Town(town)) => {
                        (driver.screen, under) = (Box::new(ChronicleScreen::new(town.0, town.1)), Vec::new());
                    }
                    Some(_) => {}
                }
                break;
            }
        }
        for screen in under.iter_mut().chain([&mut driver.screen]) {
            screen.close().unwrap();
        }
        self.canvas.draw_offscreen(SIZES[0].into());
    }

    /// What may come between two frames.
    fn gesture(&mut self) -> Vec<Input> {
        let (here, there, rng) = (self.point(), self.point(), &mut self.rng);
        let mut key = || Input::Key {
            code: *KEYS.choose(rng).unwrap(),
            shift: rng.random_ratio(1, 8),
            repeat: rng.random_ratio(1, 12),
        };
        let keys = [key(), key(), key()];
        match rng.random_range(0..30) {
            0..10 => vec![Input::Point(here), Input::Click(here)],
            10 => vec![Input::Point(here), Input::RightClick(here)],
            11 => vec![Input::Point(here), Input::Wheel(rng.random())],
            12 => vec![
                Input::Point(here),
                Input::Drag { from: here, by: there - here },
                Input::Point(there),
                Input::Drop(there),
            ],
            13 | 14 => vec![Input::Text(TEXTS.choose(rng).unwrap().repeat(*[1, 1, 1, 200].choose(rng).unwrap()))],
            15 => vec![Input::File(["saves", "nowhere.zip"].choose(rng).unwrap().into())],
            16..19 => keys.into_iter().filter(|key| !key.needs_layout()).collect(),
            _ => keys[..1].to_vec(),
        }
    }

    /// As often as not on some text, since that is where the buttons are.
    fn point(&mut self) -> Vec2 {
        let anywhere = self.canvas.bounds().size() * vec2(self.rng.random(), self.rng.random());
        let text = self.canvas.proof.texts().choose(&mut self.rng);
        text.filter(|_| self.rng.random()).map_or(anywhere, |(_, rect)| rect.center())
    }
}

#[test]
fn random_input_leaves_saves_that_verify_and_open() {
    apart(|home| {
        let (games, mut monkey, seeds) = (games(&[]), Monkey::new(), soaked(1));
        for seed in (0..seeds.into()).map(Seed) {
            let battle = |name| -> Box<dyn Screen> {
                Box::new(BattleScreen::new(BattleSession::new(Game::recorded(games.setup(name, seed).unwrap()).into())))
            };
            let session = ChronicleSession::recorded(ChronicleSetup::new(games.content.clone(), seed).unwrap());
            let town = Box::new(ChronicleScreen::new(session, Saver::for_chronicle(seed)));
            for screen in [battle("chapel"), battle("cellars"), town] {
                monkey.visit(Driver { screen, shell: Shell::default() }, 150, |_| {});
            }
        }
        let files = home.join("saves").read_dir().unwrap().map(|entry| entry.unwrap().path());
        let saves: Vec<_> = files.filter(|path| path.extension().is_some_and(|ending| ending == "ichor")).collect();
        assert_eq!(saves.len(), 3 * seeds as usize);
        for save in saves {
            let journal = Journal::parse(&read_text(&save).unwrap()).unwrap();
            assert_eq!((verify(&journal), journal.unfinished_line()), (Verdict::Matches, None), "{}", save.display());
            Resumed::open(&save).unwrap();
        }
    });
}
