//! The library, driven by keys with no window, on a folder of its own.

use std::fs::{self, File};
use std::time::{Duration, SystemTime};

use macroquad::input::KeyCode::{Delete, E, Enter, Escape, R, W};
use tempfile::TempDir;

use super::save_list::unfinished_in;
use super::*;
use crate::dice::Seed;
use crate::game::{ChronicleSession, Game};
use crate::grid::Grid;
use crate::testing::{hunt_sketch, play_through, sketch, test_chronicle};

fn battle(seed: u64, steps: usize) -> String {
    let mut game = Game::recorded(sketch(Grid::Hex, &["DV....c"]).with("c", "hp: 30").seed(seed).setup());
    std::iter::from_fn(|| game.advance()).take(steps).for_each(drop);
    game.take_lines()
}

/// The saves folder of a home of its own.
struct Folder(PathBuf, #[allow(dead_code, reason = "it is removed when dropped")] TempDir);

impl Folder {
    fn path(&self) -> &Path {
        &self.0
    }
}

/// The first is the newest.
fn folder(files: &[(&str, String)]) -> Folder {
    let home = tempfile::tempdir().unwrap();
    let folder = Folder(home.path().join("saves"), home);
    fs::create_dir(folder.path()).unwrap();
    for ((stem, text), age) in files.iter().zip(1..) {
        let path = folder.path().join(format!("{stem}.ichor"));
        fs::write(&path, text).unwrap();
        let file = File::options().write(true).open(path).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_hours(age)).unwrap();
    }
    folder
}

fn library(folder: &Folder) -> LibraryScreen {
    let mut screen = LibraryScreen::new(SaveList::open(folder.path()), folder.path().into(), folder.path().join("out"));
    while screen.save_list.unread() > 0 {
        screen.save_list.poll();
        std::thread::yield_now();
    }
    screen
}

impl LibraryScreen {
    fn press(&mut self, keys: &[KeyCode]) -> Option<Next> {
        keys.iter().map(|&code| self.handle(&Input::key(code), &mut Shell::default())).last()?
    }

    fn lines(&self) -> Vec<String> {
        let line = |index: usize| match &self.save_list.saves[index] {
            (info, Some(reading)) => match &**reading {
                Ok(it) => format!("{:?} {} {} {}", it.mode, it.seed, it.result(), it.progress),
                Err(damage) => format!("{}: {}", info.name(), damage.cause),
            },
            _ => unreachable!(),
        };
        self.listed().into_iter().map(line).collect()
    }
}

#[test]
fn a_bad_file_is_named_and_the_others_are_listed() {
    let hunt = hunt_sketch(Grid::Square, &["D====...x"], "Clue").seed(3).record().game.take_lines();
    let newer = battle(1, 0).replacen("format:1", "format:7", 1);
    let files =
        [("junk", "\0\0".to_owned()), ("a", battle(u64::MAX, 1)), ("new", newer), ("b", hunt), ("c", battle(2, 999))];
    let folder = folder(&files);
    fs::create_dir(folder.path().join("folder.ichor")).unwrap();
    let mut library = library(&folder);
    let expected = [
        "junk.ichor: it is not an Ichor recording",
        "Battle 18446744073709551615 Unfinished Round 1",
        "new.ichor: it is in format 7, from a newer Ichor",
        "Hunt 3 Unfinished",
        "Battle 2 Victory",
    ];
    let lines = library.lines();
    assert!(lines.len() == 5 && lines.iter().zip(expected).all(|(line, start)| line.starts_with(start)), "{lines:#?}");
    library.act(Action::Filter(Filter::Unfinished));
    assert_eq!(library.listed(), [1, 3]);
    library.act(Action::Filter(Filter::Only(Mode::Battle)));
    assert_eq!(library.listed(), [1, 4]);
}

