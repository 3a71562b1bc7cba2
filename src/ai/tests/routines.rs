//! Each branch of the dodge and of the door routines, as they are shipped.

use crate::content::Side;
use crate::grid::{Cell, Grid};
use crate::rules::{Command, Decider, Event, Gait, Refusal};
use crate::testing::{Sketch, TestBattle, on_both, sketch};

const CASTER: &str = r#"hp: 8, sanity: 20, ap: 8, abilities: ["balefire"]"#;

fn with_routines(sketch: Sketch) -> Sketch {
    sketch
        .file("routines/dodge.ron", include_str!("../../../data/routines/dodge.ron"))
        .file("routines/door.ron", include_str!("../../../data/routines/door.ron"))
        .file("routines/door_behind.ron", include_str!("../../../data/routines/door_behind.ron"))
        .file("routines/batter.ron", include_str!("../../../data/routines/batter.ron"))
}

fn prey(grid: Grid, rows: &[&str]) -> Sketch {
    with_routines(sketch(grid, rows)).hero(CASTER).subject(r#"hp: 20, ap: 4, reactions: ["dodge"]"#)
}

/// Sets fire around the subject, and lets it react.
fn burn(prepared: &mut TestBattle) {
    prepared.cast("H", "balefire", prepared.at("s"));
    prepared.let_brains_play();
}

#[test]
fn it_dodges_out_of_a_fire_in_the_squads_turn_unburnt() {
    on_both(|grid| {
        let mut prepared = prey(grid, &["H...s......"]).begin();
        prepared.cast("H", "balefire", (4, 0));
        assert_eq!(prepared.game.battle().decider(), Decider::Reaction(prepared.id("s")));
        assert_eq!((prepared.game.order(Command::EndTurn), prepared.game.can_undo()), (Err(Refusal::OutOfTurn), false));
        prepared.let_brains_play();
        assert_eq!((prepared.at("s"), prepared.game.battle().turn.side), ((6, 0), Side::Squad));
        prepared.pass();
        assert_eq!(prepared.hp("s"), 20);
    });
}

#[test]
fn with_no_safe_cell_within_three_steps_it_burns_and_keeps_its_dodge() {
    on_both(|grid| {
        for row in ["H..:.s.:...", "H..:.s.xx.."] {
            let mut prepared = prey(grid, &[row]).begin();
            burn(&mut prepared);
            assert!(
                prepared.at("s") == (5, 0) && prepared.game.mission().may_react(prepared.battle(), &prepared.unit("s")),
                "{row}"
            );
            prepared.pass();
            assert_eq!(prepared.hp("s"), 17);
        }
    });
}

#[test]
fn a_safe_cell_is_out_of_every_hazard_and_not_past_a_foe() {
    on_both(|grid| {
        let mut prepared = prey(grid, &["..H...s...."]).begin();
        prepared.cast("H", "balefire", (8, 0));
        burn(&mut prepared);
        assert_eq!(prepared.at("s"), (4, 0));
        let mut hemmed = prey(grid, &["..Hs.#"]).begin();
        hemmed.cast("H", "balefire", (4, 0));
        hemmed.let_brains_play();
        assert_eq!(hemmed.at("s"), (3, 0));
    });
}

#[test]
fn it_dodges_once_a_round() {
    on_both(|grid| {
        let mut prepared = prey(grid, &["..H.s.........."]).begin();
        burn(&mut prepared);
        let after_first = prepared.at("s");
        burn(&mut prepared);
        assert_eq!(prepared.at("s"), after_first);
        prepared.next_round();
        prepared.go("H", (1, 0));
        assert!(prepared.game.mission().may_react(prepared.battle(), &prepared.unit("s")));
    });
}

#[test]
fn the_query_scores_the_safe_cells() {
    on_both(|grid| {
        let lands = |score: &str| {
            let tree = format!("(tree: Dodge((within: 3, filters: [Below(HazardHere, 1)], score: [{score}])))");
            let mut prepared = prey(grid, &["H....s....."]).file("routines/dodge.ron", &tree).begin();
            burn(&mut prepared);
            prepared.at("s").0
        };
        assert_eq!([lands("Per(NearestFoeDistance, 1)"), lands("Per(NearestFoeDistance, -1)")], [8, 2]);
    });
}

#[test]
fn a_rooted_unit_and_one_with_no_reaction_stay_put() {
    on_both(|grid| {
        let nail = r#"(name: "Nail", ap: 1, target: Foe, range: 6, effects: [Status("nailed", 1)])"#;
        let sketch = prey(grid, &["H..xs......"]).file("statuses/nailed.ron", r#"(name: "Nailed", rooted: true)"#);
        let mut prepared = sketch.file("abilities/nail.ron", nail).hero(&CASTER.replace(']', r#", "nail"]"#)).begin();
        prepared.cast("H", "nail", "s");
        let events = prepared.cast("H", "balefire", (4, 0));
        assert!(!events.iter().any(|event| matches!(event, Event::Startled { .. })));
    });
}

#[test]
fn an_omen_starts_from_where_the_dodge_would_end() {
    on_both(|grid| {
        let prepared = prey(grid, &["H...s......"]).begin();
        let order = Command::Act {
            unit: prepared.id("H"),
            path: Vec::new(),
            ability_use: Some(prepared.ability_use("balefire", (4, 0))),
        };
        let omens = crate::analysis::foresee(&prepared.view("H"), crate::ai::Skill::Skilled, Some(&order)).omens;
        assert_eq!(omens[0].at, Cell::new(6, 0));
    });
}

/// The door at (2, 0) after one turn, and how far the subject got.
fn at_door(grid: Grid, door: char, doors: &str, routine: &str, ap: i32) -> (char, i16) {
    let fields =
        format!("hp: 5, ap: {ap}, movement: (doors: {doors}), door_routine: {routine:?}, brain: [(approach: Nearest)]");
    let mut prepared = with_routines(sketch(grid, &[format!("s.{door}......D")])).subject(&fields).begin();
    let events = prepared.monsters_play();
    assert!(events.iter().all(|event| !matches!(event, Event::Moved { gait, .. } if *gait != Gait::Walk)));
    (prepared.terrain((2, 0)), prepared.at("s").0)
}

#[test]
fn a_door_is_opened_else_unlocked_else_smashed_and_then_gone_through() {
    on_both(|grid| {
        assert_eq!(at_door(grid, '/', "Opens", "door", 5), ('/', 5));
        assert_eq!(at_door(grid, '+', "Smashes", "door", 5), ('/', 4));
        assert_eq!(at_door(grid, '*', "Unlocks", "door", 5), ('/', 4));
        assert_eq!(at_door(grid, '*', "Smashes", "door", 5), ('_', 3));
        assert_eq!(at_door(grid, '*', "Opens", "door", 5), ('*', 1));
    });
}

#[test]
fn the_routine_and_not_the_rules_decides_what_is_tried_first() {
    on_both(|grid| {
        assert_eq!(at_door(grid, '+', "Smashes", "batter", 5), ('_', 3));
        assert_eq!(at_door(grid, '+', "Opens", "batter", 5).0, '+');
    });
}

#[test]
fn a_door_is_closed_behind_unless_it_was_opened_this_turn_or_no_ap_are_left() {
    on_both(|grid| {
        assert_eq!(at_door(grid, '/', "Opens", "door_behind", 5), ('+', 4));
        assert_eq!(at_door(grid, '+', "Opens", "door_behind", 5), ('/', 4));
        assert_eq!(at_door(grid, '/', "Opens", "door_behind", 3), ('/', 3));
    });
}
