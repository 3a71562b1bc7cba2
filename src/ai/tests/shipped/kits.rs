//! What the investigators begin with.

use super::*;

#[test]
fn a_warning_shot_sets_up_the_shotgun() {
    on_both(|grid| {
        let harm = |is_pinned| {
            let mut s = lucky(&with_targets(grid, &["D.s..V"], 30));
            if is_pinned {
                s.cast("D", "warning_shot", "s");
                assert_eq!(s.at("s"), (3, 0));
            }
            s.cast("V", "shotgun", "s");
            wounds(&s, "s")
        };
        assert!(harm(true) > harm(false));
    });
}

#[test]
fn the_alienist_shocks_what_has_been_shoved_into_water() {
    on_both(|grid| {
        let mut s = with_targets(grid, &["Vs.~A.."], 30).begin();
        s.cast("V", "shove", "s");
        assert!(has(&s, "s", "soaked") && wounds(&s, "s") == 0);
        assert_eq!(first_choice(&s, "A"), "coil");
        s.cast("A", "coil", "s");
        assert!(wounds(&s, "s") > 0);
    });
}

#[test]
fn each_helping_up_costs_more_until_the_mind_goes() {
    on_both(|grid| {
        let scene =
            with_targets(grid, &["DHs"], 9).with("D", "hp: 0").ability("fell", "target: Ally, effects: [Harm(9)]");
        let mut s = scene.hero(r#"hp: 9, sanity: 9, ap: 4, abilities: ["fell"]"#).begin();
        let mut costs = Vec::new();
        for _ in 0..3 {
            let before = s.sanity("D");
            s.cast("H", "help_up", "D");
            costs.push(before - s.sanity("D"));
            s.cast("H", "fell", "D");
            s.next_round();
        }
        assert!(has(&s, "D", "battered") && costs.is_sorted_by(|less, more| less < more), "{costs:?}");
    });
}
