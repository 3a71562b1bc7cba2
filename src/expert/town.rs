//! The expert between missions. It shops by the steward's prices, and picks a case by playing each one out.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::playout::play_out;
use crate::ai::{Planner, Skill};
use crate::chronicle::{Chronicle, ChronicleSetup, Order};
use crate::dice::Seed;
use crate::journal::Setup;
use crate::rules::{self, Event};

/// Each order brings the squad nearer to setting out.
pub fn choose_town_order(real: &ChronicleSetup, chronicle: &Chronicle) -> Order {
    // The real seed would tell it the maps and the dice.
    let mut setup = real.clone();
    setup.seed = Seed(0);
    let (order, missions) = (setup.choose_order(chronicle), real.content().expert.town.missions);
    if !matches!(order, Order::Embark(_)) || chronicle.open_cases.len() < 2 || missions == 0 {
        return order;
    }
    let mut planners = [Skill::Skilled, real.skills[1]].map(Planner::new);
    let mut total = |order| {
        let mut total = 0;
        for sample in 0..missions {
            setup.seed = Seed(sample as u64);
            total += setup.net_worth(&after_mission(&setup, chronicle, order, &mut planners)?);
        }
        Some(total)
    };
    (0..chronicle.open_cases.len()).map(Order::Embark).min_by_key(|&order| Reverse(total(order))).unwrap_or(order)
}

/// The chronicle once the brains have played the mission that `order` sets out on. `None` if they cannot finish it.
fn after_mission(
    setup: &ChronicleSetup,
    town: &Chronicle,
    order: Order,
    planners: &mut [Planner; 2],
) -> Option<Chronicle> {
    let field = setup.apply_order(town, order).ok()?;
    let scene = setup.mission_scene(&field, field.open_case()?).ok()?;
    let game = Setup::within(setup, &field, &scene.to_ron()).ok()?;
    let (mut dice, mut exits) = (game.dice(), BTreeMap::new());
    let mut battle = rules::set_up(&game.mission, &mut dice);
    play_out(&game.mission, &mut battle, planners, &mut dice, |event| {
        if let Event::Removed { unit, exit } = *event {
            exits.insert(unit, exit);
        }
    });
    setup.finish_mission(&field, &setup.mission_report(&game.mission, &battle, &exits)?)
}
