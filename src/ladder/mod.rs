//! The local ladder of finished chronicles. A run's file is its proof: it is verified once, as it is added, and kept.

mod entry;
mod lines;
mod past_runs;
#[cfg(test)]
mod tests;

use std::fs;

use std::path::{Path, PathBuf};

use anyhow::Context;
use xxhash_rust::xxh3::xxh3_64;

pub use self::entry::{LadderEntry, could_be_listed};
pub use self::past_runs::{PastRun, PastRuns};
use crate::content::Sources;
use crate::files;
use crate::journal::{EXTENSION, Journal, read_text};

/// One RON value a line, only ever appended to.
const INDEX: &str = "index.ron";

pub struct Ladder {
    folder: PathBuf,
    /// The newest rules first; then by seed and difficulty; then the best first.
    pub entries: Vec<LadderEntry>,
    /// A warning for each line that could not be read.
    pub damage: Vec<String>,
}

impl Ladder {
    pub fn open(home: &Path) -> anyhow::Result<Self> {
        let folder = home.join("ladder");
        let (entries, damage) = lines::read_lines(&folder.join(INDEX), LadderEntry::parse)?;
        let mut ladder = Self { folder, entries, damage };
        ladder.sort();
        Ok(ladder)
    }

    /// Verifies a run and lists it, unless it is listed already. Gives its place among the entries.
    pub fn add(&mut self, file: &Path, name: &str, official: &Sources) -> anyhow::Result<usize> {
        let text = read_text(file)?;
        let proof = format!("{:016x}", xxh3_64(text.trim().as_bytes()));
        if let Some(place) = self.entries.iter().position(|entry| entry.proof == proof) {
            return Ok(place);
        }
        let entry = LadderEntry::of(&Journal::parse(&text)?, official, name, proof.clone())?;
        if let Some(place) =
            self.entries.iter().position(|it| (it.group(), &it.course) == (entry.group(), &entry.course))
        {
            return Ok(place);
        }
        self.keep(&entry, &text).with_context(|| self.folder.display().to_string())?;
        self.entries.push(entry);
        self.sort();
        self.entries.iter().position(|entry| entry.proof == proof).context("the run has gone missing")
    }

    /// An entry's rank from 1, and how many it is ranked among.
    pub fn rank(&self, place: usize) -> (usize, usize) {
        let rivals = || self.entries.iter().filter(|rival| rival.group() == self.entries[place].group());
        (1 + rivals().filter(|rival| rival.score > self.entries[place].score).count(), rivals().count())
    }

    fn keep(&self, entry: &LadderEntry, text: &str) -> anyhow::Result<()> {
        fs::create_dir_all(&self.folder)?;
        files::replace(&self.folder.join(format!("{}.{EXTENSION}", entry.proof)), text.as_bytes())?;
        Ok(files::append_line(&self.folder.join(INDEX), &ron::to_string(entry)?)?)
    }

    fn sort(&mut self) {
        self.entries.sort_by(|a, b| (a.group(), b.score, &a.proof).cmp(&(b.group(), a.score, &b.proof)));
        self.entries.dedup_by(|a, b| a.proof == b.proof);
    }
}
