//! Which mode a unit thinks in.

use std::borrow::Cow;

use super::unit_context::UnitContext;
use crate::content::{Ability, Action, Approach, Condition, Effect, Fact, Mode, Ref, Targets, Term, Who};

/// How well the computer plays a side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Skill {
    /// By each archetype's own brain.
    #[default]
    Skilled,
    /// The yardstick for brains: it walks to the nearest foe and does the most harm that it can.
    Naive,
    /// For the squad alone: the expert gives its orders, and brains play as for `Skilled`.
    Expert,
}

/// The first mode whose conditions hold. With none, the unit stands still.
pub fn choose_mode<'c>(context: &'c UnitContext, skill: Skill) -> &'c Mode {
    context.mode.get_or_init(|| find_mode(context, skill))
}

fn find_mode<'a>(context: &UnitContext<'_, 'a>, skill: Skill) -> Cow<'a, Mode> {
    let (view, actor, mut here) = (context.side.view, context.actor, context.table([0]));
    let mut holds = |condition: &Condition| here.holds(condition).at(0);
    let instincts = if actor.is_investigator() { view.content().tuning.instincts.as_slice() } else { &[] };
    let own = match (actor.possessed_by(), skill) {
        (Some(affliction), _) => Some(&view.content().afflictions[affliction].brain),
        (None, Skill::Skilled | Skill::Expert) => Some(&view.kind(actor).brain),
        (None, Skill::Naive) => None,
    };
    match instincts.iter().chain(own.into_iter().flatten()).find(|mode| mode.when.iter().all(&mut holds)) {
        Some(mode) => Cow::Borrowed(mode),
        None if own.is_some() => Cow::Owned(Mode::default()),
        None => Cow::Owned(Mode {
            name: "naive".to_owned(),
            actions: view
                .kind(actor)
                .abilities
                .iter()
                .filter_map(|own| naive_action(own, view.ability(own.id)))
                .collect(),
            approach: Approach::Nearest,
            ..Mode::default()
        }),
    }
}

fn naive_action(reference: &Ref<Ability>, ability: &Ability) -> Option<Action> {
    let score = if ability.is_attack() {
        // A point of body is worth a point of mind, and either outweighs any other job. Ties go to the shorter walk.
        vec![Term::Per(Fact::Damage, 10), Term::Per(Fact::SanityDrained, 100)]
    } else if ability.has_effect(|effect| matches!(effect, Effect::Summon { .. } | Effect::Reload)) {
        vec![Term::Flat(1)]
    } else {
        return None;
    };
    Some(plain_action(reference, ability, score))
}

/// For an ability that no brain speaks for. An attack on the ground is tried only near a foe.
pub(super) fn plain_action(reference: &Ref<Ability>, ability: &Ability, score: Vec<Term>) -> Action {
    let mut veto = Vec::new();
    if ability.is_attack() && ability.target == Targets::Cell && ability.shape.is_none() {
        veto.push(Condition::Below(Fact::CountNearTarget(Who::Foes, ability.radius.unwrap_or(0)), 1));
    }
    Action { ability: reference.clone(), score, times: Vec::new(), veto, prefer: Vec::new() }
}
