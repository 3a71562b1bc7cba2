//! `ichor new` and `ichor check`.

use serde_json::json;

use super::*;

#[test]
fn the_built_in_data_and_a_new_mod_check_clean() {
    let desk = Desk::new();
    assert!(desk.text("new a/b").ends_with("ichor lab wake --data a/b\n"));
    for line in ["check", "check a/b"] {
        assert_eq!(desk.json(line)["problems"], json!([]));
    }
}

#[test]
fn new_never_touches_what_is_there() {
    let desk = Desk::new();
    desk.write("full/notes.txt", "mine");
    assert_eq!(["new full", "new full/notes.txt"].map(|line| desk.run(line).code), [1, 1]);
    assert_eq!(std::fs::read_dir(desk.path().join("full")).unwrap().count(), 1);
    assert_eq!(desk.read("full/notes.txt"), "mine");
}

#[test]
fn one_run_reports_every_file_and_only_errors_fail_it() {
    let desk = Desk::new();
    desk.write("m/monsters/idle.ron", "(name: \"\", hp: 1, ap: 1,\n abilities: [\"claw\"])");
    assert!(desk.text("check m").contains("m/monsters/idle.ron:2:14"));

    desk.write("m/abilities/cut.ron", "(name: 1)");
    desk.write("m/figures/a.svg", "<svg");
    desk.write("m/figures/b.svg", "");
    desk.write("m/monsters/weak.ron", r#"(name: "", hp: 0, ap: 99)"#);
    desk.write("m/monsters/heir.ron", r#"(extends: "latin", abilities: ["cut"])"#);
    std::fs::write(desk.path().join("m/monsters/latin.ron"), b"(name: \"\xe9\")").unwrap();
    let outcome = desk.run("check m --json");
    let report: Value = serde_json::from_str(&outcome.out).unwrap();
    assert_eq!((outcome.code, &report["errors"], &report["warnings"]), (1, &json!(6), &json!(1)), "{report}");
    let warning = &report["problems"][6];
    assert_eq!(
        [&warning["severity"], &warning["line"], &warning["column"]],
        [&json!("warning"), &json!(2), &json!(14)]
    );
    assert!(desk.run("check m").out.ends_with("6 errors, 1 warning.\n"));
}

#[test]
fn a_recording_carries_what_its_monsters_inherit() {
    let desk = Desk::new();
    desk.write("m/monsters/cultist.ron", r#"(extends: "drowned", hp: 2)"#);
    desk.text("sim wharf --data m --record out");
    std::fs::remove_dir_all(desk.path().join("m")).unwrap();
    assert_eq!(desk.json("verify out/0.ichor")["result"], "matches");
}

#[test]
fn a_released_recording_of_a_mod_that_is_now_refused_still_opens() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/format-1-refused-mod.ichor");
    let desk = Desk::new();
    std::fs::copy(file, desk.path().join("old.ichor")).unwrap();
    for mistake in ["monsters/Cultist.ron", "creper", "warf"] {
        assert!(desk.read("old.ichor").contains(mistake));
    }
    assert_eq!(desk.run("verify old.ichor").code, 0);
    let log = desk.run("log old.ichor").out;
    assert!(log.contains("Misnamed"), "{log}");
}

#[test]
fn a_hunt_whose_lair_is_cut_off_is_refused_before_any_chronicle_begins() {
    let desk = Desk::new();
    let case = r#"(name: "", text: "", place: (1, 1), mission: Hunt(map: "cell", prey: "hound"), budget_percent: 100,
        pay: 1, neglect: (awakening: 1))"#;
    desk.write("m/cases/cell.ron", case);
    for (row, marks, line, cause) in [
        (".......#.", "start: (0, 0),\nlair: (8, 0)", 3, "the lair (8, 0) is cut off from the start"),
        (".......*.", "start: (0, 0),\nlair: (8, 0)", 3, "by a locked door"),
        (".......#.", "start: (0, 0), lair: (6, 0), pois: [(5, 0),\n(8, 0)]", 3, "point of interest (8, 0) is cut off"),
        ("..", "", 1, "too little connected floor"),
    ] {
        for grid in ["Hex", "Square"] {
            desk.write(
                "m/scenes/cell.ron",
                &format!("(name: \"\", grid: {grid}, units: [], map: [{row:?}],\n{marks})"),
            );
            let report: Value = serde_json::from_str(&desk.run("check m --json").out).unwrap();
            assert_eq!((&report["errors"], &report["problems"][0]["line"]), (&json!(1), &json!(line)), "{report}");
            let refusal = desk.run("sim chronicle --data m").err;
            assert!(refusal.contains(cause) && refusal.contains(&format!("cell.ron:{line}")), "{refusal}");
        }
    }
}
