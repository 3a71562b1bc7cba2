//! What is legal, but can never happen.

use std::collections::BTreeSet;

use super::{Checker, Finding, Key};
use crate::content::{
    Ability, Action, Affects, Archetype, Condition, Content, Curve, Effect, Fact, Id, Mode, Problems, Ref, Severity,
    Side, Targets, Term, Who, unknown,
};

impl Checker<'_> {
    /// Its abilities must have been linked.
    pub(super) fn idle_abilities(&mut self, archetype: &Archetype, listed: usize) {
        for (index, own) in archetype.abilities.iter().enumerate().take(listed) {
            let Some(ability) = self.known.ability(own) else { continue };
            let name = &own.name;
            let prices = [
                ("ap", ability.ap.0, Some(archetype.ap.0)),
                ("clip", ability.ammo, Some(archetype.clip)),
                ("sanity", ability.sanity.0, archetype.sanity.map(i32::from)),
            ];
            let too_dear = prices.into_iter().find_map(|(field, price, purse)| {
                let purse = purse.filter(|&purse| price > purse)?;
                Some(format!("`{name}` can never be used: it costs {price}, and `{field}` is only {purse}"))
            });
            let is_scored = archetype.brain.iter().flat_map(|mode| &mode.actions).any(|action| action.ability == *own);
            // The player needs no brain, and overwatch fires a gun unscored.
            let unscored = (archetype.side == Side::Monsters && !is_scored && ability.aim.is_none())
                .then(|| format!("`{name}` will never be used, since no action in the brain scores it"));
            if let Some(cause) = too_dear.or(unscored) {
                self.at("abilities", |checker| checker.warn(index, &cause));
            }
        }
    }

    /// `who` is the first thing in its brackets. Another mod may bring the tag, so this is no error.
    pub(super) fn idle_tag(&mut self, who: &Who) {
        if let (Who::Tagged(tag), Some(tags)) = (who, &self.known.tags)
            && !tags.contains(tag)
        {
            let cause = unknown("monster or investigator tagged", tag, tags.iter().map(String::as_str));
            self.at(0, |checker| checker.warn(0, &cause));
        }
    }

    pub(super) fn idle_modes(&mut self, modes: &[Mode]) {
        for (index, mode) in modes.iter().enumerate() {
            let shadows = |earlier: &Mode| {
                earlier.when.iter().all(|theirs| always(theirs) || mode.when.iter().any(|ours| implies(ours, theirs)))
            };
            if let Some(earlier) = modes[..index].iter().position(shadows) {
                let cause = format!(
                    "this mode is never reached: the first mode that holds is used, and mode {} holds whenever this does",
                    earlier + 1
                );
                self.warn(index, &cause);
            } else if !can_all_hold(&mode.when) {
                self.at(index, |checker| checker.warn("when", "this mode is never reached: its `when` cannot hold"));
            }
            for (number, action) in mode.actions.iter().enumerate() {
                if let Some(reason) = never_chosen(action) {
                    let cause = format!("`{}` is never chosen here: {reason}", action.ability.name);
                    self.at(index, |checker| checker.at("actions", |checker| checker.warn(number, &cause)));
                }
            }
        }
    }
}

/// A warning for each `Ap` that reaches only foes, and never during their own turn.
pub fn wasted_ap(content: &Content) -> Problems {
    const CAUSE: &str =
        "this changes nothing, since a foe's AP are refilled as its turn starts; give it a status with `ap` instead";
    let triggers = content.archetypes.iter().map(|(_, kind)| &kind.triggers);
    let triggers = triggers.chain(content.statuses.iter().map(|(_, status)| &status.triggers));
    let triggered: BTreeSet<_> = triggers.flatten().map(|trigger| trigger.ability.id.index()).collect();
    let mut problems = Problems::default();
    for (id, ability) in content.abilities.iter() {
        let is_at_foes =
            if ability.has_area() { ability.affects == Affects::Foes } else { ability.target == Targets::Foe };
        // A trigger or overwatch may use it in the foe's turn, and a thrall acts for the user.
        let may_count = triggered.contains(&id.index())
            || ability.has_effect(|effect| matches!(effect, Effect::Enthral(_)))
            || ability.aim.is_some() && is_fired_on_watch(content, id);
        if is_at_foes
            && !may_count
            && let Some(path) = path_to_ap(&ability.effects, &[Key::Field("effects")])
            && let Some(source) = content.sources.find(&format!("abilities/{}.ron", content.abilities.name(id)))
        {
            Finding { severity: Severity::Warning, path, cause: CAUSE.to_owned() }.place(source, &mut problems);
        }
    }
    problems
}

