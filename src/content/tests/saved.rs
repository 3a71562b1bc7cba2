//! A save's data gets only the hard checks.

use super::*;

/// The frozen data and this file, as a save carries them.
fn saved(path: &str, text: &str) -> Result<Content, Problems> {
    let mut sources = Sources::of_save();
    for source in frozen().iter() {
        sources.insert(&source.path, &source.path, source.text.clone());
    }
    sources.insert(path, path, text.to_owned());
    Content::load(sources)
}

#[test]
fn what_only_an_author_is_held_to_does_not_lock_a_save() {
    for (path, text) in [
        ("monsters/new.ron", r#"(extends: "wisp", figure: "creper")"#),
        ("monsters/new.ron", r#"(name: "", hp: 1, ap: 1, abilities: ["bite", "bite"])"#),
        ("statuses/new.ron", r#"(name: "", icon: "wisper")"#),
        ("scenes/new.ron", r#"(name: "", grid: Hex, map: ["."], units: [], theme: "warf")"#),
    ] {
        assert!(report(path, text).contains(path));
        assert_eq!(saved(path, text).unwrap().warnings.count(Severity::Warning), 0);
    }
}

#[test]
fn a_broken_link_or_limit_is_refused_even_in_a_save() {
    for (fields, cause) in [(r#"abilities: ["raor"]"#, "no ability `raor`"), ("hp: 2147483647", "from 1 to 9999")] {
        let said = saved("monsters/new.ron", &format!(r#"(extends: "dummy", {fields})"#)).unwrap_err().to_string();
        assert!(said.contains(cause), "{said}");
    }
}

#[test]
fn a_name_that_is_now_refused_means_in_a_save_what_it_meant_then() {
    let content = saved("monsters/Cultist.ron", r#"(name: "", hp: 999, ap: 1)"#).unwrap();
    let is_changed = |id| content.archetypes[content.archetypes.find(id).unwrap()].hp == Hp(999);
    assert_eq!(["Cultist", "cultist"].map(is_changed), [true, false]);
}

/// These figures are those of 0.1.0. A lower hard limit would lock out its saves.
#[test]
fn data_at_the_released_limits_still_opens() {
    let terms = "Flat(1000000),".repeat(100);
    let monster = format!(
        r#"(name: "", hp: 9999, ap: 24, sight: 15, clip: 9999, movement: (leap: (ap: 1, range: 8)),
            abilities: ["bite"], brain: [(stand: [{terms}])])"#
    );
    let ability = r#"(name: "", ap: 24, cooldown: 999, noise: 2048, target: Cell, range: 15, radius: 15,
        effects: [Harm(9999), Push(15), Status("slowed", 999)])"#;
    let units: Vec<_> = (0..500).map(|x| format!(r#"(id: "{x}", kind: "wisp", at: ({x}, 0))"#)).collect();
    let scene = format!(r#"(name: "", grid: Hex, map: ["{}"], units: [{}])"#, ".".repeat(1024), units.join(","));
    for (path, text) in [("monsters/new.ron", &*monster), ("abilities/bite.ron", ability), ("scenes/new.ron", &scene)] {
        saved(path, text).unwrap_or_else(|problems| panic!("{problems}"));
    }
}
