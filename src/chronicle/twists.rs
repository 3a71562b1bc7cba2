//! The rules that tiers, signs, lore and relapses have changed.

use super::{Chronicle, ChronicleSetup, OpenCase, scaled};
use crate::content::{Dollars, Ref, Status, Tier, Twist, limits};

impl ChronicleSetup {
    pub fn tiers(&self) -> impl Iterator<Item = &Tier> {
        self.rules.tiers.iter().take(self.tier)
    }

    /// All that are in force tonight, with those of a case if one is given.
    pub(super) fn twists<'a>(
        &'a self,
        chronicle: &'a Chronicle,
        open_case: Option<&OpenCase>,
    ) -> impl Iterator<Item = &'a Twist> + use<'a> {
        let is_finale = self.finale_part(chronicle.chapter).is_some();
        let signs = self.signs(chronicle).iter().filter(|sign| sign.at <= chronicle.awakening).map(|it| &it.twist);
        let lore = chronicle.lore.iter().filter_map(|&place| self.lore(chronicle, place)).filter(move |_| is_finale);
        let relapsed = open_case.filter(|it| it.is_relapse).map(|it| &self.content.cases[it.case]);
        let general = relapsed.and(self.rules.relapse.as_ref()).map(|it| &it.twist);
        let own = relapsed.and_then(|case| case.relapse.as_ref()).map(|it| &it.twist);
        self.tiers().map(|it| &it.twist).chain(signs).chain(lore.map(|it| &it.twist)).chain(general).chain(own)
    }

    /// One of their percentages, all applied in turn.
    pub(super) fn twisted(
        &self,
        chronicle: &Chronicle,
        open_case: Option<&OpenCase>,
        percent: fn(&Twist) -> i32,
    ) -> i32 {
        self.twists(chronicle, open_case).fold(100, |so_far, twist| scaled(so_far, &[percent(twist)]))
    }

    /// How the town's prices stand. It charges for the marks that it can see.
    pub fn price_percent(&self, chronicle: &Chronicle) -> i32 {
        let marks: i64 = chronicle.living().map(|member| i64::from(member.marks)).sum();
        let each = self.rules.sleepers.as_ref().map_or(0, |rules| rules.marks.price_percent);
        let marked = (100 + marks * i64::from(each)).min(super::LARGEST.into()) as i32;
        scaled(marked, &[self.twisted(chronicle, None, |twist| twist.price_percent)])
    }

    pub fn town_price(&self, chronicle: &Chronicle, usual: Dollars) -> Dollars {
        Dollars(scaled(usual.0, &[self.price_percent(chronicle)]))
    }

    /// What a case's band begins with.
    pub fn band_statuses(&self, chronicle: &Chronicle, open_case: &OpenCase) -> Vec<Ref<Status>> {
        let stake = self.rules.stakes.get(open_case.stake).filter(|_| self.finale_part(chronicle.chapter).is_none());
        let twisted = self.twists(chronicle, Some(open_case)).flat_map(|twist| &twist.monsters);
        let mut statuses = Vec::new();
        for status in twisted.chain(stake.into_iter().flat_map(|it| &it.monsters)).take(limits::LIST) {
            if !statuses.contains(status) {
                statuses.push(status.clone());
            }
        }
        statuses
    }

    /// How many rounds are added to a case's deadline.
    pub fn extra_rounds(&self, chronicle: &Chronicle, open_case: &OpenCase) -> i32 {
        self.twists(chronicle, Some(open_case)).map(|twist| twist.rounds).sum()
    }
}
