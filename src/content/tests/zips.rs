//! Zipped mods, which come from strangers.

use std::path::Path;
use std::sync::Arc;

use super::*;
use crate::testing::zipped;

const PATCH: &str = r#"(extends: "wisp", hp: 77)"#;

fn wisp_hp(bytes: &[u8]) -> Result<Option<i32>, String> {
    let (mut sources, package) = (frozen(), Package::unzip(Path::new("m.zip"), bytes)?);
    sources.add_package(&Arc::new(package), Problems::default()).map_err(|problems| problems.to_string())?;
    Ok(sources.number("monsters/wisp.hp"))
}

#[test]
fn a_zip_is_read_however_it_was_made() {
    for files in [
        &["monsters/wisp.ron"][..],
        &["./Monsters/wisp.ron"],
        &["my mod/monsters/wisp.ron", "README.txt", "__MACOSX/my mod/monsters/._wisp.ron"],
        &["monsters/monsters/wisp.ron"],
    ] {
        let bytes = zipped(&files.iter().map(|&path| (path, PATCH)).collect::<Vec<_>>());
        assert_eq!(wisp_hp(&bytes), Ok(Some(77)), "{files:?}");
    }
    assert_eq!(wisp_hp(&renamed("m/monsters/wisp.ron", r"m\monsters\wisp.ron")), Ok(Some(77)));
}

/// The writer would tidy the name.
fn renamed(from: &str, to: &str) -> Vec<u8> {
    let mut bytes = zipped(&[(from, PATCH)]);
    while let Some(at) = bytes.windows(from.len()).position(|window| window == from.as_bytes()) {
        bytes[at..at + from.len()].copy_from_slice(to.as_bytes());
    }
    bytes
}

/// With the size that its one file claims to unpack to.
fn claiming(size: u32) -> Vec<u8> {
    let mut bytes = zipped(&[("monsters/wisp.ron", PATCH)]);
    let header = bytes.windows(4).position(|window| window == b"PK\x01\x02").unwrap();
    bytes[header + 24..header + 28].copy_from_slice(&size.to_le_bytes());
    bytes
}

#[test]
fn a_hostile_or_damaged_zip_is_refused_with_the_cause() {
    let large = " ".repeat(limits::FILE_BYTES as usize + 1);
    for (bytes, cause) in [
        (b"not a zip".to_vec(), "no whole zip"),
        (renamed("aa/wisp.ron", "../wisp.ron"), "leads out of the zip"),
        (claiming(1 << 30), "more than 64 MiB"),
        (claiming(3), "damaged"),
        (zipped(&[("monsters/wisp.ron", &large)]), "over the limit of 4 MiB"),
        (zipped(&[("monsters/wisp.ron", PATCH), ("monsters/wisp.ron", PATCH)]), "the same id"),
        (zipped(&[("a/b/monsters/wisp.ron", PATCH)]), "it belongs at `monsters/wisp.ron`"),
        (zipped(&[("mod.ron", "(nmae: \"x\")")]), "did you mean `name`?"),
        (zipped(&[]), "holds no data"),
    ] {
        let said = wisp_hp(&bytes).unwrap_err();
        assert!(said.contains(cause), "{cause}: {said}");
    }
}

#[test]
fn no_damage_to_a_zip_changes_what_is_read_in_silence() {
    let whole = zipped(&[("monsters/wisp.ron", PATCH)]);
    for at in 0..whole.len() {
        let mut bytes = whole.clone();
        bytes[at] ^= 0x55;
        for bytes in [&bytes[..], &whole[..at]] {
            for file in Package::unzip(Path::new("m.zip"), bytes).iter().flat_map(|package| &package.files) {
                assert_eq!(file.read().as_deref(), Ok(PATCH), "byte {at}");
            }
        }
    }
}
