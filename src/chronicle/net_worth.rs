//! What the computer takes a chronicle to be worth, so that it can compare two.

use super::encounter::cost_of;
use super::{Availability, Chronicle, ChronicleSetup};
use crate::content::{Awakening, Dollars, Side};

/// How many times more a point of the Awakening costs within the steward's margin.
const NEAR_THE_LIMIT: i64 = 3;

impl ChronicleSetup {
    /// What a chronicle's squad, purse and prospects come to, in dollars.
    pub fn net_worth(&self, chronicle: &Chronicle) -> i64 {
        let (values, dollars) = (self.rules.steward, |amount: Dollars| i64::from(amount.0));
        let mut worth = dollars(chronicle.funds) - self.awakening_price(chronicle, chronicle.awakening);
        worth += chronicle.lore.len() as i64 * dollars(values.lore);
        // Nobody will be called from their bed after the last fight.
        let is_final = self.is_last_stage(chronicle.chapter) && chronicle.sleeper.is_some();
        let useful = || chronicle.living().filter(move |it| !is_final || it.availability == Availability::Out);
        for member in useful() {
            worth += i64::from(member.experience) * dollars(values.experience)
                - i64::from(member.marks) * dollars(values.mark);
            worth -= if self.is_claimed(member) { dollars(values.recruit) } else { 0 };
            worth += dollars(values.recruit) - member.scars.len() as i64 * dollars(values.scar);
            worth -=
                i64::from(member.wounds.0) * dollars(values.hp) + i64::from(member.strain.0) * dollars(values.sanity);
        }
        let held = useful().flat_map(|member| member.relic.iter().chain(&member.gifts));
        let held = held.chain(&chronicle.stash).chain(&chronicle.passing);
        let held = held.chain(self.quarry_statuses(chronicle).map(|it| &it.id)).map(|&id| &self.content.statuses[id]);
        // A gift's worth is for each mission.
        let missions = self.missions_left(chronicle) as i64;
        worth += held.map(|it| dollars(it.offer.worth) * if it.bargain.is_some() { missions } else { 1 }).sum::<i64>();
        for (_, kind) in self.finale_reinforcements(chronicle) {
            worth -= i64::from(cost_of(&self.content, kind)) * dollars(values.danger);
        }
        // A lost chronicle loses everyone.
        let is_lost = chronicle.ending().is_some_and(|ending| ending.winner() == Side::Monsters);
        worth - if is_lost { self.rules.squad as i64 * dollars(values.recruit) } else { 0 }
    }

    /// Each point costs the same, until the cases that must still be left would carry it near to its limit.
    pub(super) fn awakening_price(&self, chronicle: &Chronicle, awakening: Awakening) -> i64 {
        let (each, limit) = (i64::from(self.rules.steward.awakening.0), i64::from(self.rules.awakening.limit.0));
        let to_be_left: i64 = self.rules.nights.iter().skip(chronicle.chapter.0).map(|it| it.cases as i64 - 1).sum();
        let risen = i64::from(awakening.0);
        let foreseen = risen + i64::from(self.neglect_percent()) * to_be_left / 100;
        let excess = self
            .rules
            .steward
            .margin
            .filter(|_| to_be_left > 0)
            .map_or(0, |it| (foreseen + i64::from(it.0) - limit).max(0));
        each * (risen + NEAR_THE_LIMIT * excess)
    }

    /// What leaving a case costs on average, in hundredths.
    fn neglect_percent(&self) -> i32 {
        let prices = self.content.cases.iter().map(|(_, case)| case.neglect.awakening.0).filter(|&price| price > 0);
        let (sum, count) = prices.fold((0, 0), |(sum, count), price| (sum + i64::from(price), count + 1));
        (100 * sum / count.max(1)) as i32
    }
}
