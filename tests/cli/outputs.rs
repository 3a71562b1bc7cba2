//! No command replaces a file of the user's, or prints anything that could steer a terminal.

use std::fs;

use super::*;

impl Desk {
    /// Runs a command that must fail, name `file`, and leave it as it is.
    #[track_caller]
    fn assert_keeps(&self, line: &str, file: &str) {
        let before = fs::read(self.path().join(file)).unwrap();
        let Outcome { code, err, .. } = self.run(line);
        let name = file.rsplit('/').next().unwrap();
        assert!(code == 1 && err.contains(name) && err.contains("--force"), "{err}");
        assert!(fs::read(self.path().join(file)).unwrap() == before, "{file} has changed");
    }
}

#[test]
fn a_recording_replaces_another_game_only_by_force() {
    let desk = Desk::new();
    for _ in 0..2 {
        desk.text("sim crypt --data MOD --record out");
    }
    for other in ["crypt --data MOD --difficulty hard", "hunt", "chronicle"] {
        let before = desk.read("out/0.ichor");
        desk.assert_keeps(&format!("sim {other} --record out"), "out/0.ichor");
        desk.text(&format!("sim {other} --record out --force"));
        assert!(desk.read("out/0.ichor") != before);
    }
    assert_eq!(desk.path().join("out").read_dir().unwrap().count(), 1);
}

#[test]
fn a_picture_replaces_only_a_picture_unless_forced() {
    let desk = Desk::new();
    for name in ["mine.ron", "notes.png"] {
        desk.write(name, "(name: \"Mine\")");
        desk.assert_keeps(&format!("trail caves --png {name}"), name);
    }
    let picture = |flags: &str| {
        desk.text(&format!("trail caves --png notes.png {flags}"));
        fs::read(desk.path().join("notes.png")).unwrap()
    };
    let (first, second) = (picture("--force"), picture("--seed 2"));
    assert!(first != second && second.starts_with(b"\x89PNG"));

    desk.write("shots/title.png", "not a picture");
    desk.assert_keeps("screens shots", "shots/title.png");
}

#[test]
fn json_escapes_all_that_could_steer_a_terminal_and_loses_none_of_it() {
    const TRICKS: &str = "\u{202e}\u{9b}\u{7f}\u{2066}\u{2028}\u{200b}\u{e0041}";
    let desk = Desk::new();
    let units =
        format!(r#"(id: "Zoë{TRICKS}", kind: "detective", at: (0, 0)), (id: "x", kind: "cultist", at: (1, 0))"#);
    desk.write("yard.ron", &format!(r#"(name: "Yard", grid: Hex, map: ["..."], units: [{units}])"#));
    desk.write(
        "ladder/index.ron",
        &format!(
            r#"(name:"Zoë{TRICKS}",rules:1,edition:"c",seed:"3",difficulty:"",score:0,won:false,reached:"",proof:"4")"#
        ),
    );
    for line in ["explain yard.ron --unit x --json", "ladder --json"] {
        let text = desk.text(line);
        assert!(text.contains("Zoë") && !text.contains(|it| TRICKS.contains(it)), "{text:?}");
        let value: Value = serde_json::from_str(&text).unwrap();
        assert!(value.to_string().contains(&format!("Zoë{TRICKS}")), "{value}");
    }
}
