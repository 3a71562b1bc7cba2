//! What is counted only in hunts.

use crate::rules::{Cause, Event, HuntEvent, PreyPhase, UnitId};

/// The key of each count in JSON, and its words in a table.
const NAMES: [(&str, &str); 7] = [
    ("forks", "a branch is chosen"),
    ("flights", "the prey flees"),
    ("cut_offs", "the prey is cut off"),
    ("dodges", "the prey dodges"),
    ("burns", "the prey burns"),
    ("ambushes", "a pack is ambushed"),
    ("ways_round", "a pack is gone round"),
];

/// In the order of [`NAMES`].
#[derive(Clone, Debug, Default)]
pub struct HuntCounts<T>(pub [T; NAMES.len()]);

impl<T: Copy> HuntCounts<T> {
    /// Each with its key and its words.
    pub fn named(&self) -> impl Iterator<Item = (&'static str, &'static str, T)> {
        NAMES.into_iter().zip(self.0).map(|((key, words), count)| (key, words, count))
    }
}

impl HuntCounts<u64> {
    pub(super) fn count(&mut self, event: &Event, quarry: Option<UnitId>) {
        let [forks, flights, cut_offs, dodges, burns, ambushes, ways_round] = &mut self.0;
        *match *event {
            Event::Hunt(HuntEvent::Took(_)) => forks,
            Event::Hunt(HuntEvent::Phase(PreyPhase::Fled)) => flights,
            Event::Hunt(HuntEvent::Phase(PreyPhase::CutOff)) => cut_offs,
            Event::Reacted { unit, spent: true } if Some(unit) == quarry => dodges,
            Event::HpChanged { unit, cause: Cause::Hazard(_), .. } if Some(unit) == quarry => burns,
            Event::Hunt(HuntEvent::Ambushed) => ambushes,
            Event::Hunt(HuntEvent::WentRound) => ways_round,
            _ => return,
        } += 1;
    }
}
