//! What holds at every step of random battles.

use std::collections::BTreeSet;

use rand::RngExt;

use super::*;
use crate::ai::{Planner, Player, Skill};
use crate::content::Ap;
use crate::replay::Verdict;
use crate::rules::{Battle, Gait, Track};
use crate::testing::reactive_skirmishes;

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
    at_every_step(
        skirmishes(100).chain(modded_skirmishes(100)).chain(reactive_skirmishes(150)),
        |before, step, game| {
            let after = game.battle().clone();
            let cells: BTreeSet<_> = after.units.iter().map(|unit| unit.at).collect();
            assert_eq!(cells.len(), after.units.len(), "two units share a cell after {step:?}");
            for unit in &after.units {
                assert!(after.board.at(unit.at).is_walkable(), "{unit:?}");
                assert!(
                    unit.body.hp <= unit.body.max && unit.mind.is_none_or(|mind| mind.sanity <= mind.max),
                    "{unit:?}"
                );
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
                assert!(
                    after.turn.ending.is_some()
                        || (is_seen || unit.enthralled.is_some()) == (unit.track == Track::Seen),
                    "{unit:?} after {step:?}"
                );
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
        },
    );
    assert!(sorts.len() >= 42, "the battles show only {sorts:?}");
}

#[test]
fn every_option_of_every_plan_is_legal_and_costs_ap() {
    let mut acts = 0;
    at_every_step(skirmishes(30), |_, _, game| {
        let view = game.view(game.battle().turn.side);
        for skill in [Skill::Skilled, Skill::Naive] {
            let is_planned = matches!(game.battle().decider(), Decider::Brain(_) | Decider::Squad);
            let plan = is_planned.then(|| Planner::new(skill).decide(&view));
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

#[test]
fn saving_and_loading_after_every_step_changes_nothing() {
    let (mut undos, mut summons) = (0, 0);
    for mut skirmish in skirmishes(4).chain(reactive_skirmishes(8)) {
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
    for mut skirmish in skirmishes(16).chain(modded_skirmishes(16)).chain(reactive_skirmishes(24)) {
        let mut game = Game::recorded(skirmish.sketch.setup());
        while next_step(&mut game, &mut skirmish).is_some() {}
        assert_eq!(verdict(&game.take_lines()), Verdict::Matches);
    }
}
