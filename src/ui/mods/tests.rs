use std::path::Path;

use std::fs;

use super::*;
use crate::testing::{write_files, zipped};

fn installed() -> tempfile::TempDir {
    let about = r#"Mod(name: "Deeper Ones", description: "They last longer.")"#;
    let folder = write_files(&[
        ("tough/mod.ron", about),
        ("tough/monsters/deep_one.ron", r#"(extends: "deep_one", hp: 70)"#),
        ("broken/monsters/deep_one.ron", "(extends: \"deep_one\",\nhp: 0)"),
        ("notes.txt", "no mod"),
    ]);
    fs::write(folder.path().join("frail.zip"), zipped(&[("monsters/deep_one.ron", r#"(extends: "deep_one", hp: 1)"#)]))
        .unwrap();
    fs::write(folder.path().join("torn.zip"), "PK").unwrap();
    folder
}

#[test]
fn mods_are_listed_with_their_faults_and_turned_on_in_order() {
    let (folder, mut shell) = (installed(), Shell::default());
    let mut screen = ModsScreen::new(folder.path().to_owned(), &[]);
    let rows: Vec<_> = screen.rows.iter().map(|row| (row.about.name.as_str(), row.fault.is_some())).collect();
    assert_eq!(rows, [("broken", true), ("frail", false), ("torn", true), ("Deeper Ones", false)]);
    assert!(screen.rows[0].fault.as_ref().unwrap().contains("deep_one.ron, line 2: `hp` is 0"));
    for action in [Action::Toggle(3), Action::Toggle(2), Action::Earlier(1)] {
        screen.act(action, &mut shell);
    }
    assert_eq!(shell.settings.mods, ["frail.zip", "tough"]);
    // All but the first are about rows that are no longer as they were drawn.
    for action in [Action::Toggle(0), Action::Later(0), Action::Earlier(1), Action::Toggle(4)] {
        screen.act(action, &mut shell);
    }
    assert_eq!(shell.settings.mods, ["tough"]);
}

#[test]
fn a_broken_or_missing_mod_is_left_off_and_the_others_are_kept() {
    let folder = installed();
    let wanted = ["torn.zip", "gone", "../elsewhere", "tough", "broken"].map(str::to_owned);
    let enabled = Enabled::among(folder.path(), &wanted, &[]);
    assert_eq!(enabled.usable, [folder.path().join("tough")]);
    assert_eq!(enabled.faults.iter().map(|(name, _)| name).collect::<Vec<_>>(), ["torn.zip", "broken"]);
    assert!(enabled.notice().unwrap().contains("no whole zip"));
    assert_eq!(Enabled::among(Path::new("nowhere"), &wanted, &[]), Enabled::default());
}
