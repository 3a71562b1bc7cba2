//! The chronicle's Sleeper: its cult, its signs and lore, its bargains, and the marks that it collects.

use super::{Availability, Chapter, Chronicle, ChronicleSetup, LARGEST, Member, News, scaled};
use crate::content::{
    Archetype, Awakening, BargainOffer, Case, Dollars, Id, Lore, Recruit, Sleeper, Status, WakingSign, limits,
};
use crate::levels::{RandomStream, Topic};

impl ChronicleSetup {
    pub(super) fn draw_sleeper(&self) -> Option<Id<Sleeper>> {
        self.rules.sleepers.as_ref()?;
        let sleepers: Vec<_> = self.content.sleepers.iter().map(|(id, _)| id).collect();
        self.random(Topic::Sleeper, Chapter(0)).pick(&sleepers).copied()
    }

    pub fn sleeper(&self, chronicle: &Chronicle) -> Option<&Sleeper> {
        chronicle.sleeper.map(|id| &self.content.sleepers[id])
    }

    pub fn signs(&self, chronicle: &Chronicle) -> &[WakingSign] {
        self.sleeper(chronicle).map_or(&[], |sleeper| &sleeper.signs)
    }

    pub fn lore(&self, chronicle: &Chronicle, place: usize) -> Option<&Lore> {
        self.sleeper(chronicle)?.lore.get(place)
    }

    /// The places of what is still to be learnt, in a drawn order.
    pub(super) fn unknown_lore(&self, chronicle: &Chronicle, random: &mut RandomStream) -> Vec<usize> {
        let all = 0..self.sleeper(chronicle).map_or(0, |sleeper| sleeper.lore.len());
        random.shuffled(all.filter(|place| !chronicle.lore.contains(place)))
    }

    pub(super) fn finale_stage(&self, chronicle: &Chronicle, part: usize) -> Id<Case> {
        let own = self.sleeper(chronicle).map_or(&[][..], |sleeper| &sleeper.finale);
        let from_the_end = self.rules.finale.len() - 1 - part;
        own.iter().rev().nth(from_the_end).unwrap_or(&self.rules.finale[part]).id
    }

    /// With tonight's.
    pub(super) fn missions_left(&self, chronicle: &Chronicle) -> usize {
        (self.rules.nights.len() + self.rules.finale.len()).saturating_sub(chronicle.chapter.0)
    }

    pub(super) fn is_last_stage(&self, chapter: Chapter) -> bool {
        self.finale_part(chapter).is_some_and(|part| part + 1 >= self.rules.finale.len())
    }

    /// The monsters that this chronicle's bands never hold: other Sleepers' cults, and a drawn part of the rest.
    pub(super) fn unmet_monsters(&self, chronicle: &Chronicle) -> Vec<Id<Archetype>> {
        let Some((own, rules)) = self.sleeper(chronicle).zip(self.rules.sleepers.as_ref()) else { return Vec::new() };
        let serves = |sleeper: &Sleeper, kind| sleeper.cult.monsters.iter().any(|it| it.id == kind);
        let musters = self.content.musters.iter().map(|(_, muster)| muster).filter(|it| !serves(own, it.kind.id));
        let (rivals, free): (Vec<_>, Vec<_>) =
            musters.partition(|it| self.content.sleepers.iter().any(|(_, sleeper)| serves(sleeper, it.kind.id)));
        let met = scaled(free.len() as i32, &[rules.bestiary_percent]) as usize;
        let free = self.random(Topic::Bestiary, Chapter(0)).shuffled(free);
        rivals.into_iter().chain(free.into_iter().skip(met)).map(|muster| muster.kind.id).collect()
    }

    /// The status that shows how deeply someone is marked.
    pub fn mark_status(&self, member: &Member) -> Option<Id<Status>> {
        let borne = &self.rules.sleepers.as_ref()?.marks.borne;
        borne.iter().take(member.marks as usize).next_back().map(|status| status.id)
    }

    /// Whether they have marks enough to go over.
    pub fn is_claimed(&self, member: &Member) -> bool {
        self.rules.sleepers.as_ref().is_some_and(|rules| member.marks >= rules.marks.turns_at)
    }

