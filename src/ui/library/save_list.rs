//! The saves in a folder. Listing them opens none; each is read aside, those in view first, and only once.

use std::collections::{BTreeMap, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, SystemTime};
use std::{fs, thread};

use serde::{Deserialize, Serialize};

use super::index;
use crate::content::printable;
use crate::journal::{self, EXTENSION, Journal, Unreadable, looks_finished, read_text};
use crate::replay::{Mode, Summary};
use crate::ui::saves;

/// A file, as it was when the folder was listed.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct SaveInfo {
    pub modified: SystemTime,
    pub path: PathBuf,
    pub bytes: u64,
}

pub type Reading = Arc<Result<Summary, Damage>>;

#[derive(Debug)]
pub struct Damage {
    pub cause: String,
    /// How many of its first lines make a sound game, if any do.
    pub sound_lines: Option<usize>,
    /// It is not damaged at all, but from a newer Ichor.
    pub is_newer: bool,
}

pub struct SaveList {
    /// The newest first, each with what it holds once that is known.
    pub saves: Vec<(SaveInfo, Option<Reading>)>,
    /// Those still to be read, the most wanted first.
    queue: Arc<Mutex<VecDeque<SaveInfo>>>,
    /// `None` for files that are not on disk.
    folder: Option<PathBuf>,
}

/// What has been read since the window opened.
static READINGS: Mutex<BTreeMap<SaveInfo, Reading>> = Mutex::new(BTreeMap::new());

fn locked<T>(mutex: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl SaveInfo {
    fn at(path: PathBuf) -> Option<Self> {
        let facts = fs::metadata(&path).ok().filter(fs::Metadata::is_file)?;
        Some(Self { modified: facts.modified().unwrap_or(SystemTime::UNIX_EPOCH), bytes: facts.len(), path })
    }

    /// The newest first.
    fn all_in(folder: &Path) -> Vec<Self> {
        let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let saves = paths.filter(|path| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(EXTENSION)));
        let mut saves: Vec<_> = saves.filter_map(Self::at).collect();
        saves.sort_by(|a, b| b.cmp(a));
        saves
    }

    pub fn name(&self) -> String {
        printable(&self.path.file_name().unwrap_or_default().to_string_lossy())
    }

    fn recalled(&self) -> Option<Reading> {
        locked(&READINGS).get(self).cloned()
    }

    fn read(&self) -> Reading {
        self.recalled().unwrap_or_else(|| {
            let reading = Arc::new(read_text(&self.path).map_err(Damage::of).and_then(|text| summarise(&text)));
            locked(&READINGS).insert(self.clone(), reading.clone());
            reading
        })
    }
}

impl Damage {
    fn of(error: impl std::fmt::Display) -> Self {
        let cause = printable(&error.to_string().lines().take(3).collect::<Vec<_>>().join(" "));
        Self { cause, sound_lines: None, is_newer: false }
    }
}

fn summarise(text: &str) -> Result<Summary, Damage> {
    let open = |text: &str| Summary::of(&Journal::parse(text)?);
    let before_fault =
        |error: &Unreadable| if let Unreadable::Line { line, .. } = error { Some(line - 1) } else { None };
    open(text).map_err(|error| {
        // A line that does not parse can hide an earlier one that does not play back.
        let mut sound_lines = before_fault(&error);
        for _ in 0..2 {
            let Some(Err(earlier)) = sound_lines.map(|lines| open(&journal::branch(text, lines))) else { break };
            sound_lines = before_fault(&earlier).filter(|&lines| Some(lines) < sound_lines);
        }
        Damage { sound_lines, is_newer: matches!(error, Unreadable::Newer(_)), ..Damage::of(error) }
    })
}

impl SaveList {
    pub fn open(folder: &Path) -> Self {
        let saves = SaveInfo::all_in(folder);
        locked(&READINGS).extend(index::load(folder).into_iter().map(|(info, summary)| (info, Arc::new(Ok(summary)))));
        let queue = Arc::new(Mutex::new(VecDeque::from(saves.clone())));
        let work = Arc::clone(&queue);
        thread::spawn(move || std::iter::from_fn(|| locked(&work).pop_front()).for_each(|info| drop(info.read())));
        let saves = saves.into_iter().map(|info| (info, None)).collect();
        let mut save_list = Self { saves, queue, folder: Some(folder.to_owned()) };
        save_list.poll();
        save_list
    }

    /// Files that are not on disk, each a stem and a text, some hours apart.
    pub fn of(files: Vec<(String, String)>) -> Self {
        let info = |((stem, text), place): ((String, String), u32)| {
            let (modified, path) =
                (SystemTime::now() - Duration::from_mins(437) * place * place, format!("{stem}.{EXTENSION}"));
            (SaveInfo { modified, path: path.into(), bytes: text.len() as u64 }, Some(Arc::new(summarise(&text))))
        };
        Self { saves: files.into_iter().zip(0..).map(info).collect(), queue: Arc::default(), folder: None }
    }

    /// Takes in what has been read, and says whether anything has.
    pub fn poll(&mut self) -> bool {
        let before = self.unread();
        for (info, reading) in self.saves.iter_mut().filter(|(_, reading)| reading.is_none()) {
            *reading = info.recalled();
        }
        if self.unread() == 0 && before > 0 {
            self.remember();
        }
        self.unread() != before
    }

    fn remember(&self) {
        let sound = self.saves.iter().filter_map(|(info, reading)| Some((info, reading.as_deref()?.as_ref().ok()?)));
        if let Some(folder) = &self.folder {
            // A failure costs only time.
            let _ = index::save(folder, sound);
        }
    }

    pub fn unread(&self) -> usize {
        self.saves.iter().filter(|(_, reading)| reading.is_none()).count()
    }

    /// Has a file read next.
    pub fn hurry(&self, info: &SaveInfo) {
        let mut queue = locked(&self.queue);
        if let Some(place) = queue.iter().position(|other| other == info) {
            queue.make_contiguous()[..=place].rotate_right(1);
        }
    }

    /// Reads one file now.
    pub fn read(&mut self, index: usize) -> Option<Reading> {
        let (info, reading) = self.saves.get_mut(index)?;
        Some(reading.get_or_insert_with(|| info.read()).clone())
    }
}

impl Drop for SaveList {
    fn drop(&mut self) {
        locked(&self.queue).clear();
        if self.unread() > 0 {
            self.remember();
        }
    }
}

/// What a player should be told on going on with a save.
pub fn warning(path: &Path) -> Option<String> {
    let reading = SaveInfo::at(path.to_owned())?.read();
    let line = (*reading).as_ref().ok()?.unfinished_line?;
    Some(format!("This save was cut short in line {line}, so it goes on from the last whole step."))
}

/// The last game played that can be gone on with, and its name.
pub fn unfinished() -> Option<(PathBuf, String)> {
    unfinished_in(&saves::folder()?)
}

pub(super) fn unfinished_in(folder: &Path) -> Option<(PathBuf, String)> {
    let mut open = SaveInfo::all_in(folder).into_iter().filter(|it| looks_finished(&it.path).is_ok_and(|is| !is));
    open.find_map(|info| {
        let reading = info.read();
        let summary = (*reading).as_ref().ok().filter(|summary| summary.winner.is_none())?;
        Some((info.path, if summary.mode == Mode::Chronicle { &summary.progress } else { &summary.name }.clone()))
    })
}
