//! The campaign between battles. A [`Chronicle`] is a plain value; a [`Premise`] holds all that it follows from, and
//! turns it and an [`Order`] into the next.

mod aftermath;
mod cases;
mod encounter;
mod homecoming;
mod member;
mod orders;
mod score;
mod stage;
mod state;
mod steward;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use member::{Member, Standing};
pub use orders::{Denial, Order};
pub use score::{Credit, Merit};
pub use state::{Chapter, Chronicle, Close, Deal, News, Outcome, Phase, Record, RollSource};

use crate::ai::Skill;
use crate::content::{Content, Difficulty, Id, Portent, Recruit, Saga, limits};
use crate::dice::Seed;
use crate::grid::Grid;
use crate::levels::{Chance, Topic};

/// Everything that a chronicle follows from, but for the player's orders.
#[derive(Clone, Debug)]
pub struct Premise {
    content: Arc<Content>,
    saga: Arc<Saga>,
    pub seed: Seed,
    /// Without one, each mission is played on its own.
    pub grid: Option<Grid>,
    pub difficulty: Difficulty,
    pub skills: [Skill; 2],
    /// Those who take no part, to measure what they are worth.
    pub absent: Vec<Id<Recruit>>,
}

#[derive(Debug, thiserror::Error)]
#[error("the data has no chronicle.ron")]
pub struct NoSaga;

impl Premise {
    pub fn new(content: Arc<Content>, seed: Seed) -> Result<Self, NoSaga> {
        let saga = Arc::new(content.saga.clone().ok_or(NoSaga)?);
        let (difficulty, skills) = (Difficulty::Normal, [Skill::Skilled; 2]);
        Ok(Self { content, saga, seed, grid: None, difficulty, skills, absent: Vec::new() })
    }

    pub fn content(&self) -> &Arc<Content> {
        &self.content
    }

    pub fn saga(&self) -> &Saga {
        &self.saga
    }

    /// The first night.
    pub fn begin(&self) -> Chronicle {
        let mut chance = self.chance(Topic::Roster, Chapter(0));
        let portents: Vec<_> = self.content.portents.iter().map(|(id, _)| id).collect();
        let portent = chance.pick(&portents).copied();
        let recruits = chance.shuffled(self.content.recruits.iter().map(|(id, _)| id));
        let present = recruits.into_iter().filter(|id| !self.absent.contains(id)).take(limits::LIST);
        let standing = |place| if place < self.saga.squad { Standing::Out } else { Standing::Stranger };
        let members = present.enumerate().map(|(place, recruit)| Member::new(recruit, standing(place))).collect();
        let mut chronicle = Chronicle { portent, funds: self.saga.funds, members, ..Chronicle::default() };
        self.open_chapter(&mut chronicle);
        chronicle
    }

    pub fn portent(&self, chronicle: &Chronicle) -> Option<&Portent> {
        chronicle.portent.map(|id| &self.content.portents[id])
    }

    /// Which stage of the finale this is, from 0, once the nights are over.
    pub fn finale_stage(&self, Chapter(chapter): Chapter) -> Option<usize> {
        chapter.checked_sub(self.saga.nights.len())
    }

    /// "Night 3 of 7", or "Finale 1 of 3".
    pub fn title(&self, chapter: Chapter) -> String {
        match self.finale_stage(chapter) {
            Some(stage) => format!("Finale {} of {}", stage + 1, self.saga.finale.len()),
            None => format!("Night {} of {}", chapter.night(), self.saga.nights.len()),
        }
    }

    fn chance(&self, topic: Topic, chapter: Chapter) -> Chance {
        Chance::numbered(self.seed, topic, chapter.0)
    }
}

/// No sum of money or points grows past this, which is the most that a save may hold.
const LARGEST: i32 = 1_000_000;

/// Rounded to the nearest.
fn scaled(amount: i32, percents: &[i32]) -> i32 {
    let whole = 100_i128.pow(percents.len() as u32);
    let product = percents.iter().fold(i128::from(amount), |product, &percent| product * i128::from(percent));
    ((product + whole / 2) / whole).clamp(0, LARGEST.into()) as i32
}
