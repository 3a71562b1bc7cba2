//! What a mission leaves behind: pay, wounds, graves, and the cases that were left alone.

use super::mission_report::{MemberReport, MissionReport};
use super::{
    Availability, Chapter, Chronicle, ChronicleEnding, ChronicleSetup, LARGEST, Member, Memory, News, OpenCase,
    Outcome, Phase, Record, scaled,
};
use crate::content::{Dollars, Hp, Id, Sanity, Status};
use crate::levels::{RandomStream, Topic};

impl ChronicleSetup {
    /// The next night, or the end. `None` unless the squad is out.
    pub fn finish_mission(&self, before: &Chronicle, mission_report: &MissionReport) -> Option<Chronicle> {
        let (open_case, chapter) = (before.open_case()?, before.chapter);
        let mut chronicle = Chronicle { news: Vec::new(), passing: Vec::new(), phase: Phase::Town, ..before.clone() };
        chronicle.slain = (chronicle.slain + mission_report.slain).min(LARGEST);
        let outcome = if mission_report.won { Outcome::Closed } else { Outcome::Failed };
        self.file(&mut chronicle, open_case, outcome);

        let anyone_is_home = mission_report.party.iter().any(|report| matches!(report, MemberReport::Home { .. }));
        let pay = Dollars(
            open_case.pay.0 * i32::from(mission_report.won) + mission_report.spoils.0 * i32::from(anyone_is_home),
        );
        if pay > Dollars::ZERO {
            chronicle.funds = (chronicle.funds + pay).min(Dollars(LARGEST));
            chronicle.news.push(News::Paid(pay));
        }
        if let Some(relic) = open_case.relic.filter(|_| mission_report.won) {
            chronicle.stash.push(relic);
            chronicle.news.push(News::Found(relic));
        }
        if let Some(lore) = open_case.lore.filter(|_| mission_report.won) {
            chronicle.lore.push(lore);
            chronicle.remember(News::Learnt(lore));
        }
        self.tend(&mut chronicle, open_case, mission_report);
        self.mourn(&mut chronicle, 0);
        for other in before.open_cases.iter().filter(|other| other.case != open_case.case) {
            self.file(&mut chronicle, other, Outcome::Neglected);
        }
        let who = |place: usize| before.party().nth(place).map(|member| member.recruit);
        for (by, of) in mission_report.saves.iter().filter_map(|&(by, of)| who(by).zip(who(of))) {
            self.note_save(&mut chronicle, by, of);
        }
        if let Some((who, gift)) = mission_report.bargain.and_then(|(place, gift)| Some((who(place)?, gift))) {
            self.strike_bargain(&mut chronicle, who, gift);
        }
        self.announce_signs(&mut chronicle, before.awakening);

        if let Some(ending) = self.verdict(&chronicle, mission_report.won) {
            (chronicle.phase, chronicle.open_cases, chronicle.wares) = (Phase::Over(ending), Vec::new(), Vec::new());
            chronicle.score = self.score(&chronicle, ending);
        } else {
            chronicle.chapter = Chapter(chapter.0 + 1);
            self.open_chapter(&mut chronicle);
        }
        Some(chronicle)
    }

    fn file(&self, chronicle: &mut Chronicle, open_case: &OpenCase, outcome: Outcome) {
        if outcome != Outcome::Closed {
            let risen = chronicle.awakening + self.price_of_leaving(open_case);
            chronicle.awakening = risen.min(self.rules.awakening.limit);
        }
        let OpenCase { case, stake, .. } = *open_case;
        chronicle.news.push(News::Case { case, outcome });
        chronicle.past.push(Record { chapter: chronicle.chapter, case, stake, outcome });
    }

    /// What someone regains after tonight's mission.
    pub fn overnight_recovery(&self, chronicle: &Chronicle, availability: Availability) -> (Hp, Sanity) {
        let (recovery, percent) = (&self.rules.recovery, self.portent(chronicle).map_or(100, |it| it.rest_percent));
        let (hp, sanity) = match availability {
            _ if self.finale_part(chronicle.chapter).is_some() => return recovery.breather,
            Availability::Out => recovery.rest,
            _ => recovery.bed,
        };
        let percents = [percent, self.twisted(chronicle, None, |twist| twist.rest_percent)];
        (Hp(scaled(hp.0, &percents)), Sanity(scaled(sanity.0, &percents)))
    }

