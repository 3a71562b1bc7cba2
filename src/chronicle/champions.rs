//! The monsters of a case that have a rule of their own.

use std::cmp::Reverse;

use super::encounter::cost_of;
use super::{Chronicle, ChronicleSetup, OpenCase};
use crate::content::{Archetype, Id, Status};
use crate::levels::{RandomStream, Topic};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Champion {
    /// Its place among the case's bands, and its place in that band.
    pub place: (usize, usize),
    pub kind: Id<Archetype>,
    pub status: Id<Status>,
}

impl ChronicleSetup {
    pub(super) fn draw_champions(
        &self,
        chronicle: &Chronicle,
        open_case: &OpenCase,
        for_stake: i32,
    ) -> Vec<Id<Status>> {
        let count = for_stake
            + self.night(chronicle.chapter).champions
            + self.content.cases[open_case.case].champions
            + self.rules.terms(self.difficulty).champions
            + self.twists(chronicle, Some(open_case)).map(|twist| twist.champions).sum::<i32>();
        let stream = chronicle.chapter.0 * self.content.cases.iter().len() + open_case.case.index();
        let mut random = RandomStream::numbered(self.seed, Topic::Champions, stream);
        let mut statuses = random.shuffled(self.rules.champions.iter().map(|status| status.id));
        statuses.truncate((count.max(0) as usize).min(open_case.bands.iter().map(Vec::len).sum()));
        statuses
    }

    /// The dearest monsters are chosen, and no two of a kind while there is another.
    pub fn champions(&self, open_case: &OpenCase) -> Vec<Champion> {
        let mut monsters: Vec<(_, _, Id<Archetype>)> = Vec::new();
        for (band, kinds) in open_case.bands.iter().enumerate() {
            for (rank, &kind) in kinds.iter().enumerate() {
                let earlier = monsters.iter().filter(|&&(.., other)| other == kind).count();
                let cost = cost_of(&self.content, kind);
                monsters.push(((earlier, Reverse(cost)), (band, rank), kind));
            }
        }
        monsters.sort_by_key(|&(order, ..)| order);
        let chosen = monsters.into_iter().zip(&open_case.champions);
        chosen.map(|((_, place, kind), &status)| Champion { place, kind, status }).collect()
    }
}
