//! Damaged recordings and damaged data are refused or played, and never panic.

use std::sync::Arc;

use rand::RngExt;
use rand::seq::IteratorRandom;

use super::durability::Player;
use super::*;
use crate::ai::Skill;
use crate::analysis::foresee;
use crate::content::Content;
use crate::narration::{Narrator, Viewpoint};
use crate::replay::{Replay, ReplayPart, Verdict, verify};
use crate::testing::{GRIDS, forge, hunt_sketch, mutate, play_through, test_chronicle};
use crate::transcript::story;

/// Plays on, with all that the window asks for, and gives the number of steps.
fn play_on(game: &mut Game, steps: usize) -> usize {
    let mut narrator = Narrator::new(Viewpoint::Squad);
    foresee(&game.view(Side::Squad), Skill::Skilled, None);
    let play = |_: &usize| {
        let mut shown = game.battle().clone();
        let Some(step) = game.advance() else { return false };
        for event in &step.events {
            narrator.tell(game.mission(), &shown, event);
            shown.apply(event).unwrap();
        }
        true
    };
    (0..steps).take_while(play).count()
}

#[test]
fn a_damaged_recording_never_panics() {
    let (mut refused, mut diverged, mut played) = (0, 0, 0);
    for mut skirmish in skirmishes(8) {
        let mut game = Game::recorded(skirmish.sketch.setup());
        for _ in 0..25 {
            next_step(&mut game, &mut skirmish);
        }
        let text = game.take_lines();
        let start = text.lines().position(|line| line.starts_with("Start")).unwrap();
        for _ in 0..100 {
            let (mut lines, rng) = (text.lines().map(str::to_owned).collect::<Vec<_>>(), &mut skirmish.rng);
            let victim = match rng.random_range(0..10) {
                0 => rng.random_range(0..2),
                1..5 => rng.random_range(start..lines.len()),
                // With no step after it, no hash shows that the start has been changed.
                _ => {
                    lines.truncate(start + 1);
                    start
                }
            };
            lines[victim] = mutate(&lines[victim], rng);
            let Ok(recording) = Recording::parse(&(lines.join("\n") + "\n")) else {
                refused += 1;
                continue;
            };
            let resumed = Game::resume(&recording);
            let journal = Journal::Battle(Box::new(recording));
            diverged += usize::from(verify(&journal) != Verdict::Matches);
            Replay::new(journal).iter().for_each(look_at);
            if let Ok(mut game) = resumed {
                println!("{}", lines[victim]);
                played += usize::from(play_on(&mut game, 20) > 0);
            }
        }
    }
    assert!(refused > 100 && diverged > 50 && played > 50, "{refused} refused, {diverged} diverged, {played} played");
}

#[test]
fn a_damaged_hunt_never_panics() {
    let rows = ["DVO==!===+====c...", "......#..#...#...x"];
    let outcomes = r#"Clue, Reveal(9), Chance(50, Ambush(["cultist"])), Alarm(90)"#;
    let (mut refused, mut played) = (0, 0);
    for (mut skirmish, grid) in skirmishes(4).zip(GRIDS.into_iter().cycle()) {
        let text = hunt_sketch(grid, &rows, outcomes).record().game.take_lines();
        let is_about_hunt =
            |line: &&str| ["Start", "hunt.ron", "sites/", "scenes/"].iter().any(|part| line[..30].contains(part));
        for _ in 0..120 {
            let victim = text.lines().skip(2).filter(is_about_hunt).choose(&mut skirmish.rng).unwrap();
            let damaged = mutate(victim, &mut skirmish.rng);
            println!("{damaged}");
            match Recording::parse(&text.replace(victim, &damaged)).and_then(|recording| Game::resume(&recording)) {
                Ok(mut game) => played += usize::from(play_on(&mut game, 30) > 0),
                Err(_) => refused += 1,
            }
        }
    }
    assert!(refused > 50 && played > 50, "{refused} refused, {played} played");
}

#[test]
fn a_forged_position_from_the_middle_of_a_game_is_refused_or_plays_on() {
    let (rows, mut played) = (["DVO==!===+==m=c...", "......#..#...#.p.x"], 0);
    for (index, Skirmish { sketch, mut rng }) in skirmishes(12).enumerate() {
        let sketch = if index % 3 == 0 { hunt_sketch(GRIDS[index % 2], &rows, "Clue") } else { sketch };
        let mut game = Game::new(sketch.setup());
        for _ in 0..40 {
            game.advance();
            let text = journal::opening_lines(game.setup(), game.battle());
            let (before, start) = text.split_at(text.rfind("Start(").unwrap());
            let forged = (0..4).fold(start.to_owned(), |start, _| forge(&start, &mut rng));
            if let Ok(mut game) = Recording::parse(&format!("{before}{forged}")).and_then(|it| Game::resume(&it)) {
                println!("{forged}");
                played += usize::from(play_on(&mut game, 15) > 0);
            }
        }
    }
    assert!(played > 100, "{played} played");
}

