//! The computer's squad plays like a competent person. Each scene is a mistake that it must not make.

use serde_json::{Value, json};

use crate::scene::scenes;

const SLAY: &str = "objective: Slay(\"p\")";

/// The value of the fact in the first term of that name, in whatever list it lies.
fn value_of(name: &str, option: &Value) -> Option<i64> {
    let mut terms = option["terms"].as_array()?.iter();
    terms.find_map(|term| if term["term"] == name { term["value"].as_i64() } else { value_of(name, term) })
}

#[test]
fn fire_is_focused_on_the_wounded() {
    for scene in scenes(&["u..D..u"]) {
        assert_eq!(scene.with("u", "hp: 12").with("u2", "hp: 6").turn("D").first("revolver"), "revolver u2");
    }
}

#[test]
fn the_foe_that_can_strike_next_is_shot_first() {
    for scene in scenes(&["u.:D..u"]) {
        assert_eq!(scene.turn("D").first("revolver"), "revolver u2");
    }
}

#[test]
fn a_tough_foe_is_exposed_before_the_others_shoot_but_not_for_one_gun() {
    for scene in scenes(&["..V..", "D...m", "..A.."]) {
        assert!(!scene.with("m", "hp: 20").turn("D").did("expose"), "on {}", scene.grid);
        assert!(scene.with("m", "hp: 20").battle()[0][0].contains("\"expose\""), "on {}", scene.grid);
    }
}

#[test]
fn a_gunman_in_cover_is_flanked() {
    for scene in scenes(&[".......", "..V....", ".......", "....og.", "......."]) {
        let turn = scene.turn("V");
        let is_shot = |option: &&Value| option["ability"] == "shotgun";
        let shots: Vec<_> = turn.answer["candidates"].as_array().unwrap().iter().filter(is_shot).collect();
        let damage = |shot: &Value| value_of("Damage x 2", shot).unwrap();
        let in_place = shots.iter().find(|shot| shot["from"] == json!([2, 1])).unwrap();
        let taken = shots.iter().find(|shot| shot["from"] == turn.answer["turn"][0]["from"]).unwrap();
        assert!(turn.did("shotgun g") && damage(taken) > 2 * damage(in_place), "{turn}");
    }
}

#[test]
fn cover_is_taken_against_a_gun() {
    for scene in scenes(&["...:......", "...:......", "O.o:.....g", "...:......", "...:......"]) {
        let turn = scene.with("O", "sanity: 1").turn("O");
        assert!(turn.end().0 == 1 || turn.end() == (2, 1) || turn.end() == (2, 3), "{turn}");
    }
}

#[test]
fn a_shot_that_a_hide_would_turn_is_taken_from_close() {
    for scene in scenes(&[".......", "V...e..", "......."]) {
        let turn = scene.turn("V");
        assert!(turn.did("shotgun e") && turn.gap("V", "e") <= 2, "{turn}");
    }
}

#[test]
fn a_small_foe_at_the_edge_is_shoved_into_the_pit() {
    for scene in scenes(&[".Vu:"]) {
        let turn = scene.with("u", "hp: 12").turn("V");
        assert!(turn.ability_uses()[0] == "shove u" && turn.hp("u") == 0, "{turn}");
    }
}

