//! Which dilemma a night brings, and what comes of its answer.

use super::{
    Availability, Chapter, Chronicle, ChronicleSetup, LARGEST, Member, News, OpenDilemma, OrderRefusal, Outcome,
};
use crate::content::{
    Circumstance, Consequence, Dilemma, DilemmaChoice, Dollars, Hp, Id, Ref, Sanity, Status, Trait, limits,
};
use crate::levels::{RandomStream, Topic};

impl ChronicleSetup {
    /// None comes twice. The more that one asks of the chronicle so far, the likelier it is once that is so.
    pub(super) fn draw_dilemma(&self, chronicle: &Chronicle) -> Option<OpenDilemma> {
        // With nobody left, there is nobody to ask.
        chronicle.living().next()?;
        let mut random = self.random(Topic::Dilemma, chronicle.chapter);
        if self.is_last_stage(chronicle.chapter)
            && let Some(last) = self.fitting_dilemma(chronicle, true, &mut random)
        {
            return Some(last);
        }
        if chronicle.chapter == Chapter(0) || !self.is_open(chronicle) || !random.percent(self.rules.dilemma_percent) {
            return None;
        }
        self.fitting_dilemma(chronicle, false, &mut random)
    }

    fn fitting_dilemma(&self, chronicle: &Chronicle, is_last: bool, random: &mut RandomStream) -> Option<OpenDilemma> {
        let (mut fitting, mut weights) = (Vec::new(), Vec::new());
        for (dilemma, written) in self.content.dilemmas.iter().filter(|(_, it)| it.is_for_the_last_fight() == is_last) {
            let would_leave_nobody =
                chronicle.living().count() < 2 && written.choices.iter().any(DilemmaChoice::takes_a_life);
            if would_leave_nobody
                || decision(chronicle, dilemma).is_some()
                || !written.when.iter().all(|it| holds(chronicle, it))
            {
                continue;
            }
            let subjects: Vec<_> = match &written.about {
                Some(traits) => {
                    let fits = |member: &&Member| traits.iter().all(|it| self.has_trait(chronicle, member, it));
                    chronicle.living().filter(fits).map(|member| Some(member.recruit)).collect()
                }
                None => vec![None],
            };
            if let Some(&about) = random.pick(&subjects) {
                fitting.push(OpenDilemma { dilemma, about });
                weights.push(written.weight * (1 + written.when.len() + written.about.as_ref().map_or(0, Vec::len)));
            }
        }
        random.weighted(&weights).map(|place| fitting[place])
    }

    /// What tonight's answer has laid on the monster that must be slain.
    pub fn quarry_statuses<'a>(&'a self, chronicle: &'a Chronicle) -> impl Iterator<Item = &'a Ref<Status>> {
        let results = self.tonights_answer(chronicle).into_iter().flat_map(|(_, choice)| &choice.results);
        results.filter_map(|it| if let Consequence::Quarry(status) = it { Some(status) } else { None })
    }

    pub(super) fn last_fight_results(&self, chronicle: &Chronicle) -> impl Iterator<Item = &Consequence> {
        let answer = self.tonights_answer(chronicle).filter(|(dilemma, _)| dilemma.is_for_the_last_fight());
        answer.into_iter().flat_map(|(_, choice)| &choice.results)
    }

    fn tonights_answer(&self, chronicle: &Chronicle) -> Option<(&Dilemma, &DilemmaChoice)> {
        chronicle.memories.iter().filter(|it| it.chapter == chronicle.chapter).find_map(|memory| {
            let News::Decided { open, choice } = memory.news else { return None };
            let dilemma = &self.content.dilemmas[open.dilemma];
            Some((dilemma, dilemma.choices.get(choice)?))
        })
    }

    fn has_trait(&self, chronicle: &Chronicle, member: &Member, it: &Trait) -> bool {
        match it {
            Trait::Kind(kind) => self.kind(member.recruit) == kind.id,
            Trait::Has(status) => member.own_statuses().any(|own| own == status.id),
            Trait::Marked(marks) => member.marks >= *marks,
            Trait::MostMarked => chronicle.living().all(|other| other.marks <= member.marks),
            Trait::Scarred => !member.scars.is_empty(),
            Trait::Carrying => member.relic.is_some(),
            Trait::Bonded => member.friendship.is_some(),
        }
    }

    pub(super) fn decide(&self, chronicle: &mut Chronicle, choice: usize) -> Result<(), OrderRefusal> {
        let open = chronicle.dilemma.take().ok_or(OrderRefusal::NotOffered)?;
        let chosen = self.content.dilemmas[open.dilemma].choices.get(choice).ok_or(OrderRefusal::NotOffered)?;
        if chosen.price() > chronicle.funds {
            return Err(OrderRefusal::NeedsFunds(chosen.price()));
        }
        let (before, told) = (chronicle.awakening, chronicle.news.len());
        let mut random = RandomStream::numbered(self.seed, Topic::Dilemma, limits::LIST + 1 + chronicle.chapter.0);

        chronicle.remember(News::Decided { open, choice });
        for result in &chosen.results {
            self.apply_to_town(chronicle, result, &mut random);
            let Chronicle { members, news, stash, .. } = &mut *chronicle;
            for member in members.iter_mut().filter(|it| it.serves() && open.about.is_none_or(|who| who == it.recruit))
            {
                self.apply_to_member(member, result, news, stash);
            }
        }
        if chosen.takes_a_life() {
            self.mourn(chronicle, told);
            self.fill_party(chronicle);
        }
        self.bound_wounds(chronicle);
        self.announce_signs(chronicle, before);
        // The finale's band was drawn before its lore or its monsters could be changed.
        if let Some(part) = self.finale_part(chronicle.chapter) {
            chronicle.open_cases = vec![self.finale_case(chronicle, part)];
        }
        Ok(())
    }

