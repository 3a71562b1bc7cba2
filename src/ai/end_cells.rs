//! How good each cell is to end the turn on, and the best that can still be reached from it.

use std::collections::BTreeMap;

use super::Score;
use super::candidates::Candidate;
use super::unit_context::{Spot, UnitContext};
use crate::content::{Ap, Term};
use crate::grid::Cell;
use crate::rules::Unit;

pub struct EndCellScores {
    /// By spot.
    scores: Vec<Score>,
    best: Score,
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

impl EndCellScores {
    pub fn new(context: &UnitContext, terms: &[Term]) -> Self {
        let spots = context.cells().len();
        let (all, mut scores) = (context.table(0..spots).score(terms, &[]), vec![NOWHERE; spots]);
        for spot in context.safe_stops(0) {
            scores[spot] = all[spot];
        }
        Self { best: scores.iter().copied().max().unwrap_or(0), scores }
    }

    pub fn at(&self, spot: Spot) -> Score {
        self.scores[spot]
    }

    pub fn best_anywhere(&self) -> Score {
        self.best
    }

    /// Adds to each candidate's score that of the best cell that it can still reach afterwards.
    pub fn total(&self, context: &UnitContext, terms: &[Term], candidates: &mut [Candidate]) {
        let spare = |candidate: &Candidate| {
            let is_settled = candidate.moves_to.is_some() || self.at(candidate.spot) == self.best;
            // AP that it gains beyond what it had would lead to cells that have no score.
            if is_settled {
                0
            } else {
                candidate.spare.min(context.actor.readiness.ap.0 - context.move_ap(candidate.spot))
            }
        };
        let most = candidates.iter().map(spare).max().unwrap_or(0);
        let mut best = Vec::new();
        if most > 0 {
            let mut spares = vec![0; self.scores.len()];
            for candidate in &*candidates {
                spares[candidate.spot] = spares[candidate.spot].max(spare(candidate));
            }
            best = self.best_within(context, most, spares);
        }
        let mut landings = BTreeMap::new();
        for candidate in candidates {
            let after = match (candidate.moves_to, spare(candidate) as usize) {
                (Some(cell), _) => *landings
                    .entry((cell, candidate.spare))
                    .or_insert_with(|| context.best_from(terms, cell, candidate.spare)),
                (None, 0) => self.at(candidate.spot),
                (None, spare) => {
                    let best = best[spare * self.scores.len() + candidate.spot];
                    candidate.taken.map_or(best.score, |taken| best.without(taken))
                }
            };
            candidate.total = candidate.score.saturating_add(after);
        }
    }

    /// By AP to spare, up to `most`, and then by spot. It is right up to each spot's entry in `spares`.
    fn best_within(&self, context: &UnitContext, most: i32, mut spares: Vec<i32>) -> Vec<Best> {
        let (reach, spots) = (&context.reach, self.scores.len());
        let mut edges = Vec::with_capacity(4 * spots);
        for spare in (1..=most).rev() {
            // The actor's own cell needs no edges, since the cost of every walk from there is known.
            for from in 1..spots {
                if spares[from] == spare {
                    context.mover.strides(context.cell(from), Ap(spare), |to, Ap(cost)| {
                        if let Some(to) = reach.index_of(to) {
                            spares[to] = spares[to].max(spare - cost);
                            edges.push((from, to, cost..=spare));
                        }
                    });
                }
            }
        }
        let mut best = Vec::with_capacity((most as usize + 1) * spots);
        best.extend(self.scores.iter().enumerate().map(|(spot, &score)| Best { spot, score, runner_up: NOWHERE }));
        for ap in 1..=most {
            let layer = best.len();
            best.extend_from_within(layer - spots..);
            for to in (1..spots).filter(|&to| context.move_ap(to) == ap) {
                best[layer] = best[layer].or(best[to]);
            }
            for (from, to, costs) in edges.iter().filter(|(.., costs)| costs.contains(&ap)) {
                best[layer + from] = best[layer + from].or(best[layer - *costs.start() as usize * spots + to]);
            }
        }
        best
    }
}

impl UnitContext<'_, '_> {
    /// The best score that the actor could end on, once an ability has taken it to `cell` with `spare` AP.
    pub(super) fn best_from(&self, terms: &[Term], cell: Cell, spare: i32) -> Score {
        if terms.is_empty() {
            return 0;
        }
        let mut actor = Unit { at: cell, ..self.actor.clone() };
        actor.readiness.ap = Ap(spare);
        let there = UnitContext::new(self.side, &actor);
        if let Some(mode) = self.mode.get() {
            there.mode.get_or_init(|| mode.clone());
        }
        EndCellScores::new(&there, terms).best
    }
}
