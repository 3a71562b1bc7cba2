//! The log of a person's game tells only what the squad has seen, until the game is over.

use super::*;
use crate::replay::Replay;
use crate::transcript::{full_log, story};

fn logged(text: &str) -> String {
    let passages = full_log(&Replay::new(Journal::parse(text).unwrap()).unwrap());
    passages.into_iter().map(|passage| passage.text + "\n").collect()
}

#[test]
fn what_is_done_out_of_sight_is_told_once_the_game_is_over() {
    on_both(|grid| {
        let mut game = Game::recorded(sketch(grid, &["D#p.......", "##########"]).setup());
        game.order(Command::EndTurn).unwrap();
        while game.battle().decider() != Decider::Squad {
            game.advance();
        }
        let text = game.take_lines();
        assert_eq!(logged(&text), "Round 1\nPriestess [p] uses Summon.\nRound 2\n");

        game.order(Command::Withdraw).unwrap();
        let all = logged(&(text + &game.take_lines()));
        assert!(all.contains("uses Summon on (") && all.contains("appears at ("), "{all}");
    });
}

#[test]
fn a_monster_is_followed_for_as_long_as_it_is_in_sight() {
    on_both(|grid| {
        let mut game = Game::recorded(sketch(grid, &["D...c"]).setup());
        game.order(Command::EndTurn).unwrap();
        while game.battle().decider() != Decider::Squad {
            game.advance();
        }
        let told = logged(&game.take_lines());
        assert!(told.contains("Cultist [c] walks to (1, 0)."), "{told}");
    });
}

#[test]
fn a_simulated_game_hides_nothing_unless_it_has_been_taken_over() {
    let mut game = Game::recorded(sketch(Grid::Hex, &["D#p......."]).setup());
    while game.battle().turn.round.0 < 2 {
        game.advance();
    }
    let text = game.take_lines();
    assert!(logged(&text).contains("appears at ("));
    assert!(!logged(&journal::branch(&text, usize::MAX)).contains('('));
}

#[test]
fn the_story_names_no_unseen_monster_until_the_game_is_over() {
    let told = |text: &str| -> String {
        story(&Replay::new(Journal::parse(text).unwrap()).unwrap()).into_iter().map(|passage| passage.text).collect()
    };
    on_both(|grid| {
        let hidden =
            sketch(grid, &["D##s"]).ability("brood", r#"target: User, effects: [Status("guarded", 1)]"#).subject(
                r#"hp: 5, ap: 1, abilities: ["brood"], brain: [(actions: [(ability: "brood", score: [Flat(1)])])]"#,
            );
        let mut game = Game::recorded(hidden.setup());
        game.order(Command::EndTurn).unwrap();
        while game.battle().decider() != Decider::Squad {
            game.advance();
        }
        let text = game.take_lines();
        assert!(!told(&text).contains("Subject"), "{}", told(&text));
        game.order(Command::Withdraw).unwrap();
        assert!(told(&(text + &game.take_lines())).contains("Subject"));
    });
}
