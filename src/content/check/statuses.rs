use super::Checker;
use crate::content::limits::{AMOUNT, AP, LEAP, LIST, RANGE};
use crate::content::{Ability, Kit, Ref, Side, Sort, Status, Targets};

impl Checker<'_> {
    pub fn status(&mut self, status: &mut Status) {
        self.icon(status.icon.as_deref());
        self.hard_range("armour", status.armour, -AMOUNT..=AMOUNT);
        self.hard_range("resolve", status.resolve, -AMOUNT..=AMOUNT);
        self.hard_range("aim", status.aim, -100..=100);
        self.hard_range("ap", status.ap, -AP..=AP);
        self.hard_range("harm", status.harm, -AMOUNT..=AMOUNT);
        self.hard_range("power", status.power, -AMOUNT..=AMOUNT);
        self.hard_range("mends", status.mends, 0..=AMOUNT);
        self.hard_range("haunts", status.haunts, 0..=AMOUNT);
        self.hard_range("burns", status.burns, 0..=AMOUNT);
        self.link_all("prevents", &mut status.prevents);
        self.hard_range("dodge", status.dodge, -LEAP..=LEAP);
        self.each("fears", &mut status.fears, |checker, (hazard, harm)| {
            checker.link_at(0, hazard);
            checker.hard_range(1, *harm, 1..=AMOUNT);
        });
        self.triggers(&mut status.triggers, None);
        if let Some(kit) = &mut status.kit {
            self.at("kit", |checker| checker.kit(kit));
        }
        self.gift(status);
        if let Some((steps, _)) = status.other_way {
            self.at("other_way", |checker| checker.hard_range(0, steps, 1..=LIST as i32));
        }
        if let Some(speech) = &mut status.speech {
            self.at("speech", |checker| checker.speech(speech));
        }
        let (offer, sort) = (&mut status.offer, status.sort);
        self.at("offer", |checker| {
            checker.hard_range("price", offer.price, i32::from(matches!(sort, Sort::Relic | Sort::Spell))..=AMOUNT);
            checker.hard_range("level", offer.level, i32::from(sort == Sort::Upgrade)..=LIST as i32);
            checker.hard_range("worth", offer.worth, 0..=AMOUNT);
            checker.each("to", &mut offer.to, Self::link_investigator);
            checker.each("suits", &mut offer.suits, Self::link_investigator);
        });
    }

    fn kit(&mut self, kit: &mut Kit) {
        self.hard_range("hp", kit.hp, -AMOUNT..=AMOUNT);
        self.hard_range("sanity", kit.sanity, -AMOUNT..=AMOUNT);
        self.hard_range("sight", kit.sight, -RANGE..=RANGE);
        self.hard_range("clip", kit.clip, -AMOUNT..=AMOUNT);
        if let Some(leap) = kit.leap {
            self.leap(leap);
        }
        self.ability_list("abilities", &mut kit.abilities, Side::Squad);
        self.each("actions", &mut kit.actions, |checker, action| checker.action(action, Some(&kit.abilities)));
        self.each("swaps", &mut kit.swaps, |checker, (old, new)| {
            checker.link_at(0, old);
            checker.link_at(1, new);
            // The brain's terms stay, and those about a target need one.
            let is_centred = |it: &Ref<Ability>| checker.known.ability(it).map(|it| it.target == Targets::User);
            if (is_centred(old), is_centred(new)) == (Some(false), Some(true)) {
                checker.hard_report(&format!(
                    "`{}` has no target, so it cannot take the place of `{}`",
                    new.name, old.name
                ));
            }
        });
    }
}
