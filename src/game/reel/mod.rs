//! A recording laid out for watching: any moment of it can be reached at once. It asks no rule.

mod stay;
mod take;

pub use stay::Stay;
pub use take::{Decision, Landmark, Mark, Take};

use super::{Sentence, Summary};
use crate::journal::{Journal, Leaf, Unreadable};

pub struct Reel {
    pub summary: Summary,
    /// Never empty. In a chronicle, town and field alternate.
    pub parts: Vec<Part>,
}

pub enum Part {
    Town(Box<Stay>),
    Field(Box<Take>),
}

/// A sentence, and how many of its part's steps have been played once it is true.
pub type Told = (usize, Sentence);

impl Reel {
    pub fn new(journal: Journal) -> Result<Self, Unreadable> {
        let summary = Summary::of(&journal)?;
        let annals = match journal {
            Journal::Battle(recording) => {
                return Ok(Self { summary, parts: vec![Part::Field(Box::new(Take::new(*recording)))] });
            }
            Journal::Chronicle(annals) => *annals,
        };
        let mut parts =
            vec![Part::Town(Box::new(Stay::first(annals.premise.clone(), annals.start_line, annals.start)))];
        for (line, leaf) in annals.leaves {
            match (leaf, parts.last_mut()) {
                (Leaf::Mission(recording), _) => parts.push(Part::Field(Box::new(Take::new(*recording)))),
                (Leaf::Town(step, _), Some(Part::Town(stay))) => stay.add(line, *step),
                (Leaf::Town(step, _), _) => {
                    parts.push(Part::Town(Box::new(Stay::homecoming(annals.premise.clone(), line, step.after))));
                }
            }
        }
        Ok(Self { summary, parts })
    }

    pub fn is_over(&self) -> bool {
        self.summary.winner.is_some()
    }
}

impl Part {
    /// Its moments are numbered from 0 to this.
    pub fn steps(&self) -> usize {
        match self {
            Self::Town(stay) => stay.steps(),
            Self::Field(take) => take.steps(),
        }
    }

    /// The line of the file that brings about a moment.
    pub fn line(&self, moment: usize) -> usize {
        match self {
            Self::Town(stay) => stay.line(moment),
            Self::Field(take) => take.line(moment),
        }
    }
}
