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
        utf16(GHOUL, u16::to_le_bytes),
        utf16(GHOUL, u16::to_be_bytes),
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
    let cases: [(&str, &[u8], &str); 8] = [
        ("monsters/ghoul.ron", &latin, "ghoul.ron: line 3 is not UTF-8 text; save the file as UTF-8"),
        ("monsters/ghoul.ron", b"\xff\xfe(\0\0", "ghoul.ron: it is damaged UTF-16"),
        ("monsters/ghoul.ron", &huge, "ghoul.ron: it is over the limit of 4 MiB"),
        ("monsters/ghoul.ron.txt", GHOUL.as_bytes(), "must end in .ron"),
        ("monster/ghoul.ron", GHOUL.as_bytes(), "did you mean `monsters/`?"),
        ("rule.ron", b"()", "did you mean `rules.ron`?"),
        ("Hunts.ron", b"()", "did you mean `hunt.ron`?"),
        ("monsters/undead/ghoul.ron", GHOUL.as_bytes(), "undead: no data is read from here"),
    ];
    for (path, bytes, cause) in cases {
        let said = ghoul(&[(path, bytes), ("hazards/tar.ron", br#"(name: "Tar")"#)]).unwrap_err();
        assert!(said.contains(cause), "{said}");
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
