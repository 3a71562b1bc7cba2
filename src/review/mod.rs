//! A mission looked over afterwards: how the squad's chances went, and the orders that cost most.

#[cfg(feature = "internals")]
pub mod bench;
mod chance;
#[cfg(test)]
mod tests;
mod turning_points;
mod words;

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use rayon::prelude::*;
pub use turning_points::{MOST_POINTS, TurningPoint};
pub use words::order_in_words;

use self::chance::Playouts;
use crate::content::Round;
use crate::replay::BattleReplay;
use crate::rules::Decider;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    pub turns: Vec<TurnChance>,
    /// In the order that they were given.
    pub turning_points: Vec<TurningPoint>,
}

/// The chance that the `skilled` squad would win from the start of one turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TurnChance {
    pub moment: usize,
    pub round: Round,
    pub percent: i32,
}

/// How far a review has come. Another thread may watch it, and call it off.
#[derive(Default)]
pub struct Progress {
    done: AtomicUsize,
    total: AtomicUsize,
    is_cancelled: AtomicBool,
}

impl Progress {
    pub fn percent(&self) -> usize {
        100 * self.done.load(Ordering::Relaxed) / self.total.load(Ordering::Relaxed).max(1)
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    /// Counts some work as done. `None` once the review has been called off.
    fn advance(&self, work: usize) -> Option<()> {
        self.done.fetch_add(work, Ordering::Relaxed);
        (!self.is_cancelled.load(Ordering::Relaxed)).then_some(())
    }
}

/// A turn's chance takes about as long as screening this many orders.
const WORK_OF_A_CHANCE: usize = 8;

/// `None` if it is called off. With `has_secrets`, a mission that is not over goes only by what the squad knew. It works on the present rayon
/// pool, and gives the same on any number of threads.
pub fn review(replay: &BattleReplay, has_secrets: bool, progress: &Progress) -> Option<Review> {
    let playouts = Playouts { replay, has_secrets: has_secrets && replay.ending.is_none() };
    let (mut starts, mut orders, mut last_round) = (Vec::new(), Vec::new(), None);
    let mut battle = replay.at(0);
    for moment in 0..=replay.steps() {
        if battle.decider() == Decider::Squad {
            let round = battle.turn.round;
            if last_round.replace(round) != Some(round) {
                starts.push((moment, round));
            }
            if !battle.is_travelling() && moment < replay.steps() {
                orders.push(moment);
            }
        }
        for event in replay.step(moment).iter().flat_map(|step| &step.events) {
            battle.apply(event);
        }
    }
    let total = WORK_OF_A_CHANCE * starts.len() + turning_points::work(orders.len());
    progress.total.store(total, Ordering::Relaxed);
    let turn = |&(moment, round): &(usize, Round)| {
        progress.advance(WORK_OF_A_CHANCE)?;
        Some(TurnChance { moment, round, percent: playouts.chance(moment) })
    };
    let turns: Vec<_> = starts.par_iter().map(turn).collect::<Option<_>>()?;
    let turning_points = turning_points::find(&playouts, &turns, &orders, progress)?;
    Some(Review { turns, turning_points })
}
