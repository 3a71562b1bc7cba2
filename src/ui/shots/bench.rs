//! What `benches/frames.rs` times: whole frames in a real 1280 by 720 window.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Instant;

use anyhow::Context;
use macroquad::camera::set_default_camera;
use macroquad::color::WHITE;
use macroquad::input::KeyCode::{self, Down, Enter, F, Left, N, Right, T, Up};
use macroquad::material::gl_use_default_material;
use macroquad::texture::draw_texture;
use macroquad::window::next_frame;

use super::Driver;
use super::games::played;
use super::list::is_joined;
use crate::content::{Content, Difficulty, Sources};
use crate::dice::Seed;
use crate::game::HuntSetup;
use crate::journal::Setup;
use crate::rules::{Mission, Observation};
use crate::ui::gfx::{Art, Canvas, ROOMY};
use crate::ui::input::Input;
use crate::ui::screen::Shell;

const ROUNDS: usize = 2;
const FRAMES: usize = 100;
const TICK: f32 = 1.0 / 60.0;
/// Frames from one press of a key to the next.
const PACE: usize = 10;

/// Mean seconds to a frame.
#[derive(Clone, Copy, Debug)]
pub struct FrameTimes {
    /// One full-screen texture, drawn by macroquad alone.
    pub texture: f64,
    /// Every threat shown, and omens foreseen anew as the cursor moves.
    pub aiming: f64,
    pub monsters_turn: f64,
    /// The squad on the march, with the camera following.
    pub hunt: f64,
    pub huge_hunt: f64,
}

impl FrameTimes {
    /// # Errors
    /// If there is no display.
    pub fn measure() -> anyhow::Result<Self> {
        let (art, times) = (Art::load(&[])?, Rc::new(RefCell::new(None)));
        let (conf, report) = (crate::ui::conf(&art), Rc::clone(&times));
        crate::ui::in_window(conf, async move {
            report.replace(Some(Box::pin(rounds(Canvas::new(art)?)).await?));
            Ok(())
        })?;
        times.take().context("the window was closed")
    }
}

/// A game, how far it is played, the keys pressed first, and those pressed round and round.
type Job<'a> = (&'a Setup, fn(&Observation) -> bool, &'a [KeyCode], &'a [KeyCode]);

async fn rounds(mut canvas: Canvas) -> anyhow::Result<FrameTimes> {
    let content = Arc::new(Content::load(Sources::built_in())?);
    let wharf = Mission::new(content.clone(), content.scenes.find("wharf").context("there is no wharf")?);
    let streets = HuntSetup { content, map: Some("streets".to_owned()), grid: None, difficulty: Difficulty::Normal };
    let (battle, hunt) = (Setup::new(wharf, Seed(0)), streets.setup(Seed(0))?);
    let huge = enlarged(&hunt, 512)?;
    let jobs: [Job; 4] = [
        (&battle, is_joined, &[T], &[Left, Down, Right, Up, N]),
        (&battle, is_joined, &[Enter, Enter], &[]),
        (&hunt, |_| true, &[F], &[]),
        (&huge, |_| true, &[F], &[]),
    ];
    canvas.begin(ROOMY, 1.0);
    let (picture, mut totals) = (canvas.texture("pictures/title", ROOMY), [0.0; 5]);
    for round in 0..=ROUNDS {
        let mut drivers = Vec::new();
        for (setup, until, first, then) in jobs {
            let mut driver = Driver { screen: played(setup.clone(), until)?, shell: Shell::default() };
            driver.settle(&mut canvas).await;
            for &key in first {
                driver.screen.handle(&Input::key(key), &mut driver.shell);
            }
            drivers.push((driver, then));
        }
        // They take turns frame by frame, so that a busy machine slows them all alike.
        for frame in 0..FRAMES {
            let start = Instant::now();
            gl_use_default_material();
            set_default_camera();
            draw_texture(&picture, 0.0, 0.0, WHITE);
            next_frame().await;
            totals[0] += start.elapsed().as_secs_f64();
            for (total, (driver, keys)) in totals[1..].iter_mut().zip(&mut drivers) {
                let start = Instant::now();
                if frame % PACE == 0 && !keys.is_empty() {
                    driver.screen.handle(&Input::key(keys[frame / PACE % keys.len()]), &mut driver.shell);
                }
                driver.frame(&mut canvas, TICK).await;
                *total += start.elapsed().as_secs_f64();
            }
        }
        // The first round only rasterises the art.
        totals = if round == 0 { [0.0; 5] } else { totals };
    }
    let [texture, aiming, monsters_turn, hunt, huge_hunt] = totals.map(|total| total / (ROUNDS * FRAMES) as f64);
    Ok(FrameTimes { texture, aiming, monsters_turn, hunt, huge_hunt })
}

/// The same hunt, with its map repeated to fill a square of `side` cells.
fn enlarged(hunt: &Setup, side: usize) -> anyhow::Result<Setup> {
    let (mut scene, mut sources) = (hunt.mission.scene().clone(), hunt.mission.content.sources.clone());
    scene.map = scene.map.iter().map(|row| row.chars().cycle().take(side).collect()).cycle().take(side).collect();
    sources.insert("scenes/enlarged.ron", "the benchmark", scene.to_ron());
    let content = Arc::new(Content::load(sources)?);
    let scene = content.scenes.find("enlarged").context("the scene is missing")?;
    Ok(Setup::new(Mission::new(content, scene), hunt.seed))
}
