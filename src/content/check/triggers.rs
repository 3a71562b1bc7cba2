use super::Checker;
use super::brains::Place;
use crate::content::limits::{LIST, RANGE};
use crate::content::{Ability, Effect, Occurrence, Round, Side, Subject, Targets, Trigger, TriggerAim};

impl Checker<'_> {
    /// `side` is the owner's, unless they belong to a status.
    pub(super) fn triggers(&mut self, triggers: &mut [Trigger], side: Option<Side>) {
        self.each("triggers", triggers, |checker, trigger| checker.trigger(trigger, side));
    }

    fn trigger(&mut self, trigger: &mut Trigger, side: Option<Side>) {
        self.link_at("ability", &mut trigger.ability);
        self.hard_range("per_round", trigger.per_round, 1..=LIST as i32);
        if let Some(radius) = trigger.of.radius() {
            self.at("of", |checker| checker.hard_range(0, radius, 1..=RANGE));
        }
        let (on, is_own) = (trigger.on, trigger.of == Subject::Owner);
        let has_other = !is_own || !matches!(on, Occurrence::TurnStart | Occurrence::TurnEnd);
        self.each("when", &mut trigger.when, |checker, it| checker.condition(it, Place::Trigger { has_other }));
        let cause = format!("nobody else has a part in `{on:?}`, so there is no `Other` to aim at");
        self.require("at", has_other || trigger.at == TriggerAim::User, &cause);
        if is_own
            && side == Some(Side::Monsters)
            && matches!(on, Occurrence::Shaken | Occurrence::Touched | Occurrence::Break)
        {
            self.warn(
                "on",
                &format!("a monster has no sanity, so `{on:?}` never comes; `of: Foes(3)` watches those near it"),
            );
        }
        if let Some(cause) = self.known.ability(&trigger.ability).and_then(|ability| misuse(trigger, ability, side)) {
            self.require("ability", false, &format!("`{}` {cause}", trigger.ability.name));
        }
    }
}

/// Why the ability could never work in this trigger.
fn misuse(trigger: &Trigger, ability: &Ability, side: Option<Side>) -> Option<&'static str> {
    let is_own = trigger.of == Subject::Owner;
    let is_last_act = is_own && trigger.on == Occurrence::Death && side != Some(Side::Squad);
    let aims_at_the_fallen = trigger.on == if is_own { Occurrence::Kill } else { Occurrence::Death };
    let aims_at_another =
        matches!(ability.target, Targets::Foe | Targets::Ally | Targets::Anyone | Targets::DownedAlly);
    let needs_one_standing = aims_at_another && ability.target != Targets::DownedAlly && !ability.has_area();
    Some(match trigger.at {
        _ if ability.target == Targets::Door => "is aimed at a door, and a trigger is aimed at a unit or its cell",
        TriggerAim::User if aims_at_another || ability.shape.is_some() => {
            "is aimed at someone else, so this trigger needs `at: Other`"
        }
        TriggerAim::Other if ability.target == Targets::User => {
            "is centred on its user, so it cannot be aimed `at: Other`; give it `target: Foe` or `target: Cell`"
        }
        TriggerAim::Other if aims_at_the_fallen && needs_one_standing => {
            "needs a standing target, but `Other` here is the cell of the fallen; give it `target: Cell`"
        }
        _ if is_last_act && ability.delay > Round::ZERO => "has a `delay`, and a delayed attack dies with its user",
        _ if is_last_act && ability.has_effect(|effect| matches!(effect, Effect::Summon { bound: true, .. })) => {
            "summons creatures that would die with their summoner at once; add `bound: false` to its `Summon`"
        }
        _ if side == Some(Side::Squad) && ability.has_effect(|effect| matches!(effect, Effect::Summon { .. })) => {
            "summons monsters, so no investigator can have it"
        }
        TriggerAim::User | TriggerAim::Other => return None,
    })
}
