//! The expert tries each gift of a bargain in the fight in hand, and corrects the steward's price by what it finds.

use super::{Expert, Opening};
use crate::ai::{Score, Skill, best_answer, weigh_bargain};
use crate::content::{Round, Side};
use crate::rules::{Command, Observation};

impl Expert {
    /// `None` unless one is on offer.
    pub(super) fn answer_bargain(&mut self, view: &Observation) -> Option<Command> {
        let (rules, missions) = (view.content().expert.town, view.open_bargain()?.offer.later_missions + 1);
        let mut answers = weigh_bargain(view, Skill::Expert);
        if rules.trials > 0 && rules.bargain_rounds > 0 && view.foes(Side::Squad).next().is_some() {
            let openings: Vec<_> = answers.iter().map(|(answer, _)| Opening::from(answer.clone())).collect();
            let worths = self.appraise(view, &openings, Round(rules.bargain_rounds), 0..rules.trials as u64);
            for ((_, gain), worth) in answers.iter_mut().zip(worths) {
                *gain += worth * Score::from(missions) * Score::from(rules.trust_percent) / 100;
            }
        }
        best_answer(answers)
    }
}
