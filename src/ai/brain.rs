//! Which mode a unit thinks in.

use std::borrow::Cow;

use super::table::Row;
use super::unit_context::UnitContext;
use crate::content::{Ability, Action, Approach, Condition, Effect, Fact, Mode, Ref, Side, Targets, Term, Who};
use crate::rules::{Unit, View};

/// How well the computer plays a side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Skill {
    /// By each archetype's own brain.
    #[default]
    Skilled,
    /// The yardstick for brains: it walks to the nearest foe and does the most harm that it can.
    Naive,
}

/// The first mode whose conditions hold. With none, the unit stands still.
pub fn choose_mode<'a>(context: &UnitContext<'a>, skill: Skill) -> Cow<'a, Mode> {
    let mut here = context.table([]);
    choose_mode_by(context.view, context.actor, skill, |condition| {
        here.rows.resize(1, Row::default());
        here.holds(condition).at(0)
    })
}

pub fn choose_mode_by<'a>(
    view: &View<'a>,
    actor: &Unit,
    skill: Skill,
    mut holds: impl FnMut(&Condition) -> bool,
) -> Cow<'a, Mode> {
    let content = view.content();
    let instincts = if actor.side() == Side::Squad { content.tuning.instincts.as_slice() } else { &[] };
    let own = match (actor.possessed_by(), skill) {
        (Some(affliction), _) => Some(&content.afflictions[affliction].brain),
        (None, Skill::Skilled) => Some(&view.kind(actor).brain),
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
    let mut action = Action { ability: reference.clone(), score: Vec::new(), times: Vec::new(), veto: Vec::new() };
    if ability.is_attack() {
        // A point of body is worth a point of mind, and either outweighs any chore. Ties go to the shorter walk.
        action.score = vec![Term::Per(Fact::Damage, 10), Term::Per(Fact::SanityDrained, 100)];
        if ability.target == Targets::Cell {
            action.veto.push(Condition::Below(Fact::CountNearTarget(Who::Foes, ability.radius.unwrap_or(0)), 1));
        }
    } else if ability.effects.iter().any(|effect| matches!(effect, Effect::Summon { .. } | Effect::Reload)) {
        action.score.push(Term::Flat(1));
    } else {
        return None;
    }
    Some(action)
}
