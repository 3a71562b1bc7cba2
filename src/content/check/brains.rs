use super::{Checker, Key};
use crate::content::limits::{DISTANCE, RANGE, WEIGHT};
use crate::content::{
    Ability, Action, Approach, Condition, Curve, Fact, FactScope, Mode, Pick, Preference, Ref, Targets, Term,
};

/// Where a fact is read, which decides what it can be about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    When,
    Stand,
    Action {
        has_target: bool,
    },
    /// Compared across foes, by `Lowest`, `Highest`, `Most` or `Least`.
    Foe,
    Trigger {
        has_other: bool,
    },
    /// In a shared list, which is checked again wherever it is used.
    Shared,
}

impl Checker<'_> {
    /// `abilities` are those that it may score, or `None` if a mistake elsewhere leaves them in doubt.
    pub(super) fn brain(&mut self, field: &'static str, modes: &mut [Mode], abilities: Option<&[Ref<Ability>]>) {
        let before = self.errors();
        self.each(field, modes, |checker, mode| {
            checker.each("when", &mut mode.when, |checker, condition| checker.condition(condition, Place::When));
            checker.each("actions", &mut mode.actions, |checker, action| checker.action(action, abilities));
            checker.each("stand", &mut mode.stand, |checker, term| checker.term(term, Place::Stand));
            checker.hard_range("pace", mode.pace, 0..=WEIGHT);
            checker.at("approach", |checker| match &mut mode.approach {
                Approach::Lowest(fact) | Approach::Highest(fact) => checker.fact(fact, Place::Foe),
                Approach::Toward(who) | Approach::Away(who) => checker.idle_tag(who),
                Approach::Keep(who, steps) => {
                    checker.idle_tag(who);
                    checker.hard_range(1, *steps, 0..=RANGE * 2);
                }
                Approach::Crowd(radius) => checker.hard_range(0, *radius, 0..=RANGE),
                _ => {}
            });
            checker.at("pick", |checker| match mode.pick {
                Pick::Best => {}
                Pick::Within(points) => checker.hard_range(0, points, 0..=WEIGHT),
                Pick::AtLeast(points) => checker.hard_range(0, points, -WEIGHT..=WEIGHT),
            });
        });
        // Only a sound brain can be reasoned about.
        if self.errors() == before {
            self.at(field, |checker| checker.idle_modes(modes));
        }
    }

    pub(super) fn action(&mut self, action: &mut Action, abilities: Option<&[Ref<Ability>]>) {
        let id = self.link_at("ability", &mut action.ability);
        let abilities = abilities.filter(|abilities| self.known.has_abilities(abilities));
        if id.is_some() && abilities.is_some_and(|abilities| !abilities.contains(&action.ability)) {
            self.hard_require(
                "ability",
                false,
                &format!("the brain scores `{}`, which is not in `abilities`", action.ability.name),
            );
        }
        let has_target = self.known.ability(&action.ability).is_none_or(|ability| ability.target != Targets::User);
        let place = Place::Action { has_target };
        self.each("score", &mut action.score, |checker, term| checker.term(term, place));
        self.each("times", &mut action.times, |checker, term| checker.term(term, place));
        self.each("veto", &mut action.veto, |checker, condition| checker.condition(condition, place));
        self.each("prefer", &mut action.prefer, |checker, (Preference::Lowest(fact) | Preference::Highest(fact))| {
            checker.fact(fact, place);
            if fact.scope() == FactScope::Actor {
                checker.warn(0, &format!("`{fact:?}` is the same for every option, so this prefers none of them"));
            }
        });
    }

    pub(super) fn curve(&mut self, key: impl Into<Key> + Copy, Curve { points }: &mut Curve) {
        self.hard_require(key, !points.is_empty(), "a curve needs at least one point");
        let mut last = None;
        self.each(key, points, |checker, &mut (x, y)| {
            checker.hard_range(0, x, -WEIGHT..=WEIGHT);
            checker.hard_range(1, y, -WEIGHT..=WEIGHT);
            if let Some(before) = last.replace(x).filter(|&before| before >= x) {
                checker.hard_report(&format!("a curve's points must be in rising order, but {x} follows {before}"));
            }
        });
    }

    pub(super) fn term(&mut self, term: &mut Term, place: Place) {
        match term {
            Term::Flat(points) => self.hard_range(0, *points, -WEIGHT..=WEIGHT),
            Term::Per(fact, points) => {
                self.fact(fact, place);
                self.hard_range(1, *points, -WEIGHT..=WEIGHT);
            }
            Term::If(fact, yes, no) => {
                self.fact(fact, place);
                self.hard_range(1, *yes, -WEIGHT..=WEIGHT);
                self.hard_range(2, *no, -WEIGHT..=WEIGHT);
            }
            Term::Curve(fact, curve) => {
                self.fact(fact, place);
                self.curve(1, curve);
            }
            Term::Use(list) => self.at(0, |checker| checker.use_of_list(list, place)),
            Term::When(condition, terms) => {
                self.at(0, |checker| checker.condition(condition, place));
                self.each(1, terms, |checker, term| checker.term(term, place));
            }
            Term::Scaled(term, percent) => {
                self.at(0, |checker| checker.term(term, place));
                self.at(1, |checker| checker.term(percent, place));
            }
        }
    }

    pub(super) fn condition(&mut self, condition: &mut Condition, place: Place) {
        match condition {
            Condition::Above(fact, _) | Condition::Below(fact, _) | Condition::Is(fact) => self.fact(fact, place),
            Condition::Exceeds(one, other) => {
                self.fact(one, place);
                self.fact_at(1, other, place);
            }
            Condition::Any(options) | Condition::All(options) => {
                self.each(0, options, |checker, option| checker.condition(option, place));
            }
            Condition::Not(inner) => self.at(0, |checker| checker.condition(inner, place)),
        }
    }

    /// A fact is nearly always the first thing in its brackets.
    fn fact(&mut self, fact: &mut Fact, place: Place) {
        self.fact_at(0, fact, place);
    }

    fn fact_at(&mut self, index: usize, fact: &mut Fact, place: Place) {
        self.at(index, |checker| {
            if let Some(reason) = misuse(fact, place) {
                checker.hard_report(&format!("`{fact:?}` {reason}"));
            }
            if let Some(who) = fact.who() {
                checker.idle_tag(who);
            }
            match fact {
                Fact::Has(status) | Fact::TargetHas(status) => drop(checker.link_at(0, status)),
                Fact::Cooldown(ability) => drop(checker.link_at(0, ability)),
                Fact::Most(inner) | Fact::Least(inner) => checker.fact(inner, Place::Foe),
                Fact::Count(_, radius) | Fact::CountNearTarget(_, radius) => {
                    checker.hard_range(1, *radius, 0..=DISTANCE);
                }
                Fact::InSight(_, radius) => checker.hard_range(1, *radius, 0..=RANGE),
                Fact::Openness(radius) => checker.hard_range(0, *radius, 1..=RANGE),
                _ => {}
            }
        });
    }
}

pub(super) fn misuse(fact: &Fact, place: Place) -> Option<&'static str> {
    let about_target = matches!(fact.scope(), FactScope::Target | FactScope::CellAndTarget);
    match place {
        Place::Trigger { .. } if fact.needs_planning() => {
            Some("is known only to a brain as it plans; a trigger reads only how things stand")
        }
        Place::Trigger { has_other: false } if about_target => {
            Some("is about the other party, and this trigger has none; try `Most` or `Least` of it")
        }
        Place::Foe if !about_target => {
            Some("is the same for every foe; use a fact about a target here, such as `TargetHp`")
        }
        Place::When | Place::Stand if about_target => {
            Some("is about a target, and there is none here; try `Most` or `Least` of it")
        }
        Place::When | Place::Stand if fact.scope() == FactScope::Forecast => {
            Some("is about an ability, and there is none here")
        }
        Place::When if *fact == Fact::Progress => Some("depends on the mode, so it cannot choose one"),
        Place::Action { has_target: false } if about_target => {
            Some("is about a target, but this ability is centred on its user")
        }
        _ => None,
    }
}
