//! The library and the replay viewer, on the kept battle.

use std::fs;

use super::desktop::{Desktop, wait_for};

const KEPT: &str = include_str!("../data/format-1.ichor");
const BRANCH: &str = "sketch-24-branch";

const LIBRARY: (f32, f32) = (930.0, 626.0);
const WATCH: (f32, f32) = (1000.0, 540.0);
const TIMELINE: [(f32, f32); 2] = [(300.0, 672.0), (760.0, 672.0)];
const TAKE_OVER: (f32, f32) = (1195.0, 34.0);
const CONFIRM: (f32, f32) = (750.0, 430.0);

fn with_a_save() -> Desktop {
    let desktop = Desktop::new();
    fs::create_dir_all(desktop.save("kept").parent().unwrap()).unwrap();
    fs::write(desktop.save("kept"), KEPT).unwrap();
    desktop
}

/// Waits for the branch, and gives how many steps of the kept battle it took.
fn steps_branched(desktop: &Desktop) -> usize {
    let text = || fs::read_to_string(desktop.save(BRANCH)).unwrap_or_default();
    wait_for("a branch", || text().contains("\nBranched\n"));
    let shared = text().split("Branched\n").next().unwrap().to_owned();
    assert!(KEPT.starts_with(&shared) && fs::read_to_string(desktop.save("kept")).unwrap() == KEPT);
    shared.matches("\nStep(").count()
}

#[test]
#[ignore = "needs Xvfb"]
fn a_game_is_found_watched_and_taken_over_by_mouse_alone() {
    let mut desktop = with_a_save();
    desktop.open(&[]);
    desktop.click(LIBRARY);
    wait_for("the library to be read", || !desktop.read("saves.cache").is_empty());
    desktop.click(WATCH);
    desktop.drag(TIMELINE[0], TIMELINE[1]);
    desktop.click(TAKE_OVER);
    desktop.click(CONFIRM);
    let (steps, all) = (steps_branched(&desktop), KEPT.matches("\nStep(").count());
    assert!((all / 3..2 * all / 3).contains(&steps), "{steps} of {all}");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_game_is_watched_and_taken_over_by_keyboard_alone() {
    let mut desktop = with_a_save();
    desktop.open(&["replay", "saves/kept.ichor"]);
    desktop.keys(&["n", "Escape", "End", "Home", "Right", "Right", "Left", "t", "Return"]);
    assert_eq!(steps_branched(&desktop), 1);
}
