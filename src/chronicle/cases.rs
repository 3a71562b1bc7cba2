//! What a night offers: its cases and its wares.

use super::encounter::{Recipe, form_ranks};
use super::{Chapter, Chronicle, ChronicleSetup, OpenCase, Outcome, Record, scaled};
use crate::content::{
    Archetype, Awakening, Case, Consequence, Dollars, Id, Night, Placement, Scene, Side, Sort, Span, Status, Stirring,
    Venue,
};
use crate::levels::{RandomStream, Topic};

/// A hunt's packs are drawn from this many bands.
const HUNT_BANDS: usize = 3;

impl OpenCase {
    fn bare(case: Id<Case>) -> Self {
        let (bands, champions) = Default::default();
        Self { case, stake: 0, pay: Dollars::ZERO, relic: None, bands, lore: None, is_relapse: false, champions }
    }
}

impl ChronicleSetup {
    pub(super) fn open_chapter(&self, chronicle: &mut Chronicle) {
        if self.is_last_stage(chronicle.chapter) && chronicle.sleeper.is_some() {
            self.collect_marks(chronicle);
        }
        chronicle.open_cases = match self.finale_part(chronicle.chapter) {
            Some(part) => vec![self.finale_case(chronicle, part)],
            None => self.nightly_cases(chronicle),
        };
        chronicle.wares = if self.is_open(chronicle) { self.wares(chronicle) } else { Vec::new() };
        chronicle.dilemma = self.draw_dilemma(chronicle);
    }

    /// Nothing can be bought between the finale's stages.
    pub fn is_open(&self, chronicle: &Chronicle) -> bool {
        self.finale_part(chronicle.chapter).is_none_or(|part| part == 0)
    }

    /// What the Awakening would rise by for the cases left alone, if this one were taken.
    pub fn neglect(&self, chronicle: &Chronicle, taken: usize) -> Awakening {
        let left = chronicle.open_cases.iter().enumerate().filter(|(index, _)| *index != taken);
        Awakening(left.map(|(_, open_case)| self.price_of_leaving(open_case).0).sum())
    }

    pub fn price_of_leaving(&self, open_case: &OpenCase) -> Awakening {
        let more = self.rules.relapse.as_ref().filter(|_| open_case.is_relapse).map(|it| it.awakening);
        self.content.cases[open_case.case].neglect.awakening + more.unwrap_or_default()
    }

    /// What its card says.
    pub fn case_text(&self, open_case: &OpenCase) -> &str {
        let case = &self.content.cases[open_case.case];
        case.relapse.as_ref().filter(|_| open_case.is_relapse).map_or(&case.text, |it| &it.text)
    }

    /// The monsters that cases and dilemmas have sent to the finale, each with its stage. To close a relapse calls
    /// its monsters back.
    pub fn finale_reinforcements(&self, chronicle: &Chronicle) -> Vec<(usize, Id<Archetype>)> {
        let is_made_good = |case| self.rules.relapse.is_some() && !chronicle.is_neglected(case);
        let left =
            chronicle.past.iter().filter(|record| record.outcome != Outcome::Closed && !is_made_good(record.case));
        let monsters = left.filter_map(|record| Some(self.content.cases[record.case].neglect.monster.as_ref()?.id));
        let monsters = monsters.chain(chronicle.summoned.iter().copied());
        let mut all: Vec<_> =
            monsters.enumerate().map(|(index, kind)| (index % self.rules.finale.len(), kind)).collect();
        // Those that are sent on the eve of the last fight have no earlier stage left to join.
        let late = self.last_fight_results(chronicle).filter(|it| matches!(it, Consequence::Monster(_))).count();
        for (stage, _) in all.iter_mut().rev().take(late) {
            *stage = self.rules.finale.len() - 1;
        }
        all
    }

    /// The monsters that a case has whatever its bands: its prey, or those that its scene keeps.
    pub fn masters(&self, case: &Case) -> Vec<Id<Archetype>> {
        match &case.mission {
            Venue::Hunt { prey, .. } => vec![prey.id],
            Venue::Scene(scene) => {
                let scene = &self.content.scenes[scene.id];
                scene.units.iter().filter(|unit| self.keeps(case, scene, unit)).map(|unit| unit.kind.id).collect()
            }
        }
    }

