//! The computer in the player's place. Investigators act in any order, so it takes the most urgent plan first.

use std::cmp::Reverse;

use super::Skill;
use super::plan::{Draft, Plan, Urgency};
use super::side_context::SideContext;
use crate::content::Side;
use crate::rules::View;

/// `None` when nobody has anything left to do.
pub fn plan_squad(view: &View, skill: Skill) -> Option<Plan> {
    let side = SideContext::new(view, Side::Squad);
    let able = view.units.iter().filter(|unit| unit.side() == Side::Squad && unit.can_act());
    let mut drafts: Vec<_> = able
        .map(|unit| (unit.id, Draft::new(&side, unit, skill)))
        .map(|(id, draft)| ((draft.ceiling(), Reverse(id)), Box::new(draft)))
        .collect();
    drafts.sort_unstable_by_key(|(ceiling, _)| Reverse(*ceiling));
    // Among equals, the first in id order. A draft that cannot beat the best so far is never finished.
    let rank = |plan: &Plan| (plan.urgency, Reverse(plan.unit));
    let mut best: Option<Plan> = None;
    for (ceiling, draft) in drafts {
        if best.as_ref().is_none_or(|best| ceiling > rank(best)) {
            best = best.into_iter().chain([draft.decide()]).max_by_key(rank);
        }
    }
    best.filter(|plan| plan.urgency != Urgency::Nothing)
}
