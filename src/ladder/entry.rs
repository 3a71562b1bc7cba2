//! Which runs may go on the ladder, and what it keeps of each. Nothing here touches a file.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use crate::ai::Skill;
use crate::chronicle::{ChronicleEnding, ChronicleSetup, Order};
use crate::content::{Sources, printable};
use crate::dice::Seed;
use crate::game::ChronicleSession;
use crate::journal::{ChronicleEntry, ChronicleRecording, Entry, Journal};
use crate::replay::{Verdict, audit};
use crate::rules;

const LONGEST_NAME: usize = 40;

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
    #[serde(default)]
    pub tier: usize,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Ineligible {
    #[error("only a chronicle goes on the ladder")]
    NoChronicle,
    #[error("the chronicle is not finished")]
    Unfinished,
    #[error("it was branched from a replay")]
    Branched,
    #[error("it was played with the expert's counsel")]
    Counselled,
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
    pub fn group(&self) -> (Reverse<u32>, &str, &str, &str, usize) {
        (Reverse(self.rules), &self.edition, &self.seed, &self.difficulty, self.tier)
    }

    /// Names its group.
    pub fn heading(&self) -> String {
        let edition: String = self.edition.chars().take(4).collect();
        let tier = if self.tier > 0 { format!(", tier {}", self.tier) } else { String::new() };
        format!("Seed {}, {}{tier}: rules {}, data {edition}", self.seed, self.difficulty, self.rules)
    }

    pub fn result(&self) -> String {
        if self.won { "Victory".to_owned() } else { format!("Lost: {}", self.reached) }
    }

    pub fn has_seed(&self, seed: Seed) -> bool {
        self.seed == seed.to_string()
    }

    /// `official` is the data that counts as unmodded.
    pub(super) fn of(journal: &Journal, official: &Sources, name: &str, proof: String) -> Result<Self, Ineligible> {
        let Journal::Chronicle(chronicle_recording) = journal else { return Err(Ineligible::NoChronicle) };
        let (setup, end) = (&chronicle_recording.setup, chronicle_recording.latest());
        let ending = end.ending().ok_or(Ineligible::Unfinished)?;
        if chronicle_recording.is_branched {
            return Err(Ineligible::Branched);
        }
        if chronicle_recording.is_counselled() {
            return Err(Ineligible::Counselled);
        }
        check_setup(setup, official)?;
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
            tier: setup.tier,
        })
    }

    /// Reads a line of the index. A name may hold any character, so a bad byte there does the run no harm.
    pub(super) fn parse(line: &str) -> Result<Self, String> {
        let entry: Self = ron::from_str(line).map_err(|error| error.code.to_string())?;
        let fields = [&entry.edition, &entry.seed, &entry.difficulty, &entry.reached, &entry.proof, &entry.course];
        if fields.iter().any(|field| field.contains(char::REPLACEMENT_CHARACTER)) {
            return Err("it holds a byte that is not UTF-8 text".to_owned());
        }
        Ok(entry)
    }
}

/// Whether a chronicle in play is still on its way to the ladder.
pub fn could_be_listed(session: &ChronicleSession, official: &Sources) -> bool {
    !session.is_marked() && check_setup(session.setup(), official).is_ok()
}

fn check_setup(setup: &ChronicleSetup, official: &Sources) -> Result<(), Ineligible> {
    if edition(&setup.content().sources) != edition(official) {
        return Err(Ineligible::Modded);
    }
    if setup.grid.is_some() || !setup.absent.is_empty() || setup.skills != [Skill::Skilled; 2] {
        return Err(Ineligible::Altered);
    }
    Ok(())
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
                        Entry::Rules(_) | Entry::Branched | Entry::Counselled => {}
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
