//! What one release owes the next: old files still open, and a change in play is owned up to.

use xxhash_rust::xxh3::xxh3_64;

use super::durability::Player;
use super::*;
use crate::dice::Seed;
use crate::replay::{Mode, Replay, Summary, Verdict};
use crate::testing::{GRIDS, play_through, test_chronicle};
use crate::transcript::story;

const BATTLE: &str = include_str!("../../../tests/data/format-1.ichor");
const HUNT: &str = include_str!("../../../tests/data/format-1-hunt.ichor");
const CHRONICLE: &str = include_str!("../../../tests/data/format-1-chronicle.ichor");

/// How battles, hunts and chronicles play under each version of the rules, from 1. A released row never changes.
const BEHAVIOUR: &[[&str; 3]] = &[
    ["e0c7068cbd8c8d09", "2b2cd1ba180e94bc", "66cd8efdf414c3ce"],
    ["cd2bc593ee7291ed", "bbf8abc32a9e77d2", "1adf3795efabdbe0"],
];

fn first_half(text: &str, first_step: &str) -> String {
    let middle = usize::midpoint(text.find(first_step).unwrap(), text.len());
    text[..=text[..text.floor_char_boundary(middle)].rfind('\n').unwrap()].to_owned()
}

#[test]
fn files_in_format_1_play_to_their_recorded_end() {
    let ends =
        [(BATTLE, Mode::Battle, "Defeat"), (HUNT, Mode::Hunt, "Victory"), (CHRONICLE, Mode::Chronicle, "Victory")];
    for (text, mode, result) in ends {
        let replay = Replay::new(Journal::parse(text).unwrap()).unwrap();
        assert_eq!((replay.summary.mode, replay.summary.result()), (mode, result));
        assert_eq!(replay.parts.last().map(|part| part.line(part.steps())), Some(text.lines().count()));
        assert!(story(&replay).len() > 10 && replay.summary.is_branched == (mode == Mode::Chronicle));
    }
}

#[test]
fn files_in_format_1_verify_for_as_long_as_the_rules_are_theirs() {
    for text in [BATTLE, HUNT, CHRONICLE] {
        let is_theirs = text.starts_with(&format!("Ichor(format:1,rules:{})", rules::VERSION));
        assert_eq!(verdict(text), if is_theirs { Verdict::Matches } else { Verdict::OtherRules });
    }
}

#[test]
fn files_in_format_1_resume_part_way_and_can_be_finished() {
    let is_over = |text: &str| Summary::of(&Journal::parse(text).unwrap()).unwrap().winner.is_some();
    for half in [BATTLE, HUNT].map(|text| first_half(text, "\nStep(")) {
        let mut game = resumed(&half);
        assert!(std::iter::from_fn(|| game.advance()).take(5000).count() > 0);
        assert!(is_over(&(half + &game.take_lines())));
    }
    let half = first_half(CHRONICLE, "\nTown(");
    let mut player = Player::resume(&Journal::parse(&half).unwrap()).unwrap();
    let rest: String = std::iter::from_fn(|| player.step()).take(5000).collect();
    assert!(!is_over(&half) && is_over(&(half + &rest)));
}

fn digest(games: impl Iterator<Item = String>) -> String {
    let text: String = games.collect();
    let played = text.lines().filter(|line| ["Step(", "Town("].iter().any(|start| line.starts_with(start)));
    format!("{:016x}", xxh3_64(played.collect::<String>().as_bytes()))
}

#[test]
fn play_does_not_change_unless_the_rules_version_rises() {
    let played = |setup| {
        let mut game = Game::recorded(setup);
        std::iter::from_fn(|| game.advance()).take(5000).for_each(drop);
        game.take_lines()
    };
    let hunt = Recording::parse(HUNT).unwrap().setup;
    let found = [
        digest(skirmishes(24).map(|skirmish| played(skirmish.sketch.setup()))),
        digest((0..3).map(|seed| played(Setup { seed: Seed(seed), ..hunt.clone() }))),
        digest(GRIDS.into_iter().cycle().zip(0..6).map(|(grid, seed)| play_through(test_chronicle(grid, seed), false))),
    ];
    assert_eq!(BEHAVIOUR.len(), rules::VERSION as usize, "each version needs its row; today's is {found:?}");
    assert!(
        BEHAVIOUR.last().is_some_and(|pinned| *pinned == found),
        "the same data now plays differently, so recordings would diverge: raise rules::VERSION and add the row {found:?}"
    );
}
