//! Each Sleeper's phases, and the way to beat it without emptying its bar.

use super::*;
use crate::rules::Ending;

#[test]
fn each_sigil_wakes_the_sleeper_further_and_the_last_puts_it_down() {
    on_both(|grid| {
        let scene = with_monster(grid, &["V...#....s"], "sleeper");
        let mut s = scene.scene(r#"objective: Bind(monster: "s", sigils: [(1, 0), (2, 0), (3, 0)])"#).begin();
        for (x, phases) in [(1, [true, false]), (2, [true, true])] {
            s.go("V", (x, 0));
            s.next_round();
            assert_eq!(["staring", "risen"].map(|phase| has(&s, "s", phase)), phases);
        }
        s.go("V", (3, 0));
        assert_eq!((s.ending(), wounds(&s, "s")), (Some(Ending::Silenced), 0));
    });
}

#[test]
fn the_choir_is_silenced_by_killing_three_of_its_own_voices() {
    on_both(|grid| {
        let scene = with_monster(grid, &["V#c..c..c..s"], "choir").with("s", "hp: 500");
        let scene = ["c", "c2", "c3"].iter().fold(scene, |scene, id| scene.kind(id, "chorister"));
        let mut s = scene.scene(r#"objective: Slay("s")"#).begin();
        s.pass();
        for x in [2, 5, 8] {
            assert_eq!(s.ending(), None);
            s.cast("s", "descant", (x, 0));
            s.pass();
            s.pass();
        }
        assert_eq!(s.ending(), Some(Ending::Slain));
    });
}

#[test]
fn three_kegs_lay_the_harrow_and_a_shove_bursts_one_against_it() {
    on_both(|grid| {
        let scene = with_monster(grid, &["Vc.s..cV.", "...c.....", "...D....."], "harrow").with("s", "hp: 500");
        let scene = ["c", "c2", "c3"].iter().fold(scene, |scene, id| scene.kind(id, "lime_keg"));
        let mut s = lucky(&scene.scene(r#"objective: Slay("s")"#));
        s.cast("D", "revolver", "c3");
        s.cast("V", "shove", "c");
        s.cast("V2", "shove", "c2");
        assert!(has(&s, "s", "slaked") && s.ending().is_none());
        s.cast("D", "revolver", "c2");
        assert_eq!(s.ending(), Some(Ending::Slain));
    });
}
