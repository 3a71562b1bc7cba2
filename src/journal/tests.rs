//! A save on disk. Whole games are saved and loaded in `game::tests`.

use std::fs;
use std::path::Path;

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
fn a_save_is_forced_to_the_disk_as_it_begins_and_as_each_turn_ends_but_not_between() {
    let home = tempfile::tempdir().unwrap();
    let mut save = SaveFile::create(home.path(), "save").unwrap();
    let mut s = sketch(Grid::Hex, &["O..w"]).record();
    let mut lines = vec![s.game.take_lines()];
    s.go("O", (1, 0));
    lines.push(s.game.take_lines());
    s.pass();
    lines.push(s.game.take_lines());
    s.pass();
    lines.push(s.game.take_lines());
    s.cast("O", "wither", "w");
    lines.push(s.game.take_lines());
    assert_eq!(risks(&mut save, &lines), [false, true, false, false, false]);
}

#[test]
fn a_save_is_forced_to_the_disk_after_each_stretch_of_travel_and_each_order_in_town() {
    let home = tempfile::tempdir().unwrap();
    let hunt = include_str!("../../tests/data/format-1-hunt.ichor");
    let chronicle = include_str!("../../tests/data/format-1-chronicle.ichor");
    for (text, kind) in [(hunt, "command:Travel("), (hunt, "command:Visit("), (chronicle, "Town(")] {
        let lines: Vec<_> = text.split_inclusive('\n').filter(|line| line.contains(kind)).map(str::to_owned).collect();
        let risks = risks(&mut SaveFile::create(home.path(), "save").unwrap(), &lines);
        assert!(risks.len() > 1 && !risks.contains(&true), "{kind}");
    }
}

/// Whether a power cut could lose anything, after each is written.
fn risks(save: &mut SaveFile, batches: &[String]) -> Vec<bool> {
    let write = |lines: &String| {
        save.append(lines).unwrap();
        save.is_at_risk
    };
    batches.iter().map(write).collect()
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

#[cfg(unix)]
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
    let folder = home.path().join("saves");
    let path = SaveFile::write_new(&folder, "save", "a\n").unwrap();
    let mut save = SaveFile::going_on(&path, None, false).unwrap();
    save.append("").unwrap();
    fs::remove_dir_all(&folder).unwrap();
    fs::write(&folder, "in the way").unwrap();
    assert!(save.append("b\n").is_err() && save.append("").is_err());
    fs::remove_file(&folder).unwrap();
    save.append("").unwrap();
    assert_eq!(read_text(&path).unwrap(), "a\nb\n");
}

/// The ways in which another program puts other text at a path.
const REPLACEMENTS: [fn(&Path, &str); 3] = [
    |path, text| fs::write(path, text).unwrap(),
    |path, text| {
        fs::write(path.with_extension("part"), text).unwrap();
        fs::rename(path.with_extension("part"), path).unwrap();
    },
    |path, text| {
        fs::remove_file(path).unwrap();
        fs::write(path, text).unwrap();
    },
];

#[cfg(unix)]
#[test]
fn a_save_that_is_replaced_by_a_copy_of_any_age_loses_no_step() {
    for replace in REPLACEMENTS {
        for (copy, later) in [("a\nb\n", "c\n"), ("a\n", "c\n"), ("a\nb", "c\n"), ("", "c\n"), ("a\n", "")] {
            let home = tempfile::tempdir().unwrap();
            let mut save = SaveFile::create(home.path(), "save").unwrap();
            save.append("a\nb\n").unwrap();
            replace(save.path(), copy);
            save.append(later).unwrap();
            assert_eq!(read_text(&home.path().join("save.ichor")).unwrap(), format!("a\nb\n{later}"));
            assert!(SaveFile::reopen(save.path(), false).is_err(), "it is no longer locked");
        }
    }
}

#[cfg(unix)]
#[test]
fn a_save_that_is_replaced_by_another_game_goes_on_beside_it() {
    for replace in REPLACEMENTS {
        for other in ["a\nplayed elsewhere\n", "a\nb\nplayed on elsewhere\n", "notes"] {
            let home = tempfile::tempdir().unwrap();
            let mut save = SaveFile::create(home.path(), "save").unwrap();
            save.append("a\nb\n").unwrap();
            replace(save.path(), other);
            save.append("c\n").unwrap();
            let texts = ["save.ichor", "save-2.ichor"].map(|name| read_text(&home.path().join(name)).unwrap());
            assert_eq!(texts, [other, "a\nb\nc\n"]);
        }
    }
}

#[cfg(unix)]
#[test]
fn a_save_that_is_moved_away_or_taken_by_another_copy_loses_no_step() {
    let home = tempfile::tempdir().unwrap();
    let mut save = SaveFile::create(home.path(), "save").unwrap();
    let path = save.path().to_owned();
    save.append("a\n").unwrap();
    fs::rename(&path, home.path().join("moved")).unwrap();
    save.append("b\n").unwrap();
    assert_eq!(read_text(&path).unwrap(), "a\nb\n");

    REPLACEMENTS[1](&path, "a\nb\n");
    let _other = SaveFile::reopen(&path, false).unwrap();
    save.append("c\n").unwrap();
    assert_eq!([&path, save.path()].map(|path| read_text(path).unwrap()), ["a\nb\n", "a\nb\nc\n"]);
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
    assert_eq!(read_text(&path).unwrap(), "a\nb\u{fffd}");
}
