//! What each branch of a fork leads through.

use super::{BranchId, Signs};
use crate::content::{HuntLayout, HuntRules, Passage};
use crate::dice::Seed;
use crate::levels::{RandomStream, Topic};
use crate::rules::{Mission, Observation};

/// The place of this branch's passage in the rules' list. They are shuffled by the lie of the whole trail, which the
/// squad does not know, and dealt in turn, so that none comes twice before all have come.
pub fn deal_passage(layout: &HuntLayout, rules: &HuntRules, branch: BranchId) -> Option<usize> {
    let cells = layout.trail.iter().flatten();
    let seed = cells.fold(0_u64, |seed, cell| seed.rotate_left(7) ^ ((cell.x as u64) << 16 | cell.y as u64));
    let deck = RandomStream::new(Seed(seed), Topic::Passage).shuffled(0..rules.chase.as_ref()?.forks.passages.len());
    deck.into_iter().cycle().nth(2 * branch.fork + branch.way)
}

impl Mission {
    pub fn passage(&self, index: usize) -> Option<&Passage> {
        self.hunt()?.1.chase.as_ref()?.forks.passages.get(index)
    }
}

impl Observation {
    pub fn passage_along(&self, signs: &Signs) -> Option<&Passage> {
        self.mission.passage(signs.passage?)
    }
}
