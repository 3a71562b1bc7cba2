//! What every screen is, and what it is given. To add one, implement [`Screen`] and return it in a [`Next`].

use std::path::PathBuf;

use macroquad::math::Vec2;

use super::gfx::{Canvas, ROOMY};
use super::input::Input;
use super::saves::Saver;
use super::settings::Settings;
use super::sound::{Mood, Speaker};
use crate::chronicle::ChronicleSetup;
use crate::content::Difficulty;
use crate::dice::Seed;
use crate::game::ChronicleSession;
use crate::grid::Grid;
use crate::journal::Setup;
use crate::rules::UnitId;
use crate::veil::VeiledGame;
use crate::workshop::Position;

pub trait Screen {
    fn handle(&mut self, input: &Input, shell: &mut Shell) -> Option<Next>;

    /// Moves on by `elapsed` seconds and draws. Says whether anything is still moving.
    fn frame(&mut self, canvas: &mut Canvas, shell: &mut Shell, elapsed: f32) -> bool;

    /// Called even while nothing is being drawn. Says whether there is anything new to show.
    fn poll(&mut self, _: &mut Canvas) -> bool {
        false
    }

    /// Whether it waits for work on another thread, which [`Self::poll`] will take in.
    fn is_working(&self) -> bool {
        false
    }

    /// The screen is about to be closed. Saves whatever would be lost, or says why it cannot.
    fn close(&mut self) -> Result<(), String> {
        Ok(())
    }

    /// What the ambient bed should follow. With `None`, the screen under this one decides.
    fn mood(&self) -> Option<Mood> {
        None
    }

    /// The smallest canvas that it fits. The less it needs, the larger its text can be in a small window.
    fn least_room(&self) -> Vec2 {
        ROOMY
    }
}

/// What outlasts any one screen.
#[derive(Default)]
pub struct Shell {
    /// A change takes hold, and is saved, without more being done.
    pub settings: Settings,
    /// Clicks are heard without a screen's help.
    pub speaker: Speaker,
    /// Shown over whatever screen is up, until the next click or key.
    pub notice: Option<String>,
}

/// Where a screen asks to go.
pub enum Next {
    /// Opens a screen over this one, which waits as it is.
    Over(Box<dyn Screen>),
    /// To the screen that this one was opened over, or else to the title.
    Back,
    Title,
    /// Opens a screen in place of all that are open.
    Instead(Box<dyn Screen>),
    Battle(Setup),
    /// Another go at the battle that is being left.
    Rematch(Box<VeiledGame>),
    Chronicle(ChronicleSetup),
    /// Home from a mission, with the file that the chronicle goes on in.
    Town(Box<(ChronicleSession, Saver)>),
    Resume(PathBuf),
    /// Opens the viewer over this screen, on the last mission of a recording.
    Watch {
        text: String,
        reviews: bool,
    },
    Lab {
        scene: PathBuf,
        grid: Option<Grid>,
        seed: Seed,
        difficulty: Difficulty,
    },
    /// Opens the lab over this screen, at a moment of a recording, with a unit selected.
    LabAt(Box<Position>, Option<UnitId>),
    /// Back to the title screen, saying why nothing could be started.
    Trouble(String),
    Quit,
}

impl Next {
    pub fn over(screen: impl Screen + 'static) -> Self {
        Self::Over(Box::new(screen))
    }

    pub fn instead(screen: impl Screen + 'static) -> Self {
        Self::Instead(Box::new(screen))
    }
}

impl From<anyhow::Result<Setup>> for Next {
    fn from(setup: anyhow::Result<Setup>) -> Self {
        setup.map_or_else(|error| Self::Trouble(format!("{error:#}")), Self::Battle)
    }
}
