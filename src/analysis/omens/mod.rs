//! What each visible monster would do if the turn ended now, and what that would cost the squad.
//!
//! The real planner plays on, up to the squad's next decision, on a battle imagined from what the squad knows. It never
//! reads the dice: wherever one would be rolled, each result is followed.

mod cost;
mod futures;
mod omen;
#[cfg(test)]
mod tests;
mod unknowns;

pub use cost::{Fate, Hurt, Loss, Span, TurnCost};
pub use omen::{Certainty, Omen, OmenAction, Peril, PerilSource};

use self::futures::Futures;
use self::unknowns::Unknowns;
use crate::ai::{Planner, Skill};
use crate::content::Side;
use crate::rules::{Battle, Command, Decider, Mission, Moment, Observation, Unit, UnitId, imagine, observe};

/// All that the squad can tell of the time between ending its turn and deciding again.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Foresight {
    /// In the order that the monsters act.
    pub omens: Vec<Omen>,
    /// What else may hurt the squad, in the order that it would.
    pub perils: Vec<Peril>,
    pub cost: TurnCost,
}

/// What the turn would bring, after `order` if one is given. The order's own price is part of the cost.
pub fn foresee(view: &Observation, skill: Skill, order: Option<&Command>) -> Foresight {
    Seer::new(view, skill).foresee(order)
}

/// Foresees several orders from one position, and shares the work that they have in common.
pub struct Seer {
    mission: Mission,
    known: Battle,
    planner: Planner,
    unknowns: Unknowns,
}

impl Seer {
    /// `skill` is the monsters'.
    pub fn new(view: &Observation, skill: Skill) -> Self {
        let mut known = imagine(view);
        known.units.retain(|unit| unit.is_seen_by(Side::Squad));
        Self {
            mission: view.mission.clone(),
            unknowns: Unknowns::of(view, &known),
            known,
            planner: Planner::new(skill),
        }
    }

    /// It is empty unless the squad is to decide, in a fight.
    pub fn foresee(&mut self, order: Option<&Command>) -> Foresight {
        let Self { mission, known, planner, unknowns } = self;
        if known.decider() != Decider::Squad || known.is_travelling() {
            return Foresight::default();
        }
        let mut futures = Futures::new(mission, known, planner, unknowns);
        if let Some(order) = order {
            futures.give(order);
        }
        let now = futures.likeliest().clone();
        futures.end_turn();
        let mut omens = Vec::new();
        for monster in next_to_act(known) {
            let at = now.unit(monster.id).map_or(monster.at, |moved| moved.at);
            let mut seers = now.foes(Side::Monsters).filter(|seer| seer.is_touched());
            let laid_bare = seers.any(|seer| mission.sees(&now.board, seer, at));
            omens.push(Omen { at, laid_bare, ..futures.play_turn_of(monster) });
        }
        let (perils, cost) = futures.finish();
        Foresight { omens, perils, cost }
    }

    /// What a monster knows as its turn begins, in the likeliest future. `None` if it would have no turn.
    pub fn view_of(&mut self, unit: UnitId) -> Option<Observation> {
        let Self { mission, known, planner, unknowns } = self;
        if known.decider() != Decider::Squad || known.is_travelling() {
            return None;
        }
        let mut futures = Futures::new(mission, known, planner, unknowns);
        futures.end_turn();
        for earlier in next_to_act(known).filter(|monster| monster.id < unit) {
            futures.play_turn_of(earlier);
        }
        let battle = futures.likeliest();
        (battle.decider() == Decider::Brain(unit)).then(|| observe(mission, battle, Side::Monsters))
    }
}

/// Those who will be on the monsters' side in its coming turn: the squad's foes, and its thralls whose time is up.
fn next_to_act(known: &Battle) -> impl Iterator<Item = &Unit> {
    let coming = Moment::of(known.turn.round, Side::Monsters);
    let returns = move |unit: &Unit| unit.enthralled.is_some_and(|until| until <= coming);
    known.units.iter().filter(move |unit| unit.stands() && (unit.side() == Side::Monsters || returns(unit)))
}
