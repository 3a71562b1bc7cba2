//! The squad that looks ahead. It tries each order that could matter on guesses at the battle, plays the round out
//! with dice of its own, and gives the order whose results are worth most.
//!
//! It reads only an [`Observation`], and its budget is counted in imagined commands, so one position gives one order on
//! any machine.

mod dice;
mod guess;
mod options;
mod rollout;
mod search;
mod worth;

use crate::ai::{Decision, Planner, Player, Skill};
use crate::content::Side;
use crate::rules::{Decider, Observation};
use search::Search;

/// It serves one mission, and what it keeps between decisions changes none of them.
#[derive(Clone)]
pub struct Expert {
    /// By side.
    planners: [Planner; 2],
    /// For investigators who have no brain.
    naive: Planner,
}

impl Default for Expert {
    fn default() -> Self {
        Self { planners: Default::default(), naive: Planner::new(Skill::Naive) }
    }
}

impl Player for Expert {
    fn decide(&mut self, view: &Observation) -> Decision {
        if view.decider() != Decider::Squad || view.is_travelling() {
            return self.planners.decide(view);
        }
        let habit = self.habit(view);
        if view.foes(Side::Squad).next().is_none() {
            return habit.into();
        }
        let options = self.options(view, habit);
        let best = Search::new(self, view).best(&options, view.content().expert.search.nodes);
        options[best].first.clone().into()
    }
}
