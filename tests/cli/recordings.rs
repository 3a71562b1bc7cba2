use serde_json::json;

use super::*;

fn recorded() -> (Desk, String) {
    let desk = Desk::new();
    desk.text("sim crypt --data MOD --seeds 41..43 --record out");
    let text = desk.read("out/42.ichor");
    (desk, text)
}

#[test]
fn a_recording_verifies_without_its_mod() {
    let (desk, text) = recorded();
    assert_eq!(desk.path().join("out").read_dir().unwrap().count(), 2);
    let steps = text.lines().filter(|line| line.starts_with("Step")).count();
    assert_eq!(desk.json("verify out/42.ichor"), json!({"result": "matches", "steps": steps, "seed": "42"}));
}

#[test]
fn a_changed_mod_does_not_touch_its_old_recordings() {
    let (desk, _) = recorded();
    desk.write("patch/abilities/spit.ron", r#"(name: "Spit", ap: 1, target: Foe, effects: [Harm(9)])"#);
    assert_eq!(desk.json("verify out/42.ichor --data MOD --data patch")["result"], "matches");
}

#[test]
fn any_number_or_word_is_a_seed() {
    let desk = Desk::new();
    for (seed, number) in [("18446744073709551615", u64::MAX), ("0", 0), ("tide", xxhash_rust::xxh3::xxh3_64(b"tide"))]
    {
        desk.text(&format!("sim crypt --data MOD --seed {seed} --record ."));
        assert_eq!(desk.json(&format!("verify {number}.ichor"))["seed"], number.to_string());
    }
}

#[test]
fn each_verdict_has_its_exit_code() {
    let (desk, text) = recorded();
    let cases = [
        (text.replace('\n', "\r\n"), 0, "matches"),
        (text.replacen("rules:", "rules:99", 1), 0, "other-rules"),
        (text.replacen("chance:45", "chance:99", 1), 1, "diverges"),
    ];
    for (text, code, result) in cases {
        desk.write("copy.ichor", &text);
        let outcome = desk.run("verify copy.ichor --json");
        assert_eq!(
            (outcome.code, &serde_json::from_str::<Value>(&outcome.out).unwrap()["result"]),
            (code, &json!(result))
        );
        assert!(desk.run("verify copy.ichor").out.starts_with(result));
    }
}

#[test]
fn an_unfinished_last_line_is_a_warning_and_a_whole_bad_one_an_error() {
    let (desk, text) = recorded();
    let (cut, line) = (&text[..text.len() - 9], text.lines().count());
    for (ending, code, word) in [("", 0, "warning"), ("\n", 1, "error")] {
        desk.write("cut.ichor", &format!("{cut}{ending}"));
        let outcome = desk.run("verify cut.ichor");
        assert_eq!(outcome.code, code);
        assert!(outcome.err.starts_with(&format!("{word}: cut.ichor: line {line}")), "{}", outcome.err);
    }
}

#[test]
fn the_log_tells_the_battle() {
    let (desk, _) = recorded();
    let (text, answer) = (desk.text("log out/42.ichor"), desk.json("log out/42.ichor"));
    assert!(text.starts_with("Crypt, seed 42\n\nRound 1\n"), "{text}");
    assert!(text.contains("\n  Ghoul's Spit hits Urchin [tall]: -3 HP.\n"), "{text}");
    assert!(text.lines().last().unwrap().starts_with(['V', 'D']), "{text}");
    let lines: Vec<_> = text.lines().skip(1).map(str::trim).filter(|line| !line.is_empty()).collect();
    assert_eq!(answer["log"], json!(lines));
}
