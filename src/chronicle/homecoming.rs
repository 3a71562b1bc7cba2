//! What a mission leaves behind: pay, wounds, graves, and the cases that were left alone.

use super::aftermath::{Aftermath, Fared};
use super::{Chapter, Chronicle, Close, LARGEST, Member, News, Outcome, Phase, Premise, Record, Standing, scaled};
use crate::content::{Dollars, Hp, Sanity};
use crate::levels::{Chance, Topic};

impl Premise {
    /// The next night, or the end. `None` unless the squad is out.
    pub fn come_home(&self, before: &Chronicle, aftermath: &Aftermath) -> Option<Chronicle> {
        let (deal, chapter) = (before.deal()?, before.chapter);
        let mut chronicle = Chronicle { news: Vec::new(), phase: Phase::Town, ..before.clone() };
        chronicle.slain = (chronicle.slain + aftermath.slain).min(LARGEST);
        let outcome = if aftermath.won { Outcome::Closed } else { Outcome::Failed };
        self.file(&mut chronicle, Record { chapter, case: deal.case, stake: deal.stake, outcome });

        let anyone_is_home = aftermath.party.iter().any(|fared| matches!(fared, Fared::Home { .. }));
        let pay = Dollars(deal.pay.0 * i32::from(aftermath.won) + aftermath.spoils.0 * i32::from(anyone_is_home));
        if pay > Dollars::ZERO {
            chronicle.funds = (chronicle.funds + pay).min(Dollars(LARGEST));
            chronicle.news.push(News::Paid(pay));
        }
        if let Some(relic) = deal.relic.filter(|_| aftermath.won) {
            chronicle.stash.push(relic);
            chronicle.news.push(News::Found(relic));
        }
        self.tend(&mut chronicle, aftermath);
        for other in before.deals.iter().filter(|other| other.case != deal.case) {
            self.file(
                &mut chronicle,
                Record { chapter, case: other.case, stake: other.stake, outcome: Outcome::Neglected },
            );
        }
        let stirrings = self.saga.awakening.stirrings.iter().enumerate();
        let reached = stirrings.filter(|(_, it)| before.awakening < it.at && it.at <= chronicle.awakening);
        chronicle.news.extend(reached.map(|(index, _)| News::Stirred(index)).collect::<Vec<_>>());

        if let Some(close) = self.verdict(&chronicle, aftermath.won) {
            (chronicle.phase, chronicle.deals, chronicle.wares) = (Phase::Over(close), Vec::new(), Vec::new());
            chronicle.score = self.score(&chronicle, close);
        } else {
            chronicle.chapter = Chapter(chapter.0 + 1);
            self.open_chapter(&mut chronicle);
        }
        Some(chronicle)
    }

    fn file(&self, chronicle: &mut Chronicle, record: Record) {
        if record.outcome != Outcome::Closed {
            let risen = chronicle.awakening + self.content.cases[record.case].neglect.awakening;
            chronicle.awakening = risen.min(self.saga.awakening.limit);
        }
        chronicle.news.push(News::Case { case: record.case, outcome: record.outcome });
        chronicle.past.push(record);
    }

    /// What someone regains after tonight's mission.
    pub fn rest(&self, chronicle: &Chronicle, standing: Standing) -> (Hp, Sanity) {
        let (recovery, percent) = (&self.saga.recovery, self.portent(chronicle).map_or(100, |it| it.rest_percent));
        let (hp, sanity) = match standing {
            _ if self.finale_stage(chronicle.chapter).is_some() => return recovery.breather,
            Standing::Out => recovery.rest,
            _ => recovery.bed,
        };
        (Hp(scaled(hp.0, &[percent])), Sanity(scaled(sanity.0, &[percent])))
    }

    /// Wounds, rest and experience.
    fn tend(&self, chronicle: &mut Chronicle, aftermath: &Aftermath) {
        let (experience, is_finale) = (&self.saga.experience, self.finale_stage(chronicle.chapter).is_some());
        let [out, bed] = [Standing::Out, Standing::In].map(|standing| self.rest(chronicle, standing));
        let (mut chance, mut party) = (self.chance(Topic::Homecoming, chronicle.chapter), aftermath.party.iter());
        let Chronicle { members, news, stash, .. } = chronicle;
        for member in members.iter_mut().filter(|member| member.serves()) {
            let fared = (member.standing == Standing::Out).then(|| party.next()).flatten();
            if let Some(fared) = fared {
                self.suffer(member, fared, news, &mut chance);
            }
            if !member.serves() {
                // What they carried is lost with them, unless the field was held.
                stash.extend(member.relic.take().filter(|_| aftermath.won));
                member.choice.clear();
                continue;
            }
            let (rest, learnt) = match fared {
                _ if is_finale => (out, 0),
                Some(_) => (out, if aftermath.won { experience.won } else { experience.lost }),
                None => (bed, experience.idle),
            };
            member.recover(rest);
            member.experience = (member.experience + learnt).min(LARGEST);
            if self.offer_level(member) {
                news.push(News::Levelled(member.recruit));
            }
        }
        // Whoever was in bed takes the place of the fallen.
        let room = self.saga.squad.saturating_sub(chronicle.party().count());
        for reserve in chronicle.members.iter_mut().filter(|member| member.standing == Standing::In).take(room) {
            reserve.standing = Standing::Out;
        }
    }

    fn suffer(&self, member: &mut Member, fared: &Fared, news: &mut Vec<News>, chance: &mut Chance) {
        let who = member.recruit;
        match fared {
            Fared::Dead => {
                member.standing = Standing::Dead;
                news.push(News::Died(who));
            }
            Fared::Mad => {
                member.standing = Standing::Mad;
                news.push(News::Maddened(who));
            }
            Fared::Home { wounds, strain, is_grave, scars } => {
                (member.wounds, member.strain) = (*wounds, *strain);
                let mut fresh = chance.shuffled(self.saga.recovery.wounds.iter().map(|wound| wound.id));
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

    fn verdict(&self, chronicle: &Chronicle, won: bool) -> Option<Close> {
        let stage = self.finale_stage(chronicle.chapter);
        let can_hire = |member: &Member| {
            stage.is_none()
                && member.standing == Standing::Stranger
                && self.content.recruits[member.recruit].price <= chronicle.funds
        };
        match stage {
            Some(_) if !won => Some(Close::Overwhelmed),
            Some(stage) if stage + 1 >= self.saga.finale.len() => Some(Close::Victory),
            _ if chronicle.awakening >= self.saga.awakening.limit => Some(Close::Awakened),
            _ => (!chronicle.members.iter().any(|member| member.serves() || can_hire(member))).then_some(Close::Spent),
        }
    }
}
