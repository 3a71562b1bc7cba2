use super::{Checker, Key};
use crate::content::limits::{AMOUNT, AP, LEAP, RANGE, ROUNDS, WEIGHT};
use crate::content::{Ability, Affliction, Archetype, Effect, Leap, Occasion, Ref, Severity, Side, Tuning};

impl Checker<'_> {
    pub fn archetype(&mut self, archetype: &mut Archetype) {
        self.hard_range("hp", archetype.hp, 1..=AMOUNT);
        self.hard_range("ap", archetype.ap, 0..=AP);
        self.hard_range("sight", archetype.sight, 1..=RANGE);
        self.hard_range("clip", archetype.clip, 0..=AMOUNT);
        match (archetype.side, archetype.sanity) {
            (Side::Squad, Some(sanity)) => self.hard_range("sanity", sanity, 1..=AMOUNT),
            (Side::Squad, None) => self.hard_report("an investigator needs `sanity`"),
            (Side::Monsters, sanity) => self.hard_require("sanity", sanity.is_none(), "only investigators have sanity"),
        }
        if let Some(hide) = archetype.hide {
            self.at("hide", |checker| {
                checker.hard_range("beyond", hide.beyond, 0..=RANGE);
                checker.hard_range("blocks", hide.blocks, 0..=AMOUNT);
            });
        }
        if let Some(leap) = archetype.movement.leap {
            self.at("movement", |checker| checker.leap(leap));
        }
        self.each("reactions", &mut archetype.reactions, |checker, it| checker.link_routine(it, Occasion::Reaction));
        if let Some(routine) = &mut archetype.door_routine {
            self.at("door_routine", |checker| checker.link_routine(routine, Occasion::Door));
        }
        self.triggers(&mut archetype.triggers, Some(archetype.side));
        self.each("statuses", &mut archetype.statuses, |checker, status| {
            if checker.link(status).is_some_and(|id| checker.known.kits[id.index()] == Some(true)) {
                let advice = "so it cannot be innate; write what its kit gives in this file instead";
                checker.report(&format!("`{}` has a `kit`, {advice}", status.name));
            }
        });
        self.ability_list("abilities", &mut archetype.abilities, archetype.side);
        let listed = archetype.abilities.len();
        let abilities = match archetype.side {
            Side::Squad => self.with_common(&mut archetype.abilities),
            Side::Monsters => Some(&archetype.abilities[..]),
        };
        self.brain("brain", &mut archetype.brain, abilities);
        // After an error in either, what looks idle may be only its echo.
        let in_either = |path: &[Key]| matches!(path.first(), Some(Key::Field("abilities" | "brain")));
        if !self.found.iter().any(|finding| finding.severity == Severity::Error && in_either(&finding.path)) {
            self.idle_abilities(archetype, listed);
        }
    }

    pub(super) fn leap(&mut self, leap: Leap) {
        self.at("leap", |checker| {
            checker.hard_range("ap", leap.ap, 1..=AP);
            checker.hard_range("range", leap.range, 1..=LEAP);
        });
    }

    pub fn affliction(&mut self, affliction: &mut Affliction) {
        self.link_at("scar", &mut affliction.scar);
        self.ability_list("abilities", &mut affliction.abilities, Side::Squad);
        let abilities = self.with_common(&mut affliction.abilities);
        self.brain("brain", &mut affliction.brain, abilities);
    }

    pub fn tuning(&mut self, tuning: &mut Tuning) {
        self.hard_range("round_limit", tuning.round_limit, 1..=ROUNDS);
        self.hard_range("water_ap", tuning.water_ap, 1..=AP);
        self.ground_status("water_status", &mut tuning.water_status);
        for (name, ap) in [("open_ap", tuning.open_ap), ("unlock_ap", tuning.unlock_ap), ("smash_ap", tuning.smash_ap)]
        {
            self.hard_range(name, ap, 0..=AP);
        }
        self.hard_range("cover", tuning.cover, 0..=100);
        self.hard_range("crash_harm", tuning.crash_harm, 0..=AMOUNT);
        self.hard_range("pit_harm", tuning.pit_harm, 0..=AMOUNT);
        self.hard_range("bleed_rounds", tuning.bleed_rounds, 1..=ROUNDS);
        self.hard_range("rout_rounds", tuning.rout_rounds, 1..=ROUNDS);
        self.hard_range("touched_dread", tuning.touched_dread, 0..=AMOUNT);
        self.hard_range("touched_power", tuning.touched_power, 0..=AMOUNT);
        for (name, handicap) in [("story", tuning.story), ("hard", tuning.hard)] {
            self.at(name, |checker| {
                checker.hard_range("monster_hp_percent", handicap.monster_hp_percent, 1..=1000);
                checker.hard_range("slack", handicap.slack, 0..=WEIGHT);
            });
        }
        self.ability_list("common_abilities", &mut tuning.common_abilities, Side::Squad);
        self.brain("instincts", &mut tuning.instincts, Some(&tuning.common_abilities));
    }

    pub(super) fn ability_list(&mut self, field: &'static str, abilities: &mut [Ref<Ability>], side: Side) {
        let summons = |ability: &Ability| ability.has_effect(|effect| matches!(effect, Effect::Summon { .. }));
        let mut listed = Vec::new();
        self.each(field, abilities, |checker, ability| match checker.link(ability) {
            Some(id) if listed.contains(&id) => checker.report(&format!("`{}` is listed twice", ability.name)),
            Some(_) if side == Side::Squad && checker.known.ability(ability).is_some_and(summons) => {
                checker.hard_report(&format!("`{}` summons monsters, so no investigator can have it", ability.name));
            }
            id => listed.extend(id),
        });
    }

    /// Adds what every investigator can do, and gives the whole list, unless that is not known.
    fn with_common<'list>(&self, abilities: &'list mut Vec<Ref<Ability>>) -> Option<&'list [Ref<Ability>]> {
        for common in self.known.common.as_ref()? {
            if !abilities.contains(common) {
                abilities.push(common.clone());
            }
        }
        Some(abilities)
    }
}
