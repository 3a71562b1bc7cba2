use super::*;

#[test]
fn the_report_adds_up_and_is_the_same_for_any_number_of_jobs() {
    let desk = Desk::new();
    let [one, three] = [1, 3].map(|jobs| desk.json(&format!("sim crypt --data MOD --seeds 0..600 --jobs {jobs}")));
    assert_eq!(one, three);
    let count = |field: &str| one[field].as_u64().unwrap();
    assert_eq!((count("runs"), count("unfinished"), count("squad_wins") + count("monster_wins")), (600, 0, 600));
    assert!(count("squad_wins") > 0 && count("monster_wins") > 0 && count("commands") > 600, "{one}");
}

#[test]
fn the_digest_follows_the_seeds_and_the_grid() {
    let desk = Desk::new();
    let digest = |flags| desk.json(&format!("sim crypt --data MOD {flags}"))["digest"].as_str().unwrap().to_owned();
    assert_eq!(digest("--seed 7"), digest("--seeds 7..8"));
    assert_eq!(digest("--grid square"), digest("--seed 0"));
    let others = ["--seeds 1..21", "--seeds 0..20 --grid hex"];
    assert!(!others.map(digest).contains(&digest("--seeds 0..20")));
}

#[test]
fn a_naive_side_plays_without_its_brains() {
    let desk = Desk::new();
    desk.write("idle/monsters/ghoul.ron", r#"(name: "", hp: 9, ap: 3, abilities: ["spit"])"#);
    desk.write("idle/investigators/urchin.ron", r#"(name: "", hp: 8, sanity: 20, ap: 2, abilities: ["sling"])"#);
    for (flag, winner) in [("--squad", "squad_wins"), ("--monsters", "monster_wins")] {
        assert_eq!(desk.json(&format!("sim crypt --data MOD --data idle {flag} naive"))[winner], 1);
    }
}

#[test]
fn a_battle_that_cannot_end_is_counted_as_unfinished() {
    let desk = Desk::new();
    let units = r#"(id: "a", kind: "urchin", at: (0, 0)), (id: "b", kind: "ghoul", at: (2, 0))"#;
    desk.write("apart.ron", &format!(r#"(name: "", grid: Hex, map: [".#."], units: [{units}])"#));
    assert_eq!(desk.json("sim apart.ron --data MOD --seeds 0..2")["unfinished"], 2);
}

#[test]
fn each_built_in_scene_plays_and_verifies_on_both_grids_from_any_folder() {
    let desk = Desk::new();
    for (scene, grid) in [("wharf", "hex"), ("wharf", "square"), ("chapel", "hex"), ("chapel", "square")] {
        assert_eq!(desk.json(&format!("sim {scene} --grid {grid} --record out"))["unfinished"], 0);
        assert_eq!(desk.json("verify out/0.ichor")["result"], "matches");
    }
}
