//! The computer in the player's place between missions. It prices everything in dollars, from the data.

use std::cmp::Reverse;

use super::encounter::cost_of;
use super::{Availability, Chronicle, ChronicleSetup, Member, OpenCase, Order};
use crate::ai::Skill;
use crate::content::{Dollars, Id, Recruit, Side, Sort, Span, Status};
use crate::levels::{RandomStream, Topic};

/// How much more a thing is worth to someone whom it suits, in percent.
const SUITED: i64 = 150;
/// How much fitter someone in bed must be to take another's place, in points of HP and sanity.
const SWAP_MARGIN: i32 = 4;

impl ChronicleSetup {
    /// Its next order in town. Each brings the squad nearer to setting out.
    pub fn choose_order(&self, chronicle: &Chronicle) -> Order {
        self.alternatives(chronicle)
            .into_iter()
            .next()
            .and_then(|(order, _)| order)
            .unwrap_or_else(|| self.embark(chronicle))
    }

    /// The orders that its next decision is among, each with what it gains, the best first. `None` stands for buying
    /// nothing more, and setting out.
    pub fn alternatives(&self, chronicle: &Chronicle) -> Vec<(Option<Order>, i64)> {
        let costless = || Some(vec![(self.post(chronicle).or_else(|| self.hand_out(chronicle))?, 0)]);
        match self.answers(chronicle).or_else(|| self.upgrades(chronicle)).or_else(costless) {
            Some(mut all) => {
                all.sort_by_key(|&(_, gain)| Reverse(gain));
                all.into_iter().map(|(order, gain)| (Some(order), gain)).collect()
            }
            None => self.purchases(chronicle),
        }
    }

    pub fn embark(&self, chronicle: &Chronicle) -> Order {
        let cases = chronicle.open_cases.iter().enumerate();
        Order::Embark(if self.rules.steward.blind {
            self.random(Topic::Whim, chronicle.chapter).shuffled(cases).first().map_or(0, |(index, _)| *index)
        } else {
            cases.min_by_key(|(_, open_case)| Reverse(self.appeal(chronicle, open_case))).map_or(0, |(index, _)| index)
        })
    }

    fn answers(&self, chronicle: &Chronicle) -> Option<Vec<(Order, i64)>> {
        let (dilemma, now) = (chronicle.dilemma?.dilemma, self.net_worth(chronicle));
        let weigh = |choice| {
            let gain = self.net_worth(&self.apply_order(chronicle, Order::Decide(choice)).ok()?) - now;
            // A whim of a few dollars either way settles close calls differently from run to run.
            let whim = self.taste(Topic::Dilemma, chronicle.chapter.0 * 4 + choice) - 100;
            Some((Order::Decide(choice), gain + whim))
        };
        Some((0..self.content.dilemmas[dilemma].choices.len()).filter_map(weigh).collect())
    }

