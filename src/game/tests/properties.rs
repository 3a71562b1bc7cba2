//! What holds at every step of random battles.

use std::collections::BTreeSet;

use rand::RngExt;

use super::*;
use crate::ai::{self, Skill};
use crate::content::{Ap, Hp, Sanity};
use crate::rules::{Battle, Cause, Consequence, Exit, Forecast, Gait, Track, UnitId};

/// Calls `check` with the state before each step, the step, and the game after it.
fn at_every_step(battles: impl Iterator<Item = Skirmish>, mut check: impl FnMut(&Battle, &Step, &Game)) {
    for mut skirmish in battles {
        let mut game = Game::new(skirmish.sketch.setup());
        let mut before = game.battle().clone();
        for steps in 0.. {
            let Some(step) = next_step(&mut game, &mut skirmish) else { break };
            assert!(steps < 1000, "the battle does not end");
            check(&before, &step, &game);
            before = game.battle().clone();
        }
    }
}

#[test]
fn every_state_is_sound_and_follows_from_its_events() {
    let mut sorts = BTreeSet::new();
    at_every_step(skirmishes(100).chain(modded_skirmishes(150)), |before, step, game| {
        let after = game.battle().clone();
        let cells: BTreeSet<_> = after.units.iter().map(|unit| unit.at).collect();
        assert_eq!(cells.len(), after.units.len(), "two units share a cell after {step:?}");
        for unit in &after.units {
            assert!(after.board.at(unit.at).is_walkable(), "{unit:?}");
            assert!(unit.body.hp <= unit.body.max && unit.mind.is_none_or(|mind| mind.sanity <= mind.max), "{unit:?}");
            assert_eq!(unit.stands(), unit.body.bleeding.0 == 0, "{unit:?}");
            if let Some(bond) = unit.bond {
                assert!(
                    unit.stands() && game.battle().unit(bond.captor).is_some_and(crate::rules::Unit::stands),
                    "{unit:?}"
                );
            }
            let foes = game.view(unit.side().other());
            let sees = |foe: &rules::Unit| {
                foe.stands()
                    && after.board.distance(foe.at, unit.at) <= foes.kind(foe).sight
                    && after.board.clear_between(foe.at, unit.at)
            };
            let is_seen = after.units.iter().any(|foe| foe.side() != unit.side() && sees(foe));
            assert!(after.turn.ending.is_some() || is_seen == (unit.track == Track::Seen), "{unit:?} after {step:?}");
        }

        let mut replayed = before.clone();
        for event in &step.events {
            if let Event::Moved { unit, to, gait: Gait::Walk | Gait::Dragged } = *event {
                assert_eq!(after.board.distance(replayed.unit(unit).unwrap().at, to), 1, "{step:?}");
            }
            replayed.apply(event).unwrap();
            sorts.insert(format!("{event:?}").split(|c: char| !c.is_alphabetic()).next().unwrap().to_owned());
        }
        assert_eq!(replayed.clone(), after);
    });
    assert!(sorts.len() >= 31, "the battles show only {sorts:?}");
}

#[test]
fn every_option_of_every_plan_is_legal_and_costs_ap() {
    let mut acts = 0;
    at_every_step(skirmishes(30), |_, _, game| {
        let view = game.view(game.battle().turn.side);
        for skill in [Skill::Skilled, Skill::Naive] {
            let plan = match game.battle().decider() {
                Decider::Brain(unit) => Some(ai::plan(&view, view.unit(unit).unwrap(), skill)),
                Decider::Squad => ai::plan_squad(&view, skill),
                Decider::Reaction(_) | Decider::Clock | Decider::Over(_) => None,
            };
            for command in plan.into_iter().flat_map(|plan| plan.options) {
                let mut battle = game.battle().clone();
                let played = rules::execute(game.mission(), &mut battle, &command, &mut game.setup().dice());
                assert!(played.is_ok(), "{command:?}: {played:?}");
                if let Command::Act { unit, .. } = command {
                    let left = battle.unit(unit).map_or(Ap::ZERO, |actor| actor.readiness.ap);
                    assert!(left < view.unit(unit).unwrap().readiness.ap, "{command:?} is free");
                    acts += 1;
                }
            }
        }
    });
    assert!(acts > 1000, "{acts}");
}

