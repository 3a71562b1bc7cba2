//! What a night offers: its cases and its wares.

use super::encounter::{Recipe, form_ranks};
use super::{Chapter, Chronicle, Deal, Outcome, Premise, scaled};
use crate::content::{
    Archetype, Awakening, Case, Dollars, Id, Night, Placement, Scene, Side, Sort, Span, Status, Stirring, Venue,
};
use crate::levels::{Chance, Topic};

/// A hunt's packs are drawn from this many bands.
const HUNT_BANDS: usize = 3;

impl Premise {
    pub(super) fn open_chapter(&self, chronicle: &mut Chronicle) {
        chronicle.deals = match self.finale_stage(chronicle.chapter) {
            Some(stage) => vec![self.finale_deal(chronicle, stage)],
            None => self.nightly_deals(chronicle),
        };
        chronicle.wares = if self.is_open(chronicle) { self.wares(chronicle) } else { Vec::new() };
    }

    /// Nothing can be bought between the finale's stages.
    pub fn is_open(&self, chronicle: &Chronicle) -> bool {
        self.finale_stage(chronicle.chapter).is_none_or(|stage| stage == 0)
    }

    /// What the Awakening would rise by for the cases left alone, if this deal were taken.
    pub fn neglect(&self, chronicle: &Chronicle, taken: usize) -> Awakening {
        let left = chronicle.deals.iter().enumerate().filter(|(index, _)| *index != taken);
        Awakening(left.map(|(_, deal)| self.content.cases[deal.case].neglect.awakening.0).sum())
    }

    /// The monsters that lost and neglected cases have sent to the finale, each with its stage.
    pub fn gathering(&self, chronicle: &Chronicle) -> Vec<(usize, Id<Archetype>)> {
        let left = chronicle.past.iter().filter(|record| record.outcome != Outcome::Closed);
        let monsters = left.filter_map(|record| self.content.cases[record.case].neglect.monster.as_ref());
        monsters.enumerate().map(|(index, monster)| (index % self.saga.finale.len(), monster.id)).collect()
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
        let reached = self.finale_stage(chronicle.chapter).map(|_| chronicle.awakening);
        self.saga.awakening.stirrings.iter().filter(move |stirring| reached.is_some_and(|it| stirring.at <= it))
    }

    fn nightly_deals(&self, chronicle: &Chronicle) -> Vec<Deal> {
        let (chapter, saga) = (chronicle.chapter, &self.saga);
        let mut chance = self.chance(Topic::Cases, chapter);
        let mut cases = chance.shuffled(self.content.cases.iter());
        cases.retain(|(id, _)| saga.finale.iter().all(|stage| stage.id != *id));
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
        cases.truncate(saga.nights[chapter.0].cases);

        let mut stakes: Vec<_> = chance.shuffled(0..saga.stakes.len()).into_iter().cycle().take(cases.len()).collect();
        stakes.sort_unstable();
        let mut relics = self.unowned_relics(chronicle, &mut chance);
        let deal = |((case, written), stake): ((Id<Case>, &Case), usize)| {
            let terms = &saga.stakes[stake];
            let percents = [
                terms.pay_percent,
                saga.terms(self.difficulty).pay_percent,
                self.portent(chronicle).map_or(100, |it| it.pay_percent),
            ];
            let pay = Dollars(scaled(written.pay.0, &percents) / 5 * 5);
            let bands = self.bands(chronicle, written, terms.budget_percent, &mut chance);
            Deal { case, stake, pay, relic: terms.relic.then(|| relics.pop()).flatten(), bands }
        };
        cases.into_iter().zip(stakes).map(deal).collect()
    }

    fn finale_deal(&self, chronicle: &Chronicle, stage: usize) -> Deal {
        let case = self.saga.finale[stage].id;
        let written = &self.content.cases[case];
        let mut bands = self.bands(chronicle, written, 100, &mut self.chance(Topic::Cases, chronicle.chapter));
        if let Some(band) = bands.first_mut() {
            band.extend(self.gathering(chronicle).into_iter().filter(|it| it.0 == stage).map(|(_, kind)| kind));
            form_ranks(&self.content, band);
        }
        Deal { case, stake: 0, pay: written.pay, relic: None, bands }
    }

    fn bands(
        &self,
        chronicle: &Chronicle,
        case: &Case,
        stake_percent: i32,
        chance: &mut Chance,
    ) -> Vec<Vec<Id<Archetype>>> {
        let (terms, portent) =
            (self.saga.terms(self.difficulty), self.portent(chronicle).map_or(100, |it| it.budget_percent));
        let budget = scaled(
            self.night(chronicle.chapter).budget,
            &[case.budget_percent, stake_percent, terms.budget_percent, portent],
        );
        let recipe =
            Recipe { budget, night: chronicle.chapter.night(), favours: &case.favours, kept: &self.masters(case) };
        let count = if matches!(case.mission, Venue::Hunt { .. }) { HUNT_BANDS } else { 1 };
        let compose = |_| {
            let mut band = recipe.compose(&self.content, chance);
            form_ranks(&self.content, &mut band);
            band
        };
        (0..count).map(compose).collect()
    }

    /// The finale has the last night's numbers.
    pub fn night(&self, Chapter(chapter): Chapter) -> &Night {
        &self.saga.nights[chapter.min(self.saga.nights.len() - 1)]
    }

    fn wares(&self, chronicle: &Chronicle) -> Vec<Id<Status>> {
        let mut chance = self.chance(Topic::Wares, chronicle.chapter);
        let mut relics = self.unowned_relics(chronicle, &mut chance);
        relics.retain(|&relic| chronicle.deals.iter().all(|deal| deal.relic != Some(relic)));
        let mut spells = self.drawn(Sort::Spell, &mut chance);
        spells.retain(|&spell| chronicle.living().any(|member| self.can_learn(chronicle, member, spell).is_ok()));
        let town = self.saga.town;
        relics.into_iter().take(town.relics).chain(spells.into_iter().take(town.spells)).collect()
    }

    fn unowned_relics(&self, chronicle: &Chronicle, chance: &mut Chance) -> Vec<Id<Status>> {
        self.drawn(Sort::Relic, chance).into_iter().filter(|&relic| !chronicle.owns(relic)).collect()
    }

    fn drawn(&self, sort: Sort, chance: &mut Chance) -> Vec<Id<Status>> {
        chance.shuffled(self.content.statuses.iter().filter(|(_, status)| status.sort == sort).map(|(id, _)| id))
    }
}
