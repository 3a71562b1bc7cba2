//! How good each cell is to end the turn on, and the best that can still be reached from it.

use super::Score;
use super::scoring::Sheet;
use super::situation::{Situation, Spot};
use crate::content::{Ap, Term};

pub struct Standing {
    /// By AP to spare, then by spot. Grown as far as it is asked for.
    best: Vec<Vec<Best>>,
    /// From, to and cost, for the spots that have been asked about.
    edges: Vec<(Spot, Spot, usize)>,
    is_flat: bool,
}

/// Where the actor can pass but not stop.
const NOWHERE: Score = Score::MIN;

/// The best of some spots, and the score to fall back on should that one be taken.
#[derive(Clone, Copy)]
struct Best {
    spot: Spot,
    score: Score,
    runner_up: Score,
}

impl Best {
    fn without(self, taken: Spot) -> Score {
        if self.spot == taken { self.runner_up } else { self.score }
    }

    fn or(self, other: Self) -> Self {
        let (better, worse) = if other.score > self.score { (other, self) } else { (self, other) };
        Self { runner_up: better.runner_up.max(worse.without(better.spot)), ..better }
    }
}

impl Standing {
    pub fn new(situation: &Situation, terms: &[Term]) -> Self {
        let sheet = Sheet::of_cells(situation.stops(0));
        let spots = 0..situation.reach.nodes().len();
        let mut here: Vec<_> = spots.map(|spot| Best { spot, score: NOWHERE, runner_up: NOWHERE }).collect();
        for (&spot, score) in sheet.spots.iter().zip(situation.score(terms, &[], &sheet, &mut |_, _| {})) {
            here[spot].score = score;
        }
        let is_flat = sheet.spots.iter().all(|&spot| here[spot].score == here[0].score);
        Self { best: vec![here], edges: Vec::new(), is_flat }
    }

    pub fn at(&self, spot: Spot) -> Score {
        self.best[0][spot].score
    }

    pub fn best_anywhere(&self) -> Score {
        self.best[0].iter().map(|best| best.score).max().unwrap_or(0)
    }

    /// The best cell within `spare` AP of `spot`, where `spare` is what an ability leaves, and `taken` is a
    /// cell that it fills.
    pub fn best_from(&mut self, situation: &Situation, spot: Spot, spare: usize, taken: Option<Spot>) -> Score {
        if self.is_flat {
            return self.at(spot);
        }
        if spare > 0 && self.best.len() == 1 {
            self.find_edges(situation);
        }
        while self.best.len() <= spare {
            let ap = self.best.len();
            let mut next = self.best[ap - 1].clone();
            for &(from, to, cost) in self.edges.iter().filter(|(.., cost)| *cost <= ap) {
                next[from] = next[from].or(self.best[ap - cost][to]);
            }
            self.best.push(next);
        }
        let best = self.best[spare][spot];
        taken.map_or(best.score, |taken| best.without(taken))
    }

    /// Whatever is walked before and after an ability costs less than all the AP, so it lies within the reach.
    fn find_edges(&mut self, situation: &Situation) {
        for (from, node) in situation.reach.nodes().iter().enumerate() {
            let spare = situation.actor.readiness.ap - Ap(node.toll.cost + 1);
            if spare > Ap::ZERO {
                situation.mover.strides(node.cell, spare, |to, stride| {
                    self.edges.extend(situation.reach.index_of(to).map(|to| (from, to, stride.ap.0 as usize)));
                });
            }
        }
    }
}
