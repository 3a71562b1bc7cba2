//! Where games are saved as they are played.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::{env, fs, io};

use anyhow::Context;
use directories::ProjectDirs;

use super::bestiary::KnownMonsters;
use crate::dice::Seed;
use crate::game::{ChronicleSession, Game};
use crate::journal::{ChronicleEntry, Journal, SaveFile, read_text};
use crate::rules::Observation;
use crate::veil::{VeiledGame, VeiledRecording};

/// A game about to be played in the window.
pub struct BattleSession {
    pub game: VeiledGame,
    /// What was played before, if the game was resumed.
    pub past: Option<VeiledRecording>,
    pub saver: Saver,
}

/// Keeps a file in step with a game. Failing to save never stops play.
#[derive(Default)]
pub struct Saver {
    writer: SharedWriter,
    /// The file, and why it is behind, as of the last step.
    path: Option<PathBuf>,
    trouble: Option<String>,
    known_monsters: KnownMonsters,
}

/// The window holds it too, to try once more before a game is left.
pub type SharedWriter = Rc<RefCell<Writer>>;

/// A game's file, or the lines that wait for one. The default is for a game that is only looked at.
#[derive(Default)]
pub enum Writer {
    #[default]
    Never,
    Waiting {
        /// `None` if there is no home folder.
        folder: Option<PathBuf>,
        stem: String,
        lines: String,
    },
    Open(SaveFile),
}

impl Writer {
    /// Writes whatever is not yet on disk, or says why it cannot.
    pub fn flush(&mut self) -> Result<(), String> {
        self.append("")
    }

    fn append(&mut self, new_lines: &str) -> Result<(), String> {
        match self {
            Self::Never => Ok(()),
            Self::Waiting { folder, stem, lines } => {
                lines.push_str(new_lines);
                let folder = folder.as_ref().ok_or(NO_HOME)?;
                let file = SaveFile::create(folder, stem).map_err(|error| format!("{}: {error}", folder.display()))?;
                let lines = std::mem::take(lines);
                *self = Self::Open(file);
                self.append(&lines)
            }
            Self::Open(file) => file.append(new_lines).map_err(|error| format!("{}: {error}", file.path().display())),
        }
    }
}

impl BattleSession {
    pub fn new(game: VeiledGame) -> Self {
        Self { saver: Saver::for_new_file(stem(&game)), game, past: None }
    }
}

/// A save that has been opened to go on with.
#[expect(clippy::large_enum_variant, reason = "there is one, for a moment")]
pub enum Resumed {
    Battle(BattleSession),
    /// A chronicle, in the middle of a mission.
    Mission(BattleSession, ChronicleSession),
    Town(ChronicleSession, Saver),
}

impl Resumed {
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        let open = || -> anyhow::Result<Self> {
            let journal = Journal::parse(&read_text(path)?)?;
            let is_cut = journal.unfinished_line().is_some();
            let saver = |is_done: bool| -> io::Result<Saver> {
                // A finished game is only looked at, so its file may be read-only.
                let writer = if is_done { Writer::Never } else { Writer::Open(SaveFile::reopen(path, is_cut)?) };
                Ok(Saver::with(writer, Some(path.to_owned()), known_monsters()))
            };
            Ok(match journal {
                Journal::Battle(recording) => {
                    let game = Game::resume(&recording)?;
                    let saver = saver(game.battle().turn.ending.is_some())?;
                    Self::Battle(BattleSession { game: game.into(), past: Some((*recording).into()), saver })
                }
                Journal::Chronicle(mut chronicle_recording) => {
                    let (session, current_game) = ChronicleSession::resume(&chronicle_recording)?;
                    let saver = saver(session.chronicle().ending().is_some())?;
                    match (current_game, chronicle_recording.entries.pop()) {
                        (Some(game), Some((_, ChronicleEntry::Mission(past)))) => Self::Mission(
                            BattleSession { game: game.into(), past: Some((*past).into()), saver },
                            session,
                        ),
                        _ => Self::Town(session, saver),
                    }
                }
            })
        };
        open().with_context(|| path.display().to_string())
    }
}

impl Saver {
    pub fn for_chronicle(seed: Seed) -> Self {
        Self::for_new_file(format!("chronicle-{seed}"))
    }

    /// For a game that is only looked at.
    pub fn never() -> Self {
        Self::default()
    }

    /// Writes whatever has been played since the last call.
    pub fn save(&mut self, game: &mut VeiledGame) {
        self.note_monsters(&game.view());
        self.write(&game.take_lines());
    }

    /// Adds those in sight to the bestiary.
    pub fn note_monsters(&mut self, view: &Observation) {
        self.known_monsters.observe(view);
    }

