//! Patches, single changes, and writing those back.

use std::fs;

use super::*;
use crate::testing::write_files;

const GHOUL: &str = r#"// A ghoul (with "marks", and hp: 1).
Archetype(
    name: "Ghoul",
    hp: 9, // tough
    ap: 3,
    abilities: ["bite"],
    brain: [(actions: [(ability: "bite", score: [Flat(7), Per(MoveAp, /* a step */ -1)])])],
)
"#;
const STEP: &str = "monsters/ghoul.brain.0.actions.0.score.1.1";

fn base() -> Sources {
    let mut sources = frozen();
    sources.insert("monsters/ghoul.ron", "ghoul.ron", GHOUL.to_owned());
    sources.insert("monsters/heir.ron", "heir.ron", r#"(extends: "ghoul")"#.to_owned());
    sources.insert("terms/wary.ron", "wary.ron", "Terms([Flat(1)]) // all".to_owned());
    sources
}

fn modded(mods: &[&[(&str, &str)]]) -> Result<Content, String> {
    let mut sources = base();
    for files in mods {
        sources.add_mod(write_files(files).path()).map_err(|problems| problems.to_string())?;
    }
    Content::load(sources).map_err(|problems| problems.to_string())
}

fn changed(change: &str) -> Result<Content, String> {
    base().with_changes(&[change.parse().unwrap()]).and_then(Content::load).map_err(|problems| problems.to_string())
}

fn text<'c>(content: &'c Content, id: &str) -> &'c str {
    &content.sources.find(id).unwrap().text
}

