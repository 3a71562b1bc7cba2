//! Each one's habit, and its counter.

use super::*;

#[test]
fn a_floater_bursts_on_the_squad_or_if_shot_first_on_its_friends() {
    on_both(|grid| {
        let scene = with_monster(grid, &["D..se"], "floater").with("s", "hp: 1");
        let s = after_their_turn(&scene);
        assert!(s.find("s").is_none() && wounds(&s, "D") > 0);
        let mut s = lucky(&scene);
        s.cast("D", "revolver", "s");
        assert!(wounds(&s, "e") > 0 && wounds(&s, "D") == 0);
    });
}

#[test]
fn a_tangle_splits_unless_it_is_burning() {
    on_both(|grid| {
        for (statuses, elvers) in [("", 2), (r#""burning""#, 0)] {
            let scene = with_monster(grid, &["D..s.#c"], "tangle").with("s", &format!("hp: 1, statuses: [{statuses}]"));
            let mut s = lucky(&scene);
            s.cast("D", "revolver", "s");
            assert_eq!(count(&s, "elver"), elvers);
        }
    });
}

#[test]
fn an_augur_s_mark_falls_on_whoever_is_there_and_not_on_whoever_was() {
    on_both(|grid| {
        let scene = with_monster(grid, &["....V...:..s"], "augur");
        let mut s = after_their_turn(&scene);
        assert_eq!((wounds(&s, "V"), s.battle().delayed.len()), (0, 1));
        s.go("V", (0, 0));
        s.pass();
        assert_eq!(wounds(&s, "V"), 0);
        let mut s = after_their_turn(&scene);
        s.pass();
        assert!(wounds(&s, "V") > 0);
    });
}

#[test]
fn a_tusker_needs_a_clear_run() {
    on_both(|grid| {
        for (row, is_hit) in [("..V....s.", true), ("..V.o..s.", false), ("..Vs.....", false)] {
            let s = after_their_turn(&with_monster(grid, &[row], "tusker"));
            assert_eq!((wounds(&s, "V") > 0, s.at("V") != (2, 0)), (is_hit, is_hit), "{row}");
        }
    });
}

#[test]
fn a_bulwark_is_shoved_out_from_behind_his_hatch_and_hefts_it_again() {
    on_both(|grid| {
        let mut s = lucky(&with_monster(grid, &["DVs..."], "bulwark").with("s", "hp: 30"));
        s.cast("D", "revolver", "s");
        let shielded = 30 - s.hp("s");
        assert_eq!(first_choice(&s, "V"), "shove");
        s.cast("V", "shove", "s");
        s.cast("D", "revolver", "s");
        assert!(30 - s.hp("s") > 3 * shielded);
        s.monsters_play();
        assert!(has(&s, "s", "hatch"));
    });
}

#[test]
fn a_resurrectionist_raises_the_dead_and_they_fall_with_him() {
    on_both(|grid| {
        let scene = with_monster(grid, &["D..c.s#w"], "resurrectionist").with("c", "hp: 1").with("s", "hp: 1");
        let mut s = lucky(&scene);
        s.cast("D", "revolver", "c");
        assert_eq!(count(&s, "cadaver"), 1);
        s.cast("D", "revolver", "s");
        assert_eq!(count(&s, "cadaver"), 0);
    });
}

#[test]
fn a_fetch_takes_the_place_of_whoever_is_farthest_back_unless_pinned() {
    on_both(|grid| {
        for (statuses, at) in [("", (6, 0)), (r#""pinned_down""#, (0, 0))] {
            let scene = with_monster(grid, &["O.V.:.se"], "fetch").with("s", &format!("statuses: [{statuses}]"));
            assert_eq!(after_their_turn(&scene).at("O"), at);
        }
    });
}

#[test]
fn a_siren_turns_only_the_touched() {
    on_both(|grid| {
        for (sanity, is_turned) in [(10, false), (5, true)] {
            let scene = with_monster(grid, &["VD.:.s"], "siren").with("D", &format!("sanity: {sanity}"));
            assert_eq!(after_their_turn(&scene).unit("D").enthralled.is_some(), is_turned);
        }
    });
}
