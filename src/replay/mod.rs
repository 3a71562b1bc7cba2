//! Recordings, read back: summed up, verified, or laid out so that any moment can be reached at once.

mod battle;
#[cfg(feature = "internals")]
pub mod bench;
mod secrets;
mod summary;
#[cfg(test)]
mod tests;
mod town;
mod verify;

pub use battle::{BattleReplay, ExplainedStep, MarkKind, TimelineMark, Wound};
pub use summary::{Mode, PortraitInfo, Summary};
pub use town::TownReplay;
pub use verify::{Verdict, audit, verify};

use crate::journal::{ChronicleEntry, Journal, Unreadable};
use crate::narration::Sentence;

/// A recording laid out for watching. It asks no rule.
pub struct Replay {
    pub summary: Summary,
    /// Never empty. In a chronicle, town and field alternate.
    pub parts: Vec<ReplayPart>,
}

pub enum ReplayPart {
    Town(Box<TownReplay>),
    Battle(Box<BattleReplay>),
}

#[derive(Debug, thiserror::Error)]
#[error("there is no mission {number}; it has {count}, counted from 1")]
pub struct NoSuchMission {
    number: usize,
    count: usize,
}

/// A sentence, and how many of its part's steps have been played once it is true.
pub type TimedSentence = (usize, Sentence);

impl Replay {
    pub fn new(journal: Journal) -> Result<Self, Unreadable> {
        let summary = Summary::of(&journal)?;
        let chronicle_recording = match journal {
            Journal::Battle(recording) => {
                return Ok(Self { summary, parts: vec![ReplayPart::Battle(Box::new(BattleReplay::new(*recording)))] });
            }
            Journal::Chronicle(chronicle_recording) => *chronicle_recording,
        };
        let mut parts = vec![ReplayPart::Town(Box::new(TownReplay::first(
            chronicle_recording.setup.clone(),
            chronicle_recording.start_line,
            chronicle_recording.start,
        )))];
        for (line, entry) in chronicle_recording.entries {
            match (entry, parts.last_mut()) {
                (ChronicleEntry::Mission(recording), _) => {
                    parts.push(ReplayPart::Battle(Box::new(BattleReplay::new(*recording))));
                }
                (ChronicleEntry::Town(step, _), Some(ReplayPart::Town(town_replay))) => town_replay.add(line, *step),
                (ChronicleEntry::Town(step, _), _) => {
                    parts.push(ReplayPart::Town(Box::new(TownReplay::after_mission(
                        chronicle_recording.setup.clone(),
                        line,
                        step.after,
                    ))));
                }
            }
        }
        Ok(Self { summary, parts })
    }

    pub fn missions(&self) -> impl Iterator<Item = &BattleReplay> {
        self.parts.iter().filter_map(|part| if let ReplayPart::Battle(battle) = part { Some(&**battle) } else { None })
    }

    /// They are numbered from 1.
    pub fn mission(&self, number: usize) -> Result<&BattleReplay, NoSuchMission> {
        let found = number.checked_sub(1).and_then(|index| self.missions().nth(index));
        found.ok_or_else(|| NoSuchMission { number, count: self.missions().count() })
    }

    pub fn is_over(&self) -> bool {
        self.summary.winner.is_some()
    }
}

impl ReplayPart {
    /// Its moments are numbered from 0 to this.
    pub fn steps(&self) -> usize {
        match self {
            Self::Town(town_replay) => town_replay.steps(),
            Self::Battle(battle_replay) => battle_replay.steps(),
        }
    }

    /// The line of the file that brings about a moment.
    pub fn line(&self, moment: usize) -> usize {
        match self {
            Self::Town(town_replay) => town_replay.line(moment),
            Self::Battle(battle_replay) => battle_replay.line(moment),
        }
    }
}
