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
    assert_eq!(
        desk.json("verify out/42.ichor"),
        json!({"result": "matches", "steps": steps, "seed": "42", "branched": false, "counselled": false})
    );
}

#[test]
fn after_its_mod_is_edited_or_removed_a_recording_still_plays_and_verifies() {
    let desk = Desk::new();
    let spit = |harm| format!(r#"(name: "Spit", ap: 2, target: Foe, range: 2, effects: [Harm({harm})])"#);
    let play = |folder| desk.json(&format!("sim crypt --data MOD --data patch --record {folder}"))["digest"].clone();
    let read = || (desk.json("verify old/0.ichor")["result"].clone(), desk.text("log old/0.ichor --all"));
    desk.write("patch/abilities/spit.ron", &spit(2));
    let (digest, before) = (play("old"), read());
    assert!(before.0 == "matches" && before.1.contains("Spit hits Urchin [tall]: -2 HP."), "{before:?}");
    desk.write("patch/abilities/spit.ron", &spit(7));
    assert_ne!(play("new"), digest);
    assert_eq!(read(), before);
    std::fs::remove_dir_all(desk.path().join("patch")).unwrap();
    assert_eq!(read(), before);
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
        (format!("\u{feff}{text}"), 0, "matches"),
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
fn a_bad_byte_is_placed_and_utf_16_needs_its_mark() {
    let (desk, text) = recorded();
    let spoilt = |place: usize| [&text.as_bytes()[..place], &[0xFF], &text.as_bytes()[place..]].concat();
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    let name = text.find("Crypt").unwrap();
    let cases = [
        (spoilt(text.rfind("events").unwrap()), 1, format!("line {}: it holds a byte", text.lines().count())),
        (spoilt(name), 0, format!("warning: copy.ichor: line {} holds a byte", text[..name].lines().count())),
        (utf16(&format!("\u{feff}{text}")), 0, "matches".to_owned()),
        (utf16(&text), 1, "no byte-order mark".to_owned()),
    ];
    for (bytes, code, words) in cases {
        std::fs::write(desk.path().join("copy.ichor"), bytes).unwrap();
        let outcome = desk.run("verify copy.ichor");
        let said = outcome.out + &outcome.err;
        assert!(outcome.code == code && said.contains(&words), "{words}: {said}");
    }
}

#[test]
fn the_same_seed_gives_the_same_bytes() {
    assert_eq!(recorded().1, recorded().1);
}

#[test]
fn names_in_a_recording_cannot_steer_a_terminal() {
    let (desk, text) = recorded();
    let tricks = r"\\u{1b}]0;x\\u{7}\\u{9b}2J\\u{202e}\\u{2066}\\u{2028}";
    let renamed =
        |text: String, name| text.replace(&format!(r#"name: \"{name}"#), &format!(r#"name: \"{tricks}{name}"#));
    desk.write("names.ichor", &["Crypt", "Ghoul", "Spit"].into_iter().fold(text.clone(), renamed));
    let once = tricks.replace(r"\\", r"\");
    desk.write("label.ichor", &text.replacen(r#"label:"tall"#, &format!(r#"label:"{once}"#), 1));
    desk.write("kind.ichor", &text.replacen(r#"kind:"ghoul"#, &format!(r#"kind:"{once}"#), 1));
    for line in ["log names.ichor", "verify label.ichor", "verify kind.ichor", "replay kind.ichor"] {
        for flag in ["", " --json"] {
            let Outcome { out, err, .. } = desk.run(&format!("{line}{flag}"));
            let said = out + &err;
            assert!(said.replace(r"\ufffd", "\u{fffd}").contains('\u{fffd}'), "{line}{flag}: {said}");
            assert!(!said.contains(['\u{1b}', '\u{7}', '\u{9b}', '\u{202e}', '\u{2066}', '\u{2028}']), "{said:?}");
        }
    }
}

#[test]
fn no_path_in_a_recording_is_opened() {
    let (desk, text) = recorded();
    desk.write("abilities/spit.ron", "not RON");
    desk.write("copy.ichor", &text.replacen("Data(", "Data(path:\"../escape.ron\",text:\"x\")\nData(", 1));
    assert_eq!(desk.json("verify copy.ichor")["result"], "matches");
}

#[test]
fn a_newer_format_is_refused_by_name_and_left_alone() {
    let (desk, text) = recorded();
    let newer = text.replacen("format:1", "format:2", 1) + "Cut(sh";
    desk.write("new.ichor", &newer);
    for verb in ["verify", "log", "replay", "play"] {
        let outcome = desk.run(&format!("{verb} new.ichor"));
        assert!(outcome.code == 1 && outcome.err.starts_with("error: new.ichor: it is in format 2"), "{}", outcome.err);
        assert_eq!(desk.read("new.ichor"), newer);
    }
}

#[test]
fn the_log_tells_the_battle() {
    let (desk, _) = recorded();
    let (text, answer) = (desk.text("log out/42.ichor"), desk.json("log out/42.ichor"));
    assert!(
        text.starts_with("Crypt, seed 42\n\nIt falls to the first Urchin and the second Urchin.\n\nRound 1\n"),
        "{text}"
    );
    assert!(text.contains("The Ghoul's Spit hits the ") && !text.contains("tall"), "{text}");
    assert!(text.lines().any(|line| line.starts_with("Victory.") || line.starts_with("Defeat.")), "{text}");
    let lines: Vec<_> = text.lines().skip(1).map(str::trim).filter(|line| !line.is_empty()).collect();
    assert_eq!(answer["log"], json!(lines));
    let all = desk.text("log out/42.ichor --all");
    assert!(all.contains("\nGhoul's Spit hits Urchin [tall]: -3 HP.\n") && all.contains(" walks to ("), "{all}");
}
