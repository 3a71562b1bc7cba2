//! Faults that other games' planners have shipped.

use super::*;
use crate::rules::Decider;

#[test]
fn a_monster_shot_from_beyond_its_sight_advances() {
    on_both(|grid| {
        let subject = "hp: 20, ap: 2, sight: 1, brain: [(approach: Nearest)]";
        let mut s = sketch(grid, &[".......D.s...."]).subject(subject).begin();
        s.go("D", (5, 0));
        s.cast("D", "revolver", "s");
        s.monsters_play();
        assert_eq!(s.at("s"), (7, 0));
    });
}

#[test]
fn no_monster_stands_still_in_the_open_under_fire() {
    on_both(|grid| {
        for monster in ["c", "r", "e", "m", "p", "w"] {
            let scene = sketch(grid, &[&format!("D.......{monster}."), "########.#", ".........."]);
            let mut s = scene.with(monster, "hp: 20").begin();
            s.cast("D", "revolver", monster);
            s.monsters_play();
            assert_ne!(s.at(monster), (8, 0), "{monster}");
        }
    });
}

#[test]
fn monsters_that_cannot_reach_their_foe_settle_and_do_not_shuttle() {
    on_both(|grid| {
        for monster in ["c", "r", "e", "m"] {
            let mut s = sketch(grid, &["..::::......", &format!("D.::::....{monster}."), "..::::......"]).begin();
            let mut visited = Vec::new();
            for _ in 0..8 {
                visited.extend(s.monsters_play().iter().filter_map(|event| match event {
                    Event::Moved { to, .. } => Some(*to),
                    _ => None,
                }));
            }
            let steps = visited.len();
            visited.sort_unstable();
            visited.dedup();
            assert_eq!(visited.len(), steps, "{monster} trod a cell twice");
        }
    });
}

#[test]
fn a_hundred_monsters_with_no_way_to_their_foe_take_a_few_commands_each() {
    on_both(|grid| {
        let mut rows = vec![format!("D#{}", ".".repeat(20))];
        rows.extend(["c", "r", "e", "m", "g"].map(|monster| format!("##{}", monster.repeat(20))));
        let mut s = their_turn(&sketch(grid, &rows));
        assert!(s.let_brains_play().len() <= 300);
        assert_eq!(s.game.battle().decider(), Decider::Squad);
    });
}

#[test]
fn moving_an_investigator_out_of_sight_changes_no_monsters_turn() {
    on_both(|grid| {
        let turn = |hideout| {
            let mut s = sketch(grid, &["..V..#..c.g", "######.r.m.", "D.......e.p"]).begin();
            s.go("V", (hideout, 0));
            s.pass();
            s.let_brains_play().into_iter().map(|step| step.command).collect::<Vec<_>>()
        };
        assert!(turn(0).len() > 12);
        assert_eq!(turn(0), turn(4));
    });
}

#[test]
fn a_threat_covers_what_a_monster_could_strike_but_no_ground_that_the_squad_has_not_seen() {
    on_both(|grid| {
        let s = sketch(grid, &["D........x....."]).begin();
        let threat = Threat::of(&s.view("D"), &s.unit("x"));
        assert_eq!((0..15).filter(|&x| threat.covers((x, 0).into())).collect::<Vec<_>>(), [6, 7, 8, 9, 10, 11]);
    });
}

#[test]
fn the_computer_saves_overwatch_until_the_rest_of_the_squad_has_acted() {
    on_both(|grid| {
        let hero = r#"hp: 9, sanity: 9, ap: 4, clip: 1, abilities: ["revolver", "overwatch"],
            brain: [(actions: [(ability: "overwatch", score: [Flat(999)])])]"#;
        let mut s = sketch(grid, &["HV.x"]).hero(hero).begin();
        let mut events = Vec::new();
        while s.game.battle().turn.side == Side::Squad {
            events.extend(s.game.advance().unwrap().events);
        }
        assert_eq!(used(&s, &events), ["shotgun", "shotgun", "overwatch"]);
    });
}
