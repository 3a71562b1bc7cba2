//! The campaign between battles. A [`Chronicle`] is a plain value; a [`ChronicleSetup`] holds all that it follows from, and
//! turns it and an [`Order`] into the next.

mod cases;
mod champions;
mod dilemmas;
mod encounter;
mod member;
mod mission_report;
mod mission_results;
mod mission_scene;
mod net_worth;
mod orders;
mod people;
mod score;
mod sleepers;
mod state;
#[cfg(test)]
mod tests;
mod town_ai;
mod twists;

use std::sync::Arc;

pub use member::{Availability, Member};
pub use mission_report::MissionLog;
pub use mission_scene::level_seed;
pub use orders::{Order, OrderRefusal};
pub use people::{Friendship, Name};
pub use score::{ScoreKind, ScoreLine};
pub use state::{
    Chapter, Chronicle, ChronicleEnding, Fate, Memory, News, OpenCase, OpenDilemma, Outcome, Phase, Record,
};

use crate::ai::Skill;
use crate::content::{ChronicleRules, Content, Difficulty, Id, Portent, Recruit, limits};
use crate::dice::Seed;
use crate::grid::Grid;
use crate::levels::{RandomStream, Topic};

/// Everything that a chronicle follows from, but for the player's orders.
#[derive(Clone, Debug)]
pub struct ChronicleSetup {
    content: Arc<Content>,
    rules: Arc<ChronicleRules>,
    pub seed: Seed,
    /// With `None`, each mission keeps its scene's grid.
    pub grid: Option<Grid>,
    pub difficulty: Difficulty,
    pub skills: [Skill; 2],
    /// Those who take no part, to measure what they are worth.
    pub absent: Vec<Id<Recruit>>,
    /// How many of the tiers' rules are in force.
    pub tier: usize,
}

#[derive(Debug, thiserror::Error)]
#[error("the data has no chronicle.ron")]
pub struct NoChronicleRules;

#[derive(Debug, thiserror::Error)]
#[error("there is no tier {asked}; this chronicle's tiers run from 0 to {highest}")]
pub struct NoSuchTier {
    asked: usize,
    highest: usize,
}

impl ChronicleSetup {
    pub fn new(content: Arc<Content>, seed: Seed) -> Result<Self, NoChronicleRules> {
        let rules = Arc::new(content.chronicle_rules.clone().ok_or(NoChronicleRules)?);
        let (difficulty, skills) = (Difficulty::Normal, [Skill::Skilled; 2]);
        Ok(Self { content, rules, seed, grid: None, difficulty, skills, absent: Vec::new(), tier: 0 })
    }

    pub fn at_tier(self, tier: usize) -> Result<Self, NoSuchTier> {
        let highest = self.rules.tiers.len();
        if tier > highest { Err(NoSuchTier { asked: tier, highest }) } else { Ok(Self { tier, ..self }) }
    }

    pub fn content(&self) -> &Arc<Content> {
        &self.content
    }

    pub fn rules(&self) -> &ChronicleRules {
        &self.rules
    }

    /// The first night.
    pub fn begin(&self) -> Chronicle {
        let mut random = self.random(Topic::Roster, Chapter(0));
        let portents: Vec<_> = self.content.portents.iter().map(|(id, _)| id).collect();
        let portent = random.pick(&portents).copied();
        let recruits = random.shuffled(self.content.recruits.iter().map(|(id, _)| id));
        let present = recruits.into_iter().filter(|id| !self.absent.contains(id)).take(limits::LIST);
        let availability = |place| if place < self.rules.squad { Availability::Out } else { Availability::Stranger };
        let members = present.enumerate().map(|(place, recruit)| Member::new(recruit, availability(place))).collect();
        let mut chronicle = Chronicle { portent, funds: self.rules.funds, members, ..Chronicle::default() };
        chronicle.sleeper = self.draw_sleeper();
        self.introduce(&mut chronicle.members);
        for tier in self.tiers() {
            chronicle.awakening += tier.awakening;
            for member in &mut chronicle.members {
                member.marks += tier.marks;
            }
        }
        self.open_chapter(&mut chronicle);
        chronicle
    }

    pub fn portent(&self, chronicle: &Chronicle) -> Option<&Portent> {
        chronicle.portent.map(|id| &self.content.portents[id])
    }

    /// Which stage of the finale this is, from 0, once the nights are over.
    pub fn finale_part(&self, Chapter(chapter): Chapter) -> Option<usize> {
        chapter.checked_sub(self.rules.nights.len())
    }

    /// "Night 3 of 7", or "Finale 1 of 3".
    pub fn title(&self, chapter: Chapter) -> String {
        match self.finale_part(chapter) {
            Some(part) => format!("Finale {} of {}", part + 1, self.rules.finale.len()),
            None => format!("Night {} of {}", chapter.night(), self.rules.nights.len()),
        }
    }

    fn random(&self, topic: Topic, chapter: Chapter) -> RandomStream {
        RandomStream::numbered(self.seed, topic, chapter.0)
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