    pub(super) fn keeps(&self, case: &Case, scene: &Scene, unit: &Placement) -> bool {
        let is_quarry = scene.objective.is_to_slay(&unit.id);
        self.content.side_of(unit) == Side::Monsters && (is_quarry || case.keeps.contains(&unit.kind))
    }

    /// Those that the Awakening has reached, once the finale has begun.
    pub(super) fn finale_stirrings(&self, chronicle: &Chronicle) -> impl Iterator<Item = &Stirring> {
        let reached = self.finale_part(chronicle.chapter).map(|_| chronicle.awakening);
        self.rules.awakening.stirrings.iter().filter(move |stirring| reached.is_some_and(|it| stirring.at <= it))
    }

    fn nightly_cases(&self, chronicle: &Chronicle) -> Vec<OpenCase> {
        let (mut random, rules) = (self.random(Topic::Cases, chronicle.chapter), &self.rules);
        let cases = self.draw_cases(chronicle, &mut random);
        let mut stakes: Vec<_> = random.shuffled(0..rules.stakes.len()).into_iter().cycle().take(cases.len()).collect();
        stakes.sort_unstable();
        let (mut relics, mut lore) =
            (self.unowned_relics(chronicle, &mut random), self.unknown_lore(chronicle, &mut random));
        let open_case = |(case, stake): (Id<Case>, usize)| {
            let terms = &rules.stakes[stake];
            let mut open_case = OpenCase {
                stake,
                relic: terms.relic.then(|| relics.pop()).flatten(),
                lore: terms.lore.then(|| lore.pop()).flatten(),
                is_relapse: rules.relapse.is_some() && chronicle.is_neglected(case),
                ..OpenCase::bare(case)
            };
            let percents = [
                terms.pay_percent,
                rules.terms(self.difficulty).pay_percent,
                self.portent(chronicle).map_or(100, |it| it.pay_percent),
                self.twisted(chronicle, Some(&open_case), |twist| twist.pay_percent),
            ];
            open_case.pay = Dollars(scaled(self.content.cases[case].pay.0, &percents) / 5 * 5);
            open_case.bands = self.bands(chronicle, &open_case, terms.budget_percent, &mut random);
            open_case.champions = self.draw_champions(chronicle, &open_case, terms.champions);
            open_case
        };
        cases.into_iter().zip(stakes).map(open_case).collect()
    }

    fn draw_cases(&self, chronicle: &Chronicle, random: &mut RandomStream) -> Vec<Id<Case>> {
        let (chapter, rules) = (chronicle.chapter, &self.rules);
        let mut cases = random.shuffled(self.content.cases.iter());
        cases.retain(|(id, _)| rules.finale.iter().all(|part| part.id != *id));
        let returning = self.due_relapse(chronicle);
        // A relapse comes first, and then fresh cases. Others fill in only if the data has too few.
        cases.sort_by_cached_key(|&(id, case)| {
            let history = || chronicle.past.iter().filter(|record| record.case == id);
            let is_due = case.nights.is_none_or(|Span(first, last)| (first..=last).contains(&chapter.night()));
            let was_taken = history().any(|record| record.outcome != Outcome::Neglected);
            let times_left = if rules.relapse.is_some() { history().count() } else { 0 };
            let was_just_left = history().any(|record| record.chapter.0 + 1 == chapter.0);
            (returning != Some(id), !is_due, was_taken, was_just_left, times_left)
        });
        // The stages of a Sleeper's finale are offered only by a mod that has left no other case.
        if cases.iter().any(|(id, _)| !self.content.finale_cases().any(|stage| stage == *id)) {
            cases.retain(|(id, _)| !self.content.finale_cases().any(|stage| stage == *id));
        }
        // Hunts are long, so a night has at most one if it can.
        let mut hunts = 0;
        let (mut cases, spare): (Vec<_>, Vec<_>) = cases.into_iter().partition(|(_, case)| {
            let is_hunt = matches!(case.mission, Venue::Hunt { .. });
            hunts += usize::from(is_hunt);
            !is_hunt || hunts == 1
        });
        cases.extend(spare);
        // To be asked again for what is done is worse than a second hunt, or a case out of its season.
        cases.sort_by_key(|&(id, _)| chronicle.past.iter().any(|it| it.case == id && it.outcome == Outcome::Closed));
        cases.truncate(rules.nights[chapter.0].cases);
        // Unshuffled, a relapse would always have the mildest stake.
        if returning.is_some() {
            random.shuffle(&mut cases);
        }
        cases.into_iter().map(|(id, _)| id).collect()
    }

