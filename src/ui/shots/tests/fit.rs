//! No text leaves its panel or the window, or runs into other text.

use std::collections::{BTreeMap, BTreeSet};

use macroquad::math::Rect;

use super::monkey::Monkey;
use super::*;
use crate::testing::{files_in, soaked, write_files};

const LONG_NAME: &str = " of the Most Worshipful and Unpronounceable Wharfmasters";
const LONG_TEXT: &str = " The harbour board has met twice on this matter, and has minuted at great length that nothing \
    whatever is amiss, that the smell is seasonal, and that the lights beyond the reef belong to fishermen.";

/// The built-in data, with every name and description made longer.
fn wordy_files() -> Vec<(String, String)> {
    let lengthen = |text: String, (key, more): (&str, &str)| {
        let opening = format!("{key}: \"");
        let parts = text.split(&opening).enumerate();
        let parts = parts.map(|(index, part)| if index == 0 { part.to_owned() } else { lengthened(part, more) });
        parts.collect::<Vec<_>>().join(&opening)
    };
    let names = ["name", "label", "title", "counter"].map(|key| (key, LONG_NAME));
    let texts = ["text", "told", "prologue", "epilogue", "victory", "defeat"].map(|key| (key, LONG_TEXT));
    let files = files_in("data").into_iter();
    files.map(|(path, text)| (path, names.into_iter().chain(texts).fold(text, lengthen))).collect()
}

/// `rest` begins inside a string.
fn lengthened(rest: &str, more: &str) -> String {
    let (end, _) = rest.match_indices('"').find(|&(at, _)| !rest[..at].ends_with('\\')).unwrap();
    [&rest[..end], more, &rest[end..]].concat()
}

fn wordy_mod() -> tempfile::TempDir {
    write_files(&wordy_files().iter().map(|(path, text)| (&**path, &**text)).collect::<Vec<_>>())
}

/// Each screen as it is pictured, then with the pointer on each new text in turn, and then under random input.
/// Setting the screens up is most of the cost, so one tour does all three.
fn tour(games: &ShotGames) {
    let (mut monkey, mut faults, mut pointed) = (Monkey::new(), BTreeMap::new(), BTreeSet::new());
    for shot in SHOTS {
        eprintln!("from {}", shot.name);
        let mut check = |canvas: &Canvas| {
            for fault in canvas.proof.faults() {
                faults.entry(fault).or_insert(shot.name);
            }
        };
        let canvas = &mut monkey.canvas;
        let mut driver = shot.reach(games, canvas);
        check(canvas);
        assert!(canvas.proof.texts().next().is_some());
        let is_new = |(text, _): &(&str, Rect)| text.len() > 3 && pointed.insert((*text).to_owned());
        for place in canvas.proof.texts().filter(is_new).map(|(_, rect)| rect.center()).collect::<Vec<_>>() {
            driver.screen.handle(&Input::Point(place), &mut driver.shell);
            now(driver.frame(canvas, 0.0));
            check(canvas);
        }
        monkey.visit(driver, soaked(12), check);
    }
    let mut faults: Vec<_> = faults.iter().map(|(fault, screen)| format!("{screen}: {fault}")).collect();
    faults.sort();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn reach(name: &str, games: &ShotGames, canvas: &mut Canvas) -> Driver {
    SHOTS.iter().find(|shot| shot.name == name).unwrap().reach(games, canvas)
}

fn all_text(canvas: &Canvas) -> String {
    canvas.proof.texts().map(|(text, _)| text).collect::<Vec<_>>().join(" ")
}

#[test]
fn every_screen_fits_long_text_and_takes_random_input() {
    apart(|_| tour(&games(&[wordy_mod().path()])));
}

#[test]
#[ignore = "the tour with long text finds nearly all that this can"]
fn every_screen_fits_the_built_in_text_and_takes_random_input() {
    apart(|_| tour(&games(&[])));
}

#[test]
fn a_dialog_grows_to_its_story_and_what_is_cut_short_is_whole_under_the_pointer() {
    let (folder, mut canvas) = (wordy_mod(), canvas());
    let mut driver = reach("hunt-site", &games(&[folder.path()]), &mut canvas);
    assert!(all_text(&canvas).contains(LONG_TEXT));
    let [(place, title)] = &canvas.cut_texts.clone()[..] else { panic!("{:?}", canvas.cut_texts) };
    driver.screen.handle(&Input::Point(place.center()), &mut driver.shell);
    now(driver.frame(&mut canvas, 0.0));
    assert!(all_text(&canvas).ends_with(title));
}

#[test]
fn no_card_covers_a_portrait() {
    let mut canvas = canvas();
    let mut driver = reach("battle-crowd", &games(&[]), &mut canvas);
    for _ in 0..8 {
        now(driver.follow(&mut canvas, &[Step::Press(KeyCode::N)]));
        let at_edge: Vec<_> = canvas.proof.panels().filter(|panel| panel.x < 100.0).collect();
        assert!(at_edge.len() >= 4);
        for (index, panel) in at_edge.iter().enumerate() {
            assert!(!at_edge[..index].iter().any(|other| other.overlaps(panel)), "{at_edge:?}");
        }
    }
}

#[test]
fn the_bar_shows_a_long_word_whole_however_many_slots_it_has() {
    const WATCH: &str = r#"(name: "Overwatch", ap: 1, target: User, effects: [Overwatch(5)])"#;
    for count in 7..=10 {
        let abilities =
            format!("abilities: {:?}", (0..count).map(|number| format!("watch{number}")).collect::<Vec<_>>());
        let watch = |number| (format!("abilities/watch{number}.ron"), WATCH.to_owned());
        let mut files: Vec<_> = (0..count).map(watch).collect();
        files
            .push(("investigators/detective.ron".into(), format!(r#"(extends: "detective", brain: [], {abilities})"#)));
        let folder = write_files(&files.iter().map(|(path, text)| (&**path, &**text)).collect::<Vec<_>>());
        let mut canvas = canvas();
        reach("battle-opening", &games(&[folder.path()]), &mut canvas);
        let text = all_text(&canvas);
        assert_eq!(text.matches("Overwatch").count(), count, "{text}");
        assert_eq!(text.contains("Overwatch 0"), count == 10, "{text}");
    }
}
