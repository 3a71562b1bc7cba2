//! The record of a player's own finished chronicles, which says what tiers are open.

use std::path::{Path, PathBuf};

use anyhow::Context;
use serde::{Deserialize, Serialize};

use super::lines::read_lines;
use crate::chronicle::{Chronicle, ChronicleEnding, ChronicleSetup};

use crate::files;
use crate::journal::chronicle_hash;
use crate::narration::ending;

/// One RON value a line, only ever appended to.
const FILE: &str = "chronicles.ron";

/// Every name here is in players' files. A field that is added must have a default.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PastRun {
    pub seed: String,
    pub difficulty: String,
    pub tier: usize,
    pub against: String,
    pub won: bool,
    /// How far it came, in words.
    pub reached: String,
    pub score: i64,
    pub survivors: String,
    /// A line for each chapter.
    pub story: Vec<String>,
    /// A hash of how it ended, so that opening it again does not record it again.
    pub end: String,
}

#[derive(Default)]
pub struct PastRuns {
    file: PathBuf,
    /// The oldest first.
    pub runs: Vec<PastRun>,
    /// A warning for each line that could not be read.
    pub damage: Vec<String>,
}

impl PastRun {
    /// `None` until the chronicle is over.
    pub fn of(setup: &ChronicleSetup, end: &Chronicle) -> Option<Self> {
        let story = ending::retelling(setup, end).into_iter();
        Some(Self {
            won: end.ending()? == ChronicleEnding::Victory,
            seed: setup.seed.to_string(),
            difficulty: setup.difficulty.name().to_owned(),
            tier: setup.tier,
            against: setup.sleeper(end).map_or(&setup.rules().name, |sleeper| &sleeper.name).clone(),
            reached: setup.title(end.chapter),
            score: end.total_score(),
            survivors: ending::survivors(setup, end),
            story: story.map(|(chapter, text)| format!("{}. {text}", setup.title(chapter))).collect(),
            end: chronicle_hash(end, setup.content()).to_string(),
        })
    }
}

impl PastRuns {
    pub fn open(home: &Path) -> anyhow::Result<Self> {
        let file = home.join(FILE);
        let (runs, damage) = read_lines(&file, |line| ron::from_str(line).map_err(|error| error.code))?;
        Ok(Self { file, runs, damage })
    }

    pub fn add(&mut self, run: PastRun) -> anyhow::Result<()> {
        if !self.runs.iter().any(|known| (&known.seed, &known.end) == (&run.seed, &run.end)) {
            files::append_line(&self.file, &ron::to_string(&run)?).with_context(|| self.file.display().to_string())?;
            self.runs.push(run);
        }
        Ok(())
    }

    /// A victory opens the tier above its own.
    pub fn highest_open_tier(&self) -> usize {
        self.runs.iter().filter(|run| run.won).map(|run| run.tier.saturating_add(1)).max().unwrap_or(0)
    }
}
