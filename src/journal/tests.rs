//! A save on disk. Whole games are saved and loaded in `game::tests`.

use std::fs;

use super::*;
use crate::grid::Grid;
use crate::testing::sketch;

#[test]
fn a_new_save_never_replaces_another() {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("saves");
    let [mut first, second] = [(); 2].map(|()| SaveFile::create(&folder, "wharf").unwrap());
    first.append("a\n").unwrap();
    first.append("b\n").unwrap();
    assert_eq!([first.path(), second.path()], [folder.join("wharf.ichor"), folder.join("wharf-2.ichor")]);
    assert_eq!(read_text(first.path()).unwrap(), "a\nb\n");
}

#[test]
fn a_save_is_forced_to_the_disk_as_it_begins_and_as_a_battle_ends_but_not_between() {
    let home = tempfile::tempdir().unwrap();
    let mut save = SaveFile::create(home.path(), "save").unwrap();
    let mut s = sketch(Grid::Hex, &["O..w"]).record();
    let opening = s.game.take_lines();
    s.go("O", (1, 0));
    let step = s.game.take_lines();
    s.cast("O", "wither", "w");
    let at_risk = [opening, step, s.game.take_lines()].map(|lines| {
        save.append(&lines).unwrap();
        save.is_at_risk
    });
    assert_eq!(at_risk, [false, true, false]);
}

#[test]
fn a_reopened_save_goes_on_after_its_last_whole_line() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("save.ichor");
    for (left, unfinished) in [("a\nb\n", false), ("a\nb", false), ("a\nb\na long line cut sh", true)] {
        fs::write(&path, left).unwrap();
        SaveFile::reopen(&path, unfinished).unwrap().append("c\n").unwrap();
        assert_eq!(read_text(&path).unwrap(), "a\nb\nc\n");
    }
}

#[test]
fn what_a_failed_write_left_behind_is_cut_off() {
    let home = tempfile::tempdir().unwrap();
    let mut save = SaveFile::create(home.path(), "save").unwrap();
    save.append("a\n").unwrap();
    fs::write(save.path(), "a\nhalf of a li").unwrap();
    save.append("b\n").unwrap();
    assert_eq!(read_text(save.path()).unwrap(), "a\nb\n");
}

#[test]
fn lines_that_cannot_be_written_wait_until_they_can() {
    let home = tempfile::tempdir().unwrap();
    let mut other = SaveFile::create(home.path(), "save").unwrap();
    other.append("a\n").unwrap();
    let path = other.path().to_owned();
    let [mut save, mut late] = [(); 2].map(|()| SaveFile::barred(&path, false).unwrap());
    assert!(save.append("b\n").is_err());
    drop(other);
    assert_eq!(read_text(&path).unwrap(), "a\n");
    save.append("c\n").unwrap();
    drop(save);
    assert!(late.append("x\n").unwrap_err().to_string().contains("changed since"));
    assert_eq!(read_text(&path).unwrap(), "a\nb\nc\n");
}

#[test]
fn a_save_goes_on_whatever_mail_has_made_of_it() {
    let utf16 = "\u{feff}a\r\nb\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let cases: [(Vec<u8>, _, _); 5] = [
        ("\u{feff}a\r\nb\r\n".into(), false, "save"),
        ("a\nb\n\0\0\0".into(), true, "save"),
        ("a\rb\r".into(), false, "save-2"),
        ("a\rb\rcut sh".into(), true, "save-2"),
        (utf16, false, "save-2"),
    ];
    for (bytes, unfinished, stem) in cases {
        let home = tempfile::tempdir().unwrap();
        fs::write(home.path().join("save.ichor"), bytes).unwrap();
        SaveFile::reopen(&home.path().join("save.ichor"), unfinished).unwrap().append("c\n").unwrap();
        assert_eq!(read_text(&home.path().join(format!("{stem}.ichor"))).unwrap(), "a\nb\nc\n");
    }
}

#[test]
fn a_file_over_the_limit_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(limits::FILE_BYTES + 1).unwrap();
    assert!(read_text(file.path()).unwrap_err().to_string().contains("over the limit of 256 MiB"));
}

#[test]
fn a_save_in_play_cannot_be_opened_twice() {
    let home = tempfile::tempdir().unwrap();
    let mut save = SaveFile::create(home.path(), "save").unwrap();
    save.append("a\n").unwrap();
    let path = save.path().to_owned();
    assert!(SaveFile::reopen(&path, false).err().unwrap().to_string().contains("another copy"));
    drop(save);
    assert!(SaveFile::reopen(&path, false).is_ok());
}

#[test]
fn a_file_cut_inside_a_character_is_still_read() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("save.ichor");
    fs::write(&path, &"a\nbé".as_bytes()[..4]).unwrap();
    assert_eq!(read_text(&path).unwrap(), "a\nb");
}
