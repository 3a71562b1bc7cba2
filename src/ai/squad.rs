//! The computer in the player's place. Investigators act in any order, so it takes the most urgent plan first.

use super::Skill;
use super::plan::{Plan, Urgency, plan_with};
use super::situation::Survey;
use crate::content::Side;
use crate::rules::View;

/// `None` when nobody has anything left to do.
pub fn plan_squad(view: &View, skill: Skill) -> Option<Plan> {
    let survey = Survey::new(view, Side::Squad);
    let able = view.units().iter().filter(|unit| unit.side() == Side::Squad && unit.can_act());
    let plans = able.map(|unit| plan_with(&survey, unit, skill)).filter(|plan| plan.urgency != Urgency::Nothing);
    plans.min_by_key(|plan| std::cmp::Reverse(plan.urgency))
}
