//! The expert between missions. It starts from the steward's prices, and corrects them by playing missions out.

use std::cmp::Reverse;

use super::dice::SampleDice;
use super::playout::play_out;
use crate::ai::{Planner, Skill};
use crate::chronicle::{Chronicle, ChronicleSetup, MissionLog, Order};
use crate::content::Venue;
use crate::dice::Seed;
use crate::journal::Setup;
use crate::rules;

/// How many of the steward's best orders are tried.
const ORDERS_TRIED: usize = 3;

/// Each order brings the squad nearer to setting out.
pub fn choose_town_order(real: &ChronicleSetup, chronicle: &Chronicle) -> Order {
    // The real seed would tell it the maps and the dice.
    let mut trials = Trials { setup: real.clone(), planners: [Skill::Skilled, real.skills[1]].map(Planner::new) };
    trials.setup.seed = made_up_seed(0);
    trials.best_preparation(chronicle).unwrap_or_else(|| trials.best_case(chronicle))
}

/// It draws a trial's map. Runs are numbered from 0, so these count down from the other end.
fn made_up_seed(sample: u64) -> Seed {
    Seed(u64::MAX - sample)
}

struct Trials {
    setup: ChronicleSetup,
    planners: [Planner; 2],
}

impl Trials {
    /// An answer, an upgrade, a change of party or a purchase. `None` once it is time to set out.
    fn best_preparation(&mut self, chronicle: &Chronicle) -> Option<Order> {
        let (rules, mut orders) = (self.setup.content().expert.town, self.setup.alternatives(chronicle));
        orders.truncate(ORDERS_TRIED);
        let first = orders.first()?.1;
        orders.retain(|&(_, gain)| (gain - first).abs() <= i64::from(rules.doubt));
        let is_sure = orders.len() < 2 || rules.trials == 0;
        let Some(case) = self.hardest_scene(chronicle).filter(|_| !is_sure) else { return orders.first()?.0 };
        let mut best = None;
        for (order, gain) in orders {
            let after = order.map_or_else(|| Ok(chronicle.clone()), |order| self.setup.apply_order(chronicle, order));
            let Ok(after) = after else { continue };
            // A squad with nobody in it can play no mission, and must hire.
            let found = self
                .mean_worth(&after, case, rules.trials)
                .map_or(i64::from(i32::MIN), |worth| worth - self.setup.net_worth(&after));
            let total = gain + found * i64::from(rules.trust_percent) / 100;
            if best.is_none_or(|(_, most)| total > most) {
                best = Some((order, total));
            }
        }
        best?.0
    }

    /// The case that shows most of a squad's strength in least time.
    fn hardest_scene(&self, chronicle: &Chronicle) -> Option<usize> {
        let cases = &self.setup.content().cases;
        chronicle.open_cases.iter().rposition(|it| matches!(cases[it.case].mission, Venue::Scene(_)))
    }

    fn best_case(&mut self, chronicle: &Chronicle) -> Order {
        let missions = self.setup.content().expert.town.missions;
        if chronicle.open_cases.len() < 2 || missions == 0 || self.setup.rules().steward.blind {
            return self.setup.embark(chronicle);
        }
        let cases = 0..chronicle.open_cases.len();
        Order::Embark(cases.min_by_key(|&case| Reverse(self.mean_worth(chronicle, case, missions))).unwrap_or(0))
    }

    /// Of the chronicle after a case. Every order is tried on the same seeds, so that luck favours none.
    fn mean_worth(&mut self, town: &Chronicle, case: usize, samples: i32) -> Option<i64> {
        let mut total = 0;
        for sample in 0..samples as u64 {
            let mut setup = self.setup.clone();
            setup.seed = made_up_seed(sample);
            let dice = SampleDice { salt: 0, sample };
            total += setup.net_worth(&after_mission(&setup, town, case, &mut self.planners, dice)?);
        }
        Some(total / i64::from(samples))
    }
}

/// The chronicle once the brains have played a case. `None` if they cannot finish it.
fn after_mission(
    setup: &ChronicleSetup,
    town: &Chronicle,
    case: usize,
    planners: &mut [Planner; 2],
    mut dice: SampleDice,
) -> Option<Chronicle> {
    let field = setup.apply_order(town, Order::Embark(case)).ok()?;
    let scene = setup.mission_scene(&field, field.open_case()?).ok()?;
    let game = Setup::within(setup, &field, &scene.to_ron()).ok()?;
    let mut log = MissionLog::default();
    let mut battle = rules::set_up(&game.mission, &mut dice);
    play_out(&game.mission, &mut battle, planners, &mut dice, |event| log.note(event));
    setup.finish_mission(&field, &setup.mission_report(&game.mission, &battle, &log)?)
}