    /// Wounds, rest and experience.
    fn tend(&self, chronicle: &mut Chronicle, open_case: &OpenCase, mission_report: &MissionReport) {
        let bonus = self.rules.stakes.get(open_case.stake).map_or(0, |stake| stake.experience);
        let (experience, is_finale) = (&self.rules.experience, self.finale_part(chronicle.chapter).is_some());
        let [out, bed] =
            [Availability::Out, Availability::In].map(|availability| self.overnight_recovery(chronicle, availability));
        let (mut random, mut party) = (self.random(Topic::Homecoming, chronicle.chapter), mission_report.party.iter());
        let Chronicle { members, news, stash, .. } = chronicle;
        for member in members.iter_mut().filter(|member| member.serves()) {
            let report = (member.availability == Availability::Out).then(|| party.next()).flatten();
            if report == Some(&MemberReport::LeftBehind) && !is_finale && self.rules.spares(member.marks) {
                (member.wounds, member.strain, member.marks) = (Hp::ZERO, Sanity::ZERO, member.marks + 1);
                news.push(News::GivenBack(member.recruit));
            } else if let Some(report) = report {
                self.suffer(member, report, news, &mut random);
            }
            if !member.serves() {
                // What they carried is lost with them, unless the field was held.
                match member.relic.take() {
                    Some(relic) if mission_report.won => stash.push(relic),
                    Some(relic) if self.rules.people.is_some() => news.push(News::RelicLost(relic)),
                    _ => {}
                }
                member.choice.clear();
                continue;
            }
            let (rest, learnt) = match report {
                _ if is_finale => (out, 0),
                Some(_) => (out, if mission_report.won { experience.won + bonus } else { experience.lost }),
                None => (bed, experience.idle),
            };
            member.recover(rest);
            member.experience = (member.experience + learnt).min(LARGEST);
            if self.offer_upgrades(member) {
                news.push(News::Levelled(member.recruit));
            }
        }
        let given_back = chronicle.news.iter().filter(|news| matches!(news, News::GivenBack(_)));
        chronicle.memories.extend(given_back.map(|&news| Memory { chapter: chronicle.chapter, news }));
        self.fill_party(chronicle);
    }

    /// Whoever was in bed takes the place of the fallen.
    pub(super) fn fill_party(&self, chronicle: &mut Chronicle) {
        let room = self.rules.squad.saturating_sub(chronicle.party().count());
        for reserve in chronicle.members.iter_mut().filter(|member| member.availability == Availability::In).take(room)
        {
            reserve.availability = Availability::Out;
        }
    }

    fn suffer(&self, member: &mut Member, report: &MemberReport, news: &mut Vec<News>, random: &mut RandomStream) {
        let who = member.recruit;
        match report {
            MemberReport::Dead | MemberReport::LeftBehind => {
                member.availability = Availability::Dead;
                news.push(News::Died(who));
            }
            MemberReport::Mad => {
                member.availability = Availability::Mad;
                news.push(News::Maddened(who));
            }
            MemberReport::Home { wounds, strain, is_grave, scars } => {
                (member.wounds, member.strain) = (*wounds, *strain);
                let mut fresh = random.shuffled(self.rules.recovery.wounds.iter().map(|wound| wound.id));
                fresh.retain(|wound| !member.scars.contains(wound));
                for &scar in scars.iter().chain(fresh.first().filter(|_| *is_grave)) {
                    self.scar(member, scar, news);
                }
            }
        }
    }

    pub(super) fn scar(&self, member: &mut Member, scar: Id<Status>, news: &mut Vec<News>) {
        if !member.scars.contains(&scar) {
            member.scars.push(scar);
            // What a scar takes from the whole comes out of what is missing already.
            if let Some(kit) = &self.content.statuses[scar].kit {
                member.recover((Hp(-kit.hp.0.min(0)), Sanity(-kit.sanity.0.min(0))));
            }
            news.push(News::Scarred { who: member.recruit, scar });
        }
    }

    fn verdict(&self, chronicle: &Chronicle, won: bool) -> Option<ChronicleEnding> {
        let part = self.finale_part(chronicle.chapter);
        let can_hire = |member: &Member| {
            part.is_none()
                && member.availability == Availability::Stranger
                && self.town_price(chronicle, self.content.recruits[member.recruit].price) <= chronicle.funds
        };
        match part {
            Some(_) if !won => Some(ChronicleEnding::Overwhelmed),
            Some(part) if part + 1 >= self.rules.finale.len() => Some(ChronicleEnding::Victory),
            _ if chronicle.awakening >= self.rules.awakening.limit => Some(ChronicleEnding::Awakened),
            _ => (!chronicle.members.iter().any(|member| member.serves() || can_hire(member)))
                .then_some(ChronicleEnding::Spent),
        }
    }
}
