//! The home folder that release 0.1.0 wrote opens whole, and its games go on.

use super::durability::Player;
use super::*;
use crate::journal::{SaveFile, read_text};
use crate::ladder::Ladder;
use crate::replay::{Mode, Replay, Summary, Verdict, verify};
use crate::testing::released_home;
use crate::transcript::story;

/// More steps than any game takes.
const MOST_STEPS: usize = 20_000;

fn rest_of(journal: &Journal) -> String {
    match journal {
        Journal::Battle(recording) => {
            let mut game = Game::resume(recording).unwrap();
            std::iter::from_fn(|| game.advance()).take(MOST_STEPS).for_each(drop);
            game.take_lines()
        }
        Journal::Chronicle(_) => {
            let mut player = Player::resume(journal).unwrap();
            std::iter::from_fn(|| player.step()).take(MOST_STEPS).collect()
        }
    }
}

/// Gives the summary that the save had before it was played on.
fn open_and_finish(name: &str, steps: usize) -> Summary {
    let home = released_home();
    let path = home.path().join("saves").join(name);
    let open = || Journal::parse(&read_text(&path).unwrap()).unwrap();
    let before = Replay::new(open()).unwrap().summary;
    assert_eq!((before.steps, before.winner, before.unfinished_line), (steps, None, None));

    SaveFile::reopen(&path, false).unwrap().append(&rest_of(&open())).unwrap();
    let replay = Replay::new(open()).unwrap();
    assert!(replay.is_over() && replay.summary.steps > steps && story(&replay).len() > 5);
    assert_eq!(verify(&open()), if rules::VERSION == 1 { Verdict::Matches } else { Verdict::OtherRules });
    before
}

#[test]
fn a_battle_goes_on() {
    let summary = open_and_finish("battle.ichor", 39);
    assert_eq!((summary.mode, summary.seed.0, summary.progress.as_str()), (Mode::Battle, 11, "Round 3"));
}

#[test]
fn a_hunt_goes_on() {
    let summary = open_and_finish("hunt.ichor", 18);
    assert_eq!((summary.mode, summary.seed.0, summary.name.as_str()), (Mode::Hunt, 4, "The Lower Town"));
}

#[test]
fn a_chronicle_goes_on_from_town() {
    let summary = open_and_finish("town.ichor", 205);
    assert_eq!((summary.progress.as_str(), summary.text.as_str()), ("Night 3 of 7", "They are in town, with $177."));
}

#[test]
fn a_chronicle_goes_on_from_a_mission_with_an_undo_in_it() {
    let summary = open_and_finish("mission.ichor", 388);
    assert_eq!(
        (summary.progress.as_str(), summary.text.as_str()),
        ("Night 4 of 7", "They are out on a case: The Wreck.")
    );
}

#[test]
fn the_ladder_lists_its_run_and_the_run_can_be_watched() {
    let home = released_home();
    let ladder = Ladder::open(home.path()).unwrap();
    let ([entry], []) = (&ladder.entries[..], &ladder.damage[..]) else { panic!("{:?}", ladder.damage) };
    assert_eq!((entry.name.as_str(), entry.result().as_str()), ("You", "Lost: Night 4 of 7"));
    assert_eq!(entry.heading(), "Seed 1926, normal: rules 1, data c556");
    let text = read_text(&home.path().join(format!("ladder/{}.ichor", entry.proof))).unwrap();
    let summary = Replay::new(Journal::parse(&text).unwrap()).unwrap().summary;
    assert_eq!((summary.result(), summary.steps), ("Defeat", 121));
}