#[test]
fn a_huddle_breaks_up_before_a_roar() {
    let open = "..........";
    for scene in scenes(&[open, open, "...VD.....", "...OA.e...", open, open, open]) {
        let battle = scene.with("e", r#"hp: 99, statuses: ["vast"]"#).battle();
        let roar = battle[1].iter().find(|step| step.contains("\"roar\"")).unwrap();
        assert!(roar.matches("SanityChanged").count() < 4, "on {}: {roar}", scene.grid);
    }
}

#[test]
fn a_mind_at_the_brink_leaves_the_reach_of_a_roar() {
    for scene in scenes(&[".......", "....D.e", "......."]) {
        let turn = scene.with("D", "sanity: 2").with("e", "hp: 99").turn("D");
        assert!(turn.gap("D", "e") > 3, "{turn}");
    }
}

#[test]
fn a_doorway_is_left_free_for_those_behind() {
    for scene in scenes(&["..#..:..", "..#..:..", "V.D..:.x", "..#..:..", "..#..:.."]) {
        let turn = scene.with("D", "ammo: 0").turn("D");
        assert_ne!(turn.end(), (2, 2), "{turn}");
    }
}

#[test]
fn the_fallen_are_helped_up() {
    for scene in scenes(&["A.D....:x"]) {
        let turn = scene.with("A", "hp: 0").turn("D");
        assert!(turn.did("help_up A"), "{turn}");
        assert_eq!(value_of("Curve of TargetBleeding", &turn.answer["candidates"][0]), Some(3));
    }
}

#[test]
fn the_foe_that_stands_over_the_fallen_is_killed_first() {
    for scene in scenes(&[".c..", "ADu.", "...."]) {
        let turn = scene.with("A", "hp: 0").with("c", "hp: 2").turn("D");
        assert_eq!(turn.ability_uses()[0], "revolver c", "{turn}");
    }
}

#[test]
fn a_captive_is_freed_before_struggling_loose() {
    // The alcove leaves the Maniac nowhere to drag his captive to.
    for scene in scenes(&["V.Om"]) {
        let battle = scene.with("m", "hp: 99").with("O", "sanity: 8").with("V", "hp: 99, sanity: 99").battle();
        let chained = battle.iter().position(|turn| turn.iter().any(|step| step.contains("\"chain\""))).unwrap();
        let frees = |step: &String| step.contains("Bound(") && step.contains("bond:None");
        assert!(battle[chained + 1].iter().any(frees), "on {}: {:?}", scene.grid, battle[chained + 1]);
    }
}

#[test]
fn a_priestess_is_shot_before_her_guard() {
    for scene in scenes(&["p...D.u"]) {
        assert_eq!(scene.and(SLAY).turn("D").first("revolver"), "revolver p");
    }
}

#[test]
fn the_last_sanity_is_spent_only_to_end_the_fight() {
    for scene in scenes(&["O.:.p"]) {
        let scene = scene.and(SLAY).with("O", "sanity: 1");
        assert!(scene.with("p", "hp: 1").turn("O").did("wither p"));
        assert_eq!(scene.with("p", "hp: 20").turn("O").sanity("O"), 1);
    }
}

#[test]
fn no_spell_is_spent_where_a_knife_will_do() {
    for scene in scenes(&["Ou...:x"]) {
        let turn = scene.with("u", "hp: 1").turn("O");
        assert_eq!(turn.ability_uses()[0], "knife u", "{turn}");
    }
}

#[test]
fn no_fire_is_laid_under_a_friend() {
    for scene in scenes(&["O.:uVu"]) {
        let turn = scene.with("u", "hp: 20").with("u2", "hp: 20").turn("O");
        let fires = turn.answer["turn"].as_array().unwrap().iter().filter(|step| step["ability"] == "balefire");
        assert!(turn.did("wither") && fires.count() == 0, "{turn}");
    }
}

#[test]
fn a_charge_waits_for_someone_who_needs_it() {
    for scene in scenes(&["DA...#x"]) {
        assert!(
            !scene
                .with("D", "hp: 8, sanity: 8")
                .turn("A")
                .ability_uses()
                .iter()
                .any(|ability_use| ability_use.ends_with('D'))
        );
        let turn = scene.with("D", "hp: 2, sanity: 2").turn("A");
        assert!(turn.did("mend D") && turn.did("soothe D"), "{turn}");
    }
}

#[test]
fn when_time_is_short_a_poor_shot_gives_way_to_a_march() {
    for scene in scenes(&["x:....D..........#p"]) {
        let with_time = |rounds| {
            let clock = format!("clock: [(round: {rounds}, text: \"\", happens: [Defeat])]");
            scene.and(&format!("{SLAY}, landmark: (16, 0), {clock}")).turn("D")
        };
        let (ample, short) = (with_time(20), with_time(3));
        assert!(ample.did("revolver"), "{ample}");
        assert!(short.end().0 > ample.end().0, "{short}");
    }
}

#[test]
fn a_fire_is_waited_out_and_not_crossed() {
    for scene in scenes(&["DF...........#x"]) {
        let battle = scene.and("landmark: (12, 0)").battle();
        let has = |turns: &[Vec<String>], event| turns.concat().iter().any(|step| step.contains(event));
        assert!(has(&battle[..1], "HazardLaid") && !has(&battle, "cause:Hazard"), "on {}", scene.grid);
        assert!(has(&battle[..5], "Moved(unit:0,to:(3,0)"), "on {}", scene.grid);
    }
}

#[test]
fn the_search_stays_near_the_landmark() {
    // The landmark is in sight and empty. One unseen corner lies behind it, and a nearer one behind the detective.
    for scene in scenes(&["..D......#x", ".#######.##", ".#######.##", ".#######.##"]) {
        let turn = scene.and("landmark: (8, 0)").turn("D");
        assert!(turn.end().0 > 2, "{turn}");
    }
}

#[test]
fn nobody_runs_ahead_alone_to_keep_watch() {
    for scene in scenes(&["..............", "VD.......ou...", "AO............"]) {
        let turn = scene.with("u", "hp: 1").turn("D");
        assert!(turn.did("revolver u"), "{turn}");
    }
}

#[test]
fn a_step_gained_is_not_worth_drawing_overwatch() {
    // The sentry shoots at whatever moves within five steps of it, from the second round on.
    let steps_into_range = |picture: &[&str]| {
        scenes(picture).map(|scene| {
            let scene = scene.with("O", "sanity: 1").and("landmark: (13, 0)");
            scene.battle()[2].iter().any(|step| step.contains("Moved(unit:0,to:(8,0)"))
        })
    };
    assert_eq!(steps_into_range(&["O............x"]), [true; 2]);
    assert_eq!(steps_into_range(&["O............t"]), [false; 2]);
}

#[test]
fn a_spare_step_is_not_taken_into_reach_of_a_claw() {
    for scene in scenes(&["........", "........", "..VO.e..", "..A.....", "........"]) {
        let turn = scene.with("e", "hp: 99").turn("O");
        assert!(turn.gap("O", "e") > 1, "{turn}");
    }
}

#[test]
fn the_reporter_blinds_what_is_about_to_reach_the_squad() {
    for scene in scenes(&["......", "RD..ec", "......"]) {
        let turn = scene.turn("R");
        assert!(turn.did("flash"), "{turn}");
    }
}

#[test]
fn the_bootlegger_burns_a_crowd_but_not_a_friend_in_it() {
    for scene in scenes(&["....u.", "B...uu", "......"]) {
        let turn = scene.turn("B");
        assert!(turn.did("firebomb"), "{turn}");
    }
    for scene in scenes(&["B..uDu"]) {
        let turn = scene.with("D", "hp: 5").turn("B");
        assert_eq!(turn.hp("D"), 5, "{turn}");
    }
}

#[test]
fn with_no_time_left_the_squad_runs_for_the_exit_rather_than_shoot() {
    let late = r#"objective: Escape((12, 0)), clock: [(round: 3, text: "Late", happens: [Defeat])]"#;
    for scene in scenes(&["m.D.........."]) {
        let turn = scene.and(late).turn("D");
        assert!(turn.end() == (6, 0), "{turn}");
    }
}
