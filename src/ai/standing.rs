//! How good each cell is to end the turn on, and the best that can still be reached from it.

use super::Score;
use super::scoring::Sheet;
use super::situation::{Situation, Spot};
use crate::content::{Ap, Term};

pub struct Standing {
    /// By AP to spare, then by spot. Grown as far as it is asked for.
    best: Vec<Vec<Score>>,
    /// From, to and cost, for the spots that have been asked about.
    edges: Vec<(Spot, Spot, usize)>,
    is_flat: bool,
}

/// Where the actor can pass but not stop.
const NOWHERE: Score = Score::MIN;

impl Standing {
    pub fn new(situation: &Situation, terms: &[Term]) -> Self {
        let sheet = Sheet::of_cells(situation.stops(0));
        let mut here = vec![NOWHERE; situation.reach.nodes().len()];
        for (&spot, score) in sheet.spots.iter().zip(situation.score(terms, &[], &sheet, &mut |_, _| {})) {
            here[spot] = score;
        }
        let is_flat = sheet.spots.iter().all(|&spot| here[spot] == here[0]);
        Self { best: vec![here], edges: Vec::new(), is_flat }
    }

    pub fn at(&self, spot: Spot) -> Score {
        self.best[0][spot]
    }

    pub fn best_anywhere(&self) -> Score {
        self.best[0].iter().copied().max().unwrap_or(0)
    }

    /// The best cell within `spare` AP of `spot`, where `spare` is what an ability leaves.
    pub fn best_from(&mut self, situation: &Situation, spot: Spot, spare: usize) -> Score {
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
                next[from] = next[from].max(self.best[ap - cost][to]);
            }
            self.best.push(next);
        }
        self.best[spare][spot]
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