    fn apply_to_town(&self, chronicle: &mut Chronicle, result: &Consequence, random: &mut RandomStream) {
        match result {
            Consequence::Pay(sum) => chronicle.funds = chronicle.funds.saturating_sub(*sum),
            Consequence::Earn(sum) => chronicle.funds = (chronicle.funds + *sum).min(Dollars(LARGEST)),
            Consequence::Awakening(by) => self.nudge_awakening(chronicle, *by),
            Consequence::Lore => {
                let is_promised = |&place: &usize| chronicle.open_cases.iter().any(|it| it.lore == Some(place));
                if let Some(place) = self.unknown_lore(chronicle, random).into_iter().min_by_key(is_promised) {
                    chronicle.lore.push(place);
                    chronicle.remember(News::Learnt(place));
                    for open_case in &mut chronicle.open_cases {
                        open_case.lore.take_if(|promised| *promised == place);
                    }
                }
            }
            Consequence::Relic => {
                let is_elsewhere = |relic| chronicle.open_cases.iter().any(|it| it.relic == Some(relic));
                if let Some(relic) = self.unowned_relics(chronicle, random).into_iter().find(|&it| !is_elsewhere(it)) {
                    chronicle.wares.retain(|&ware| ware != relic);
                    chronicle.stash.push(relic);
                    chronicle.news.push(News::Found(relic));
                }
            }
            Consequence::Monster(kind) if chronicle.summoned.len() < limits::LIST => chronicle.summoned.push(kind.id),
            Consequence::Boon(status) => chronicle.passing.push(status.id),
            Consequence::Monster(_)
            | Consequence::Hp(_)
            | Consequence::Sanity(_)
            | Consequence::Marks(_)
            | Consequence::Experience(_)
            | Consequence::Gain(_)
            | Consequence::Scar(_)
            | Consequence::Cure
            | Consequence::LoseRelic
            | Consequence::Quarry(_)
            | Consequence::Dies => {}
        }
    }

    fn apply_to_member(
        &self,
        member: &mut Member,
        result: &Consequence,
        news: &mut Vec<News>,
        stash: &mut Vec<Id<Status>>,
    ) {
        match result {
            Consequence::Hp(by) => member.wounds = member.wounds.saturating_sub(Hp(*by)),
            Consequence::Sanity(by) => member.strain = member.strain.saturating_sub(Sanity(*by)),
            Consequence::Marks(by) => member.marks = (member.marks + by).clamp(0, LARGEST),
            Consequence::Experience(points) => {
                member.experience = (member.experience + points).min(LARGEST);
                if self.offer_upgrades(member) {
                    news.push(News::Levelled(member.recruit));
                }
            }
            Consequence::Gain(status) if !member.gifts.contains(&status.id) && member.gifts.len() < limits::LIST => {
                member.gifts.push(status.id);
            }
            Consequence::Scar(status) => self.scar(member, status.id, news),
            Consequence::Cure if !member.scars.is_empty() => _ = member.scars.remove(0),
            Consequence::LoseRelic => news.extend(member.relic.take().map(News::RelicLost)),
            Consequence::Dies => {
                member.availability = Availability::Dead;
                member.choice.clear();
                stash.extend(member.relic.take());
                news.push(News::Died(member.recruit));
            }
            Consequence::Gain(_)
            | Consequence::Cure
            | Consequence::Pay(_)
            | Consequence::Earn(_)
            | Consequence::Awakening(_)
            | Consequence::Lore
            | Consequence::Relic
            | Consequence::Monster(_)
            | Consequence::Boon(_)
            | Consequence::Quarry(_) => {}
        }
    }
}

/// The place of the choice that was made, if the dilemma has come.
fn decision(chronicle: &Chronicle, dilemma: Id<Dilemma>) -> Option<usize> {
    chronicle.memories.iter().find_map(|memory| match memory.news {
        News::Decided { open, choice } if open.dilemma == dilemma => Some(choice),
        _ => None,
    })
}

fn holds(chronicle: &Chronicle, circumstance: &Circumstance) -> bool {
    match circumstance {
        Circumstance::Nights(first, last) => (*first..=*last).contains(&chronicle.chapter.night()),
        Circumstance::Against(sleeper) => chronicle.sleeper == Some(sleeper.id),
        Circumstance::Risen(awakening) => chronicle.awakening >= *awakening,
        Circumstance::Neglected(case) => chronicle.is_neglected(case.id),
        Circumstance::Closed(case) => {
            chronicle.past.iter().any(|it| it.case == case.id && it.outcome == Outcome::Closed)
        }
        Circumstance::Bereaved => chronicle.members.iter().any(|it| it.availability == Availability::Dead),
        // Such dilemmas are drawn apart from the rest.
        Circumstance::LastFight => true,
        Circumstance::Chose(dilemma, choice) => decision(chronicle, dilemma.id).is_some_and(|made| made + 1 == *choice),
    }
}
