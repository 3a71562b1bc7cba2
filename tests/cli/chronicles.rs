use super::*;

const DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/chronicle/chronicle.ron");

/// The built-in cases and recruits, under the tests' short calendar, with two built-in cases for a finale.
fn desk() -> Desk {
    let (desk, rules) = (Desk::new(), std::fs::read_to_string(DATA).unwrap());
    desk.write("short/chronicle.ron", &rules.replace(r#"["gate", "altar"]"#, r#"["wharf", "chapel"]"#));
    desk
}

#[test]
fn simulated_chronicles_add_up_verify_and_read_as_a_story() {
    let desk = desk();
    let [one, two] =
        [1, 2].map(|jobs| desk.json(&format!("sim chronicle --data short --seeds 0..3 --jobs {jobs} --record out")));
    assert_eq!(one, two);
    let lost: u64 = one["losses"].as_array().unwrap().iter().map(|count| count.as_u64().unwrap()).sum();
    assert_eq!(
        (one["monster_wins"].as_u64(), one["squad_wins"].as_u64(), &one["unfinished"]),
        (Some(lost), Some(3 - lost), &0.into())
    );
    assert_eq!(desk.json("verify out/2.ichor")["result"], "matches");
    let log = desk.text("log out/2.ichor");
    assert!(["It begins.", "Night 1 of 2", "They set out", "Score: "].iter().all(|part| log.contains(part)), "{log}");

    let refusal = desk.run("ladder --add out/2.ichor");
    assert!(refusal.code == 1 && refusal.err.contains("out/2.ichor: it was played with a mod"), "{}", refusal.err);
    assert_eq!(desk.json("ladder")["runs"], serde_json::json!([]));
}

#[test]
fn a_recruit_can_be_left_out_and_a_misspelt_one_is_named() {
    let desk = desk();
    let report =
        desk.json("sim chronicle --data short --seeds 0..2 --without detective --without veteran --without occultist");
    assert_eq!((report["recruits"].get("detective"), &report["recruits"]["alienist"]["played"]), (None, &2.into()));
    let refusal = desk.run("sim chronicle --without detectiv");
    assert!(refusal.code == 1 && refusal.err.contains("did you mean `detective`"), "{}", refusal.err);
}

#[test]
fn a_mistake_in_a_case_or_a_relic_is_placed_and_explained() {
    let desk = Desk::new();
    desk.write(
        "m/cases/pier.ron",
        "(name: \"\", text: \"\", place: (1, 1), budget_percent: 100,\nmission: Scene(\"warf\"))",
    );
    desk.write("m/relics/egg.ron", "(name: \"\", offer: (price: 5),\n\nkit: (abilities: [\"summon\"]))");
    let out = desk.run("check m");
    let text = out.out + &out.err;
    for part in ["did you mean `wharf`", "pier.ron:2:", "no investigator can have it", "egg.ron:3:"] {
        assert!(out.code == 1 && text.contains(part), "{part}: {text}");
    }
}

#[test]
fn a_stake_or_a_chapter_that_is_never_played_keeps_its_place_in_the_report() {
    let report = desk().json("sim chronicle --data short --squad naive");
    let lengths = ["stakes", "chapters", "losses"].map(|key| report[key].as_array().unwrap().len());
    assert_eq!(lengths, [3, 4, 4]);
    assert!(report["stakes"].as_array().unwrap().iter().any(|stake| stake["played"] == 0), "{}", report["stakes"]);
}

#[test]
fn a_tier_is_never_ignored() {
    let desk = desk();
    let vary = "--vary rules.cover=1..2 --win-rate 50";
    let refusal = desk.run(&format!("tune chronicle --data short --tier 99 {vary}"));
    assert!(refusal.code == 1 && refusal.err.contains("tier 99"), "{}", refusal.err);
    for line in ["sim wharf", "sim hunt", "play wharf", "hunt", &format!("tune wharf {vary}")] {
        let refusal = desk.run(&format!("{line} --tier 1"));
        assert!(refusal.code == 1 && refusal.err.contains("only for a chronicle"), "{line}: {}", refusal.err);
    }
}