    /// What tonight's mission offers. In the last stage it has nothing more to say.
    pub(super) fn bargain(&self, chronicle: &Chronicle) -> Option<BargainOffer> {
        let (sleeper, rules) = (chronicle.sleeper?, self.rules.sleepers.as_ref()?);
        let (written, id) = (&self.content.sleepers[sleeper], self.content.sleepers.name(sleeper));
        let is_offered = |(status, it): &(Id<Status>, &Status)| {
            it.bargain.as_ref().is_some_and(|gift| gift.from.as_deref().is_none_or(|from| from == id))
                && chronicle.members.iter().all(|member| !member.gifts.contains(status))
        };
        let mut random = self.random(Topic::Bargain, chronicle.chapter);
        let gifts = random.shuffled(self.content.statuses.iter().filter(is_offered)).into_iter().take(rules.gifts);
        let gifts: Vec<_> = gifts.map(|(gift, _)| self.content.statuses.reference(gift)).collect();
        if gifts.is_empty() || self.is_last_stage(chronicle.chapter) {
            return None;
        }
        // It never says the same thing twice running.
        let voice = self.random(Topic::Sleeper, Chapter(1)).shuffled(&written.voice);
        let text = voice.into_iter().cycle().nth(chronicle.chapter.0).cloned().unwrap_or_default();
        let price = i64::from(self.rules.steward.mark.0)
            + self.awakening_price(chronicle, chronicle.awakening + rules.marks.awakening)
            - self.awakening_price(chronicle, chronicle.awakening);
        let price = price * self.taste(Topic::Bargain, chronicle.chapter.0) / 100;
        Some(BargainOffer {
            speaker: written.name.clone(),
            text,
            gifts,
            later_missions: self.missions_left(chronicle).saturating_sub(1) as i32,
            mark_price: Dollars(price.clamp(0, limits::AMOUNT.into()) as i32),
        })
    }

    pub(super) fn strike_bargain(&self, chronicle: &mut Chronicle, who: Id<Recruit>, gift: Option<Id<Status>>) {
        chronicle.remember(News::Bargained { who, gift });
        let Some((gift, member)) = gift.zip(chronicle.member_mut(who)) else { return };
        let marks = self.content.statuses[gift].bargain.as_ref().map_or(0, |gift| gift.marks);
        member.gifts.push(gift);
        member.marks = (member.marks + marks).min(LARGEST);
        let each = self.rules.sleepers.as_ref().map_or(0, |rules| rules.marks.awakening.0);
        self.nudge_awakening(chronicle, marks * each);
    }

    /// Only cases can complete the Awakening, since only their price is on the map.
    pub(super) fn nudge_awakening(&self, chronicle: &mut Chronicle, by: i32) {
        let most = (self.rules.awakening.limit.0 - 1).max(chronicle.awakening.0);
        if chronicle.awakening < self.rules.awakening.limit {
            chronicle.awakening = Awakening((chronicle.awakening.0 + by).clamp(0, most));
        }
    }

    /// Tells of each sign and stirring that the Awakening has reached since it stood at `before`.
    pub(super) fn announce_signs(&self, chronicle: &mut Chronicle, before: Awakening) {
        let now = chronicle.awakening;
        let is_new = |(_, at): &(usize, Awakening)| before < *at && *at <= now;
        let signs = self.signs(chronicle).iter().map(|sign| sign.at).enumerate().filter(is_new);
        let stirrings = self.rules.awakening.stirrings.iter().map(|it| it.at).enumerate().filter(is_new);
        chronicle.news.extend(signs.map(|(place, _)| News::Sign(place)));
        chronicle.news.extend(stirrings.map(|(place, _)| News::Stirred(place)));
    }

    /// The deeply marked go over, the deepest first, but somebody always stays to face them.
    pub(super) fn collect_marks(&self, chronicle: &mut Chronicle) {
        while chronicle.living().count() > 1
            && let Some(claimed) = chronicle.living().filter(|it| self.is_claimed(it)).max_by_key(|it| it.marks)
        {
            let who = claimed.recruit;
            if let Some(member) = chronicle.member_mut(who) {
                member.availability = Availability::Turned;
                member.choice.clear();
            }
            chronicle.remember(News::Turned(who));
        }
        let mad = chronicle.members.iter().filter(|it| it.availability == Availability::Mad);
        chronicle.news.extend(mad.map(|it| News::Turned(it.recruit)));
        self.fill_party(chronicle);
    }

    /// Those who stand with the Sleeper in this mission.
    pub fn turncoats<'a>(&self, chronicle: &'a Chronicle) -> impl Iterator<Item = &'a Member> + use<'a> {
        let is_time = chronicle.sleeper.is_some() && self.is_last_stage(chronicle.chapter);
        chronicle
            .members
            .iter()
            .filter(move |it| is_time && matches!(it.availability, Availability::Turned | Availability::Mad))
    }
}
