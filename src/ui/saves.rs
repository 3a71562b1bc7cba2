//! Where battles are saved as they are played.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use anyhow::Context;
use directories::ProjectDirs;

use crate::game::Game;
use crate::journal::{EXTENSION, Recording, SaveFile, read_text};

/// A game about to be played in the window.
pub struct Sitting {
    pub game: Game,
    /// What was played before, if the game was resumed.
    pub past: Option<Recording>,
    pub saver: Saver,
}

/// Keeps a file in step with a game. Failing to save never stops play.
#[derive(Default)]
pub struct Saver {
    file: Option<SaveFile>,
    /// A finished battle is only looked at, so its file may be read-only.
    is_done: bool,
    trouble: Option<String>,
}

impl Sitting {
    pub fn new(game: Game) -> Self {
        Self { game, past: None, saver: Saver::default() }
    }

    pub fn resume(path: &Path) -> anyhow::Result<Self> {
        let open = || -> anyhow::Result<Self> {
            let recording = Recording::parse(&read_text(path)?)?;
            let game = Game::resume(&recording)?;
            let is_done = game.battle().turn().ending.is_some();
            let file = (!is_done).then(|| SaveFile::reopen(path, recording.unfinished_line.is_some())).transpose()?;
            Ok(Self { game, past: Some(recording), saver: Saver { file, is_done, trouble: None } })
        };
        open().with_context(|| path.display().to_string())
    }
}

impl Saver {
    /// Writes whatever has been played since the last call.
    pub fn save(&mut self, game: &mut Game) {
        self.trouble = self.write(game).err().map(|error| format!("This battle is not being saved: {error}"));
    }

    /// Why the last step is not on disk.
    pub fn trouble(&self) -> Option<&str> {
        self.trouble.as_deref()
    }

    fn write(&mut self, game: &mut Game) -> io::Result<()> {
        let at = |path: &Path, error| io::Error::other(format!("{}: {error}", path.display()));
        if self.file.is_none() && !self.is_done {
            let id = game.mission().chase().map_or(game.mission().scene_id(), |(chase, _)| &chase.origin);
            let scene: String = id.chars().filter(|c| c.is_alphanumeric() || *c == '_').take(40).collect();
            let folder = folder().ok_or_else(|| io::Error::other("there is no home folder; set ICHOR_HOME"))?;
            let created = SaveFile::create(&folder, &format!("{scene}-{}", game.setup().seed));
            self.file = Some(created.map_err(|error| at(&folder, error))?);
        }
        let Some(file) = &mut self.file else { return Ok(()) };
        file.append(&game.take_lines()).map_err(|error| at(file.path(), error))
    }
}

pub fn home() -> Option<PathBuf> {
    let chosen = env::var_os("ICHOR_HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
    chosen.or_else(|| ProjectDirs::from("", "", "Ichor").map(|dirs| dirs.data_dir().to_owned()))
}

fn folder() -> Option<PathBuf> {
    home().map(|home| home.join("saves"))
}

/// The last battle played, and its name, if it can be gone on with.
pub fn unfinished() -> Option<(PathBuf, String)> {
    let entries =
        fs::read_dir(folder()?).ok()?.flatten().filter(|entry| entry.path().extension() == Some(EXTENSION.as_ref()));
    let (_, path) = entries.filter_map(|entry| Some((entry.metadata().ok()?.modified().ok()?, entry.path()))).max()?;
    let game = Game::resume(&Recording::parse(&read_text(&path).ok()?).ok()?).ok()?;
    let turn = game.battle().turn();
    turn.ending.is_none().then(|| (path, game.mission().scene().name.clone()))
}
