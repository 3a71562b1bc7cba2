//! `show`, `new --from`, `--set`, `test`, `teach`, `tune`, and the additions to `sim` and `explain`.

use serde_json::json;

use super::*;

/// Three shots of 4 harm at even odds, at a stone that hurts nobody.
fn range() -> Desk {
    let desk = Desk::new();
    let gun =
        r#"(name: "", ap: 1, target: Foe, range: 8, aim: (chance: 50, within: 8, falloff: 0), effects: [Harm(4)])"#;
    desk.write("m/abilities/gun.ron", gun);
    let brain = r#"[(actions: [(ability: "gun", score: [Flat(9), If(InWater, 1, 0)])])]"#;
    desk.write(
        "m/investigators/shot.ron",
        &format!(r#"(name: "", hp: 9, sanity: 9, ap: 1, abilities: ["gun"], brain: {brain})"#),
    );
    desk.write("m/monsters/stone.ron", "(name: \"\", hp: 50, ap: 1) // hard");
    let units = r#"[(id: "p", kind: "shot", at: (0, 0)), (id: "m", kind: "stone", at: (4, 0))]"#;
    let clock = r#"[(round: 4, text: "", happens: [Defeat])]"#;
    desk.write(
        "m/scenes/range.ron",
        &format!(r#"(name: "", grid: Square, map: ["......"], units: {units}, clock: {clock})"#),
    );
    desk
}

#[test]
fn a_shipped_file_is_shown_and_copied_and_the_copy_keeps_its_habits() {
    let (desk, shipped) = (Desk::new(), include_str!("../../data/monsters/creeper.ron").replace('\r', ""));
    assert_eq!(desk.text("show monsters/creeper"), shipped);
    assert!(
        ["monsters/creeper", "figures/creeper", "icons/bite", "rules"]
            .iter()
            .all(|id| desk.text("show").lines().any(|line| line == *id))
    );
    assert!(
        desk.run("new m --from creeper").err.contains("did you mean `monsters/creeper`?")
            && !desk.path().join("m").exists()
    );
    desk.text("new m --from monsters/creeper --from figures/creeper");
    assert_eq!(desk.read("m/monsters/creeper.ron"), shipped);

    let report = desk.json("test --data m");
    for unit in ["creeper", "deep_one", "maniac", "priestess"] {
        assert!(report["expectations"].as_array().unwrap().iter().any(|it| it["unit"] == unit), "{report}");
    }
    let fickle = desk.run("test --set monsters/creeper.brain.0.actions.0.prefer=[Highest(TargetHp)]");
    assert!(
        fickle.code == 1 && fickle.out.contains("FAIL  habits_creeper: creeper should use bite on ada, but"),
        "{}",
        fickle.out
    );
}

#[test]
fn a_recording_carries_its_patches_and_changes_and_any_step_is_explained() {
    let desk = range();
    desk.write("m/abilities/claw.ron", r#"(extends: "claw", ap: 1)"#);
    desk.text("sim range --data m --set monsters/stone.hp=40 --jitter 1 --record out");
    std::fs::remove_dir_all(desk.path().join("m")).unwrap();
    assert_eq!(desk.json("verify out/0.ichor")["result"], "matches");
    let score =
        |more: &str| desk.json(&format!("explain out/0.ichor --step 0{more}"))["candidates"][0]["score"].clone();
    assert_eq!([score(""), score(" --set investigators/shot.brain.0.actions.0.score.0=4")], [9, 4]);
    assert!(desk.json("explain out/0.ichor --step 1 --unit m")["after"]["m"]["hp"].as_i64().unwrap() <= 40);
    assert!(desk.run("explain out/0.ichor --step 99").err.contains("there is no step 99"));
}

#[test]
fn tuning_writes_only_when_told_to_and_says_what_is_out_of_reach() {
    let (desk, line) = (range(), "tune range --data m --vary monsters/stone.hp=5..9 --games 96 --win-rate");
    let found = desk.json(&format!("{line} 50"));
    assert_eq!((&found["set"], &found["reached"]), (&json!({"monsters/stone.hp": 8}), &json!(true)), "{found}");
    assert!(desk.read("m/monsters/stone.ron").contains("hp: 50"));
    assert!(desk.run("tune wharf --vary scenes/wharf.name=1..2 --win-rate 50").err.contains("is not a number"));
    assert!(desk.text(&format!("{line} 99 --write")).contains("99% is out of reach"));
    assert_eq!(desk.read("m/monsters/stone.ron"), "(name: \"\", hp: 8, ap: 1) // hard");
    assert!(
        desk.run("tune wharf --vary rules.cover=1..2 --win-rate 50 --write").err.contains("only to a mod's folder")
    );
}

#[test]
fn a_report_says_which_version_wins_more_and_which_terms_are_idle() {
    let desk = range();
    let text = desk.text("sim range --data m --set monsters/stone.hp=1 --against m --seeds 0..20");
    assert!(
        text.contains("The squad wins more with m and --set than with m, and it is unlikely to be chance."),
        "{text}"
    );
    let brains = &desk.json("sim range --data m --brains")["brains"][0];
    assert_eq!(
        (&brains["turns"], &brains["idle_terms"][0]["path"]),
        (&json!(3), &json!("investigators/shot.brain.0.actions.0.score.1"))
    );
}

#[test]
fn mods_that_are_turned_on_leave_the_commands_alone() {
    let desk = Desk::new();
    desk.write("mods/m/rules.ron", r#"(extends: "rules", cover: 99)"#);
    desk.write("settings.ron", r#"(mods: ["m"])"#);
    assert!(
        !desk.text("show rules").contains("cover: 99") && desk.text("show rules --data mods/m").contains("cover: 99")
    );
}
