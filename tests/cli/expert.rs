//! The expert, the review and the bot's seat.

use super::Desk;

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("quick/expert.ron", include_str!("../data/expert.ron"));
    desk
}

#[test]
fn the_expert_plays_the_same_games_on_any_number_of_jobs_and_they_verify_and_can_be_reviewed() {
    let desk = desk();
    let sim = "sim tutorial --squad expert --seeds 0..2 --data quick --record games --jobs";
    assert_eq!(desk.json(&format!("{sim} 1")), desk.json(&format!("{sim} 2")));
    assert_eq!(desk.json("verify games/0.ichor")["result"], "matches");
    let review = desk.json("review games/0.ichor");
    let first = &review["turns"][0];
    assert!(first["round"] == 1 && (0.0..=1.0).contains(&first["chance"].as_f64().unwrap()), "{review}");
    assert_eq!(review["turning_points"], serde_json::json!([]));
    assert!(desk.run("review games/0.ichor --mission 2").err.contains("there is no mission 2; it has 1"));
}

#[test]
fn monsters_have_no_expert() {
    assert_eq!(desk().run("sim wharf --monsters expert").code, 2);
}

#[test]
fn a_bot_whose_input_ends_leaves_a_game_that_verifies_and_is_not_overwritten() {
    let desk = desk();
    assert_eq!(desk.json("bot wharf --record game.ichor")["round"], 1);
    assert_eq!(desk.json("verify game.ichor")["result"], "matches");
    let kept = desk.read("game.ichor");
    assert_eq!((desk.run("bot chapel --record game.ichor").code, desk.read("game.ichor")), (1, kept));
    assert_eq!(desk.run("bot chapel --record game.ichor --force").code, 0);
}