    fn upgrades(&self, chronicle: &Chronicle) -> Option<Vec<(Order, i64)>> {
        let member = chronicle.living().find(|member| !member.choice.is_empty())?;
        let who = member.recruit;
        Some(
            member
                .choice
                .iter()
                .rev()
                .map(|&upgrade| (Order::Upgrade { who, upgrade }, self.worth(upgrade, who)))
                .collect(),
        )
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

    /// Those that give most for their price come first, and buying nothing comes before any that is not worth it.
    fn purchases(&self, chronicle: &Chronicle) -> Vec<(Option<Order>, i64)> {
        let (values, mut wishes, mut rest) = (self.rules.steward, Vec::new(), 0);
        let dollars = |amount: Dollars| i64::from(amount.0);
        for member in chronicle.party() {
            let (who, vitals) = (member.recruit, self.vitals(chronicle, member));
            // A point matters more the fewer are left.
            let need = |left: i32, most: i32, each| dollars(each) * i64::from((most - left) * (2 * most - left) / most);
            let (body, mind) = (
                need(vitals.hp.0, vitals.max_hp.0, values.hp),
                need(vitals.sanity.0, vitals.max_sanity.0, values.sanity),
            );
            rest += body + mind;
            if self.rules.town.rest.is_none() {
                wishes.extend([(Order::Heal(who), body), (Order::Calm(who), mind)]);
            }
            wishes.extend(member.scars.iter().map(|&scar| (Order::Treat { who, scar }, dollars(values.scar))));
            wishes.extend(chronicle.wares.iter().map(|&spell| (Order::Learn { who, spell }, self.worth(spell, who))));
        }
        wishes.push((Order::Rest, rest));
        let relics = chronicle.wares.iter().filter(|&&ware| self.content.statuses[ware].sort == Sort::Relic);
        wishes.extend(relics.filter_map(|&relic| Some((Order::Buy(relic), self.best_bearer(chronicle, relic)?.0))));
        let new_hire = match chronicle.living().count() {
            0 => i64::from(i32::MAX),
            living if living < self.rules.squad => dollars(values.recruit),
            living => dollars(values.reserve) / (living + 1 - self.rules.squad) as i64,
        };
        wishes.extend(chronicle.members.iter().map(|member| (Order::Hire(member.recruit), new_hire)));

        // Money is no use after the last night.
        let is_last_call = self.finale_part(chronicle.chapter).is_some();
        let weigh = |(order, worth): (Order, i64)| {
            let price = dollars(chronicle.funds.saturating_sub(self.apply_order(chronicle, order).ok()?.funds));
            Some((Some(order), worth - if is_last_call { 0 } else { price }, worth * 100 / price.max(1)))
        };
        let mut all: Vec<_> = [(None, 0, i64::MAX)].into_iter().chain(wishes.into_iter().filter_map(weigh)).collect();
        all.sort_by_key(|&(_, gain, value)| (gain <= 0, Reverse(value)));
        all.into_iter().map(|(order, gain, _)| (order, gain)).collect()
    }

    fn appeal(&self, chronicle: &Chronicle, open_case: &OpenCase) -> i64 {
        let (values, case) = (self.rules.steward, &self.content.cases[open_case.case]);
        let cost = |kind| i64::from(cost_of(&self.content, kind));
        let relic = open_case.relic.and_then(|relic| self.best_bearer(chronicle, relic)).map_or(0, |it| it.0);
        let learnt = self.rules.stakes.get(open_case.stake).map_or(0, |it| i64::from(it.experience))
            * chronicle.party().count() as i64;
        let prizes =
            relic + learnt * i64::from(values.experience.0) + open_case.lore.map_or(0, |_| i64::from(values.lore.0));
        let averted = self.awakening_price(chronicle, chronicle.awakening + self.price_of_leaving(open_case))
            - self.awakening_price(chronicle, chronicle.awakening)
            + case.neglect.monster.as_ref().map_or(0, |monster| cost(monster.id)) * i64::from(values.danger.0);
        let stake = self.rules.stakes.get(open_case.stake).map_or(100, |stake| stake.budget_percent);
        let danger = i64::from(self.night(chronicle.chapter).budget * stake / 100) * i64::from(values.danger.0);
        // A short or battered party minds danger more.
        let strength = |member: &Member| {
            let vitals = self.vitals(chronicle, member);
            i64::from(100 * (vitals.hp.0 + vitals.sanity.0) / (vitals.max_hp.0 + vitals.max_sanity.0))
        };
        let fitness = chronicle.party().map(strength).sum::<i64>().max(1);
        let taste = self.taste(
            Topic::Whim,
            self.content.statuses.iter().len() * self.content.recruits.iter().len() + open_case.case.index(),
        );
        (i64::from(open_case.pay.0) + prizes + averted) * taste / 100 - danger * 100 * self.rules.squad as i64 / fitness
    }

    fn worth(&self, status: Id<Status>, who: Id<Recruit>) -> i64 {
        let offer = &self.content.statuses[status].offer;
        let suited = if offer.suits.iter().any(|kind| kind.id == self.kind(who)) { SUITED } else { 100 };
        let taste = self.taste(Topic::Whim, status.index() * self.content.recruits.iter().len() + who.index());
        i64::from(offer.worth.0) * suited * taste / 10_000
    }

    /// A percentage that stays the same for a whole chronicle. The expert has no whims.
    pub(super) fn taste(&self, topic: Topic, about: usize) -> i64 {
        let spread =
            if self.skills[Side::Squad as usize] == Skill::Expert { 0 } else { self.rules.steward.whim_percent };
        // Other topics use their low numbers for what is drawn.
        let number = if matches!(topic, Topic::Whim) { about } else { usize::from(u16::MAX) + about };
        RandomStream::numbered(self.seed, topic, number).within(Span(100 - spread, 100 + spread)).into()
    }
}
