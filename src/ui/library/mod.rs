//! The library of saved games. `save_list` reads the folder, `index` remembers it, and `rows` and `details` draw.

mod adding;
mod details;
mod index;
mod rows;
mod save_list;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use anyhow::Context;
use directories::UserDirs;
use macroquad::input::KeyCode;
use macroquad::math::Vec2;
pub use save_list::{unfinished, warning};

use self::save_list::{Reading, SaveInfo, SaveList};
use super::gfx::{COMPACT, Canvas};
use super::input::Input;
use super::saves::{self, show_folder};
use super::screen::{Next, Screen, Shell};
use super::share::ShareScreen;
use super::system::clipboard;
use super::typed_path::path_in;
use super::viewer::ViewerScreen;
use super::widgets::{Heard, Hotspots, ScrollList, TextField};
use crate::ai::Skill;
use crate::content::Sources;
use crate::journal::{self, Journal, SaveFile, Setup, read_text};
use crate::replay::{Mode, Summary};
use crate::share::ShareOffer;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Filter {
    All,
    Unfinished,
    Only(Mode),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Action {
    Filter(Filter),
    /// By its place on the shelf.
    Row(usize),
    Resume,
    Watch,
    Again,
    CopySeed,
    Share,
    AskToAdd,
    PathField,
    Add,
    OpenFolder,
    Export,
    Recover,
    AskToDelete,
    Delete,
    Cancel,
    Leave,
}

pub struct LibraryScreen {
    folder: PathBuf,
    /// Where exported copies go.
    outbox: PathBuf,
    save_list: SaveList,
    filter: Filter,
    /// By its place on the shelf.
    chosen: usize,
    list: ScrollList,
    hotspots: Hotspots<Action>,
    is_asking: bool,
    /// While a file to add is being asked for.
    path_field: Option<TextField>,
    /// What the last action came to, or why it failed.
    outcome: Option<Result<String, String>>,
}

impl LibraryScreen {
    /// With a file to add at once, if one is given.
    pub fn open(dropped: Option<&Path>) -> Next {
        let (Some(home), Some(folder)) = (saves::home(), saves::folder()) else {
            return Next::Trouble("There is no home folder to keep saves in; set ICHOR_HOME.".to_owned());
        };
        let is_contained = std::env::var_os("ICHOR_HOME").is_some_and(|home| !home.is_empty());
        let downloads = UserDirs::new().filter(|_| !is_contained).and_then(|it| it.download_dir().map(Path::to_owned));
        let mut screen = Self::new(SaveList::open(&folder), folder, downloads.unwrap_or_else(|| home.join("exports")));
        if let Some(file) = dropped {
            screen.add(&path_in(&file.to_string_lossy()));
        }
        Next::over(screen)
    }

    /// For a picture: each file is a stem and a text.
    pub fn showing(files: Vec<(String, String)>) -> Self {
        Self::new(SaveList::of(files), "your saves folder".into(), "your Downloads folder".into())
    }

    fn new(save_list: SaveList, folder: PathBuf, outbox: PathBuf) -> Self {
        Self {
            save_list,
            folder,
            outbox,
            filter: Filter::All,
            chosen: 0,
            list: ScrollList::default(),
            hotspots: Hotspots::new(),
            is_asking: false,
            path_field: None,
            outcome: None,
        }
    }

    /// The places on the shelf of those that the filter lets through.
    fn listed(&self) -> Vec<usize> {
        let passes = |reading: &Option<Reading>| match (self.filter, reading.as_deref()) {
            (Filter::All, _) => true,
            (Filter::Unfinished, Some(Ok(summary))) => summary.winner.is_none(),
            (Filter::Only(mode), Some(Ok(summary))) => summary.mode == mode,
            _ => false,
        };
        (0..self.save_list.saves.len()).filter(|&index| passes(&self.save_list.saves[index].1)).collect()
    }

    /// The chosen one, or else the nearest that is listed.
    fn current(&self) -> Option<usize> {
        let listed = self.listed();
        listed.iter().find(|&&index| index >= self.chosen).or(listed.last()).copied()
    }

    /// What Enter does.
    fn first_choice(&mut self) -> Option<Action> {
        match &*self.save_list.read(self.current()?)? {
            Ok(Summary { winner: None, .. }) => Some(Action::Resume),
            Ok(_) => Some(Action::Watch),
            Err(_) => Some(Action::Recover),
        }
    }

    fn act(&mut self, action: Action) -> Option<Next> {
        self.outcome = None;
        match action {
            Action::Filter(filter) => (self.filter, self.chosen, self.list) = (filter, 0, ScrollList::default()),
            Action::Row(index) => self.chosen = index,
            // It is pinned, so that a file read meanwhile cannot take its place.
            Action::AskToDelete => (self.chosen, self.is_asking) = (self.current()?, true),
            Action::Cancel => (self.is_asking, self.path_field) = (false, None),
            Action::AskToAdd => self.ask_for_path(""),
            Action::Add | Action::PathField => {
                let file = path_in(self.path_field.as_ref().map(TextField::text).filter(|it| !it.trim().is_empty())?);
                self.add(&file);
            }
            Action::OpenFolder => self.outcome = show_folder(&self.folder).err().map(Err),
            Action::Leave => return Some(Next::Title),
            _ => {
                let index = self.current()?;
                let (info, reading) = (self.save_list.saves[index].0.clone(), self.save_list.read(index)?);
                match self.use_save(action, &info, &reading).with_context(|| info.name()) {
                    Ok(next) => return next,
                    Err(error) => self.outcome = Some(Err(format!("{error:#}"))),
                }
            }
        }
        None
    }

    fn use_save(&mut self, action: Action, info: &SaveInfo, reading: &Reading) -> anyhow::Result<Option<Next>> {
        let path = &info.path;
        let said = match (action, &**reading) {
            (Action::Resume, Ok(Summary { winner: None, .. })) => return Ok(Some(Next::Resume(path.clone()))),
            (Action::Watch, Ok(_)) => return Ok(Some(Next::over(ViewerScreen::of(read_text(path)?)?))),
            (Action::Again, Ok(_)) => return Ok(Some(again(Journal::parse(&read_text(path)?)?))),
            (Action::CopySeed, Ok(summary)) => {
                clipboard::copy(&summary.seed.to_string())?;
                format!("The seed {} is on the clipboard.", summary.seed)
            }
            (Action::Share, Ok(_)) => {
                let offer = ShareOffer::of_journal(&Journal::parse(&read_text(path)?)?, &Sources::built_in());
                return Ok(Some(Next::over(ShareScreen::new(offer))));
            }
            (Action::Export, Ok(summary)) => {
                let copy = SaveFile::write_new(&self.outbox, &summary.stem(), &read_text(path)?)
                    .with_context(|| format!("it cannot be written to {}", self.outbox.display()))?;
                format!("Exported to {}", copy.display())
            }
            (Action::Recover, Err(damage)) => {
                let Some(lines) = damage.sound_lines else { return Ok(None) };
                let stem = path.file_stem().unwrap_or_default().to_string_lossy() + "-recovered";
                SaveFile::write_new(&self.folder, &stem, &journal::branch(&read_text(path)?, lines))?;
                (self.save_list, self.chosen, self.list) = (SaveList::open(&self.folder), 0, ScrollList::default());
                self.hotspots.blur();
                format!("Its first {lines} lines are now a game of their own.")
            }
            (Action::Delete, _) => {
                self.is_asking = false;
                SaveFile::delete(path).context("it cannot be deleted")?;
                self.save_list.saves.retain(|(other, _)| other != info);
                format!("{} is deleted.", info.name())
            }
            _ => return Ok(None),
        };
        self.outcome = Some(Ok(said));
        Ok(None)
    }

    fn interpret(&mut self, input: &Input) -> Option<Action> {
        match (input, &mut self.path_field) {
            (Input::File(file), _) => {
                self.add(&path_in(&file.to_string_lossy()));
                return None;
            }
            (_, Some(field)) => {
                return match self.hotspots.handle(input) {
                    Heard::Pressed(action) => Some(action),
                    Heard::Nothing if input.is_back() => Some(Action::Cancel),
                    Heard::Nothing if *input == Input::key(KeyCode::Enter) => Some(Action::Add),
                    Heard::Nothing => {
                        field.handle(input);
                        None
                    }
                    _ => None,
                };
            }
            // A key gives one character, so this is a paste.
            (Input::Text(text), None) if text.chars().count() > 1 && !self.is_asking => {
                self.ask_for_path(text.trim());
                return Some(Action::Add);
            }
            _ => {}
        }
        if !self.is_asking && self.list.handle(input, self.hotspots.pointer) {
            return None;
        }
        let (is_key, focused) = (matches!(input, Input::Key { .. }), self.hotspots.focused());
        // The arrows start from the chosen row.
        if matches!(input, Input::Key { code: KeyCode::Up | KeyCode::Down | KeyCode::Right, .. })
            && focused.is_none()
            && !self.is_asking
        {
            self.current().into_iter().for_each(|index| self.hotspots.focus_on(Action::Row(index)));
        }
        match (self.hotspots.handle(input), input) {
            (Heard::Pressed(Action::Row(_)), _) if is_key => self.first_choice(),
            (Heard::Pressed(action), _) => Some(action),
            (Heard::Taken, _) if is_key => self.hotspots.focused().filter(|it| matches!(it, Action::Row(_))),
            (Heard::Nothing, _) if input.is_back() => Some(if self.is_asking { Action::Cancel } else { Action::Leave }),
            (Heard::Nothing, Input::Key { code, repeat: false, .. }) => match code {
                KeyCode::Enter if self.is_asking => Some(Action::Delete),
                _ if self.is_asking => None,
                KeyCode::Enter => self.first_choice(),
                KeyCode::W => Some(Action::Watch),
                KeyCode::R => Some(Action::Again),
                KeyCode::C => Some(Action::CopySeed),
                KeyCode::S => Some(Action::Share),
                KeyCode::Insert => Some(Action::AskToAdd),
                KeyCode::O => Some(Action::OpenFolder),
                KeyCode::E => Some(Action::Export),
                KeyCode::Delete => Some(Action::AskToDelete),
                _ => None,
            },
            _ => None,
        }
    }
}

/// From the start, with the file's own data, so that it is the very same game.
fn again(journal: Journal) -> Next {
    match journal {
        Journal::Battle(recording) => Next::Battle(Setup::new(recording.setup.mission, recording.setup.seed)),
        Journal::Chronicle(chronicle_recording) => {
            let mut setup = chronicle_recording.setup;
            setup.skills = [Skill::Skilled; 2];
            Next::Chronicle(setup)
        }
    }
}

impl Screen for LibraryScreen {
    fn handle(&mut self, input: &Input, _: &mut Shell) -> Option<Next> {
        let action = self.interpret(input)?;
        self.act(action)
    }

    fn frame(&mut self, canvas: &mut Canvas, _: &mut Shell, _: f32) -> bool {
        self.hotspots.clear();
        self.draw(canvas);
        self.hotspots.finish(canvas);
        false
    }

    fn poll(&mut self, _: &mut Canvas) -> bool {
        self.save_list.poll()
    }

    fn least_room(&self) -> Vec2 {
        COMPACT
    }
}
