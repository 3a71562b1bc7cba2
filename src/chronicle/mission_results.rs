//! What a mission leaves behind: pay, wounds, graves, and the cases that were left alone.

use super::mission_report::{MemberReport, MissionReport};
use super::{
    Availability, Chapter, Chronicle, ChronicleEnding, ChronicleSetup, LARGEST, Member, News, Outcome, Phase, Record,
    scaled,
};
use crate::content::{Dollars, Hp, Sanity};
use crate::levels::{RandomStream, Topic};

impl ChronicleSetup {
    /// The next night, or the end. `None` unless the squad is out.
    pub fn finish_mission(&self, before: &Chronicle, mission_report: &MissionReport) -> Option<Chronicle> {
        let (open_case, chapter) = (before.open_case()?, before.chapter);
        let mut chronicle = Chronicle { news: Vec::new(), phase: Phase::Town, ..before.clone() };
        chronicle.slain = (chronicle.slain + mission_report.slain).min(LARGEST);
        let outcome = if mission_report.won { Outcome::Closed } else { Outcome::Failed };
        self.file(&mut chronicle, Record { chapter, case: open_case.case, stake: open_case.stake, outcome });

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
        self.tend(&mut chronicle, mission_report);
        for other in before.open_cases.iter().filter(|other| other.case != open_case.case) {
            self.file(
                &mut chronicle,
                Record { chapter, case: other.case, stake: other.stake, outcome: Outcome::Neglected },
            );
        }
        let stirrings = self.rules.awakening.stirrings.iter().enumerate();
        let reached = stirrings.filter(|(_, it)| before.awakening < it.at && it.at <= chronicle.awakening);
        chronicle.news.extend(reached.map(|(index, _)| News::Stirred(index)).collect::<Vec<_>>());

        if let Some(ending) = self.verdict(&chronicle, mission_report.won) {
            (chronicle.phase, chronicle.open_cases, chronicle.wares) = (Phase::Over(ending), Vec::new(), Vec::new());
            chronicle.score = self.score(&chronicle, ending);
        } else {
            chronicle.chapter = Chapter(chapter.0 + 1);
            self.open_chapter(&mut chronicle);
        }
        Some(chronicle)
    }

    fn file(&self, chronicle: &mut Chronicle, record: Record) {
        if record.outcome != Outcome::Closed {
            let risen = chronicle.awakening + self.content.cases[record.case].neglect.awakening;
            chronicle.awakening = risen.min(self.rules.awakening.limit);
        }
        chronicle.news.push(News::Case { case: record.case, outcome: record.outcome });
        chronicle.past.push(record);
    }

    /// What someone regains after tonight's mission.
    pub fn rest(&self, chronicle: &Chronicle, availability: Availability) -> (Hp, Sanity) {
        let (recovery, percent) = (&self.rules.recovery, self.portent(chronicle).map_or(100, |it| it.rest_percent));
        let (hp, sanity) = match availability {
            _ if self.finale_part(chronicle.chapter).is_some() => return recovery.breather,
            Availability::Out => recovery.rest,
            _ => recovery.bed,
        };
        (Hp(scaled(hp.0, &[percent])), Sanity(scaled(sanity.0, &[percent])))
    }

    /// Wounds, rest and experience.
    fn tend(&self, chronicle: &mut Chronicle, mission_report: &MissionReport) {
        let (experience, is_finale) = (&self.rules.experience, self.finale_part(chronicle.chapter).is_some());
        let [out, bed] = [Availability::Out, Availability::In].map(|availability| self.rest(chronicle, availability));
        let (mut random, mut party) = (self.random(Topic::Homecoming, chronicle.chapter), mission_report.party.iter());
        let Chronicle { members, news, stash, .. } = chronicle;
        for member in members.iter_mut().filter(|member| member.serves()) {
            let report = (member.availability == Availability::Out).then(|| party.next()).flatten();
            if let Some(report) = report {
                self.suffer(member, report, news, &mut random);
            }
            if !member.serves() {
                // What they carried is lost with them, unless the field was held.
                stash.extend(member.relic.take().filter(|_| mission_report.won));
                member.choice.clear();
                continue;
            }
            let (rest, learnt) = match report {
                _ if is_finale => (out, 0),
                Some(_) => (out, if mission_report.won { experience.won } else { experience.lost }),
                None => (bed, experience.idle),
            };
            member.recover(rest);
            member.experience = (member.experience + learnt).min(LARGEST);
            if self.offer_upgrades(member) {
                news.push(News::Levelled(member.recruit));
            }
        }
        // Whoever was in bed takes the place of the fallen.
        let room = self.rules.squad.saturating_sub(chronicle.party().count());
        for reserve in chronicle.members.iter_mut().filter(|member| member.availability == Availability::In).take(room)
        {
            reserve.availability = Availability::Out;
        }
    }

    fn suffer(&self, member: &mut Member, report: &MemberReport, news: &mut Vec<News>, random: &mut RandomStream) {
        let who = member.recruit;
        match report {
            MemberReport::Dead => {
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
                    if !member.scars.contains(&scar) {
                        member.scars.push(scar);
                        // What a scar takes from the whole comes out of what is missing already.
                        if let Some(kit) = &self.content.statuses[scar].kit {
                            member.recover((Hp(-kit.hp.0.min(0)), Sanity(-kit.sanity.0.min(0))));
                        }
                        news.push(News::Scarred { who, scar });
                    }
                }
            }
        }
    }

    fn verdict(&self, chronicle: &Chronicle, won: bool) -> Option<ChronicleEnding> {
        let part = self.finale_part(chronicle.chapter);
        let can_hire = |member: &Member| {
            part.is_none()
                && member.availability == Availability::Stranger
                && self.content.recruits[member.recruit].price <= chronicle.funds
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
