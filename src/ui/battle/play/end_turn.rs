//! When ending the turn deserves a question, and when it needs no click at all.

use super::controls::idle;
use super::orders::{Orders, Proposal};
use crate::analysis::TurnCost;
use crate::content::{Ability, Effect, Id, Side, Targets};
use crate::rules::{Observation, Unit, UnitChange};

/// Something worth doing that an investigator has left undone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Undone {
    Ability(Id<Ability>),
    /// Nobody has been given any order.
    Everything,
}

pub fn is_worth_asking(view: &Observation, cost: &TurnCost) -> bool {
    cost.is_grave() || idle(view).any(|unit| undone(view, unit).is_some())
}

/// A blow that could tell, a friend to be raised or freed, or a half-empty gun. Stray AP alone are nothing.
pub fn undone(view: &Observation, actor: &Unit) -> Option<Undone> {
    // Ending the turn is how the squad slips past a sleeping pack, and goes back to its trail.
    let is_pressed = view.hunt.is_none() || view.foes(Side::Squad).any(|foe| is_astir(view, foe));
    if !actor.can_act() || !is_pressed {
        return None;
    }
    let orders = Orders::of(view, actor);
    let helps = |change: &UnitChange| match change.side {
        Side::Monsters => change.harm().0 > 0 && view.unit_in_sight(change.unit).is_some(),
        Side::Squad => {
            change.is_freed || change.hp_gained.0 > 0 && view.unit(change.unit).is_some_and(|it| !it.stands())
        }
    };
    let is_of_use = |&id: &Id<Ability>| {
        let ability = view.ability(id);
        let is_low = 2 * actor.readiness.ammo <= view.kind(actor).clip;
        let is_chore =
            ability.has_effect(|it| matches!(it, Effect::Struggle) || is_low && matches!(it, Effect::Reload));
        // Whether a spell is worth its sanity, or a bomb its charge, is for the player to say.
        let is_free = !ability.is_spell() && (ability.charges.is_none() || !ability.is_attack());
        let cells: Vec<_> = match ability.target {
            Targets::User => vec![actor.at],
            _ => view.units.iter().map(|unit| unit.at).collect(),
        };
        let does_good = |cell| match orders.propose(Some(id), cell) {
            Proposal::Order(order) => order.ability_use.is_some_and(|(_, forecast)| {
                is_chore || forecast.outcomes.iter().flat_map(|outcome| &outcome.changes).any(helps)
            }),
            _ => false,
        };
        (is_free || orders.usual_attack() == Some(id))
            && view.ready(actor, id).is_ok()
            && cells.into_iter().any(does_good)
    };
    let is_fresh = |unit: &Unit| !unit.can_act() && !unit.stands() || unit.readiness.ap >= view.full_ap(unit);
    let is_untouched = view.units.iter().filter(|unit| unit.side() == Side::Squad).all(is_fresh);
    let ability = orders.abilities().into_iter().map(|(_, id)| id).find(is_of_use);
    ability.map(Undone::Ability).or(is_untouched.then_some(Undone::Everything))
}

/// Whether a hunt's fight has nothing left in it, as far as the squad knows, and ending the turn would cost nothing.
pub fn is_spent(view: &Observation, cost: impl FnOnce() -> TurnCost) -> bool {
    let is_free = |cost: TurnCost| cost.total.is_nothing() && !cost.is_grave();
    let is_fight =
        view.open_bargain().is_none() && view.hunt.is_some() && !view.is_travelling() && view.turn.ending.is_none();
    is_fight && !view.foes(Side::Squad).any(|foe| foe.is_seen_by(Side::Squad) || is_astir(view, foe)) && is_free(cost())
}

/// One that is awake and in sight, or was last seen near.
fn is_astir(view: &Observation, monster: &Unit) -> bool {
    let near = view.mission.hunt().map_or(i32::MAX, |(_, rules)| rules.senses.near);
    if monster.is_seen_by(Side::Squad) {
        !monster.readiness.unaware
    } else {
        view.foes(Side::Monsters).any(|unit| view.board.distance(unit.at, monster.at) <= near)
    }
}
