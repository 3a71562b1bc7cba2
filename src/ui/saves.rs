//! Where games are saved as they are played.

use std::path::{Path, PathBuf};
use std::{env, io};

use anyhow::Context;
use directories::ProjectDirs;

use super::bestiary::Lore;
use crate::content::Side;
use crate::game::{Campaign, Game};
use crate::journal::{Journal, Leaf, Recording, SaveFile, Setup, read_text};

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
    path: Option<PathBuf>,
    /// A finished game is only looked at, so its file may be read-only.
    is_done: bool,
    trouble: Option<String>,
    lore: Lore,
}

impl Sitting {
    pub fn new(game: Game) -> Self {
        Self { game, past: None, saver: Saver::new() }
    }
}

/// A save that has been opened to go on with.
#[expect(clippy::large_enum_variant, reason = "there is one, for a moment")]
pub enum Resumed {
    Battle(Sitting),
    /// A chronicle, in the middle of a mission.
    Mission(Sitting, Campaign),
    Town(Campaign, Saver),
}

impl Resumed {
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        let open = || -> anyhow::Result<Self> {
            let journal = Journal::parse(&read_text(path)?)?;
            let is_cut = journal.unfinished_line().is_some();
            let saver = |is_done: bool| -> io::Result<Saver> {
                let file = (!is_done).then(|| SaveFile::reopen(path, is_cut)).transpose()?;
                Ok(Saver { file, path: Some(path.to_owned()), is_done, ..Saver::new() })
            };
            Ok(match journal {
                Journal::Battle(recording) => {
                    let game = Game::resume(&recording)?;
                    let saver = saver(game.battle().turn.ending.is_some())?;
                    Self::Battle(Sitting { game, past: Some(*recording), saver })
                }
                Journal::Chronicle(mut annals) => {
                    let (campaign, afield) = Campaign::resume(&annals)?;
                    let saver = saver(campaign.chronicle().close().is_some())?;
                    match (afield, annals.leaves.pop()) {
                        (Some(game), Some((_, Leaf::Mission(past)))) => {
                            Self::Mission(Sitting { game, past: Some(*past), saver }, campaign)
                        }
                        _ => Self::Town(campaign, saver),
                    }
                }
            })
        };
        open().with_context(|| path.display().to_string())
    }
}

impl Saver {
    pub fn new() -> Self {
        Self { lore: lore(), ..Self::default() }
    }

    /// For a game that is only looked at.
    pub fn never() -> Self {
        Self { is_done: true, ..Self::default() }
    }

    /// Writes whatever has been played since the last call.
    pub fn save(&mut self, game: &mut Game) {
        self.lore.observe(&game.view(Side::Squad));
        self.write(&stem(game.setup()), || game.take_lines());
    }

    pub fn save_campaign(&mut self, campaign: &mut Campaign) {
        self.write(&format!("chronicle-{}", campaign.premise().seed), || campaign.take_lines());
    }

    /// Why the last step is not on disk.
    pub fn trouble(&self) -> Option<&str> {
        self.trouble.as_deref()
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn lore(&self) -> &Lore {
        &self.lore
    }

    /// The lines are taken only once there is a file to keep them for.
    fn write(&mut self, stem: &str, lines: impl FnOnce() -> String) {
        let at = |path: &Path, error| io::Error::other(format!("{}: {error}", path.display()));
        let write = || {
            if self.file.is_none() && !self.is_done {
                let folder = folder().ok_or_else(|| io::Error::other("there is no home folder; set ICHOR_HOME"))?;
                let file = SaveFile::create(&folder, stem).map_err(|error| at(&folder, error))?;
                (self.path, self.file) = (Some(file.path().to_owned()), Some(file));
            }
            self.file.as_mut().map_or(Ok(()), |file| file.append(&lines()).map_err(|error| at(file.path(), error)))
        };
        self.trouble = write().err().map(|error| format!("This game is not being saved: {error}"));
    }
}

/// A save is named for its map or scene. A name that began with a dash would be read as a flag.
fn stem(Setup { mission, seed, .. }: &Setup) -> String {
    let plain = |id: &str| id.chars().filter(|c| c.is_alphanumeric() || *c == '_').take(40).collect::<String>();
    let names = [mission.hunt().map_or("", |(chase, _)| &chase.origin), mission.scene_id(), "game"].map(plain);
    format!("{}-{seed}", names.into_iter().find(|name| !name.is_empty()).unwrap_or_default())
}

/// The monsters that have been met so far.
pub fn lore() -> Lore {
    home().map(|home| Lore::load(&home)).unwrap_or_default()
}

pub fn home() -> Option<PathBuf> {
    let chosen = env::var_os("ICHOR_HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
    chosen.or_else(|| ProjectDirs::from("", "", "Ichor").map(|dirs| dirs.data_dir().to_owned()))
}

pub fn folder() -> Option<PathBuf> {
    home().map(|home| home.join("saves"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Grid;
    use crate::testing::chase;

    #[test]
    fn a_hunt_that_was_made_from_no_map_is_named_for_its_scene() {
        assert_eq!(stem(&chase(Grid::Hex, &["D===x"], "").seed(6).setup()), "sketch-6");
    }
}
