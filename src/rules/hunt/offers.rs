//! Which choices at a point of interest would give the squad anything.

use crate::content::{Ability, Choice, Dread, Id, Outcome, Site};
use crate::rules::{Mission, Observation, Unit};

impl Mission {
    /// Zero if the unit lacks the ability, or if it has no charges.
    pub fn charges_left(&self, unit: &Unit, ability: Id<Ability>) -> i32 {
        let has_it = self.kind(unit).abilities.iter().any(|own| own.id == ability);
        let charges = self.content.abilities[ability].charges.filter(|_| has_it);
        charges.map_or(0, |charges| (charges - unit.usage(ability).times).max(0))
    }
}

impl Observation {
    /// The places of its choices, without any whose gifts would all be wasted. If that leaves none, all are offered.
    pub fn offers(&self, site: Id<Site>) -> Vec<usize> {
        let choices = &self.content().sites[site].choices;
        let useful: Vec<_> = (0..choices.len()).filter(|&choice| !self.is_wasted(&choices[choice])).collect();
        if useful.is_empty() { (0..choices.len()).collect() } else { useful }
    }

    pub fn is_wasted(&self, choice: &Choice) -> bool {
        let gifts: Vec<_> = choice.outcomes.iter().filter_map(|outcome| self.would_help(outcome)).collect();
        !gifts.is_empty() && !gifts.contains(&true)
    }

    /// By the whole squad.
    pub fn charges_spent(&self) -> i32 {
        let usage = self.column().flat_map(|unit| &unit.readiness.usage);
        usage.filter(|it| self.ability(it.ability).charges.is_some()).map(|it| it.times).sum()
    }

    /// `None` for an outcome that is a price, and no gift.
    pub fn would_help(&self, outcome: &Outcome) -> Option<bool> {
        let hunt = self.hunt.as_ref()?;
        Some(match outcome {
            Outcome::Heal(_) => self.column().any(|unit| unit.body.hp < unit.body.max),
            Outcome::Soothe(_) => self.column().any(|unit| unit.mind.is_some_and(|mind| mind.sanity < mind.max)),
            Outcome::Restock => self.charges_spent() > 0,
            Outcome::Boon(status) => self.column().any(|unit| !unit.has(status.id)),
            Outcome::Clue => self.mission.prey().is_some_and(|prey| hunt.clues < prey.clues.len()),
            Outcome::Calm(_) => hunt.dread > Dread::ZERO,
            Outcome::Reveal(_) | Outcome::Spoils(_) | Outcome::Wound(_) => true,
            Outcome::Snare(status) => !self.prey_statuses().contains(&status.id),
            Outcome::Chance(_, inner) => return self.would_help(inner),
            Outcome::Harm(_)
            | Outcome::Shock(_)
            | Outcome::Exhaust(_)
            | Outcome::Strengthen(_)
            | Outcome::Alarm(_)
            | Outcome::Ambush(_)
            | Outcome::Pursuit(_)
            | Outcome::Defeat => return None,
        })
    }
}