    pub fn save_chronicle(&mut self, session: &mut ChronicleSession) {
        self.write(&session.take_lines());
    }

    pub fn writer(&self) -> SharedWriter {
        Rc::clone(&self.writer)
    }

    /// Why the last step is not on disk.
    pub fn trouble(&self) -> Option<&str> {
        self.trouble.as_deref()
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The whole recording so far, whether or not it has reached the disk.
    pub fn text(&self) -> anyhow::Result<String> {
        Ok(match &*self.writer.borrow() {
            Writer::Open(file) => file.text(),
            Writer::Waiting { lines, .. } => lines.clone(),
            Writer::Never => read_text(self.path.as_deref().context("this game is not recorded")?)?,
        })
    }

    pub fn known_monsters(&self) -> &KnownMonsters {
        &self.known_monsters
    }

    /// The file is made with the first write.
    fn for_new_file(stem: String) -> Self {
        Self::with(Writer::Waiting { folder: folder(), stem, lines: String::new() }, None, known_monsters())
    }

    fn with(writer: Writer, path: Option<PathBuf>, known_monsters: KnownMonsters) -> Self {
        Self { writer: Rc::new(RefCell::new(writer)), path, trouble: None, known_monsters }
    }

    fn write(&mut self, lines: &str) {
        let mut writer = self.writer.borrow_mut();
        self.trouble = writer.append(lines).err().map(|cause| format!("This game is not being saved: {cause}"));
        if let Writer::Open(file) = &*writer {
            self.path = Some(file.path().to_owned());
        }
    }
}

impl Drop for Saver {
    fn drop(&mut self) {
        self.known_monsters.write();
    }
}

/// A save is named for its map or scene. A name that began with a dash would be read as a flag.
fn stem(game: &VeiledGame) -> String {
    let (mission, seed) = (game.view().mission, game.seed());
    let plain = |id: &str| id.chars().filter(|c| c.is_alphanumeric() || *c == '_').take(40).collect::<String>();
    let names = [mission.hunt().map_or("", |(hunt_layout, _)| &hunt_layout.origin), game.scene_id(), "game"].map(plain);
    format!("{}-{seed}", names.into_iter().find(|name| !name.is_empty()).unwrap_or_default())
}

/// The monsters that have been met so far.
pub fn known_monsters() -> KnownMonsters {
    home().map(|home| KnownMonsters::load(&home)).unwrap_or_default()
}

/// What to say when [`home`] gives nothing.
pub const NO_HOME: &str = "there is no home folder; set ICHOR_HOME";

pub fn home() -> Option<PathBuf> {
    let chosen = env::var_os("ICHOR_HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
    chosen.or_else(|| ProjectDirs::from("", "", "Ichor").map(|dirs| dirs.data_dir().to_owned()))
}

pub fn folder() -> Option<PathBuf> {
    home().map(|home| home.join("saves"))
}

/// Opens a folder in the desktop's file manager, or says why it cannot.
pub fn show_folder(folder: &Path) -> Result<(), String> {
    fs::create_dir_all(folder).map_err(|error| format!("{} cannot be made: {error}", folder.display()))?;
    // The tests press keys at random, and must open nothing on the desktop.
    if cfg!(test) || open::that_detached(folder).is_err() {
        return Err(format!("No file manager would open it. The folder is {}", folder.display()));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Grid;
    use crate::testing::hunt_sketch;

    #[test]
    fn a_game_that_could_not_be_saved_is_written_whole_once_it_can() {
        let home = tempfile::tempdir().unwrap();
        let folder = home.path().join("saves");
        std::fs::write(&folder, "in the way").unwrap();
        let writer = Writer::Waiting { folder: Some(folder.clone()), stem: "game".to_owned(), lines: String::new() };
        let mut saver = Saver::with(writer, None, KnownMonsters::default());
        let mut game = VeiledGame::from(Game::recorded(hunt_sketch(Grid::Hex, &["D===.#x"], "").setup()));
        saver.save(&mut game);
        game.order(crate::rules::Command::Travel(crate::rules::Goal::Trail)).unwrap();
        saver.save(&mut game);
        let writer = saver.writer();
        assert!(saver.trouble().is_some() && writer.borrow_mut().flush().is_err());

        std::fs::remove_file(&folder).unwrap();
        writer.borrow_mut().flush().unwrap();
        assert_eq!(Journal::parse(&read_text(&folder.join("game.ichor")).unwrap()).unwrap().steps(), 1);
    }

    #[test]
    fn a_hunt_that_was_made_from_no_map_is_named_for_its_scene() {
        assert_eq!(stem(&hunt_sketch(Grid::Hex, &["D===x"], "").seed(6).begin().game.into()), "sketch-6");
    }
}
