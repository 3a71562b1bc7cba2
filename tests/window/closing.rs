//! However the window is closed, nothing is lost.

use std::fs;

use super::desktop::{Desktop, wait_for};
use super::{USUAL, cell, small_mod, yard};

#[test]
#[ignore = "needs Xvfb"]
fn a_signal_keeps_the_edits_in_the_lab() {
    for signal in ["INT", "TERM", "HUP"] {
        let mut desktop = Desktop::new();
        let units = r#"(id: "kept", kind: "dummy", at: (0, 0)), (id: "x", kind: "dummy", at: (1, 0))"#;
        desktop.write("pen.ron", &format!(r#"(name: "Pen", grid: Square, map: ["..."], units: [{units}])"#));
        small_mod(&desktop);
        desktop.open(&["lab", "pen.ron", "--data", "mod"]);
        desktop.keys(&["n", "n", "Delete"]);
        desktop.assert_answers();
        desktop.signal(signal);
        wait_for("the game to end", || !desktop.is_running());
        let scene = String::from_utf8(desktop.read("mod/scenes/pen_2.ron")).unwrap();
        assert!(scene.contains("\"kept\"") && !scene.contains("\"x\""), "{signal}: {scene}");
    }
}

/// A battle with a step in it, whose folder of saves cannot be made. The player has asked to quit.
fn unsaved_battle() -> Desktop {
    let mut desktop = Desktop::new();
    desktop.write("saves", "in the way");
    desktop.write("settings.ron", "(speed: Instant)");
    yard(&mut desktop, "Square");
    desktop.click(cell(4, USUAL));
    // Quit is the menu's seventh button.
    desktop.keys(&["Escape", "Down", "Down", "Down", "Down", "Down", "Down", "Down", "Return"]);
    wait_for("the question's gold button", || {
        assert!(desktop.is_running(), "it has closed without asking");
        desktop.picture().patch(770..860, 446..452).iter().all(|&tone| tone > 150)
    });
    desktop
}

#[test]
#[ignore = "needs Xvfb"]
fn steps_that_could_not_be_written_are_asked_about_and_tried_again() {
    let mut desktop = unsaved_battle();
    fs::remove_file(desktop.home.path().join("saves")).unwrap();
    desktop.keys(&["Return"]);
    wait_for("the game to end", || !desktop.is_running());
    desktop.wait_for_log("yard-7", "walks to (4, 2)", true);
}

#[test]
#[ignore = "needs Xvfb"]
fn steps_that_cannot_be_written_can_be_given_up() {
    let mut desktop = unsaved_battle();
    desktop.keys(&["Tab", "Tab", "Return"]);
    wait_for("the game to end", || !desktop.is_running());
}