#[test]
fn patches_stack_and_keep_the_comments_beneath_them() {
    let first = [
        ("monsters/ghoul.ron", r#"(extends: "ghoul", hp: 30, small: true)"#),
        ("rules.ron", r#"(extends: "rules", cover: 1)"#),
    ];
    let second = [
        ("monsters/ghoul.ron", r#"Archetype(hp: 31, extends: "ghoul",)"#),
        ("abilities/bite.ron", r#"(extends: "bite", range: 2)"#),
    ];
    let content = modded(&[&first, &second]).unwrap();
    assert_eq!(
        text(&content, "monsters/ghoul"),
        GHOUL.replace("hp: 9", "hp: 31").replace("\n)", "\n    small: true,\n)")
    );
    let (heir, bite) = (content.archetypes.find("heir").unwrap(), content.abilities.find("bite").unwrap());
    assert_eq!((content.archetypes[heir].hp, content.abilities[bite].range, content.tuning.cover), (Hp(31), 2, 1));
}

#[test]
fn a_mistake_in_a_patch_is_placed_in_the_patch() {
    for (fields, place, cause) in [
        ("hp: 0", "ghoul.ron:2:5", "must be from 1"),
        ("hpp: 4", "ghoul.ron:2:1", "did you mean `hp`?"),
        ("sight: 99", "ghoul.ron:2:8", "must be from 1"),
        ("hp: 4 ap: 2", "ghoul.ron:2:6", "a comma is missing"),
        ("r#hp: 4", "ghoul.ron:2:1", "plain name"),
        ("hp: 4, hp: 5", "ghoul.ron:2:8", "given twice"),
        ("brain: [(stand: [Per(Hp, 1)]]", "ghoul.ron:2:", "does not match"),
        ("abilities: []", "--> ghoul.ron:7:", "not in `abilities` (as changed by "),
    ] {
        let said = modded(&[&[("monsters/ghoul.ron", &format!("(extends: \"ghoul\",\n{fields})"))]]).unwrap_err();
        assert!(said.contains(place) && said.contains(cause), "{fields}\n{said}");
    }
    let said = modded(&[&[("monsters/detective.ron", r#"(extends: "detective")"#)]]).unwrap_err();
    assert!(said.contains("did you mean `investigators/detective`?"), "{said}");
    let said = modded(&[&[("abilities/nip.ron", r#"(extends: "bite")"#)]]).unwrap_err();
    assert!(said.contains("can only patch its own"), "{said}");
}

#[test]
fn a_change_touches_nothing_but_its_value() {
    for (change, old, new) in [
        ("monsters/ghoul.hp=30", "hp: 9", "hp: 30"),
        ("monsters/ghoul.ron.name=Bob (the, Elder", "\"Ghoul\"", "\"Bob (the, Elder\""),
        (&format!("{STEP}=5"), "-1", "5"),
        ("monsters/ghoul.brain[0].actions.bite.score[1]=5", "-1", "5"),
        ("monsters/ghoul.brain.0.actions.0.score.0=If(Kills, 1, 2)", "Flat(7)", "If(Kills, 1, 2)"),
        ("monsters/ghoul.brain.0.pace=3", ")])],\n", ")], pace: 3)],\n"),
        ("monsters/ghoul.movement.swims=true", "\n)", "\n    movement: (swims: true),\n)"),
    ] {
        assert_eq!(text(&changed(change).unwrap(), "monsters/ghoul"), GHOUL.replace(old, new), "{change}");
    }
    let content = changed(&STEP.replace("ghoul", "heir").replace(".1.1", ".1.1=4")).unwrap();
    assert_eq!([STEP, &STEP.replace("ghoul", "heir")].map(|path| content.sources.number(path)), [Some(-1), Some(4)]);
}

#[test]
fn a_bad_change_is_named_with_its_cause() {
    for (change, cause) in [
        ("monsters/gohul.hp=1", "did you mean `monsters/ghoul`?"),
        ("ghoul.hp=1", "did you mean `monsters/ghoul`?"),
        ("monsters/ghoul=1", "name a field"),
        ("monsters/ghoul.hpp=1", "did you mean `hp`?"),
        ("monsters/ghoul.hp=0", "must be from 1"),
        ("monsters/ghoul.hp=2.5", "whole number"),
        ("monsters/ghoul.hp=1, ap: 2", "not one whole value"),
        ("monsters/ghoul.hp=1 // 2", "not one whole value"),
        ("monsters/ghoul.hp.0=1", "single value"),
        ("monsters/ghoul.brain.1.pace=1", "they go from 0 to 0"),
        ("monsters/ghoul.brain.0.stand.0=Flat(1)", "does not give `stand`"),
        ("monsters/ghoul.0=1", "by name"),
    ] {
        let said = changed(change).unwrap_err();
        assert!(said.starts_with(&format!("error: {change}: ")) && said.contains(cause), "{said}");
    }
}

#[test]
fn writing_keeps_a_files_encoding_and_line_ends() {
    let utf16 = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let forms: [fn(&str) -> Vec<u8>; 3] =
        [|text| text.into(), |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(), utf16];
    for form in forms {
        let (folder, mut sources) = (write_files(&[("Monsters/ghoul.RON", "")]), base());
        let file = folder.path().join("Monsters/ghoul.RON");
        fs::write(&file, form(GHOUL)).unwrap();
        sources.add_mod(folder.path()).unwrap();
        let changes = [Change::new(STEP, 4), Change::new("monsters/ghoul.sight", 2)];
        assert_eq!(sources.write_changes(Some(folder.path()), &changes).unwrap(), std::slice::from_ref(&file));
        assert_eq!(fs::read(file).unwrap(), form(&GHOUL.replace("-1", "4").replace("\n)", "\n    sight: 2,\n)")));
    }
}

#[test]
fn what_a_mod_lacks_is_written_as_a_patch_and_nothing_unsound_is_written() {
    let folder = write_files(&[("monsters/ghoul.ron", "(extends: \"ghoul\", ap: 2) // mine")]);
    let load = || {
        let mut sources = base();
        sources.add_mod(folder.path()).unwrap();
        sources
    };
    let write = |changes: &[Change]| load().write_changes(Some(folder.path()), changes);
    assert!(write(&[Change::new("rules.cover", 1), Change::new("monsters/ghoul.hp", 0)]).is_err());
    assert!(!folder.path().join("rules.ron").exists());

    let changes = [(STEP, 4), ("abilities/bite.effects.0", 9), ("terms/wary.0.0", 2), ("rules.cover", 1)];
    write(&changes.map(|(path, value)| Change::new(path, value))).unwrap();
    assert_eq!(changes.map(|(path, _)| load().number(path)), changes.map(|(_, value)| Some(value)));
    let [ghoul, bite] =
        ["monsters/ghoul.ron", "abilities/bite.ron"].map(|path| fs::read_to_string(folder.path().join(path)).unwrap());
    assert!(ghoul.ends_with("/* a step */ 4)])])]) // mine") && !ghoul.contains("hp"), "{ghoul}");
    assert!(bite.ends_with("    extends: \"bite\",\n    effects: [Harm(9)],\n)\n"), "{bite}");
}
