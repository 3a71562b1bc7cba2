use super::*;

fn utf16(text: &str, bytes_of: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes_of).collect()
}

#[test]
fn a_line_is_added_in_the_encoding_of_its_file_even_after_a_cut() {
    let folder = tempfile::tempdir().unwrap();
    let (path, text) = (folder.path().join("list"), "Ann\r\nZoë");
    for whole in [text.into(), utf16(text, u16::to_le_bytes), utf16(text, u16::to_be_bytes)] {
        for cut in [0, 1] {
            let old: &[u8] = &whole[..whole.len() - cut];
            fs::write(&path, old).unwrap();
            append_line(&path, "Chloë").unwrap();
            let bytes = fs::read(&path).unwrap();
            let Decoded { text, is_malformed, .. } = decode(&bytes);
            assert!(bytes.starts_with(old) && text.starts_with("Ann\nZo") && text.ends_with("\nChloë\n"), "{text:?}");
            assert!(cut > 0 || !is_malformed && text == "Ann\nZoë\nChloë\n", "{text:?}");
        }
    }
}

#[test]
fn output_replaces_only_what_it_repeats() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out");
    for (old, is_written) in [("", true), ("ga", true), ("game", true), ("game and more", false), ("notes", false)] {
        fs::write(&path, old).unwrap();
        assert_eq!(write_output(&path, b"game", Existing::Keep).is_ok(), is_written, "{old}");
        assert_eq!(fs::read_to_string(&path).unwrap(), if is_written { "game" } else { old });
        write_output(&path, b"game", Existing::Replace).unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"game");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn replacing_a_link_changes_the_file_behind_it() {
    let folder = tempfile::tempdir().unwrap();
    let [link, file] = ["link", "file"].map(|name| folder.path().join(name));
    fs::write(&file, "old").unwrap();
    std::os::unix::fs::symlink(&file, &link).unwrap();
    replace(&link, b"new").unwrap();
    assert!(link.is_symlink() && fs::read(&file).unwrap() == b"new");
}
