//! The computer in the player's place between missions. It prices everything in dollars, from the data.

use std::cmp::Reverse;

use super::encounter::muster_of;
use super::{Availability, Chronicle, ChronicleSetup, Member, OpenCase, Order};
use crate::content::{Dollars, Id, Recruit, Side, Sort, Span, Status};
use crate::levels::{RandomStream, Topic};

/// How much more a thing is worth to someone whom it suits, in percent.
const SUITED: i64 = 150;
/// How much fitter someone in bed must be to take another's place, in points of HP and sanity.
const SWAP_MARGIN: i32 = 4;

impl ChronicleSetup {
    /// Its next order in town. Each brings the squad nearer to setting out.
    pub fn choose_order(&self, chronicle: &Chronicle) -> Order {
        let free = self.upgrade(chronicle).or_else(|| self.post(chronicle)).or_else(|| self.hand_out(chronicle));
        free.or_else(|| self.purchase(chronicle)).unwrap_or_else(|| {
            let best = chronicle
                .open_cases
                .iter()
                .enumerate()
                .min_by_key(|(_, open_case)| Reverse(self.appeal(chronicle, open_case)));
            Order::Embark(best.map_or(0, |(index, _)| index))
        })
    }

    /// What a chronicle's squad, purse and prospects come to, in dollars.
    pub fn net_worth(&self, chronicle: &Chronicle) -> i64 {
        let (values, dollars) = (self.rules.steward, |amount: Dollars| i64::from(amount.0));
        let mut worth = dollars(chronicle.funds) - i64::from(chronicle.awakening.0) * dollars(values.awakening);
        for member in chronicle.living() {
            worth += dollars(values.recruit) - member.scars.len() as i64 * dollars(values.scar);
            worth -=
                i64::from(member.wounds.0) * dollars(values.hp) + i64::from(member.strain.0) * dollars(values.sanity);
        }
        let relics = chronicle.stash.iter().copied().chain(chronicle.living().filter_map(|member| member.relic));
        worth += relics.map(|relic| dollars(self.content.statuses[relic].offer.worth)).sum::<i64>();
        for (_, kind) in self.finale_reinforcements(chronicle) {
            worth -= muster_of(&self.content, kind).map_or(0, |muster| i64::from(muster.cost)) * dollars(values.danger);
        }
        // A lost chronicle loses everyone.
        let is_lost = chronicle.ending().is_some_and(|ending| ending.winner() == Side::Monsters);
        worth - if is_lost { self.rules.squad as i64 * dollars(values.recruit) } else { 0 }
    }

    fn upgrade(&self, chronicle: &Chronicle) -> Option<Order> {
        chronicle.living().find_map(|member| {
            let upgrade = *member.choice.iter().max_by_key(|&&it| self.worth(it, member.recruit))?;
            Some(Order::Upgrade { who: member.recruit, upgrade })
        })
    }

    /// The fittest go out.
    fn post(&self, chronicle: &Chronicle) -> Option<Order> {
        let fitness = |member: &Member| {
            let vitals = self.vitals(chronicle, member);
            let burden = vitals.max_hp.saturating_sub(vitals.hp).0 + vitals.max_sanity.saturating_sub(vitals.sanity).0;
            2 * member.gifts.len() as i32 - 3 * member.scars.len() as i32 - burden
        };
        let rested =
            chronicle.living().filter(|member| member.availability == Availability::In).max_by_key(|it| fitness(it))?;
        if chronicle.party().count() < self.rules.squad {
            return Some(Order::Post { who: rested.recruit, out: true });
        }
        let weary = chronicle.party().min_by_key(|member| fitness(member))?;
        (fitness(rested) >= fitness(weary) + SWAP_MARGIN).then_some(Order::Post { who: weary.recruit, out: false })
    }

    fn hand_out(&self, chronicle: &Chronicle) -> Option<Order> {
        let idle = chronicle
            .living()
            .filter(|member| member.availability == Availability::In)
            .filter_map(|member| member.relic);
        let spare = chronicle.stash.iter().copied().chain(idle);
        let (_, who, relic) = spare.filter_map(|relic| self.best_bearer(chronicle, relic)).max_by_key(|it| it.0)?;
        Some(Order::Equip { who, relic: Some(relic) })
    }

    /// What is gained by giving a relic to whoever gains most by it.
    fn best_bearer(&self, chronicle: &Chronicle, relic: Id<Status>) -> Option<(i64, Id<Recruit>, Id<Status>)> {
        let bearers = chronicle.party().filter(|member| self.is_for(relic, member.recruit));
        let gain = |member: &Member| {
            let (who, carried) = (member.recruit, member.relic.map_or(0, |old| self.worth(old, member.recruit)));
            (self.worth(relic, who) - carried, who, relic)
        };
        bearers.map(gain).filter(|it| it.0 > 0).max_by_key(|it| it.0)
    }

