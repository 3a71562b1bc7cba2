use super::{Checker, Key};
use crate::content::limits::{AMOUNT, AP, DISTANCE, RANGE, ROUNDS, UNITS};
use crate::content::{Ability, Effect, HazardKind, Ref, Round, Status, Targets};

/// What some effects are applied to.
#[derive(Clone, Copy)]
struct Recipients {
    target: Targets,
    is_area: bool,
    is_shot: bool,
    is_on_user: bool,
}

impl Checker<'_> {
    pub fn ability(&mut self, ability: &mut Ability) {
        self.icon(ability.icon.as_deref());
        // A free ability could be used for ever.
        self.hard_range("ap", ability.ap, 1..=AP);
        self.hard_range("sanity", ability.sanity, 0..=AMOUNT);
        self.hard_range("ammo", ability.ammo, 0..=AMOUNT);
        self.hard_range("cooldown", ability.cooldown, 0..=ROUNDS);
        self.hard_range("charges", ability.charges.unwrap_or(1), 1..=AMOUNT);
        self.hard_range("noise", ability.noise, 0..=DISTANCE);
        self.hard_range("range", ability.range, 0..=RANGE);
        self.hard_range("radius", ability.radius.unwrap_or(0), 0..=RANGE);
        if let Some(aim) = ability.aim {
            self.at("aim", |checker| {
                checker.hard_range("chance", aim.chance, 0..=200);
                checker.hard_range("within", aim.within, 0..=RANGE);
                checker.hard_range("falloff", aim.falloff, 0..=100);
                checker.hard_range("graze", aim.graze, 0..=AMOUNT);
            });
        }
        self.require("effects", !ability.effects.is_empty(), "an ability needs at least one effect");
        self.hard_range("delay", ability.delay, 0..=ROUNDS);
        if ability.shape.is_some() {
            self.require("shape", ability.radius.is_none(), "an area is either a `shape` or a `radius`; leave one out");
            let cause =
                "a shape points from its user through its target, so this needs a target such as `Foe` or `Cell`";
            self.require("shape", ability.target != Targets::User, cause);
        }
        let is_area = ability.has_area() || ability.delay.0 > 0 && ability.target == Targets::Cell;
        let recipients =
            Recipients { target: ability.target, is_area, is_shot: ability.aim.is_some(), is_on_user: false };
        self.effects("effects".into(), &mut ability.effects, recipients);
    }

    fn effects(&mut self, key: Key, effects: &mut [Effect], recipients: Recipients) {
        let mut follows_harm = false;
        self.each(key, effects, |checker, effect| {
            checker.effect(effect, recipients);
            if let Some(need) = unmet_need(effect, recipients) {
                checker.hard_report(need);
            }
            if matches!(effect, Effect::OnHit(_)) && recipients.is_shot && !follows_harm {
                checker.report("`OnHit` follows a shot, so it needs a `Harm` before it");
            }
            follows_harm |= matches!(effect, Effect::Harm(_));
        });
    }

    fn inner_effects(&mut self, place: usize, effects: &mut [Effect], recipients: Recipients) {
        self.require(place, !effects.is_empty(), "this needs at least one effect");
        self.effects(place.into(), effects, Recipients { is_shot: false, ..recipients });
    }

    /// A status that the ground lays, and its rounds.
    pub(super) fn ground_status(&mut self, field: &'static str, laid: &mut Option<(Ref<Status>, Round)>) {
        if let Some((status, rounds)) = laid {
            self.at(field, |checker| {
                checker.link_at(0, status);
                checker.hard_range(1, *rounds, 1..=ROUNDS);
            });
        }
    }

    pub fn hazard(&mut self, hazard: &mut HazardKind) {
        self.ground_status("status", &mut hazard.status);
        self.hazard_figure(hazard.figure.as_deref());
        self.hard_range("harm", hazard.harm, 0..=AMOUNT);
        self.hard_range("dread", hazard.dread, 0..=AMOUNT);
    }

    fn effect(&mut self, effect: &mut Effect, recipients: Recipients) {
        match effect {
            Effect::OnUser(inner) => self.inner_effects(0, inner, Recipients { is_on_user: true, ..recipients }),
            Effect::OnHit(inner) => self.inner_effects(0, inner, recipients),
            Effect::OnStatus(status, inner) => {
                self.link_at(0, status);
                self.inner_effects(1, inner, recipients);
            }
            Effect::Ap(by) => {
                self.hard_range(0, *by, -AP..=AP);
                self.require(0, *by != 0, "this would change nothing");
            }
            Effect::Cure(status) => _ = self.link_at(0, status),
            Effect::Enthral(rounds) => self.hard_range(0, *rounds, 1..=ROUNDS),
            Effect::Harm(hp) | Effect::Heal(hp) | Effect::Raise(hp) => self.hard_range(0, *hp, 1..=AMOUNT),
            Effect::Dread(sanity) | Effect::Soothe(sanity) => self.hard_range(0, *sanity, 1..=AMOUNT),
            Effect::Push(cells) | Effect::Overwatch(cells) => self.hard_range(0, *cells, 1..=RANGE),
            Effect::Hold { grip, dread, breaks_at } => {
                self.hard_range("grip", *grip, 1..=ROUNDS);
                self.hard_range("dread", *dread, 0..=AMOUNT);
                self.hard_range("breaks_at", *breaks_at, 1..=AMOUNT);
            }
            Effect::Summon { kinds, cap, .. } => {
                self.hard_require("kinds", !kinds.is_empty(), "a summons needs at least one kind");
                self.each("kinds", kinds, Self::link_monster);
                self.hard_range("cap", *cap, 1..=UNITS as i32);
            }
            Effect::Status(status, rounds) => {
                self.link_at(0, status);
                self.hard_range(1, *rounds, 1..=ROUNDS);
            }
            Effect::Hazard(hazard, rounds) => {
                self.link_at(0, hazard);
                self.hard_range(1, *rounds, 1..=ROUNDS);
            }
            Effect::Pull
            | Effect::Ground(_)
            | Effect::Dash
            | Effect::Teleport
            | Effect::Swap
            | Effect::Release
            | Effect::Struggle
            | Effect::Reload
            | Effect::OpenDoor
            | Effect::CloseDoor => {}
        }
    }
}

