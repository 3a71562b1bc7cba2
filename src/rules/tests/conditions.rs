//! Statuses that the ground lays and abilities cash in, and changes to the ground itself.

use super::*;
use crate::testing::Sketch;

/// The hero has the ability `try`.
fn staged(grid: Grid, rows: &[&str], ability: &str) -> Sketch {
    let rules = include_str!("../../../tests/data/base/rules.ron");
    sketch(grid, rows)
        .file("rules.ron", &rules.replacen("water_ap", r#"water_status: ("wet", 2), water_ap"#, 1))
        .file("statuses/alight.ron", r#"(name: "Alight", burns: 2)"#)
        .file("statuses/wet.ron", r#"(name: "Wet", prevents: ["alight"])"#)
        .file("statuses/stuck.ron", r#"(name: "Stuck", immobile: true)"#)
        .file("hazards/fire.ron", r#"(name: "Fire", harm: 1, status: ("alight", 2))"#)
        .hero(r#"hp: 20, sanity: 10, ap: 6, abilities: ["try"]"#)
        .ability("try", ability)
}

#[test]
fn whoever_crosses_a_fire_burns_for_two_turns_unless_they_reach_water() {
    on_both(|grid| {
        for (end, hp) in [((2, 0), 15), ((3, 0), 19)] {
            let mut s = staged(grid, &["H..~#x"], r#"target: Cell, effects: [Hazard("fire", 1)]"#).begin();
            s.cast("H", "try", (1, 0));
            s.go("H", end);
            (0..3).for_each(|_| s.next_round());
            assert_eq!(s.hp("H"), hp);
        }
    });
}

#[test]
fn a_status_is_kept_off_whoever_has_one_that_prevents_it() {
    on_both(|grid| {
        let scene = staged(grid, &["xHx"], r#"target: User, radius: 1, effects: [Status("alight", 1)]"#);
        let mut s = scene.with("x", r#"statuses: ["wet"]"#).begin();
        s.cast("H", "try", ());
        s.next_round();
        assert_eq!((s.hp("x"), s.hp("x2")), (20, 18));
    });
}

#[test]
fn a_shove_into_water_sets_up_an_effect_that_only_the_wet_feel() {
    on_both(|grid| {
        let shock = r#"target: User, radius: 1, effects: [Push(1), OnStatus("wet", [Harm(5)])]"#;
        let mut s = staged(grid, &["~xHx."], shock).begin();
        s.cast("H", "try", ());
        assert_eq!((s.hp("x"), s.hp("x2")), (15, 20));
    });
}

#[test]
fn the_immobile_neither_walk_nor_rush_but_can_be_shoved() {
    on_both(|grid| {
        for effect in ["Dash", "Swap"] {
            let scene = staged(grid, &["H.xV"], &format!("target: Foe, range: 2, effects: [{effect}]"));
            let mut s = scene.with("H", r#"statuses: ["stuck"]"#).begin();
            assert_eq!((s.path("H", (1, 0)), s.try_cast("H", "try", "x")), (None, Err(Refusal::Immobile)));
        }
        let mut s = staged(grid, &["Hc.."], r#"target: Foe, effects: [Status("stuck", 1), Push(1)]"#).begin();
        s.cast("H", "try", "c");
        s.monsters_play();
        assert_eq!((s.at("c"), s.hp("H")), ((2, 0), 20));
    });
}

#[test]
fn changed_ground_spares_walls_units_and_sigils() {
    on_both(|grid| {
        for (surface, row) in [("Pit", ".::..#"), ("Cover", ".oo..#"), ("Water", "~~~~~#"), ("Floor", ".....#")] {
            let scene = staged(grid, &["H~.x.#"], &format!("target: User, radius: 5, effects: [Ground({surface})]"));
            let mut s = scene.scene("objective: Ritual([(4, 0)])").begin();
            s.cast("H", "try", ());
            assert_eq!((0..6).map(|x| s.terrain((x, 0))).collect::<String>(), row);
        }
    });
}

#[test]
fn the_steadfast_are_neither_moved_nor_turned() {
    on_both(|grid| {
        for effect in ["Push(1)", "Pull", "Swap", "Enthral(1)"] {
            let scene = staged(grid, &["H.x."], &format!("target: Foe, range: 2, effects: [{effect}]"));
            let scene = scene.file("statuses/huge.ron", r#"(name: "Huge", steadfast: true)"#);
            assert!(scene.begin().try_cast("H", "try", "x").is_ok());
            assert_eq!(
                scene.with("x", r#"statuses: ["huge"]"#).begin().try_cast("H", "try", "x"),
                Err(Refusal::NoEffect)
            );
        }
    });
}
