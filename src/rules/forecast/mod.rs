//! What an ability would do: the interpreter itself, run once for each fall of the dice on an overlay of the battle.
//! Scoring, threat and tooltips read only this, so none of them holds a rule.

mod changes;
mod duel;
mod overlay;

pub use changes::UnitChange;
pub use duel::{Blow, Fighter};
pub use overlay::{Forecaster, Run};

use super::interpreter::Shot;
use super::{AbilityUse, Battle, Event, Impact, Observation, Refusal, Unit, UnitId};
use crate::content::{Ap, Hp};
use crate::dice::Odds;
use crate::grid::Cell;

/// Every way that one use of an ability could go, kept for showing. A delayed attack is taken to land on whoever is
/// there now.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Forecast {
    pub impact: Impact,
    /// The likeliest first. Their odds sum to certainty.
    pub outcomes: Vec<Outcome>,
    /// The user's first shot at each target, with the reasons for its odds.
    pub shots: Vec<Shot>,
    /// False if there were too many outcomes to count, and these are a sample.
    pub is_exact: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub odds: Odds,
    pub changes: Vec<UnitChange>,
    pub events: Vec<Event>,
    pub after: Battle,
}

impl Observation {
    /// `actor` need not yet stand on `from`.
    pub fn forecast(&self, actor: &Unit, from: Cell, ability_use: AbilityUse) -> Result<Forecast, Refusal> {
        self.ready(actor, ability_use.ability)?;
        let aimed = self.mission.aim(self, actor, from, ability_use)?;
        let (mut outcomes, mut shots) = (Vec::new(), Vec::<Shot>::new());
        let report = Forecaster::new(self).run(actor, from, Ap::ZERO, ability_use.ability, &aimed, |run| {
            for shot in run.shots.iter().filter(|shot| shot.shooter == actor.id) {
                if shots.iter().all(|known| known.target != shot.target) {
                    shots.push(*shot);
                }
            }
            let (changes, events) = (run.changes.to_vec(), run.events.to_vec());
            outcomes.push(Outcome { odds: run.odds, changes, events, after: run.after.clone() });
        });
        report.result?;
        outcomes.sort_by_key(|outcome| std::cmp::Reverse(outcome.odds));
        Ok(Forecast { impact: report.impact, outcomes, shots, is_exact: report.is_exact })
    }
}

impl Forecast {
    /// Everyone whom any outcome changes, in unit order.
    pub fn changed(&self) -> Vec<UnitId> {
        let mut units: Vec<_> = self.outcomes.iter().flat_map(|outcome| &outcome.changes).map(|it| it.unit).collect();
        units.sort_unstable();
        units.dedup();
        units
    }

    /// What each outcome does to a unit, with its odds.
    pub fn changes_of(&self, unit: UnitId) -> impl Iterator<Item = (Odds, Option<&UnitChange>)> + Clone {
        self.outcomes.iter().map(move |outcome| (outcome.odds, outcome.changes.iter().find(|it| it.unit == unit)))
    }

    /// The odds that a unit's change passes a test.
    pub fn odds_that(&self, unit: UnitId, test: impl Fn(&UnitChange) -> bool) -> Odds {
        self.changes_of(unit).filter(|(_, change)| change.is_some_and(&test)).map(|(odds, _)| odds).sum()
    }

    /// The least and the most of some amount in a unit's change.
    pub fn range(&self, unit: UnitId, amount: impl Fn(&UnitChange) -> i32) -> (i32, i32) {
        let amounts = self.changes_of(unit).map(|(_, change)| change.map_or(0, &amount));
        amounts.fold((i32::MAX, i32::MIN), |(least, most), amount| (least.min(amount), most.max(amount)))
    }

    /// The chance of the first shot that could do any harm.
    pub fn hit_chance(&self) -> Option<i32> {
        self.shots.iter().find(|shot| shot.hit > Hp::ZERO).map(Shot::chance)
    }
}