#[test]
fn continue_passes_over_finished_and_damaged_files() {
    let bad = battle(1, 2).replacen("Step(", "Step((", 1);
    let mut files = vec![("over", battle(1, 999)), ("bad", bad), ("empty", String::new())];
    assert_eq!(unfinished_in(folder(&files).path()), None);
    files.extend([("wanted", battle(1, 2)), ("older", battle(2, 2))]);
    let folder = folder(&files);
    assert_eq!(unfinished_in(folder.path()), Some((folder.path().join("wanted.ichor"), "Sketch".to_owned())));
}

#[test]
fn a_game_is_resumed_watched_begun_again_and_exported() {
    let folder = folder(&[("open", battle(5, 2)), ("over", battle(6, 999))]);
    let mut library = library(&folder);
    assert!(matches!(library.press(&[Enter]), Some(Next::Resume(path)) if path.ends_with("open.ichor")));
    assert!(matches!(library.press(&[W]), Some(Next::Over(_))));
    library.act(Action::Row(1));
    assert!(matches!(library.press(&[Enter]), Some(Next::Over(_))));
    let Some(Next::Battle(setup)) = library.press(&[R]) else { panic!("no battle begins") };
    assert_eq!((setup.seed, Game::recorded(setup).take_lines()), (Seed(6), battle(6, 0)));
    library.press(&[E, E]);
    for name in ["out/sketch-6.ichor", "out/sketch-6-2.ichor"] {
        assert_eq!(read_text(&folder.path().join(name)).unwrap(), battle(6, 999));
    }
}

#[test]
fn a_chronicle_is_listed_and_begun_again() {
    let whole = play_through(test_chronicle(None, 4), false);
    let part = ChronicleSession::play_alone(test_chronicle(None, 4), 3).unwrap();
    let folder = folder(&[("whole", whole), ("cut", part[..part.len() - 9].to_owned())]);
    let (mut library, cut) = (library(&folder), folder.path().join("cut.ichor"));
    assert_eq!(library.lines()[1], "Chronicle 4 Unfinished Night 1 of 2");
    assert_eq!(unfinished_in(folder.path()), Some((cut.clone(), "Night 1 of 2".to_owned())));
    assert!(warning(&cut).unwrap().contains("cut short") && warning(&folder.path().join("whole.ichor")).is_none());
    assert!(matches!(library.press(&[R]), Some(Next::Chronicle(setup)) if setup.seed == Seed(4)));
}

#[test]
fn deleting_asks_first_and_spares_a_game_in_play() {
    let folder = folder(&[("a", battle(1, 1)), ("b", battle(2, 1))]);
    let (mut library, exists) = (library(&folder), |name: &str| folder.path().join(name).exists());
    assert!(library.press(&[Delete, W, Escape]).is_none() && exists("a.ichor"));
    library.press(&[Delete, Enter]);
    assert!(!exists("a.ichor") && library.lines().len() == 1);

    let _playing = SaveFile::reopen(&folder.path().join("b.ichor"), false).unwrap();
    library.press(&[Delete, Enter]);
    assert!(exists("b.ichor") && matches!(&library.outcome, Some(Err(why)) if why.contains("another copy")));
}

#[test]
fn what_comes_before_a_fault_can_be_recovered() {
    let (sound, whole) = (battle(1, 2), battle(1, 5));
    // The third step does not play back, and the last line does not even parse.
    let damaged = sound.clone() + &whole[sound.len()..].replacen("hash:\"", "hash:\"0\")//", 1) + "Step((\n";
    let folder = folder(&[("bad", damaged.clone())]);
    library(&folder).press(&[Enter]);
    assert_eq!(read_text(&folder.path().join("bad-recovered.ichor")).unwrap(), sound + "Branched\n");
    assert_eq!(read_text(&folder.path().join("bad.ichor")).unwrap(), damaged);
}

