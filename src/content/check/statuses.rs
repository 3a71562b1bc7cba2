use super::Checker;
use super::limits::{AMOUNT, AP, LIST, RANGE};
use crate::content::{Ability, Kit, Ref, Side, Sort, Status, Targets};

impl Checker<'_> {
    pub fn status(&mut self, status: &mut Status) {
        self.number("armour", status.armour, -AMOUNT..=AMOUNT);
        self.number("resolve", status.resolve, -AMOUNT..=AMOUNT);
        self.number("aim", status.aim, -100..=100);
        self.number("ap", status.ap, -AP..=AP);
        self.number("harm", status.harm, -AMOUNT..=AMOUNT);
        self.number("power", status.power, -AMOUNT..=AMOUNT);
        self.number("mends", status.mends, 0..=AMOUNT);
        self.number("haunts", status.haunts, 0..=AMOUNT);
        if let Some(kit) = &mut status.kit {
            self.at("kit", |checker| checker.kit(kit));
        }
        let (offer, sort) = (&mut status.offer, status.sort);
        self.at("offer", |checker| {
            checker.number("price", offer.price, i32::from(matches!(sort, Sort::Relic | Sort::Spell))..=AMOUNT);
            checker.number("level", offer.level, i32::from(sort == Sort::Upgrade)..=LIST as i32);
            checker.number("worth", offer.worth, 0..=AMOUNT);
            checker.each("to", &mut offer.to, Self::link_investigator);
            checker.each("suits", &mut offer.suits, Self::link_investigator);
        });
    }

    fn kit(&mut self, kit: &mut Kit) {
        self.number("hp", kit.hp, -AMOUNT..=AMOUNT);
        self.number("sanity", kit.sanity, -AMOUNT..=AMOUNT);
        self.number("sight", kit.sight, -RANGE..=RANGE);
        self.number("clip", kit.clip, -AMOUNT..=AMOUNT);
        if let Some(leap) = kit.leap {
            self.leap(leap);
        }
        self.ability_list("abilities", &mut kit.abilities, Side::Squad);
        self.each("actions", &mut kit.actions, |checker, action| checker.action(action, &kit.abilities));
        self.each("swaps", &mut kit.swaps, |checker, (old, new)| {
            checker.link_at(0, old);
            checker.link_at(1, new);
            // The brain's terms stay, and those about a target need one.
            let is_centred = |it: &Ref<Ability>| checker.known.ability(it).map(|it| it.target == Targets::User);
            if (is_centred(old), is_centred(new)) == (Some(false), Some(true)) {
                checker.report(&format!("`{}` has no target, so it cannot take the place of `{}`", new.name, old.name));
            }
        });
    }
}