    /// The case that has waited longest to come back, of those that have been offered only once.
    fn due_relapse(&self, chronicle: &Chronicle) -> Option<Id<Case>> {
        let after = self.rules.relapse.as_ref()?.after;
        let is_due = |record: &&Record| {
            record.outcome != Outcome::Closed
                && record.chapter.0 + after <= chronicle.chapter.0
                && chronicle.past.iter().filter(|other| other.case == record.case).count() == 1
        };
        chronicle.past.iter().find(is_due).map(|record| record.case)
    }

    pub(super) fn finale_case(&self, chronicle: &Chronicle, part: usize) -> OpenCase {
        let case = self.finale_stage(chronicle, part);
        let mut open_case = OpenCase { pay: self.content.cases[case].pay, ..OpenCase::bare(case) };
        open_case.bands = self.bands(chronicle, &open_case, 100, &mut self.random(Topic::Cases, chronicle.chapter));
        if let Some(band) = open_case.bands.first_mut() {
            band.extend(
                self.finale_reinforcements(chronicle).into_iter().filter(|it| it.0 == part).map(|(_, kind)| kind),
            );
            form_ranks(&self.content, band);
        }
        open_case.champions = self.draw_champions(chronicle, &open_case, 0);
        open_case
    }

    fn bands(
        &self,
        chronicle: &Chronicle,
        open_case: &OpenCase,
        stake_percent: i32,
        random: &mut RandomStream,
    ) -> Vec<Vec<Id<Archetype>>> {
        let case = &self.content.cases[open_case.case];
        let percents = [
            case.budget_percent,
            stake_percent,
            self.rules.terms(self.difficulty).budget_percent,
            self.portent(chronicle).map_or(100, |it| it.budget_percent),
            self.twisted(chronicle, Some(open_case), |twist| twist.budget_percent),
        ];
        let recipe = Recipe {
            budget: scaled(self.night(chronicle.chapter).budget, &percents),
            night: chronicle.chapter.night(),
            favours: &case.favours,
            kept: &self.masters(case),
            cult: self.sleeper(chronicle).map_or(&[], |sleeper| &sleeper.cult.monsters),
            unmet: &self.unmet_monsters(chronicle),
        };
        let count = if matches!(case.mission, Venue::Hunt { .. }) { HUNT_BANDS } else { 1 };
        let compose = |_| {
            let mut band = recipe.compose(&self.content, random);
            form_ranks(&self.content, &mut band);
            band
        };
        (0..count).map(compose).collect()
    }

    /// What is said of the town tonight. There is nothing for the finale.
    pub fn weather(&self, chronicle: &Chronicle) -> Option<&str> {
        let usual = &self.rules.nights.get(chronicle.chapter.0)?.text;
        Some(self.sleeper(chronicle).and_then(|sleeper| sleeper.nights.get(chronicle.chapter.0)).unwrap_or(usual))
    }

    /// The finale has the last night's numbers.
    pub fn night(&self, Chapter(chapter): Chapter) -> &Night {
        &self.rules.nights[chapter.min(self.rules.nights.len() - 1)]
    }

    fn wares(&self, chronicle: &Chronicle) -> Vec<Id<Status>> {
        let mut random = self.random(Topic::Wares, chronicle.chapter);
        let mut relics = self.unowned_relics(chronicle, &mut random);
        relics.retain(|&relic| chronicle.open_cases.iter().all(|open_case| open_case.relic != Some(relic)));
        let mut spells = self.drawn(Sort::Spell, &mut random);
        spells.retain(|&spell| chronicle.living().any(|member| self.can_learn(chronicle, member, spell).is_ok()));
        let town = self.rules.town;
        relics.into_iter().take(town.relics).chain(spells.into_iter().take(town.spells)).collect()
    }

    pub(super) fn unowned_relics(&self, chronicle: &Chronicle, random: &mut RandomStream) -> Vec<Id<Status>> {
        self.drawn(Sort::Relic, random).into_iter().filter(|&relic| !chronicle.owns(relic)).collect()
    }

    fn drawn(&self, sort: Sort, random: &mut RandomStream) -> Vec<Id<Status>> {
        random.shuffled(self.content.statuses.iter().filter(|(_, status)| status.sort == sort).map(|(id, _)| id))
    }
}
