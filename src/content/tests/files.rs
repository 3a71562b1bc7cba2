//! Mods on disk, as people's editors and file managers leave them.

use std::fs;

use super::*;

const GHOUL: &str = "// Eats the dead.\nArchetype(\n    name: \"Goule affamée\",\n    hp: 7,\n    ap: 3,\n)\n";

/// Lays a folder of these files over `sources`.
fn add(sources: &mut Sources, files: &[(&str, &[u8])]) -> Result<(), String> {
    let folder = tempfile::TempDir::with_prefix("my мод ").unwrap();
    for (path, bytes) in files {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    sources.add_mod(folder.path()).map_err(|problems| problems.to_string())
}

fn ghoul(files: &[(&str, &[u8])]) -> Result<(String, i32), String> {
    let mut sources = frozen();
    add(&mut sources, files)?;
    let content = Content::load(sources).map_err(|problems| problems.to_string())?;
    let ghoul = &content.archetypes[content.archetypes.find("ghoul").ok_or("the file was passed over")?];
    Ok((ghoul.name.clone(), ghoul.hp.0))
}

#[test]
fn every_usual_encoding_and_line_end_reads_the_same() {
    let marked = format!("\u{feff}{GHOUL}");
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    let saved = [
        marked.clone().into_bytes(),
        GHOUL.replace('\n', "\r\n").into_bytes(),
        GHOUL.replace('\n', "\r").into_bytes(),
        GHOUL.replace("Archetype", "").into_bytes(),
        GHOUL.replace("    ", "\t").into_bytes(),
        format!("#![enable(implicit_some)]\n#![enable(unwrap_newtypes)]\n{GHOUL}").into_bytes(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
    ];
    for bytes in saved {
        assert_eq!(ghoul(&[("monsters/ghoul.ron", &bytes)]), Ok(("Goule affamée".to_owned(), 7)));
    }
}

#[test]
fn names_and_ids_may_be_in_any_script() {
    let files: [(&str, &[u8]); 2] = [
        ("monsters/食屍鬼 2.ron", r#"(name: "غول Упырь", hp: 7, ap: 3)"#.as_bytes()),
        ("monsters/ghoul.ron", r#"(extends: "食屍鬼 2")"#.as_bytes()),
    ];
    assert_eq!(ghoul(&files), Ok(("غول Упырь".to_owned(), 7)));
}

#[test]
fn clutter_is_passed_over_and_letter_case_forgiven() {
    let clutter = ["monsters/._ghoul.ron", "monsters/ghoul.ron~", "monsters/.DS_Store", "README.md", "__MACOSX/x.ron"];
    let mut files: Vec<_> = clutter.iter().map(|path| (*path, &b"\xff\0junk"[..])).collect();
    assert!(ghoul(&files).unwrap_err().contains("it holds no data"));
    files.push(("Monsters/ghoul.RON", GHOUL.as_bytes()));
    assert_eq!(ghoul(&files).unwrap().1, 7);
}

#[test]
fn a_file_at_the_top_is_read_whatever_its_letter_case() {
    let mut sources = frozen();
    let rules = sources.iter().find(|source| source.path == "rules.ron").unwrap().text.clone();
    add(&mut sources, &[("Rules.RON", rules.replace("water_ap: 2", "water_ap: 5").as_bytes())]).unwrap();
    assert_eq!(Content::load(sources).unwrap().tuning.water_ap, Ap(5));
}

#[test]
fn a_file_that_cannot_be_used_is_named_with_the_remedy() {
    let latin: Vec<u8> = GHOUL.chars().map(|c| c as u8).collect();
    let huge = vec![b' '; limits::FILE_BYTES as usize + 1];
    let unmarked: Vec<u8> = "(hp: 7)".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let monster = GHOUL.as_bytes();
    let cases: &[(&str, &[u8], &str)] = &[
        ("monsters/ghoul.ron", &latin, "ghoul.ron: line 3 is not UTF-8 text; save the file as UTF-8"),
        ("monsters/ghoul.ron", b"\xff\xfe(\0\0", "ghoul.ron: line 1 is not UTF-16LE text"),
        ("monsters/ghoul.ron", &unmarked, "UTF-16 without a byte-order mark"),
        ("monsters/ghoul.ron", &huge, "ghoul.ron: it is over the limit of 4 MiB"),
        ("monsters/ghoul.ron.txt", monster, "must end in .ron"),
        ("monsters/ghoul.txt", monster, "must end in .ron"),
        ("monsters/ghoul", monster, "must end in .ron"),
        ("monsters/ghoul.json", b"{}", "written in RON"),
        ("monsters/ghoul.ron.ron", monster, "ends in .ron twice"),
        ("rules.txt", b"(water_ap: 1, cover: 9)", "must end in .ron"),
        ("monsters/Cultist.ron", monster, "to replace `monsters/cultist.ron`"),
        ("monsters/Deep One.ron", monster, "to replace `monsters/deep_one.ron`"),
        ("abilities/help-up.ron", b"()", "to replace `abilities/help_up.ron`"),
        ("cultist.ron", monster, "belongs at `monsters/cultist.ron`"),
        ("Bite.ron", b"(ap: 1)", "belongs at `abilities/bite.ron`"),
        ("ghoul.ron", monster, "belongs at `monsters/ghoul.ron`"),
        ("enemies/ghoul.ron", monster, "belongs at `monsters/ghoul.ron`"),
        ("data/monsters/ghoul.ron", monster, "belongs at `monsters/ghoul.ron`"),
        ("my_mod/data/statuses/a/b/odd.ron", b"()", "belongs at `statuses/odd.ron`"),
        ("monster/ghoul.ron", monster, "belongs at `monsters/ghoul.ron`"),
        ("monsters/undead/ghoul.ron", monster, "belongs at `monsters/ghoul.ron`"),
        ("maps/pit.ron", b"(units: [])", "belongs at `scenes/pit.ron`"),
        ("things/odd.ron", b"", "in a folder such as `monsters/`"),
        ("rule.ron", b"()", "belongs at `rules.ron`"),
        ("data/rules.ron", b"()", "belongs at `rules.ron`"),
        ("Hunts.ron", b"()", "belongs at `hunt.ron`"),
        ("cultist.svg", b"", "belongs at `figures/cultist.svg`"),
        ("monsters/Cultist.svg", b"", "belongs at `figures/cultist.svg`"),
        ("art/tar.svg", b"", "belongs at `figures/tar.svg`"),
        ("figure/eel.svg", b"", "belongs at `figures/eel.svg`"),
        ("assets/figures/eel.svg", b"", "belongs at `figures/eel.svg`"),
        ("figures/fish/eel.svg", b"", "belongs at `figures/eel.svg`"),
        ("figures/eel.png", b"", "must be an SVG"),
        ("figures/eel.svg.txt", b"", "must end in .svg"),
        ("figures/Cultist.svg", b"", "did you mean `cultist.svg`?"),
        ("figures/tarr.svg", b"", "did you mean `tar.svg`?"),
        ("icons/bite.svg", b"", "cannot bring icons"),
        ("sounds/voices.ron", b"{}", "cannot bring sounds"),
    ];
    for &(path, bytes, cause) in cases {
        let said = ghoul(&[(path, bytes), ("hazards/tar.ron", br#"(name: "Tar")"#)]).unwrap_err();
        assert!(said.contains(cause) && said.matches("error: ").count() == 1, "{path}: {said}");
    }
}

#[test]
fn the_last_mod_to_give_an_id_wins() {
    let mut sources = frozen();
    for hp in ["hp: 8", "hp: 9"] {
        add(&mut sources, &[("monsters/wisp.ron", GHOUL.replace("hp: 7", hp).as_bytes())]).unwrap();
    }
    let content = Content::load(sources).unwrap();
    assert_eq!(content.archetypes[content.archetypes.find("wisp").unwrap()].hp, Hp(9));
}

#[test]
fn notes_backups_and_the_sources_of_pictures_may_lie_anywhere() {
    let monster = GHOUL.as_bytes();
    let files: &[(&str, &[u8])] = &[
        ("monsters/ghoul.ron", monster),
        ("monsters/Lich King.ron", monster),
        ("monsters/ghoul.ron.bak", monster),
        ("monsters/README.md", b"Ghouls (see: the wiki)"),
        ("monsters/notes.txt", b"hp: more?"),
        ("~old/monsters/ghoul.ron", b""),
        (".git/x.ron", b""),
        ("figures/ghoul.svg", b""),
        ("figures/ghoul.png", b""),
        ("art/ghoul.svg", b""),
        ("docs/screenshot.png", b""),
        ("logo.svg", b""),
        ("mod.json", b"{}"),
        ("scenes/yard.tmx", b"<map/>"),
    ];
    assert_eq!(ghoul(files).unwrap().1, 7);
}

#[test]
fn a_scene_at_the_top_is_read_unless_the_mod_has_its_id_twice() {
    let scene = br#"(name: "Pit", grid: Hex, map: ["."], units: [])"#;
    let mut sources = frozen();
    add(&mut sources, &[("pit.ron", scene)]).unwrap();
    assert!(Content::load(sources).unwrap().scenes.find("pit").is_some());
    assert!(add(&mut frozen(), &[("pit.ron", scene), ("scenes/pit.ron", scene)]).unwrap_err().contains("same id"));
}

#[test]
fn a_figure_may_come_from_another_mod_and_a_spare_one_is_only_warned_of() {
    let mut sources = frozen();
    add(&mut sources, &[("monsters/eel.ron", br#"(extends: "wisp", figure: "fish")"#)]).unwrap();
    add(&mut sources, &[("figures/fish.svg", b""), ("figures/spare.svg", b"")]).unwrap();
    let warnings = Content::load(sources).unwrap().warnings;
    let of_figures = warnings.listed(Severity::Warning).iter().filter(|it| it.cause.contains("figure"));
    assert!(matches!(of_figures.collect::<Vec<_>>()[..], [only] if only.path.ends_with("spare.svg")));
}

#[cfg(unix)]
#[test]
fn a_link_back_up_is_not_followed_round() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("monsters")).unwrap();
    fs::write(folder.path().join("monsters/ghoul.ron"), GHOUL).unwrap();
    std::os::unix::fs::symlink(folder.path(), folder.path().join("monsters/up")).unwrap();
    frozen().add_mod(folder.path()).unwrap();
}
