//! Shares a budget among orders: each is tried a little, the worse half is dropped, and the rest are tried more.

use std::cmp::Reverse;

use super::Expert;
use super::dice::SampleDice;
use super::guess::Guesser;
use super::options::Opening;
use super::worth::Appraiser;
use crate::ai::Score;
use crate::content::Round;
use crate::rules::Observation;

/// Past this many samples, a decision that is cheap to try keeps the rest of its budget.
const MOST_SAMPLES: u64 = 256;

pub struct Search<'a> {
    expert: &'a mut Expert,
    view: &'a Observation,
    guesser: Guesser,
    appraiser: Appraiser<'a>,
    salt: u64,
    /// The imagined commands so far.
    nodes: i32,
}

impl<'a> Search<'a> {
    pub fn new(expert: &'a mut Expert, view: &'a Observation) -> Self {
        let ap: i32 = view.units.iter().filter(|unit| unit.side() == view.side).map(|it| it.readiness.ap.0).sum();
        let salt = (view.turn.round.0 as u64) << 32 | ap as u64;
        Self { expert, view, guesser: Guesser::new(view), appraiser: Appraiser::new(view), salt, nodes: 0 }
    }

    /// The place of the best. The first is the habit, which wins unless another is clearly better.
    pub fn best(&mut self, options: &[Opening], nodes: i32) -> usize {
        let rules = self.view.content().expert.search;
        let (mut sums, mut left) = (vec![0; options.len()], (0..options.len()).collect::<Vec<_>>());
        let (mut sample, mut halvings) = (0, options.len().next_power_of_two().ilog2() as i32);
        while left.len() > 1 && self.nodes < nodes {
            let share = self.nodes + (nodes - self.nodes) / halvings;
            loop {
                let before = self.nodes;
                for &index in &left {
                    sums[index] += self.try_once(&options[index], sample, Round(rules.rounds));
                }
                sums[0] += Score::from(rules.habit);
                sample += 1;
                if self.nodes + (self.nodes - before) / 2 > share || sample >= MOST_SAMPLES {
                    break;
                }
            }
            left.sort_by_key(|&index| (Reverse(sums[index]), index));
            left.truncate(left.len().div_ceil(2));
            halvings -= 1;
        }
        left[0]
    }

    /// What the position is worth this many rounds on.
    pub fn try_once(&mut self, opening: &Opening, sample: u64, rounds: Round) -> Score {
        let (mission, dice) = (&self.view.mission, SampleDice { salt: self.salt, sample });
        let mut battle = self.guesser.guess(dice);
        self.nodes += self.expert.roll_out(mission, &mut battle, opening, self.view.turn.round + rounds, dice);
        self.appraiser.worth(&battle, &self.expert.planners[0])
    }
}