    /// Whatever gives most for its price, while anything is worth it.
    fn purchase(&self, chronicle: &Chronicle) -> Option<Order> {
        let (values, mut wishes) = (self.rules.steward, Vec::new());
        let dollars = |amount: Dollars| i64::from(amount.0);
        for member in chronicle.party() {
            let (who, vitals) = (member.recruit, self.vitals(chronicle, member));
            // A point matters more the fewer are left.
            let need = |left: i32, most: i32, each| dollars(each) * i64::from((most - left) * (2 * most - left) / most);
            wishes.push((Order::Heal(who), need(vitals.hp.0, vitals.max_hp.0, values.hp)));
            wishes.push((Order::Calm(who), need(vitals.sanity.0, vitals.max_sanity.0, values.sanity)));
            wishes.extend(member.scars.iter().map(|&scar| (Order::Treat { who, scar }, dollars(values.scar))));
            wishes.extend(chronicle.wares.iter().map(|&spell| (Order::Learn { who, spell }, self.worth(spell, who))));
        }
        let relics = chronicle.wares.iter().filter(|&&ware| self.content.statuses[ware].sort == Sort::Relic);
        wishes.extend(relics.filter_map(|&relic| Some((Order::Buy(relic), self.best_bearer(chronicle, relic)?.0))));
        let hand = match chronicle.living().count() {
            0 => i64::from(i32::MAX),
            living if living < self.rules.squad => dollars(values.recruit),
            living => dollars(values.reserve) / (living + 1 - self.rules.squad) as i64,
        };
        wishes.extend(chronicle.members.iter().map(|member| (Order::Hire(member.recruit), hand)));

        // Money is no use after the last night.
        let is_last_call = self.finale_part(chronicle.chapter).is_some();
        let bargains = wishes.into_iter().filter_map(|(order, worth)| {
            let price = dollars(chronicle.funds.saturating_sub(self.apply_order(chronicle, order).ok()?.funds));
            (worth > if is_last_call { 0 } else { price }).then_some((order, worth * 100 / price.max(1)))
        });
        bargains.min_by_key(|&(_, bargain)| Reverse(bargain)).map(|(order, _)| order)
    }

    fn appeal(&self, chronicle: &Chronicle, open_case: &OpenCase) -> i64 {
        let (values, case) = (self.rules.steward, &self.content.cases[open_case.case]);
        let cost = |kind| muster_of(&self.content, kind).map_or(0, |muster| i64::from(muster.cost));
        let relic = open_case.relic.and_then(|relic| self.best_bearer(chronicle, relic)).map_or(0, |it| it.0);
        let averted = i64::from(case.neglect.awakening.0) * i64::from(values.awakening.0)
            + case.neglect.monster.as_ref().map_or(0, |monster| cost(monster.id)) * i64::from(values.danger.0);
        let stake = self.rules.stakes.get(open_case.stake).map_or(100, |stake| stake.budget_percent);
        let danger = i64::from(self.night(chronicle.chapter).budget * stake / 100) * i64::from(values.danger.0);
        // A short or battered party minds danger more.
        let strength = |member: &Member| {
            let vitals = self.vitals(chronicle, member);
            i64::from(100 * (vitals.hp.0 + vitals.sanity.0) / (vitals.max_hp.0 + vitals.max_sanity.0))
        };
        let fitness = chronicle.party().map(strength).sum::<i64>().max(1);
        let taste = self
            .taste(self.content.statuses.iter().len() * self.content.recruits.iter().len() + open_case.case.index());
        (i64::from(open_case.pay.0) + relic + averted) * taste / 100 - danger * 100 * self.rules.squad as i64 / fitness
    }

    fn worth(&self, status: Id<Status>, who: Id<Recruit>) -> i64 {
        let offer = &self.content.statuses[status].offer;
        let suited = if offer.suits.iter().any(|kind| kind.id == self.kind(who)) { SUITED } else { 100 };
        let taste = self.taste(status.index() * self.content.recruits.iter().len() + who.index());
        i64::from(offer.worth.0) * suited * taste / 10_000
    }

    /// A percentage that stays the same for a whole chronicle.
    fn taste(&self, about: usize) -> i64 {
        let spread = self.rules.steward.whim_percent;
        RandomStream::numbered(self.seed, Topic::Whim, about).within(Span(100 - spread, 100 + spread)).into()
    }
}