/// The least and the most HP that a unit can be left with, and its sanity.
fn foretold(unit: &rules::Unit, forecast: &Forecast) -> ([Hp; 2], Sanity) {
    let (mut ends, mut mind, mut displaced) = ([unit.body.hp; 2], unit.sanity(), false);
    for consequence in &forecast.consequences {
        match *consequence {
            Consequence::Harm { unit: id, hp, .. } if id == unit.id => ends = ends.map(|end| end - hp),
            Consequence::Heal { unit: id, hp } if id == unit.id => ends = ends.map(|end| end + hp),
            Consequence::Shot { unit: id, shot } if id == unit.id => ends = [ends[0] - shot.hit, ends[1] - shot.graze],
            Consequence::Fall { unit: id, .. } if id == unit.id => ends = [Hp::ZERO; 2],
            Consequence::Dread { unit: id, sanity } if id == unit.id => mind -= sanity,
            Consequence::Soothe { unit: id, sanity } if id == unit.id => mind += sanity,
            Consequence::Displace { unit: id, .. } if id == unit.id => displaced = true,
            // Someone left standing in a new hazard is hurt only as their turn begins.
            Consequence::Burn { unit: id, hp, sanity } if id == unit.id && displaced => {
                (ends, mind) = (ends.map(|end| end - hp), mind - sanity);
            }
            _ => {}
        }
    }
    (ends, mind)
}

#[test]
fn every_result_lies_inside_the_forecast_that_its_side_was_shown() {
    let mut abilities = BTreeSet::new();
    at_every_step(skirmishes(150), |before, step, game| {
        let Command::Act { unit, ability_use: Some(ability_use), .. } = step.command else { return };
        let is_its_use = |event: &Event| matches!(event, Event::Used { unit: user, .. } if *user == unit);
        let Some(used) = step.events.iter().position(is_its_use) else { return };
        let mut battle = before.clone();
        let is_its_price = |event: &&Event| matches!(event, Event::Spent { .. } | Event::Recharging { .. });
        for event in step.events[..used].iter().filter(|event| !is_its_price(event)) {
            battle.apply(event).unwrap();
        }
        let view = View::of(game.mission(), &battle, before.turn.side);
        let actor = view.unit(unit).unwrap();
        let forecast = view.forecast(actor, actor.at, ability_use).unwrap();
        let unforeseen = |id: UnitId| {
            step.events[used..].iter().any(|event| match *event {
                Event::Removed { unit, exit: Exit::Unravelled | Exit::Maddened } => unit == id,
                Event::HpChanged { cause: Cause::Hazard(_), .. } => view.hazards != battle.hazards,
                _ => false,
            })
        };
        let in_view = |other: &&rules::Unit| other.side() == actor.side() || other.track == Track::Seen;
        for other in view.units.iter().filter(in_view).filter(|other| !unforeseen(other.id)) {
            let (ends, mut sanity) = foretold(other, &forecast);
            if other.id == unit {
                sanity -= view.ability(ability_use.ability).sanity;
            }
            let now = game.battle().unit(other.id);
            assert!(ends.contains(&now.as_ref().map_or(Hp::ZERO, |now| now.body.hp)), "{forecast:?} but {step:?}");
            assert!(now.is_none_or(|now| !now.stands() || now.sanity() == sanity), "{forecast:?} but {step:?}");
        }
        for event in &step.events[used..] {
            if let Event::Shot { chance, .. } = event {
                assert!(matches!(forecast.consequences[0], Consequence::Shot { shot, .. } if shot.chance() == *chance));
            }
        }
        abilities.insert(ability_use.ability.index());
    });
    assert!(abilities.len() >= 24, "only {} abilities were used", abilities.len());
}

#[test]
fn saving_and_loading_after_every_step_changes_nothing() {
    let (mut undos, mut summons) = (0, 0);
    for mut skirmish in skirmishes(6) {
        let setup = skirmish.sketch.setup();
        let (mut steady, mut restless) = (Game::recorded(setup.clone()), Game::recorded(setup));
        let mut text = restless.take_lines();
        loop {
            restless = resumed(&text);
            assert_eq!(restless.battle().clone(), steady.battle().clone());
            assert_eq!(restless.can_undo(), steady.can_undo());
            if skirmish.rng.random_ratio(1, 2) && steady.undo() {
                undos += usize::from(restless.undo());
            } else {
                let Some(step) = next_step(&mut steady, &mut skirmish) else { break };
                summons += step.events.iter().filter(|event| matches!(event, Event::Appeared(_))).count();
                let again = match step.by {
                    Author::Player => restless.order(step.command.clone()).ok(),
                    Author::Computer => restless.advance(),
                };
                assert_eq!(again, Some(step));
            }
            text += &restless.take_lines();
        }
        assert_eq!(text, steady.take_lines());
        assert_eq!(verdict(&text), Verdict::Matches);
    }
    assert!(undos > 5 && summons > 2, "{undos} undos, {summons} new units");
}

#[test]
fn every_recording_verifies() {
    for mut skirmish in skirmishes(16).chain(modded_skirmishes(16)) {
        let mut game = Game::recorded(skirmish.sketch.setup());
        while next_step(&mut game, &mut skirmish).is_some() {}
        assert_eq!(verdict(&game.take_lines()), Verdict::Matches);
    }
}
