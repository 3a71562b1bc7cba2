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
        assert_eq!(desk.json(&format!("sim {scene} --grid {grid} --record out --force"))["unfinished"], 0);
        assert_eq!(desk.json("verify out/0.ichor")["result"], "matches");
    }
}

#[test]
fn each_archetype_is_credited_with_what_it_did() {
    let desk = Desk::new();
    let brain = r#"brain: [(actions: [(ability: "nip", score: [Flat(9)]), (ability: "spit", score: [Flat(0)])])]"#;
    desk.write("m/abilities/nip.ron", r#"(name: "", ap: 1, target: Foe, effects: [Dread(1), Harm(3)])"#);
    desk.write("m/monsters/ghoul.ron", &format!(r#"(name: "", hp: 9, ap: 1, abilities: ["nip", "spit"], {brain})"#));
    desk.write("m/investigators/urchin.ron", r#"(name: "", hp: 8, sanity: 20, ap: 2)"#);
    let units = r#"(id: "a", kind: "urchin", at: (0, 0)), (id: "b", kind: "ghoul", at: (1, 0))"#;
    desk.write("duel.ron", &format!(r#"(name: "", grid: Hex, map: [".."], units: [{units}])"#));
    let line = "sim duel.ron --data MOD --data m --seeds 0..2";
    let kinds = &desk.json(line)["archetypes"];
    let ghoul = serde_json::json!({
        "side": "monsters", "fielded": 2, "survived": 2, "damage": 16, "sanity_drained": 6,
        "uses": {"nip": 6, "spit": 0}, "never_used": ["spit"],
    });
    assert_eq!((&kinds["ghoul"], kinds["urchin"]["survived"].as_u64()), (&ghoul, Some(0)));
    assert!(desk.text(line).lines().any(|row| row.contains("spit") && row.ends_with("never used")));
}

#[test]
fn the_same_data_against_itself_differs_in_nothing() {
    let text = Desk::new().text("sim crypt --data MOD --against MOD --seeds 0..20");
    assert!(text.contains("+0.0 points") && text.contains("every seed ended exactly alike"), "{text}");
}
