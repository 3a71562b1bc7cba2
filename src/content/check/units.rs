use super::limits::{AMOUNT, AP, LEAP, RANGE, ROUNDS, WEIGHT};
use super::{Checker, Key};
use crate::content::{Ability, Affliction, Archetype, Effect, Leap, Occasion, Ref, Severity, Side, Tuning};

impl Checker<'_> {
    pub fn archetype(&mut self, archetype: &mut Archetype) {
        self.number("hp", archetype.hp, 1..=AMOUNT);
        self.number("ap", archetype.ap, 0..=AP);
        self.number("sight", archetype.sight, 1..=RANGE);
        self.number("clip", archetype.clip, 0..=AMOUNT);
        match (archetype.side, archetype.sanity) {
            (Side::Squad, Some(sanity)) => self.number("sanity", sanity, 1..=AMOUNT),
            (Side::Squad, None) => self.report("an investigator needs `sanity`"),
            (Side::Monsters, sanity) => self.require("sanity", sanity.is_none(), "only investigators have sanity"),
        }
        if let Some(hide) = archetype.hide {
            self.at("hide", |checker| {
                checker.number("beyond", hide.beyond, 0..=RANGE);
                checker.number("blocks", hide.blocks, 0..=AMOUNT);
            });
        }
        if let Some(leap) = archetype.movement.leap {
            self.at("movement", |checker| checker.leap(leap));
        }
        self.each("reactions", &mut archetype.reactions, |checker, it| checker.link_routine(it, Occasion::Reaction));
        if let Some(routine) = &mut archetype.door_routine {
            self.at("door_routine", |checker| checker.link_routine(routine, Occasion::Door));
        }
        self.ability_list("abilities", &mut archetype.abilities, archetype.side);
        let listed = archetype.abilities.len();
        if archetype.side == Side::Squad {
            self.grant_common(&mut archetype.abilities);
        }
        self.brain("brain", &mut archetype.brain, &archetype.abilities);
        // After an error in either, what looks idle may be only its echo.
        let in_either = |path: &[Key]| matches!(path.first(), Some(Key::Field("abilities" | "brain")));
        if !self.found.iter().any(|finding| finding.severity == Severity::Error && in_either(&finding.path)) {
            self.idle_abilities(archetype, listed);
        }
    }

    pub(super) fn leap(&mut self, leap: Leap) {
        self.at("leap", |checker| {
            checker.number("ap", leap.ap, 1..=AP);
            checker.number("range", leap.range, 1..=LEAP);
        });
    }

    pub fn affliction(&mut self, affliction: &mut Affliction) {
        self.link_at("scar", &mut affliction.scar);
        self.ability_list("abilities", &mut affliction.abilities, Side::Squad);
        self.grant_common(&mut affliction.abilities);
        self.brain("brain", &mut affliction.brain, &affliction.abilities);
    }

    pub fn tuning(&mut self, tuning: &mut Tuning) {
        self.number("round_limit", tuning.round_limit, 1..=ROUNDS);
        self.number("water_ap", tuning.water_ap, 1..=AP);
        for (name, ap) in [("open_ap", tuning.open_ap), ("unlock_ap", tuning.unlock_ap), ("smash_ap", tuning.smash_ap)]
        {
            self.number(name, ap, 0..=AP);
        }
        self.number("cover", tuning.cover, 0..=100);
        self.number("crash_harm", tuning.crash_harm, 0..=AMOUNT);
        self.number("pit_harm", tuning.pit_harm, 0..=AMOUNT);
        self.number("bleed_rounds", tuning.bleed_rounds, 1..=ROUNDS);
        self.number("rout_rounds", tuning.rout_rounds, 1..=ROUNDS);
        self.number("touched_dread", tuning.touched_dread, 0..=AMOUNT);
        self.number("touched_power", tuning.touched_power, 0..=AMOUNT);
        for (name, handicap) in [("story", tuning.story), ("hard", tuning.hard)] {
            self.at(name, |checker| {
                checker.number("monster_hp_percent", handicap.monster_hp_percent, 1..=1000);
                checker.number("slack", handicap.slack, 0..=WEIGHT);
            });
        }
        self.ability_list("common_abilities", &mut tuning.common_abilities, Side::Squad);
        self.brain("instincts", &mut tuning.instincts, &tuning.common_abilities);
    }

    pub(super) fn ability_list(&mut self, field: &'static str, abilities: &mut [Ref<Ability>], side: Side) {
        let summons = |ability: &Ability| ability.effects.iter().any(|effect| matches!(effect, Effect::Summon { .. }));
        let mut listed = Vec::new();
        self.each(field, abilities, |checker, ability| match checker.link(ability) {
            Some(id) if listed.contains(&id) => checker.report(&format!("`{}` is listed twice", ability.name)),
            Some(_) if side == Side::Squad && checker.known.ability(ability).is_some_and(summons) => {
                checker.report(&format!("`{}` summons monsters, so no investigator can have it", ability.name));
            }
            id => listed.extend(id),
        });
    }

    fn grant_common(&self, abilities: &mut Vec<Ref<Ability>>) {
        for common in &self.known.common {
            if !abilities.contains(common) {
                abilities.push(common.clone());
            }
        }
    }
}
