//! The seventeen designs of `examples/classics`, each played by its own brain. `s` is the design in hand.

use super::*;

fn classic(grid: Grid, kind: &str, rows: &[&str]) -> Sketch {
    sketch(grid, rows).classic(kind)
}

fn count(s: &TestBattle, kind: &str) -> usize {
    let kind = s.game.mission().content.archetypes.find(kind).unwrap();
    s.battle().units.iter().filter(|unit| unit.identity.kind == kind).count()
}

#[test]
fn a_death_bomber_takes_its_neighbours_with_it() {
    on_both(|grid| {
        let mut s = classic(grid, "bloater", &["O.Dsx.x"]).with("s", "hp: 3").begin();
        s.cast("O", "wither", "s");
        assert_eq!(["O", "D", "x", "x2"].map(|id| s.hp(id)), [8, 6, 16, 20]);
    });
}

#[test]
fn a_splitter_leaves_two_that_fight_on() {
    on_both(|grid| {
        let mut s = classic(grid, "jelly", &["Os.."]).with("s", "hp: 3").begin();
        s.cast("O", "wither", "s");
        assert_eq!((count(&s, "droplet"), s.ending()), (2, None));
        s.monsters_play();
        assert!(s.hp("O") < 8);
    });
}

#[test]
fn a_delayed_blast_hits_only_those_who_stay() {
    on_both(|grid| {
        let mut s = after_their_turn(&classic(grid, "stargazer", &["....DV....s"]));
        assert_eq!((s.hp("D"), s.hp("V")), (10, 13));
        s.go("D", (1, 0));
        s.monsters_play();
        assert_eq!((s.hp("D"), s.hp("V")), (10, 8));
    });
}

#[test]
fn a_spitter_uses_a_line_on_a_row_and_a_cone_on_a_crowd() {
    on_both(|grid| {
        let s = after_their_turn(&classic(grid, "spitter", &["D.V.O:s"]));
        assert_eq!(["D", "V", "O"].map(|id| s.hp(id)), [10, 10, 5]);
        let rows = &[":::::", "::V::", "::D:s", "::O::"];
        let s = after_their_turn(&classic(grid, "spitter", rows));
        assert_eq!(["V", "D", "O"].map(|id| s.hp(id)), [11, 8, 6]);
    });
}

#[test]
fn a_charger_rushes_in_and_throws_its_victim_unless_something_is_in_the_way() {
    on_both(|grid| {
        let s = after_their_turn(&classic(grid, "ram", &["..D....s"]));
        assert_eq!((s.at("s"), s.at("D"), s.hp("D")), ((3, 0), (1, 0), 7));
        assert_eq!(after_their_turn(&classic(grid, "ram", &["..Do...s"])).hp("D"), 10);
    });
}

#[test]
fn a_shield_bearer_is_open_only_between_a_shove_and_his_turn() {
    on_both(|grid| {
        let mut s = classic(grid, "shield_bearer", &["OVs..."]).begin();
        s.cast("O", "wither", "s");
        assert_eq!(s.hp("s"), 7);
        s.cast("V", "shove", "s");
        s.cast("O", "wither", "s");
        s.monsters_play();
        s.cast("O", "wither", "s");
        assert_eq!(s.hp("s"), 4);
    });
}

#[test]
fn a_corpse_raiser_raises_the_dead_where_they_fell_but_not_twice() {
    on_both(|grid| {
        let mut s = classic(grid, "sexton", &["O.x.s"]).with("x", "hp: 1").begin();
        s.cast("O", "wither", "x");
        assert_eq!((count(&s, "husk"), s.at("husk-3")), (1, (2, 0)));
        s.next_round();
        s.cast("O", "wither", "husk-3");
        assert_eq!(count(&s, "husk"), 0);
    });
}

#[test]
fn a_life_drainer_heals_by_biting() {
    on_both(|grid| {
        let s = after_their_turn(&classic(grid, "lamprey", &["Vs"]).with("s", "hp: 2"));
        assert_eq!((s.hp("V"), s.hp("s")), (7, 6));
    });
}

#[test]
fn a_place_swapper_puts_the_weakest_among_its_friends() {
    on_both(|grid| {
        let s = after_their_turn(&classic(grid, "changeling", &["OV::sx"]));
        assert_eq!((s.at("O"), s.at("s")), ((4, 0), (0, 0)));
    });
}

