//! Each monster's habit. No scene here rests on a number that may be tuned, so the shipped brains must pass too.

use std::collections::BTreeSet;

use super::*;
use crate::rules::{Gait, Track};

fn with_both_brains(rows: &[&str], test: impl Fn(Sketch)) {
    on_both(|grid| {
        test(sketch(grid, rows));
        println!("with the shipped data");
        test(sketch(grid, rows).shipped());
    });
}

fn apart(s: &TestBattle, a: &str, b: &str) -> i32 {
    s.game.battle().board.distance(s.unit(a).at, s.unit(b).at)
}

#[test]
fn a_cultist_kills_whoever_is_nearest() {
    with_both_brains(&["D..c.V"], |scene| {
        let s = after_their_turn(&scene.with("D", "hp: 20").with("V", "hp: 30"));
        assert!(s.hp("D") == 20 && s.hp("V") < 30);
    });
}

#[test]
fn a_cultist_gets_through_any_door() {
    with_both_brains(&["c+.*.D"], |scene| {
        let mut s = scene.with("D", "hp: 99").begin();
        for _ in 0..4 {
            s.monsters_play();
        }
        assert_eq!((s.terrain((1, 0)), s.terrain((3, 0)), s.hp("D") < 99), ('/', '_', true));
    });
}

#[test]
fn a_gunman_shoots_from_cover() {
    with_both_brains(&["........", "g.o...D.", "........"], |scene| {
        let mut s = scene.begin();
        let events = s.monsters_play();
        assert!(events.iter().any(|event| matches!(event, Event::Shot { .. })));
        assert!(s.game.battle().board.shields(s.unit("g").at, s.unit("D").at));
    });
}

#[test]
fn a_gunman_reloads_when_low_covered_and_far_away() {
    with_both_brains(&["go..........D"], |scene| {
        assert!(after_their_turn(&scene.with("g", "ammo: 1")).unit("g").readiness.ammo > 1);
    });
}

#[test]
fn a_gunman_picks_at_random_among_good_shots() {
    with_both_brains(&["D...ogo...D"], |scene| {
        let s = their_turn(&scene);
        assert_eq!(uses(&s, &options(&s, "g")), ["rifle D", "rifle D2"]);
    });
}

#[test]
fn a_creeper_leaps_the_front_line_to_bite_the_least_hp() {
    with_both_brains(&["r.V.O"], |scene| {
        let mut s = scene.with("V", "hp: 30").with("O", "hp: 20").begin();
        let events = s.monsters_play();
        assert!(events.iter().any(|event| matches!(event, Event::Moved { gait: Gait::Leap, .. })));
        assert!(s.hp("V") == 30 && s.hp("O") < 20);
    });
}

#[test]
fn the_least_is_among_those_in_reach_or_else_among_those_known() {
    with_both_brains(&["V.r..........O"], |scene| {
        assert!(after_their_turn(&scene.with("V", "hp: 30").with("O", "hp: 2")).hp("V") < 30);
    });
    with_both_brains(&["V........r...........O"], |scene| {
        assert!(after_their_turn(&scene.with("V", "hp: 30").with("O", "hp: 2")).at("r").0 > 9);
    });
}

#[test]
fn a_deep_one_wades_in_to_roar_at_the_most_minds() {
    with_both_brains(&["..D...", "O.....", "...e..", "A.....", "..V..."], |scene| {
        let squad = ["D", "V", "O", "A"];
        let s = after_their_turn(&squad.iter().fold(scene, |scene, id| scene.with(id, "sanity: 20")));
        assert_eq!(squad.map(|id| s.sanity(id) < 20), [true; 4]);
    });
}

#[test]
fn a_deep_one_prefers_one_mind_at_the_brink_to_two_whole_ones() {
    with_both_brains(&[".D.....", "V..e..O"], |scene| {
        let mut s = their_turn(&scene.with("O", "sanity: 1"));
        s.game.advance();
        assert_eq!(s.sanity("O"), 0);
    });
}

#[test]
fn a_maniac_chains_the_least_sanity_and_drags_them_off() {
    with_both_brains(&["...........", "VO..m......", "D.........."], |scene| {
        let s = after_their_turn(&scene.with("O", "sanity: 7").with("V", "sanity: 8").with("D", "sanity: 8"));
        assert!(s.unit("O").is_held_by(s.id("m")));
        assert!(apart(&s, "O", "V") >= 4 && apart(&s, "O", "m") == 1);
    });
}

#[test]
fn a_priestess_summons_and_ends_her_turn_out_of_sight() {
    with_both_brains(&["D.....p.", "######.#", "........", "........"], |scene| {
        let mut s = scene.begin();
        let events = s.monsters_play();
        assert!(used(&s, &events).contains(&"summon".to_owned()));
        assert_ne!(s.unit("p").track, Track::Seen);
    });
}

#[test]
fn a_priestess_calls_several_kinds_and_stops_at_a_cap() {
    with_both_brains(&["D#.......", "##...p...", "........."], |scene| {
        let mut s = scene.begin();
        for _ in 0..12 {
            s.monsters_play();
        }
        let kinds: Vec<_> = s.battle().clone().units[2..].iter().map(|minion| minion.identity.kind.index()).collect();
        assert!(kinds.len() < 9 && kinds.iter().collect::<BTreeSet<_>>().len() >= 2, "{kinds:?}");
    });
}
