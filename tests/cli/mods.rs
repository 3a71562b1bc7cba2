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
