use super::Checker;
use super::limits::{AMOUNT, AP, DISTANCE, RANGE, ROUNDS, UNITS};
use crate::content::{Ability, Effect, HazardKind, Targets};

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
        let (target, is_area) = (ability.target, ability.radius.is_some());
        let mut moves = 0;
        self.each("effects", &mut ability.effects, |checker, effect| {
            checker.effect(effect);
            if let Some(need) = unmet_need(effect, target, is_area) {
                checker.hard_report(need);
            }
            let displaces = matches!(effect, Effect::Push(_) | Effect::Pull);
            moves += usize::from(displaces);
            if displaces && moves > 1 {
                checker.hard_report("an ability can push or pull only once");
            }
        });
    }

    pub fn hazard(&mut self, hazard: &HazardKind) {
        self.hazard_figure(hazard.figure.as_deref());
        self.hard_range("harm", hazard.harm, 0..=AMOUNT);
        self.hard_range("dread", hazard.dread, 0..=AMOUNT);
    }

    fn effect(&mut self, effect: &mut Effect) {
        match effect {
            Effect::Harm(hp) | Effect::Heal(hp) | Effect::Raise(hp) => self.hard_range(0, *hp, 1..=AMOUNT),
            Effect::Dread(sanity) | Effect::Soothe(sanity) => self.hard_range(0, *sanity, 1..=AMOUNT),
            Effect::Push(cells) | Effect::Overwatch(cells) => self.hard_range(0, *cells, 1..=RANGE),
            Effect::Hold { grip, dread, breaks_at } => {
                self.hard_range("grip", *grip, 1..=ROUNDS);
                self.hard_range("dread", *dread, 0..=AMOUNT);
                self.hard_range("breaks_at", *breaks_at, 1..=AMOUNT);
            }
            Effect::Summon { kinds, cap } => {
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
            | Effect::Release
            | Effect::Struggle
            | Effect::Reload
            | Effect::OpenDoor
            | Effect::CloseDoor => {}
        }
    }
}

/// Why an effect could never do anything in an ability of this shape.
fn unmet_need(effect: &Effect, target: Targets, is_area: bool) -> Option<&'static str> {
    let (met, need) = match effect {
        Effect::Summon { .. } => (target == Targets::FreeCell, "a summons needs `target: FreeCell`"),
        Effect::OpenDoor | Effect::CloseDoor => (target == Targets::Door, "this effect needs `target: Door`"),
        Effect::Raise(_) => {
            (target == Targets::DownedAlly && !is_area, "this needs `target: DownedAlly`, and no radius")
        }
        Effect::Hold { .. } => (target == Targets::Foe && !is_area, "a hold needs `target: Foe`, and no radius"),
        Effect::Pull => (
            matches!(target, Targets::Foe | Targets::Ally | Targets::Anyone) && !is_area,
            "a pull needs one other unit as its target",
        ),
        Effect::Hazard(..) | Effect::Reload | Effect::Overwatch(_) | Effect::Struggle => return None,
        _ => (
            is_area || !matches!(target, Targets::Cell | Targets::FreeCell | Targets::Door),
            "this effect acts on units, so an ability aimed at a cell needs a `radius` (0 for that cell alone)",
        ),
    };
    (!met).then_some(need)
}
