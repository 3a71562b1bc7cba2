//! Each shipped monster shows its habit, and none throws itself away. No test here rests on a tunable number.

use std::collections::BTreeSet;

use crate::scene::{Scene, scenes};

#[test]
fn a_cultist_stabs_the_nearest_and_not_the_weakest() {
    for scene in scenes(&["......", "O..uV.", "......"]) {
        let turn = scene.with("O", "hp: 1").turn("u");
        assert_eq!(turn.first("knife"), "knife V", "{turn}");
    }
}

#[test]
fn a_cultist_smashes_a_locked_door() {
    for scene in scenes(&["u*.....D"]) {
        let turn = scene.turn("u");
        assert!(turn.end().0 >= 1, "{turn}");
    }
}

#[test]
fn a_gunman_takes_cover_and_shoots() {
    for scene in scenes(&["..........", "..........", "g.o.....D.", "..........", ".........."]) {
        let turn = scene.turn("g");
        assert!(turn.did("rifle D") && turn.gap("g", "D") > 5 && turn.end().0 == 1, "{turn}");
    }
}

#[test]
fn a_gunman_reloads_early_only_when_covered_and_far_away() {
    let [safe, exposed, pressed] = ["go......D", "g.......D", "go.D....."].map(|row| scenes(&[row]));
    for scene in safe {
        let turn = scene.with("g", "ammo: 1").turn("g");
        assert_eq!(turn.ability_uses()[0], "reload", "{turn}");
    }
    for scene in exposed.iter().chain(&pressed) {
        let turn = scene.with("g", "ammo: 1").turn("g");
        assert_eq!(turn.ability_uses()[0], "rifle D", "{turn}");
    }
}

#[test]
fn a_gunman_picks_among_good_shots_and_never_the_poor_one() {
    for scene in scenes(&[".....D...", ".........", "go.....oV", ".........", ".....A..."]) {
        let victims: BTreeSet<_> = (0..20).map(|seed| scene.seeded_turn("g", seed).first("rifle")).collect();
        assert_eq!(Vec::from_iter(victims), ["rifle A", "rifle D"], "on {}", scene.grid);
    }
}

#[test]
fn a_creeper_leaps_the_front_line_to_bite_the_least_hp() {
    for scene in scenes(&["..o..D", "Vco.O.", "..o..."]) {
        let scene = scene.with("V", "hp: 8").with("D", "hp: 8");
        assert_eq!(scene.with("O", "hp: 7").turn("c").first("bite"), "bite O");
        assert_eq!(scene.with("O", "hp: 9").with("V", "hp: 7").turn("c").first("bite"), "bite V");
    }
}

#[test]
fn a_stalker_out_of_reach_does_not_stop_among_the_guns() {
    for (id, row) in [("c", "c.......D"), ("m", "..m.....D")] {
        for scene in scenes(&[".........", row, "........."]) {
            let turn = scene.turn(id);
            assert!(turn.ability_uses().is_empty() && turn.gap(id, "D") == 4, "{turn}");
        }
    }
}

#[test]
fn no_monster_that_can_walk_stands_idle_within_a_revolver_s_range() {
    for id in ["c", "e", "g", "m", "n", "p", "s", "u", "w"] {
        for scene in scenes(&["...........", &format!("D......{id}..."), "..........."]) {
            let turn = scene.turn(id);
            assert!(turn.end() != (7, 1) || !turn.ability_uses().is_empty(), "{turn}");
        }
    }
}

#[test]
fn a_deep_one_steps_to_where_its_roar_catches_the_most() {
    for scene in scenes(&["........", ".....D..", "V..e..O.", ".....A..", "........"]) {
        let scene = ["D", "O", "A", "V"].iter().fold(scene, |scene, id| scene.with(id, "sanity: 8"));
        let turn = scene.turn("e");
        assert!(["D", "O", "A"].iter().all(|id| turn.sanity(id) < 8) && turn.sanity("V") == 8, "{turn}");
    }
}

#[test]
fn a_deep_one_prefers_one_mind_at_the_brink_to_two_whole_ones() {
    for scene in scenes(&["........", "......D.", "V..e..O.", "........"]) {
        let turn = scene.with("V", "sanity: 1").turn("e");
        assert_eq!(turn.sanity("V"), 0, "{turn}");
    }
}

