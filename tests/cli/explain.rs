use serde_json::json;

use super::*;

#[test]
fn a_monster_added_from_data_alone_thinks_and_acts() {
    let answer = Desk::new().json("explain crypt --unit ghoul --data MOD");
    assert_eq!(
        answer["candidates"][0],
        json!({
            "ability": "spit", "from": [1, 0], "target": "tall", "score": 75, "total": 75, "preferred": true,
            "terms": [
                {"term": "TargetHp x 10", "value": 8, "points": 80},
                {"term": "MoveAp x -5", "value": 1, "points": -5},
            ],
        })
    );
    assert_eq!(answer["turn"], json!([{"ability": "spit", "from": [1, 0], "target": "tall"}]));
    assert_eq!(
        answer["after"]["tall"],
        json!({"kind": "urchin", "at": [3, 2], "hp": 5, "sanity": 19, "statuses": [], "enthralled": false})
    );
    assert_eq!(
        answer["after"]["ghoul"],
        json!({"kind": "ghoul", "at": [1, 0], "hp": 9, "sanity": null, "statuses": [], "enthralled": false})
    );
}

#[test]
fn the_same_rows_can_be_read_as_hexes() {
    // On hexes the tall one is four steps away, and out of reach.
    let answer = Desk::new().json("explain crypt --unit ghoul --data MOD --grid hex");
    assert_eq!(answer["turn"][0], json!({"ability": "spit", "from": [0, 0], "target": "small"}));
    assert_eq!(answer["turn"][1]["ability"], Value::Null);
}

#[test]
fn a_later_mod_replaces_a_file_and_a_scene_can_be_any_file() {
    let desk = Desk::new();
    desk.write("patch/abilities/spit.ron", r#"(name: "Spit", ap: 2, target: Foe, range: 2, effects: [Harm(7)])"#);
    desk.write("my-crypt.v2.ron", &desk.read(&format!("{MOD}/scenes/crypt.ron")));
    let hp = |mods| desk.json(&format!("explain my-crypt.v2.ron --unit ghoul {mods}"))["after"]["tall"]["hp"].clone();
    assert_eq!([hp("--data MOD --data patch"), hp("--data patch --data MOD")], [1, 5]);
}

#[test]
fn difficulty_scales_the_monsters() {
    let desk = Desk::new();
    let hp = |level| {
        desk.json(&format!("explain crypt --unit ghoul --data MOD --difficulty {level}"))["after"]["ghoul"]["hp"]
            .as_i64()
    };
    assert!(hp("story") < Some(9) && hp("normal") == Some(9) && hp("hard") > Some(9));
}

#[test]
fn people_get_aligned_tables_and_a_pipe_gets_no_colour() {
    let text = Desk::new().text("explain crypt --unit ghoul --data MOD");
    assert!(
        text.contains("ability  from    target  score  total  terms\nspit     (1, 0)  tall       75     75  +80"),
        "{text}"
    );
    assert!(!text.contains('\u{1b}'));
}

#[test]
fn people_get_the_scores_drawn_over_the_board_and_the_decision_in_words() {
    let text = Desk::new().text("explain crypt --unit ghoul --data MOD");
    let board = text.split("Totals for spit\n").nth(1).unwrap().split("\n\n").next().unwrap();
    assert!(board.contains("75") && board.contains('T'), "{board}");
    assert!(text.contains("It will use spit on tall from (1, 0)."), "{text}");
}
