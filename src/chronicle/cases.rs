//! What a night offers: its cases and its wares.

use super::encounter::{Recipe, form_ranks};
use super::{Chapter, Chronicle, ChronicleSetup, OpenCase, Outcome, scaled};
use crate::content::{
    Archetype, Awakening, Case, Dollars, Id, Night, Placement, Scene, Side, Sort, Span, Status, Stirring, Venue,
};
use crate::levels::{RandomStream, Topic};

/// A hunt's packs are drawn from this many bands.
const HUNT_BANDS: usize = 3;

impl ChronicleSetup {
    pub(super) fn open_chapter(&self, chronicle: &mut Chronicle) {
        chronicle.open_cases = match self.finale_part(chronicle.chapter) {
            Some(part) => vec![self.finale_case(chronicle, part)],
            None => self.nightly_cases(chronicle),
        };
        chronicle.wares = if self.is_open(chronicle) { self.wares(chronicle) } else { Vec::new() };
    }

    /// Nothing can be bought between the finale's stages.
    pub fn is_open(&self, chronicle: &Chronicle) -> bool {
        self.finale_part(chronicle.chapter).is_none_or(|part| part == 0)
    }

    /// What the Awakening would rise by for the cases left alone, if this deal were taken.
    pub fn neglect(&self, chronicle: &Chronicle, taken: usize) -> Awakening {
        let left = chronicle.open_cases.iter().enumerate().filter(|(index, _)| *index != taken);
        Awakening(left.map(|(_, open_case)| self.content.cases[open_case.case].neglect.awakening.0).sum())
    }

    /// The monsters that lost and neglected cases have sent to the finale, each with its stage.
    pub fn finale_reinforcements(&self, chronicle: &Chronicle) -> Vec<(usize, Id<Archetype>)> {
        let left = chronicle.past.iter().filter(|record| record.outcome != Outcome::Closed);
        let monsters = left.filter_map(|record| self.content.cases[record.case].neglect.monster.as_ref());
        monsters.enumerate().map(|(index, monster)| (index % self.rules.finale.len(), monster.id)).collect()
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
        let (chapter, rules) = (chronicle.chapter, &self.rules);
        let mut random = self.random(Topic::Cases, chapter);
        let mut cases = random.shuffled(self.content.cases.iter());
        cases.retain(|(id, _)| rules.finale.iter().all(|part| part.id != *id));
        // Fresh cases come first. Others fill in only if the data has too few.
        cases.sort_by_key(|&(id, case)| {
            let history = || chronicle.past.iter().filter(|record| record.case == id);
            let is_due = case.nights.is_none_or(|Span(first, last)| (first..=last).contains(&chapter.night()));
            let was_taken = history().any(|record| record.outcome != Outcome::Neglected);
            (!is_due, was_taken, history().any(|record| record.chapter.0 + 1 == chapter.0))
        });
        // Hunts are long, so a night has at most one if it can.
        let mut hunts = 0;
        let (mut cases, spare): (Vec<_>, Vec<_>) = cases.into_iter().partition(|(_, case)| {
            let is_hunt = matches!(case.mission, Venue::Hunt { .. });
            hunts += usize::from(is_hunt);
            !is_hunt || hunts == 1
        });
        cases.extend(spare);
        cases.truncate(rules.nights[chapter.0].cases);

        let mut stakes: Vec<_> = random.shuffled(0..rules.stakes.len()).into_iter().cycle().take(cases.len()).collect();
        stakes.sort_unstable();
        let mut relics = self.unowned_relics(chronicle, &mut random);
        let open_case = |((case, written), stake): ((Id<Case>, &Case), usize)| {
            let terms = &rules.stakes[stake];
            let percents = [
                terms.pay_percent,
                rules.terms(self.difficulty).pay_percent,
                self.portent(chronicle).map_or(100, |it| it.pay_percent),
            ];
            let pay = Dollars(scaled(written.pay.0, &percents) / 5 * 5);
            let bands = self.bands(chronicle, written, terms.budget_percent, &mut random);
            OpenCase { case, stake, pay, relic: terms.relic.then(|| relics.pop()).flatten(), bands }
        };
        cases.into_iter().zip(stakes).map(open_case).collect()
    }

    fn finale_case(&self, chronicle: &Chronicle, part: usize) -> OpenCase {
        let case = self.rules.finale[part].id;
        let written = &self.content.cases[case];
        let mut bands = self.bands(chronicle, written, 100, &mut self.random(Topic::Cases, chronicle.chapter));
        if let Some(band) = bands.first_mut() {
            band.extend(
                self.finale_reinforcements(chronicle).into_iter().filter(|it| it.0 == part).map(|(_, kind)| kind),
            );
            form_ranks(&self.content, band);
        }
        OpenCase { case, stake: 0, pay: written.pay, relic: None, bands }
    }

    fn bands(
        &self,
        chronicle: &Chronicle,
        case: &Case,
        stake_percent: i32,
        random: &mut RandomStream,
    ) -> Vec<Vec<Id<Archetype>>> {
        let (terms, portent) =
            (self.rules.terms(self.difficulty), self.portent(chronicle).map_or(100, |it| it.budget_percent));
        let budget = scaled(
            self.night(chronicle.chapter).budget,
            &[case.budget_percent, stake_percent, terms.budget_percent, portent],
        );
        let recipe =
            Recipe { budget, night: chronicle.chapter.night(), favours: &case.favours, kept: &self.masters(case) };
        let count = if matches!(case.mission, Venue::Hunt { .. }) { HUNT_BANDS } else { 1 };
        let compose = |_| {
            let mut band = recipe.compose(&self.content, random);
            form_ranks(&self.content, &mut band);
            band
        };
        (0..count).map(compose).collect()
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

    fn unowned_relics(&self, chronicle: &Chronicle, random: &mut RandomStream) -> Vec<Id<Status>> {
        self.drawn(Sort::Relic, random).into_iter().filter(|&relic| !chronicle.owns(relic)).collect()
    }

    fn drawn(&self, sort: Sort, random: &mut RandomStream) -> Vec<Id<Status>> {
        random.shuffled(self.content.statuses.iter().filter(|(_, status)| status.sort == sort).map(|(id, _)| id))
    }
}
