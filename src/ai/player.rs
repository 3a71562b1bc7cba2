//! Whoever decides for a side, from what that side knows.

use super::cache::Cache;
use super::plan::{Draft, Plan};
use super::side_context::SideContext;
use super::unit_context::UnitContext;
use super::{Shortlist, Skill, best_answer, routines, squad, travel, weigh_bargain};
use crate::rules::{Command, Decider, Mission, Observation, Unit, UnitId};

/// A person at the window gives commands directly; every program that plays comes through here.
pub trait Player {
    /// It is asked only when its side gives the next command.
    fn decide(&mut self, view: &Observation) -> Decision;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decision {
    /// Never empty, and best first. Where there are several, all are for one unit, and the dice choose.
    pub options: Vec<Command>,
    /// Whom it is acting on or making for.
    pub sought: Option<UnitId>,
}

impl From<Command> for Decision {
    fn from(command: Command) -> Self {
        Self { options: vec![command], sought: None }
    }
}

/// Plays each unit by its brain. It serves one content, and what it keeps between decisions changes none of them.
#[derive(Clone, Default)]
pub struct Planner {
    skill: Skill,
    cache: Cache,
}

impl Planner {
    pub fn new(skill: Skill) -> Self {
        Self { skill, cache: Cache::default() }
    }

    /// One unit's next command, whoever would decide now.
    pub fn decide_for(&self, view: &Observation, unit: UnitId) -> Option<Decision> {
        let side = SideContext::new(view, &self.cache);
        Some(Draft::new(&side, view.unit(unit)?, self.skill).decide().decision)
    }

    /// The orders for one unit that could matter, with this many of its brain's best actions and moves.
    pub fn shortlist(&self, view: &Observation, actor: &Unit, actions: usize, moves: usize) -> Shortlist {
        UnitContext::new(&SideContext::new(view, &self.cache), actor).shortlist_orders(self.skill, actions, moves)
    }

    /// The most HP and sanity that one unit can take from another in a turn, wherever they stand.
    pub fn might(&self, mission: &Mission, unit: &Unit, victim: &Unit) -> i32 {
        self.cache.blows.might(mission, unit, victim)
    }
}

impl Player for Planner {
    fn decide(&mut self, view: &Observation) -> Decision {
        let side = || SideContext::new(view, &self.cache);
        let decision = match view.decider() {
            Decider::Brain(unit) => self.decide_for(view, unit),
            Decider::Reaction(unit) => view.unit(unit).map(|actor| routines::react(&side(), actor).into()),
            Decider::Squad if view.open_bargain().is_some() => {
                Some(best_answer(weigh_bargain(view, self.skill)).unwrap_or(Command::Bargain(None)).into())
            }
            Decider::Squad if view.is_travelling() => Some(travel::plan_travel(view, self.skill).into()),
            Decider::Squad => squad::plan_squad(&side(), self.skill).map(|plan: Plan| plan.decision),
            Decider::Clock | Decider::Over(_) => None,
        };
        decision.unwrap_or_else(|| Command::EndTurn.into())
    }
}

/// One for each side.
impl<P: Player> Player for [P; 2] {
    fn decide(&mut self, view: &Observation) -> Decision {
        self[view.side as usize].decide(view)
    }
}
