//! What happens is one of the forecast's outcomes, at its stated odds, under any mod.

use super::*;
use crate::dice::{Key, Odds, RollSource};
use crate::rules::{AbilityUse, Battle, Forecast, Mission, Observation, Unit, UnitId, observe};
use crate::testing::reactive_skirmishes;

/// Gives the results in its script and then misses, and multiplies the odds of each together.
struct Scripted {
    hits: Vec<bool>,
    rolled: usize,
    odds: (i128, i128),
}

impl RollSource for Scripted {
    fn happens(&mut self, _: Key, percent: i32) -> bool {
        if !(1..100).contains(&percent) {
            return percent > 0;
        }
        if self.rolled == self.hits.len() {
            self.hits.push(false);
        }
        let hits = self.hits[self.rolled];
        self.rolled += 1;
        self.odds = (self.odds.0 * i128::from(if hits { percent } else { 100 - percent }), self.odds.1 * 100);
        hits
    }

    fn choose(&mut self, _: Key, _: usize) -> usize {
        0
    }
}

/// All that a forecast promises of a battle. Newcomers have other ids in a forecast, so nobody's is compared.
fn gist(battle: &Battle) -> String {
    let unit = |unit: &Unit| {
        let (readiness, bond) = (&unit.readiness, unit.bond.map(|bond| (bond.grip, bond.strength)));
        format!(
            "{:?}",
            (unit.at, unit.body, unit.mind, &unit.statuses, bond, unit.enthralled, readiness.ap, readiness.ammo)
        )
    };
    let hazards: Vec<_> = battle.hazards.iter().map(|it| (it.at, it.harm, it.dread, it.until)).collect();
    format!("{:#?} {hazards:?}", battle.units.iter().map(unit).collect::<Vec<_>>())
}

/// Each state that the real rules can come to, with its odds. `None` if one of them ends the battle or marks the ground.
fn real_outcomes(mission: &Mission, battle: &Battle, command: &Command) -> Option<Vec<(String, Odds)>> {
    let (mut outcomes, mut script) = (Vec::new(), Vec::new());
    loop {
        let (mut after, mut dice) = (battle.clone(), Scripted { hits: script, rolled: 0, odds: (1, 1) });
        rules::execute(mission, &mut after, command, &mut dice).unwrap();
        if after.turn.ending.is_some() || after.delayed.len() > battle.delayed.len() {
            return None;
        }
        outcomes.push((gist(&after), Odds((i128::from(Odds::CERTAIN.0) * dice.odds.0 / dice.odds.1) as i64)));
        script = dice.hits;
        while script.pop_if(|hits| *hits).is_some() {}
        let Some(last) = script.last_mut() else { return Some(outcomes) };
        *last = true;
    }
}

/// The forecast of a step's ability from where its user stands, if its side sees all that there is.
fn open_forecast(view: &Observation, battle: &Battle, unit: UnitId, ability_use: AbilityUse) -> Option<Forecast> {
    let is_open = battle.units.iter().all(|unit| unit.is_seen_by(view.side))
        && view.units.len() == battle.units.len()
        && (&view.hazards, &view.board) == (&battle.hazards, &battle.board);
    let actor = view.unit(unit).filter(|_| is_open)?;
    view.forecast(actor, actor.at, ability_use).ok().filter(|forecast| forecast.is_exact)
}

#[test]
fn what_happens_is_one_of_the_forecasts_outcomes_at_its_stated_odds() {
    let (mut compared, mut with_dice, mut with_triggers) = (0, 0, 0);
    for mut skirmish in skirmishes(20).chain(reactive_skirmishes(120)) {
        let mut game = Game::new(skirmish.sketch.setup());
        loop {
            let mut before = game.battle().clone();
            let Some(step) = next_step(&mut game, &mut skirmish) else { break };
            let Command::Act { unit, ability_use: Some(ability_use), .. } = step.command else { continue };
            // The side is shown the whole board, so that most positions can be compared.
            before.knowledge[before.turn.side as usize].chart = before.board.clone();
            let view = observe(game.mission(), &before, before.turn.side);
            let Some(forecast) = open_forecast(&view, &before, unit, ability_use) else { continue };
            let command = Command::Act { unit, path: Vec::new(), ability_use: Some(ability_use) };
            let Some(mut real) = real_outcomes(game.mission(), &before, &command) else { continue };
            let mut foretold: Vec<_> = forecast.outcomes.iter().map(|it| (gist(&it.after), it.odds)).collect();
            for outcomes in [&mut real, &mut foretold] {
                outcomes.sort();
            }
            let is_alike = |(real, foretold): (&(_, Odds), &(_, Odds))| {
                real.0 == foretold.0 && (real.1.0 - foretold.1.0).abs() < 100
            };
            assert!(
                real.len() == foretold.len() && real.iter().zip(&foretold).all(is_alike),
                "{real:#?} but {forecast:?}"
            );
            assert_eq!(forecast.outcomes.iter().map(|outcome| outcome.odds).sum::<Odds>(), Odds::CERTAIN);
            compared += 1;
            with_dice += usize::from(real.len() > 1);
            let events = forecast.outcomes.iter().flat_map(|outcome| &outcome.events);
            with_triggers += usize::from(events.into_iter().any(|event| matches!(event, Event::Triggered { .. })));
        }
    }
    assert!(compared > 1000 && with_dice > 100 && with_triggers > 100, "{compared}, {with_dice}, {with_triggers}");
}