/// Why an effect could never do anything in an ability of this shape.
fn unmet_need(effect: &Effect, Recipients { target, is_area, is_on_user, .. }: Recipients) -> Option<&'static str> {
    let is_at_a_cell = matches!(target, Targets::Cell | Targets::FreeCell | Targets::Door);
    let is_one_other = matches!(target, Targets::Foe | Targets::Ally | Targets::Anyone) && !is_area;
    let on_units = (
        is_area || is_on_user || !is_at_a_cell,
        "this effect acts on units, so an ability aimed at a cell needs a `radius` (0 for that cell alone)",
    );
    let (met, need) = match effect {
        Effect::Push(_) | Effect::Pull | Effect::Swap | Effect::Hold { .. } | Effect::Enthral(_) | Effect::Raise(_)
            if is_on_user =>
        {
            (false, "nobody can do this to themselves, so it cannot be in `OnUser`")
        }
        Effect::OpenDoor | Effect::CloseDoor => (target == Targets::Door, "this effect needs `target: Door`"),
        Effect::Raise(_) => {
            (target == Targets::DownedAlly && !is_area, "this needs `target: DownedAlly`, and no radius")
        }
        Effect::Hold { .. } => {
            (target == Targets::Foe && !is_area, "a hold needs `target: Foe`, and no radius or shape")
        }
        Effect::Pull => (is_one_other, "a pull needs one other unit as its target"),
        Effect::Swap => (is_one_other, "a swap needs one other unit as its target"),
        Effect::Dash => (!matches!(target, Targets::User | Targets::Door), "a dash needs a unit or a cell to rush at"),
        Effect::Teleport => (
            matches!(target, Targets::Cell | Targets::FreeCell),
            "a teleport needs `target: FreeCell`; `Swap` takes a unit's place",
        ),
        Effect::Enthral(_) if !is_area => (
            matches!(target, Targets::Foe | Targets::Anyone),
            "only a foe can be enthralled, so this needs `target: Foe` or an area",
        ),
        Effect::Summon { .. }
        | Effect::Hazard(..)
        | Effect::Ground(_)
        | Effect::Reload
        | Effect::Overwatch(_)
        | Effect::Struggle
        | Effect::OnUser(_) => return None,
        Effect::Harm(_)
        | Effect::Dread(_)
        | Effect::Heal(_)
        | Effect::Soothe(_)
        | Effect::Push(_)
        | Effect::Release
        | Effect::Status(..)
        | Effect::Cure(_)
        | Effect::Ap(_)
        | Effect::Enthral(_)
        | Effect::OnStatus(..)
        | Effect::OnHit(_) => on_units,
    };
    (!met).then_some(need)
}