#[test]
fn a_maniac_chains_the_least_sanity_and_drags_them_off() {
    for scene in scenes(&["...V.......", "..O..m.....", "..........."]) {
        let turn = scene.with("V", "hp: 2, sanity: 8").with("O", "sanity: 7").turn("m");
        assert!(turn.ability_uses() == ["chain O"] && turn.gap("O", "V") >= 3 && turn.gap("O", "m") == 1, "{turn}");
    }
}

#[test]
fn a_priestess_summons_and_ends_out_of_sight() {
    for scene in scenes(&["D......p..", "#######..#", "#####.....", "#####....."]) {
        for seed in 0..5 {
            let turn = scene.seeded_turn("p", seed);
            assert!(turn.did("summon") && turn.end().1 >= 1, "{turn}");
        }
    }
}

#[test]
fn a_priestess_calls_several_kinds_and_stops_at_a_cap() {
    // The walls keep both sides alive, and a cultist keeps the monsters from routing.
    for scene in scenes(&["D#....#u", "##.p..##", "##....##"]) {
        let steps = scene.battle().concat();
        let kind = |step: &String| Some(step.split_once("Appeared(")?.1.split('"').nth(3)?.to_owned());
        let called: Vec<_> = steps.iter().filter_map(kind).collect();
        assert!(called.len() < 8 && BTreeSet::from_iter(&called).len() >= 2, "{called:?}");
    }
}

#[test]
fn a_skitter_goes_for_whoever_stands_alone() {
    for scene in scenes(&["V.......", "Os...D..", "........"]) {
        assert_eq!(scene.turn("s").first("pinch"), "pinch D");
    }
}

#[test]
fn a_wisp_whispers_to_the_steadiest_mind_from_afar() {
    for scene in scenes(&["V.......", "O..w....", "........"]) {
        let turn = scene.with("V", "sanity: 8").with("O", "sanity: 7").turn("w");
        assert!(turn.did("whisper V") && turn.gap("w", "O") == 4, "{turn}");
    }
}

#[test]
fn nothing_walks_into_a_fire_that_would_kill_it() {
    let burns = |scene: Scene| scene.battle()[1].iter().any(|step| step.contains("cause:Hazard"));
    for (id, row) in [("u", "F...u"), ("s", "F...s"), ("h", "bF...h")] {
        for scene in scenes(&[row]) {
            assert!(!burns(scene.with(id, "hp: 1")), "{id} on {}", scene.grid);
        }
    }
    // The healer's brain takes no heed of hazards, so only its life holds it back.
    for scene in scenes(&["bF...h"]) {
        assert!(burns(scene.with("h", "hp: 99")), "on {}", scene.grid);
    }
}

#[test]
fn a_cantor_shields_the_two_nearest_the_squad_and_draws_his_knife_only_alone() {
    for scene in scenes(&["u.n..eu.D."]) {
        let turn = scene.turn("n");
        assert_eq!(
            BTreeSet::from_iter(turn.ability_uses()),
            ["chant e", "chant u2"].map(String::from).into(),
            "{turn}"
        );
    }
    for scene in scenes(&["n..D"]) {
        assert_eq!(scene.turn("n").first("knife"), "knife D");
    }
}

#[test]
fn a_tendril_flings_whoever_has_a_wall_behind_and_never_follows() {
    for scene in scenes(&["....D.l..V#"]) {
        assert_eq!(scene.turn("l").ability_uses(), ["lash V"]);
    }
    for scene in scenes(&["l...D"]) {
        let turn = scene.turn("l");
        assert!(turn.ability_uses().is_empty() && turn.end() == (0, 0), "{turn}");
    }
}

#[test]
fn the_sleeper_s_gaze_spares_whoever_is_behind_a_wall() {
    for scene in scenes(&["D#..z....V"]) {
        let turn = scene.with("D", "sanity: 8").with("V", "sanity: 8").with("z", r#"statuses: ["staring"]"#).turn("z");
        assert!(turn.did("gaze") && turn.sanity("D") == 8 && turn.sanity("V") < 7, "{turn}");
    }
}

#[test]
fn a_blinded_sleeper_cannot_gaze_and_sends_a_wave_instead() {
    for scene in scenes(&["..........", "z.......D.", ".........."]) {
        let turn = scene.with("z", r#"statuses: ["blinded", "staring"]"#).turn("z");
        assert!(turn.did("breaker") && !turn.did("gaze") && turn.end() == (0, 1), "{turn}");
    }
}
