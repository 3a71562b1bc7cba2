//! The squad that looks ahead. It tries each order that could matter on guesses at the battle, plays the round out
//! with dice of its own, and gives the order whose results are worth most.
//!
//! It reads only an [`Observation`], and its budget is counted in imagined commands, so one position gives one order on
//! any machine.

mod bargain;
mod dice;
mod guess;
mod options;
mod playout;
mod rollout;
mod search;
#[cfg(test)]
mod tests;
mod town;
mod travel;
mod worth;

use std::ops::Range;

pub use dice::SampleDice;
pub use options::Opening;
pub use playout::play_out;
pub use town::choose_town_order;

use crate::ai::{Decision, Planner, Player, Score, Skill};
use crate::content::{Round, Side};
use crate::rules::{Command, Decider, Observation};
use search::Search;
use travel::Wayfinder;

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
        match (view.decider(), view.is_travelling(), &view.content().expert.travel) {
            (Decider::Squad, false, _) => self.best(view).first.into(),
            (Decider::Squad, true, Some(rules)) => Wayfinder::new(self, view, rules).decide().into(),
            _ => self.planners.decide(view),
        }
    }
}

impl Expert {
    /// The squad must be deciding, in a fight.
    pub fn best(&mut self, view: &Observation) -> Opening {
        if let Some(answer) = self.answer_bargain(view) {
            return answer.into();
        }
        let habit = self.habit(view);
        // With no monster known, the brains search and there is nothing to weigh.
        if view.foes(Side::Squad).next().is_none() {
            return habit.into();
        }
        let mut options = self.options(view, habit);
        let best = Search::new(self, view).best(&options, view.content().expert.search.nodes);
        options.swap_remove(best)
    }

    /// The next order that a person could give in its place. Those whom it would leave where they stand are passed over.
    pub fn counsel(&mut self, view: &Observation) -> Command {
        let mut view = view.clone();
        loop {
            let order = self.decide(&view).options.swap_remove(0);
            let Command::Finish { unit, .. } = order else { return order };
            view = view.with_finished(unit);
        }
    }

    /// What each of `openings` is worth on average, `rounds` on, over these samples of the dice.
    pub fn appraise(
        &mut self,
        view: &Observation,
        openings: &[Opening],
        rounds: Round,
        samples: Range<u64>,
    ) -> Vec<Score> {
        let (mut search, count) = (Search::new(self, view), samples.clone().count().max(1) as Score);
        let mut mean = |opening| samples.clone().map(|it| search.try_once(opening, it, rounds)).sum::<Score>() / count;
        openings.iter().map(&mut mean).collect()
    }
}