fn is_fired_on_watch(content: &Content, gun: Id<Ability>) -> bool {
    let watches = |own: &Ref<Ability>| content.abilities[own.id].has_effect(|it| matches!(it, Effect::Overwatch(_)));
    content
        .archetypes
        .iter()
        .any(|(_, kind)| kind.abilities.iter().any(|own| own.id == gun) && kind.abilities.iter().any(watches))
}

fn path_to_ap(effects: &[Effect], list: &[Key]) -> Option<Vec<Key>> {
    effects.iter().enumerate().find_map(|(index, effect)| match effect {
        Effect::Ap(_) => Some([list, &[Key::Item(index)]].concat()),
        Effect::OnStatus(_, inner) => path_to_ap(inner, &[list, &[Key::Item(index), Key::Item(1)]].concat()),
        Effect::OnHit(inner) => path_to_ap(inner, &[list, &[Key::Item(index), Key::Item(0)]].concat()),
        _ => None,
    })
}

fn never_chosen(action: &Action) -> Option<&'static str> {
    if action.veto.iter().any(always) {
        Some("its `veto` always holds")
    } else {
        (!action.score.iter().any(can_be_positive)).then_some("an action must score above zero, and this cannot")
    }
}

fn can_be_positive(term: &Term) -> bool {
    match term {
        Term::Flat(points) => *points > 0,
        Term::Per(fact, points) => *points > 0 || *points < 0 && bounds(fact).0 < 0,
        Term::If(_, yes, no) => *yes.max(no) > 0,
        Term::Curve(_, Curve { points, .. }) => points.is_empty() || points.iter().any(|&(_, y)| y > 0),
        Term::Scaled(..) | Term::Use(_) => true,
        Term::When(condition, terms) => !never(condition) && terms.iter().any(can_be_positive),
    }
}

/// No value of the fact lies outside these.
fn bounds(fact: &Fact) -> (i64, i64) {
    #[allow(clippy::enum_glob_use, reason = "the table is the point")]
    use Fact::*;
    match fact {
        IsCaptive | Holding | Has(_) | InCover | InWater | InDoorway | TargetIs(_) | TargetHas(_) => (0, 1),
        HpPercent | SanityPercent | AmmoPercent | TargetHpPercent | TargetSanityPercent => (0, 100),
        Progress => (i64::MIN, i64::MAX),
        _ => (0, i64::MAX),
    }
}

/// The fact that a plain comparison is about, and the least and most of it that pass.
fn passing(condition: &Condition) -> Option<(&Fact, i64, i64)> {
    match condition {
        Condition::Above(fact, n) => Some((fact, bounds(fact).0.max(i64::from(*n) + 1), bounds(fact).1)),
        Condition::Below(fact, n) => Some((fact, bounds(fact).0, bounds(fact).1.min(i64::from(*n) - 1))),
        Condition::Is(fact) if bounds(fact).0 >= 0 => Some((fact, 1, bounds(fact).1)),
        Condition::Is(_) | Condition::Exceeds(..) | Condition::Any(_) | Condition::All(_) | Condition::Not(_) => None,
    }
}

fn always(condition: &Condition) -> bool {
    match condition {
        Condition::Any(options) => options.iter().any(always),
        Condition::All(parts) => parts.iter().all(always),
        Condition::Not(inner) => never(inner),
        _ => passing(condition).is_some_and(|(fact, least, most)| (least, most) == bounds(fact)),
    }
}

fn never(condition: &Condition) -> bool {
    match condition {
        Condition::Any(options) => options.iter().all(never),
        Condition::All(parts) => !can_all_hold(parts),
        Condition::Not(inner) => always(inner),
        _ => passing(condition).is_some_and(|(_, least, most)| least > most),
    }
}

fn implies(one: &Condition, other: &Condition) -> bool {
    match passing(one).zip(passing(other)) {
        Some((one, other)) => one.0 == other.0 && one.1 >= other.1 && one.2 <= other.2,
        None => one == other,
    }
}

fn can_all_hold(conditions: &[Condition]) -> bool {
    let ranges = || conditions.iter().filter_map(passing);
    !conditions.iter().any(never) && !ranges().any(|one| ranges().any(|other| one.0 == other.0 && one.1 > other.2))
}
