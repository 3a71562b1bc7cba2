//! Share codes in place of a scene, and the mark of counsel.

use super::Desk;

/// The wharf on hexes, at normal difficulty, with seed 123456789.
const CODE: &str = "ICHOR-WHARF-3NQK-8N34-B9Z5";

#[test]
fn a_code_gives_a_bot_and_the_computer_the_game_that_it_names() {
    let desk = Desk::new();
    desk.text("sim wharf --grid hex --seed 123456789 --record named");
    desk.text(&format!("sim {CODE} --record coded"));
    assert!(desk.read("named/123456789.ichor") == desk.read("coded/123456789.ichor"));
    assert_eq!(desk.text(&format!("bot '{}'.", CODE.to_lowercase())), desk.text("bot wharf --seed 123456789"));
}

#[test]
fn a_mistyped_code_starts_nothing_and_other_words_keep_their_usual_error() {
    let desk = Desk::new();
    for verb in ["", "play ", "sim ", "bot ", "--data MOD "] {
        let outcome = desk.run(&format!("{verb}{}", CODE.replace("8N", "N8")));
        assert!(outcome.code == 1 && outcome.err.contains("mistyped"), "{verb}: {}", outcome.err);
    }
    assert!(desk.run(&format!("sim {CODE} --seed 4")).err.contains("has its own seed"));
    let outcome = desk.run("verfy");
    assert!(outcome.code == 2 && outcome.err.contains("verify"), "{}", outcome.err);
}

#[test]
fn log_and_verify_say_that_counsel_was_taken() {
    let desk = Desk::new();
    desk.text("bot wharf --record game.ichor");
    desk.write("game.ichor", &(desk.read("game.ichor") + "Counselled\n"));
    let verdict = desk.json("verify game.ichor");
    assert!(verdict["result"] == "matches" && verdict["counselled"] == true, "{verdict}");
    assert!(desk.text("log game.ichor").contains("seed 0, counselled"));
}