#[test]
fn a_hunt_that_travels_in_the_monsters_turn_is_refused() {
    for grid in GRIDS {
        let text = hunt_sketch(grid, &["DVO==!===+====c...", "......#..#...#...x"], "Clue").record().game.take_lines();
        let recording = Recording::parse(&text.replace("round:1,side:Squad", "round:1,side:Monsters")).unwrap();
        let refusal = Game::resume(&recording).err().unwrap().to_string();
        assert_eq!(refusal, format!("line {}: the squad is travelling in the monsters' turn", text.lines().count()));
    }
}

#[test]
fn a_damaged_chronicle_never_panics() {
    let (mut refused, mut played) = (0, 0);
    for (mut skirmish, seed) in skirmishes(2).zip(0..) {
        let text = play_through(test_chronicle(None, seed), seed == 0);
        let lines: Vec<_> = text.lines().collect();
        let begin = lines.iter().position(|line| line.starts_with("Begin")).unwrap();
        for _ in 0..150 {
            let rng = &mut skirmish.rng;
            let kind = ["Chronicle(", "Town(", "Town(", "Town(", "Mission(", "Step("].into_iter().choose(rng).unwrap();
            let victim = (0..lines.len()).filter(|&index| lines[index].starts_with(kind)).choose(rng).unwrap();
            // No hash guards the first state, so any state that a forger could write is tried there.
            let state = lines[victim].split_once("after:").and_then(|(_, rest)| rest.rsplit_once(",hash:"));
            let (before, damaged, after) = match state {
                Some((state, _)) => (&lines[..begin], mutate(&format!("Begin({state})"), rng), &[][..]),
                None if victim < begin => (&lines[..victim], mutate(lines[victim], rng), &lines[victim + 1..=begin]),
                None => (&lines[..victim], mutate(lines[victim], rng), &[][..]),
            };
            println!("{damaged}");
            let text = [before, &[&damaged], after, &[""]].concat().join("\n");
            let Ok(journal) = Journal::parse(&text).inspect(|journal| drop(verify(journal))) else {
                refused += 1;
                continue;
            };
            if let Ok(mut sitting) = Player::resume(&journal) {
                played += usize::from(std::iter::from_fn(|| sitting.step()).take(20).count() > 0);
                look_at(&Replay::new(journal).unwrap());
            }
        }
    }
    assert!(refused > 60 && played > 60, "{refused} refused, {played} played");
}

/// Asks for all that the viewer and the log do.
fn look_at(replay: &Replay) {
    story(replay);
    for part in &replay.parts {
        match part {
            ReplayPart::Battle(battle_replay) => {
                drop((battle_replay.told(false), battle_replay.decision(battle_replay.steps() / 2, true)));
            }
            ReplayPart::Town(town_replay) => {
                let chronicle = town_replay.at(town_replay.steps());
                chronicle.members.iter().for_each(|member| _ = town_replay.setup.vitals(chronicle, member));
            }
        }
    }
}

#[test]
fn damaged_data_is_refused_with_a_place_or_plays_and_verifies() {
    let (mut refused, mut played) = (0, 0);
    for mut skirmish in skirmishes(16) {
        let sound = skirmish.sketch.all_sources();
        for _ in 0..50 {
            let file = sound.iter().choose(&mut skirmish.rng).unwrap();
            let (mut sources, text) = (sound.clone(), mutate(&file.text, &mut skirmish.rng));
            println!("{}: {text}", file.path);
            sources.insert(&file.path, &file.path, text);
            match Content::load(sources) {
                Err(problems) => {
                    assert!(problems.to_string().contains(".ron"), "{problems}");
                    refused += 1;
                }
                Ok(content) => {
                    let scene = content.scenes.find("sketch").unwrap();
                    let mission = Mission::new(Arc::new(content), scene);
                    let mut game = Game::recorded(Setup::new(mission, crate::dice::Seed(played)));
                    play_on(&mut game, 25);
                    assert_eq!(verdict(&game.take_lines()), Verdict::Matches);
                    played += 1;
                }
            }
        }
    }
    assert!(refused > 200 && played > 100, "{refused} refused, {played} played");
}
