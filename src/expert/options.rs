//! The orders that are tried in one position.

use super::Expert;
use crate::ai::{Planner, Player};
use crate::content::{Side, limits};
use crate::rules::{Command, Observation, Unit};

/// An order, and how the round is played on from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opening {
    pub first: Command,
    /// Its unit then stays where it is, whatever its brain would do.
    pub stays: bool,
}

impl From<Command> for Opening {
    fn from(first: Command) -> Self {
        Self { first, stays: false }
    }
}

impl Expert {
    pub(super) fn planner_for(&self, view: &Observation, unit: &Unit) -> &Planner {
        if view.kind(unit).brain.is_empty() { &self.naive } else { &self.planners[Side::Squad as usize] }
    }

    /// What the squad's brains would order.
    pub(super) fn habit(&mut self, view: &Observation) -> Command {
        let by_brains = self.planners.decide(view).options.swap_remove(0);
        let mut brainless = able(view).filter(|unit| view.kind(unit).brain.is_empty());
        match brainless.next().filter(|_| by_brains == Command::EndTurn) {
            Some(unit) => self.naive.decide_for(view, unit.id).map_or(by_brains, |mut it| it.options.swap_remove(0)),
            None => by_brains,
        }
    }

    /// `habit` comes first. Its unit's options are tried widely; the others' will be when their own time comes.
    pub(super) fn options(&self, view: &Observation, habit: Command) -> Vec<Opening> {
        let search = view.content().expert.search;
        let leader = habit.unit().or_else(|| able(view).next().map(|unit| unit.id));
        let mut options = vec![Opening::from(habit)];
        for unit in able(view) {
            let planner = self.planner_for(view, unit);
            let mut found = Vec::new();
            if Some(unit.id) == leader {
                let list = planner.shortlist(view, unit, search.actions as usize, search.moves as usize);
                found.extend(list.uses.into_iter().map(Opening::from));
                found.extend(list.moves.into_iter().map(|first| Opening { first, stays: true }));
                found.push(Command::Finish { unit: unit.id, hiding: false }.into());
            } else if let Some(mut decision) = planner.decide_for(view, unit.id) {
                let first = decision.options.swap_remove(0);
                if matches!(first, Command::Act { ability_use: Some(_), .. }) {
                    found.push(first.into());
                }
            }
            for opening in found {
                if options.iter().all(|known| known.first != opening.first) {
                    options.push(opening);
                }
            }
        }
        // Ending the turn waits until each has had its options tried.
        if let (Command::EndTurn, Some(unit)) = (&options[0].first, leader) {
            let finish = Command::Finish { unit, hiding: false };
            options.retain(|opening| opening.first != finish);
            options[0] = finish.into();
        }
        options
    }
}

fn able(view: &Observation) -> impl Iterator<Item = &Unit> {
    view.able(Side::Squad).take(limits::LARGEST_SQUAD)
}