#[test]
fn a_mind_controller_turns_the_best_gun_on_the_squad_for_a_round() {
    on_both(|grid| {
        let mut s = after_their_turn(&classic(grid, "mesmerist", &["AV::s"]).with("A", "hp: 30"));
        assert_eq!(s.try_go("V", (1, 0)).err(), Some(crate::rules::Refusal::OutOfTurn));
        s.monsters_play();
        assert!(s.hp("A") < 30 && s.ap("V") == 4 && s.unit("V").side() == Side::Squad);
    });
}

#[test]
fn a_guard_walks_his_patrol_and_goes_back_to_it() {
    on_both(|grid| {
        let mut s = classic(grid, "watchman", &["s..........H"])
            .with("s", "patrol: [(2, 0), (0, 0)]")
            .hero("hp: 30, sanity: 9, ap: 9, sight: 12")
            .begin();
        let walked = |events: Vec<Event>| {
            let step = |event| if let Event::Moved { to, .. } = event { Some(to.x) } else { None };
            events.into_iter().filter_map(step).collect::<Vec<_>>()
        };
        assert_eq!(walked(s.monsters_play()), [1, 2, 1, 0]);
        s.go("H", (3, 0));
        s.monsters_play();
        assert_eq!(s.hp("H"), 28);
        s.go("H", (11, 0));
        assert_eq!(walked(s.monsters_play()), [1, 0, 1, 2]);
    });
}

#[test]
fn a_guard_with_no_patrol_goes_back_to_his_post() {
    on_both(|grid| {
        let mut s = classic(grid, "watchman", &[".s..H......."]).hero("hp: 30, sanity: 9, ap: 9").begin();
        s.monsters_play();
        assert_eq!(s.at("s"), (3, 0));
        s.go("H", (11, 0));
        s.monsters_play();
        assert_eq!(s.at("s"), (1, 0));
    });
}

#[test]
fn an_aura_strengthens_only_those_near_it() {
    on_both(|grid| {
        let s = after_their_turn(&classic(grid, "bell_ringer", &["Vc:s::::cD"]));
        assert_eq!((13 - s.hp("V"), 10 - s.hp("D")), (6, 4));
    });
}

#[test]
fn a_counter_attacker_answers_only_those_beside_it() {
    on_both(|grid| {
        for (row, hp) in [("Os", 4), ("O.s", 8)] {
            let mut s = classic(grid, "duellist", &[row]).begin();
            s.cast("O", "wither", "s");
            s.cast("O", "wither", "s");
            assert_eq!(s.hp("O"), hp, "{row}");
        }
    });
}

#[test]
fn a_two_phase_boss_changes_once_at_half_and_fights_another_way() {
    on_both(|grid| {
        let mut s = classic(grid, "abbot", &["..Os...."]).with("s", "hp: 14").begin();
        s.cast("O", "wither", "s");
        assert_eq!(explain(&s.view("s"), &s.unit("s")).mode, "preaching");
        s.cast("O", "wither", "s");
        assert_eq!(s.at("O"), (0, 0));
        let events = s.monsters_play();
        assert_eq!((used(&s, &events), s.at("s")), (vec!["maul".to_owned()], (1, 0)));
        assert!(!s.cast("O", "wither", "s").iter().any(|event| matches!(event, Event::Triggered { .. })));
    });
}

#[test]
fn one_of_a_pack_sets_up_the_other() {
    on_both(|grid| {
        let s = after_their_turn(&classic(grid, "caulker", &["s:VxD"]).kind("x", "link_boy"));
        let lost = [13 - s.hp("V"), 10 - s.hp("D")];
        assert_eq!(lost.iter().sum::<i32>(), 2 + 3 + 2, "{lost:?}");
    });
}

#[test]
fn a_monster_remembers_who_hurt_it() {
    on_both(|grid| {
        let mut s = classic(grid, "brooder", &["Vs..O"]).begin();
        s.cast("O", "wither", "s");
        s.monsters_play();
        assert_eq!((s.hp("V"), s.hp("O")), (13, 6));
    });
}

#[test]
fn an_upgrade_gives_an_ap_for_a_kill_once_a_round() {
    on_both(|grid| {
        let mut s = classic(grid, "husk", &["Osss"]).with("O", r#"statuses: ["upgrades/momentum"]"#).begin();
        s.cast("O", "wither", "s");
        assert_eq!(s.ap("O"), 3);
        s.cast("O", "wither", "s2");
        assert_eq!(s.ap("O"), 1);
    });
}
