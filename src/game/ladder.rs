//! The local ladder of finished chronicles. A run's file is its proof: it is verified once, as it is added, and kept.

use std::cmp::Reverse;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::Context;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::Verdict;
use super::verify::audit;
use crate::ai::Skill;
use crate::chronicle::{ChronicleEnding, Order};
use crate::content::{Sources, printable};
use crate::dice::Seed;
use crate::files::{self, decode};
use crate::journal::{ChronicleEntry, ChronicleRecording, EXTENSION, Entry, Journal, read_text};
use crate::rules;

/// One RON value a line, only ever appended to.
const INDEX: &str = "index.ron";
const LONGEST_NAME: usize = 40;

pub struct Ladder {
    folder: PathBuf,
    /// The newest rules first; then by seed and difficulty; then the best first.
    pub entries: Vec<LadderEntry>,
    /// A warning for each line that could not be read.
    pub damage: Vec<String>,
}

/// Every name here is in players' files. A field that is added must have a default.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Rung")]
pub struct LadderEntry {
    pub name: String,
    pub rules: u32,
    /// A hash of the data that it was played with, since balance can change under the same rules.
    pub edition: String,
    /// As text, since some readers of numbers lose the top bits.
    pub seed: String,
    pub difficulty: String,
    pub score: i64,
    pub won: bool,
    /// How far it came, in words.
    pub reached: String,
    /// A hash of its file, which is kept under that name.
    pub proof: String,
    /// A hash of what happened in it, however its file is laid out. Release 0.1.0 wrote none.
    #[serde(default)]
    pub course: String,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Ineligible {
    #[error("only a chronicle goes on the ladder")]
    NoChronicle,
    #[error("the chronicle is not finished")]
    Unfinished,
    #[error("it was branched from a replay")]
    Branched,
    #[error("it was played with a mod, or with another version's data")]
    Modded,
    #[error("it was played on another grid than its own, without a recruit, or with a naive side")]
    Altered,
    #[error("the computer played some of it")]
    Assisted,
    #[error("it was played under other rules, so it cannot be verified")]
    OtherRules,
    #[error("it does not verify: at step {step}, {}", printable(.cause))]
    Diverges { step: usize, cause: String },
}

impl LadderEntry {
    /// Runs are ranked only against those with the same.
    pub fn group(&self) -> (Reverse<u32>, &str, &str, &str) {
        (Reverse(self.rules), &self.edition, &self.seed, &self.difficulty)
    }

    /// Names its group.
    pub fn heading(&self) -> String {
        let edition: String = self.edition.chars().take(4).collect();
        format!("Seed {}, {}: rules {}, data {edition}", self.seed, self.difficulty, self.rules)
    }

    pub fn result(&self) -> String {
        if self.won { "Victory".to_owned() } else { format!("Lost: {}", self.reached) }
    }

    pub fn has_seed(&self, seed: Seed) -> bool {
        self.seed == seed.to_string()
    }

    /// `official` is the data that counts as unmodded.
    fn of(journal: &Journal, official: &Sources, name: &str, proof: String) -> Result<Self, Ineligible> {
        let Journal::Chronicle(chronicle_recording) = journal else { return Err(Ineligible::NoChronicle) };
        let (setup, end) = (&chronicle_recording.setup, chronicle_recording.latest());
        let ending = end.ending().ok_or(Ineligible::Unfinished)?;
        if chronicle_recording.is_branched {
            return Err(Ineligible::Branched);
        }
        if edition(&setup.content().sources) != edition(official) {
            return Err(Ineligible::Modded);
        }
        if setup.grid.is_some() || !setup.absent.is_empty() || setup.skills != [Skill::Skilled; 2] {
            return Err(Ineligible::Altered);
        }
        match audit(journal) {
            (Verdict::Diverges { step, cause }, _) => return Err(Ineligible::Diverges { step, cause }),
            (Verdict::OtherRules, _) => return Err(Ineligible::OtherRules),
            (Verdict::Matches, true) => return Err(Ineligible::Assisted),
            (Verdict::Matches, false) => {}
        }
        Ok(Self {
            name: printable(name.trim()).chars().take(LONGEST_NAME).collect(),
            rules: rules::VERSION,
            edition: edition(official),
            seed: setup.seed.to_string(),
            difficulty: setup.difficulty.name().to_owned(),
            score: end.total_score(),
            won: ending == ChronicleEnding::Victory,
            reached: setup.title(end.chapter),
            proof,
            course: course(chronicle_recording),
        })
    }

    /// Reads a line of the index. A name may hold any character, so a bad byte there does the run no harm.
    fn parse(line: &str) -> Result<Self, String> {
        let entry: Self = ron::from_str(line).map_err(|error| error.code.to_string())?;
        let fields = [&entry.edition, &entry.seed, &entry.difficulty, &entry.reached, &entry.proof, &entry.course];
        if fields.iter().any(|field| field.contains(char::REPLACEMENT_CHARACTER)) {
            return Err("it holds a byte that is not UTF-8 text".to_owned());
        }
        Ok(entry)
    }
}

/// Hashes the states that a verified run's missions went through, and came home to. What was undone does not count.
fn course(chronicle_recording: &ChronicleRecording) -> String {
    let mut states = Vec::new();
    for (_, entry) in &chronicle_recording.entries {
        match entry {
            ChronicleEntry::Town(step, hash) if step.order == Order::Return => states.push(hash.0),
            ChronicleEntry::Town(..) => {}
            ChronicleEntry::Mission(mission) => {
                for (_, entry) in &mission.entries {
                    match entry {
                        Entry::Step(_, hash) => states.push(hash.0),
                        Entry::Undo(_) => drop(states.pop()),
                        Entry::Rules(_) | Entry::Branched => {}
                    }
                }
            }
        }
    }
    let bytes: Vec<_> = states.into_iter().flat_map(u64::to_le_bytes).collect();
    format!("{:016x}", xxh3_64(&bytes))
}

fn edition(sources: &Sources) -> String {
    let mut hash = Xxh3::new();
    for part in sources.iter().flat_map(|source| [&source.path, &source.text]) {
        hash.update(&(part.len() as u64).to_le_bytes());
        hash.update(part.as_bytes());
    }
    format!("{:016x}", hash.digest())
}

impl Ladder {
    pub fn open(home: &Path) -> anyhow::Result<Self> {
        let folder = home.join("ladder");
        let index = folder.join(INDEX);
        let bytes = match fs::read(&index) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            bytes => bytes.with_context(|| index.display().to_string())?,
        };
        let mut ladder = Self { folder, entries: Vec::new(), damage: Vec::new() };
        for (line, number) in decode(&bytes).text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty()) {
            match LadderEntry::parse(line) {
                Ok(entry) => ladder.entries.push(entry),
                Err(cause) => {
                    ladder.damage.push(printable(&format!("{}: line {number} is left out: {cause}", index.display())));
                }
            }
        }
        ladder.sort();
        Ok(ladder)
    }

    /// Verifies a run and lists it, unless it is listed already. Gives its place among the rungs.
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

    /// A rung's rank from 1, and how many it is ranked among.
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
