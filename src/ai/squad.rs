//! The computer in the player's place. Investigators act in any order, so it takes the most urgent plan first.

use std::cmp::Reverse;

use super::Skill;
use super::plan::{Draft, Plan, Urgency};
use super::side_context::SideContext;
use crate::content::{Side, limits};

/// `None` when nobody has anything left to do. A larger squad than a chronicle allows is played that many at a time,
/// so that an order costs no more however many wait behind them.
pub(super) fn plan_squad(side: &SideContext, skill: Skill) -> Option<Plan> {
    let mut able = side.view.able(Side::Squad);
    let mut drafts: Vec<_> = able
        .by_ref()
        .take(limits::LARGEST_SQUAD)
        .map(|unit| (unit.id, Box::new(Draft::new(side, unit, skill))))
        .collect();
    // Among equals, the first in id order. Work goes to the most promising draft, until none can beat the best so far.
    let rank = |plan: &Plan| (plan.urgency, Reverse(plan.unit));
    let mut best: Option<Plan> = None;
    while let Some((ceiling, index)) =
        drafts.iter().enumerate().map(|(index, (unit, draft))| ((draft.ceiling(), Reverse(*unit)), index)).max()
        && best.as_ref().is_none_or(|best| ceiling > rank(best))
    {
        if !drafts[index].1.tighten() {
            best = best.into_iter().chain([drafts.swap_remove(index).1.decide()]).max_by_key(rank);
        }
    }
    // With others waiting, one who has nothing to do finishes, and so makes room.
    best.filter(|plan| plan.urgency != Urgency::Nothing || able.next().is_some())
}
