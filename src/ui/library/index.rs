//! What the library has read before, kept beside the saves so that it need not read them again. It is only a cache:
//! a line that is damaged or from another version is passed over.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::save_list::SaveInfo;
use crate::content::{Difficulty, Side};
use crate::dice::Seed;
use crate::grid::Grid;
use crate::journal::read_text;
use crate::replay::{Mode, PortraitInfo, Summary};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const MODES: [Mode; 3] = [Mode::Battle, Mode::Hunt, Mode::Chronicle];
const GRIDS: [Option<Grid>; 3] = [None, Some(Grid::Hex), Some(Grid::Square)];
const DIFFICULTIES: [Difficulty; 3] = [Difficulty::Story, Difficulty::Normal, Difficulty::Hard];
const WINNERS: [Option<Side>; 3] = [None, Some(Side::Squad), Some(Side::Monsters)];

#[derive(Serialize, Deserialize)]
struct Entry {
    file: (SystemTime, PathBuf, u64),
    /// Places in the four lists above.
    choices: [usize; 4],
    words: [String; 3],
    seed: u64,
    squad: Vec<(String, String, bool)>,
    steps: usize,
    is_branched: bool,
    is_counselled: bool,
    mods: Vec<String>,
    unfinished_line: Option<usize>,
}

fn place(folder: &Path) -> PathBuf {
    folder.with_extension("cache")
}

/// Each line begins with this, so that one changed byte cannot pass for another game's summary.
fn checksum(json: &str) -> String {
    format!("{:016x}", xxh3_64(format!("{VERSION} {json}").as_bytes()))
}

pub fn load(folder: &Path) -> Vec<(SaveInfo, Summary)> {
    let read = |line: &str| {
        let (_, json) = line.split_once(' ').filter(|&(sum, json)| sum == checksum(json))?;
        serde_json::from_str::<Entry>(json).ok()?.unpack()
    };
    read_text(&place(folder)).unwrap_or_default().lines().filter_map(read).collect()
}

/// A failure costs only time, so it is not reported.
pub fn save<'a>(folder: &Path, summaries: impl Iterator<Item = (&'a SaveInfo, &'a Summary)>) {
    let line = |(info, summary): (&SaveInfo, &Summary)| {
        let json = serde_json::to_string(&Entry::pack(info, summary.clone())?).ok()?;
        Some(format!("{} {json}\n", checksum(&json)))
    };
    let _ = fs::write(place(folder), summaries.filter_map(line).collect::<String>());
}

fn place_in<T: PartialEq>(list: &[T], item: &T) -> Option<usize> {
    list.iter().position(|other| other == item)
}

impl Entry {
    fn pack(info: &SaveInfo, it: Summary) -> Option<Self> {
        Some(Self {
            file: (info.modified, info.path.to_str()?.into(), info.bytes),
            choices: [
                place_in(&MODES, &it.mode)?,
                place_in(&GRIDS, &it.grid)?,
                place_in(&DIFFICULTIES, &it.difficulty)?,
                place_in(&WINNERS, &it.winner)?,
            ],
            words: [it.name, it.progress, it.text],
            seed: it.seed.0,
            squad: it.squad.into_iter().map(|who| (who.name, who.figure, who.is_lost)).collect(),
            steps: it.steps,
            is_branched: it.is_branched,
            is_counselled: it.is_counselled,
            mods: it.mods,
            unfinished_line: it.unfinished_line,
        })
    }

    fn unpack(self) -> Option<(SaveInfo, Summary)> {
        let ((modified, path, bytes), [name, progress, text]) = (self.file, self.words);
        let summary = Summary {
            mode: *MODES.get(self.choices[0])?,
            grid: *GRIDS.get(self.choices[1])?,
            difficulty: *DIFFICULTIES.get(self.choices[2])?,
            winner: *WINNERS.get(self.choices[3])?,
            name,
            progress,
            text,
            seed: Seed(self.seed),
            squad: self
                .squad
                .into_iter()
                .map(|(name, figure, is_lost)| PortraitInfo { name, figure, is_lost })
                .collect(),
            steps: self.steps,
            is_branched: self.is_branched,
            is_counselled: self.is_counselled,
            mods: self.mods,
            unfinished_line: self.unfinished_line,
        };
        Some((SaveInfo { modified, path, bytes }, summary))
    }
}
