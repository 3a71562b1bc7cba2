//! The computer in the player's place when a bargain is offered. It reckons in dollars, as it does in town.

use super::{Score, Skill};
use crate::content::Policy;
use crate::rules::{Command, Observation};

/// Each answer that it would consider, with what is gained by it. There are none unless a bargain is on offer.
pub fn weigh_bargain(view: &Observation, skill: Skill) -> Vec<(Command, Score)> {
    let Some(bargain) = view.open_bargain() else { return Vec::new() };
    let rules = view.content().chronicle_rules.as_ref();
    let policy =
        if skill == Skill::Naive { Policy::Never } else { rules.map_or(Policy::Choose, |it| it.steward.bargains) };
    let mut answers = Vec::new();
    if policy != Policy::Always {
        answers.push((Command::Bargain(None), 0));
    }
    for gift in bargain.gifts().filter(|_| policy != Policy::Never) {
        let status = &view.content().statuses[gift];
        let marks = status.bargain.as_ref().map_or(0, |gift| gift.marks);
        let mut gain = Score::from(status.offer.worth.0) * Score::from(bargain.offer.later_missions + 1)
            - Score::from(marks) * Score::from(bargain.offer.mark_price.0);
        if let Some((rules, sleepers)) = rules.and_then(|rules| Some((rules, rules.sleepers.as_ref()?)))
            && sleepers.marks.reaches_limit(bargain.marks, marks)
        {
            gain -= Score::from(rules.steward.recruit.0);
        }
        answers.push((Command::Bargain(Some(gift)), gain));
    }
    answers
}

/// The first of those that gain most.
pub fn best_answer(answers: Vec<(Command, Score)>) -> Option<Command> {
    answers.into_iter().min_by_key(|(_, gain)| -gain).map(|(command, _)| command)
}