#[test]
fn what_has_been_read_is_remembered_until_the_file_changes() {
    let folder = folder(&[("a", battle(1, 2)), ("b", play_through(test_chronicle(Grid::Square, 4), false))]);
    let read = library(&folder).save_list.saves.clone();
    let read: Vec<_> = read.into_iter().map(|(info, it)| (info, (*it.unwrap()).as_ref().unwrap().clone())).collect();
    assert_eq!(index::load(folder.path()), read);

    fs::write(folder.path().join("a.ichor"), battle(1, 999)).unwrap();
    assert!(library(&folder).lines()[0].starts_with("Battle 1 Victory"));
    fs::write(folder.path().with_extension("cache"), "[\"half").unwrap();
    assert_eq!(library(&folder).lines().len(), 2);
}

#[test]
fn one_bad_byte_damages_only_its_line_of_a_save() {
    let whole = battle(1, 4);
    let lines: Vec<_> = whole.split_inclusive('\n').collect();
    for line in [lines.len() - 3, lines.len() - 1] {
        let (sound, length) = (lines[..line].concat(), lines[line].len());
        for column in [0, 9, length / 2, length - 5, length - 2] {
            let (folder, mut bytes) = (folder(&[]), whole.clone().into_bytes());
            bytes[sound.len() + column] = 0xFF;
            fs::write(folder.path().join("bad.ichor"), &bytes).unwrap();
            let mut library = library(&folder);
            assert!(
                library.lines()[0].starts_with(&format!("bad.ichor: line {}: ", line + 1)),
                "{:?}",
                library.lines()
            );
            library.press(&[Enter]);
            assert_eq!(read_text(&folder.path().join("bad-recovered.ichor")).unwrap(), sound.clone() + "Branched\n");
            assert_eq!(fs::read(folder.path().join("bad.ichor")).unwrap(), bytes);
        }
    }
}

#[test]
fn one_bad_byte_in_the_cache_never_gives_a_wrong_summary() {
    let folder = folder(&[("a", battle(1, 2)), ("b", battle(2, 2))]);
    library(&folder);
    let (cache, read) = (folder.path().with_extension("cache"), index::load(folder.path()));
    let sound = fs::read(&cache).unwrap();
    assert_eq!(read.len(), 2);
    for place in 0..sound.len() {
        for bad in [0xFF, sound[place] ^ 1] {
            let mut bytes = sound.clone();
            bytes[place] = bad;
            fs::write(&cache, bytes).unwrap();
            let loaded = index::load(folder.path());
            assert!(loaded.is_empty() || loaded == read, "byte {place}");
        }
    }
}

#[test]
fn a_friends_file_is_checked_and_copied_once_and_replaces_nothing() {
    let (folder, desk) = (folder(&[]), tempfile::tempdir().unwrap());
    let file = |name: &str, text: &str| {
        fs::write(desk.path().join(name), text).unwrap();
        desk.path().join(name)
    };
    let (first, second) = (file("her game.ichor", &battle(1, 2)), file("his.txt", &battle(1, 3)));
    let broken = file("bad.ichor", &battle(1, 3).replacen("hash:\"", "hash:\"f", 1));
    let mut screen = library(&folder);
    let address = format!("file://{}\r\n", first.display()).replace(' ', "%20");
    let pasted = |path: &Path| Input::Text(format!("'{}'", path.display()));
    for (input, said, count) in [
        (Input::File(broken), "bad.ichor was not added: line", 0),
        (Input::File(desk.path().into()), "it is a folder", 0),
        (Input::Text(address), "her game.ichor is added", 1),
        (Input::File(first.clone()), "is already here", 1),
        (pasted(&second), "his.txt is added", 2),
        (pasted(Path::new("nowhere.ichor")), "there is no such file", 2),
    ] {
        screen.handle(&input, &mut Shell::default());
        let (Ok(outcome) | Err(outcome)) = screen.outcome.clone().unwrap();
        assert!(outcome.contains(said), "{outcome}");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), count);
    }
    let texts = screen.save_list.saves.iter().map(|(info, _)| read_text(&info.path).unwrap());
    assert_eq!(texts.collect::<std::collections::BTreeSet<_>>(), [battle(1, 2), battle(1, 3)].into());
    assert_eq!(read_text(&first).unwrap(), battle(1, 2));
}
