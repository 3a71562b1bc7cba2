//! Plays in a real window. These need the packages that `.ci/run` installs: `cargo test --test window -- --ignored`.

mod closing;
mod desktop;
mod grey;
mod monkey;
mod replay;
#[cfg(target_os = "linux")]
mod systems;
mod yard;

use std::path::PathBuf;
use std::process::Command;

use desktop::{Desktop, ICHOR, wait_for};
use yard::{CONFIRM, END_TURN, TO_SETTINGS, USUAL, cell, write_yard};

const UNDO: (f32, f32) = (1009.0, 31.0);
const COVER_BRUSH: (f32, f32) = (125.0, 69.0);
const FOLLOW_TRAIL: (f32, f32) = (1120.0, 680.0);
const AGAIN: (f32, f32) = (480.0, 522.0);

fn yard(desktop: &mut Desktop, grid: &str) {
    write_yard(desktop, grid);
    desktop.open(&["play", "yard.ron", "--seed", "7"]);
}

/// Writes the folder `mod`, for the lab to save its scenes in. A mod must hold some data.
fn small_mod(desktop: &Desktop) -> PathBuf {
    let folder = desktop.home.path().join("mod");
    std::fs::create_dir_all(folder.join("monsters")).unwrap();
    desktop.write("mod/monsters/spare.ron", r#"(extends: "dummy")"#);
    folder
}

#[test]
#[ignore = "needs Xvfb"]
fn a_battle_is_won_by_mouse_alone() {
    for grid in ["Hex", "Square"] {
        let mut desktop = Desktop::new();
        yard(&mut desktop, grid);
        desktop.click(cell(4, USUAL));
        desktop.wait_for_log("yard-7", "walks to (4, 2)", true);
        desktop.click(UNDO);
        desktop.wait_for_log("yard-7", "walks", false);

        desktop.click(END_TURN);
        // The dialog is up, so this must not kill the dummy.
        desktop.click(cell(6, USUAL));
        desktop.click(CONFIRM);
        desktop.wait_for_log("yard-7", "Round 2", true);
        // The first click may only hurry the monsters' turn, and the last only the final blow.
        for _ in 0..3 {
            desktop.click(cell(6, USUAL));
        }
        desktop.wait_for_log("yard-7", "Victory", true);
        desktop.click(AGAIN);
        desktop.wait_for_log("yard-7-2", "Round 1", true);
        desktop.assert_verifies("yard-7");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_battle_is_won_by_keyboard_alone() {
    for grid in ["Hex", "Square"] {
        let mut desktop = Desktop::new();
        yard(&mut desktop, grid);
        desktop.keys(&["Right", "Right", "Up", "space"]);
        desktop.wait_for_log("yard-7", "walks to (4, 1)", true);
        desktop.keys(&["z"]);
        desktop.wait_for_log("yard-7", "walks", false);

        // In the dialog, the keys that would kill the dummy do nothing.
        desktop.keys(&["Return", "n", "space", "Tab", "Tab", "space"]);
        desktop.wait_for_log("yard-7", "Round 2", true);
        desktop.wait_for_log("yard-7", "Victory", false);
        desktop.keys(&["space", "p", "Return", "n", "space"]);
        desktop.wait_for_log("yard-7", "Victory", true);
        desktop.keys(&["space", "Tab", "Return"]);
        desktop.wait_for_log("yard-7-2", "Round 1", true);
        desktop.assert_verifies("yard-7");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_hunt_is_travelled_and_fought_by_mouse_alone_and_by_keyboard_alone() {
    for by_mouse in [true, false] {
        let mut desktop = Desktop::new();
        desktop.write("settings.ron", "(speed: Instant)");
        desktop.open(&["hunt", "caves", "--seed", "5"]);
        let press = |at, keys: &[&str]| if by_mouse { desktop.click(at) } else { desktop.keys(keys) };
        // A squad that only ever follows the trail and ends its turns comes to a bad end, but it comes to one.
        desktop.repeat_until_log("caves-5", "Defeat", || {
            press(FOLLOW_TRAIL, &["1", "Return"]);
            press(CONFIRM, &["Return"]);
        });
        desktop.wait_for_log("caves-5", "leads the squad", true);
        desktop.assert_verifies("caves-5");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_key_rebound_from_the_pause_menu_works_at_once_and_after_a_restart() {
    let mut desktop = Desktop::new();
    desktop.write("settings.ron", "(volume: ");
    yard(&mut desktop, "Square");
    desktop.keys(&TO_SETTINGS);
    // The first key in the list moves the cursor up.
    desktop.click((900.0, 155.0));
    desktop.keys(&["k", "Escape", "Escape", "Up", "k", "space"]);
    desktop.wait_for_log("yard-7", "walks to (2, 1)", true);
    assert!(desktop.home.path().join("settings-damaged-1.ron").exists());

    yard(&mut desktop, "Square");
    desktop.keys(&["k", "k", "space"]);
    desktop.wait_for_log("yard-7-2", "walks to (2, 0)", true);
}

#[test]
#[ignore = "needs Xvfb"]
fn the_title_starts_a_typed_seed_and_a_killed_game_goes_on_from_its_save() {
    let mut desktop = Desktop::new();
    desktop.open(&[]);
    desktop.keys(&["4", "2", "Return"]);
    desktop.wait_for_log("tutorial-42", "The trail begins", true);
    // It opens in a fight, so ending the turn asks first.
    desktop.keys(&["Return", "Return"]);
    desktop.wait_for_log("tutorial-42", "Round 2", true);

    let save = desktop.save("tutorial-42");
    desktop.open(&["play", save.to_str().unwrap()]);
    desktop.keys(&["3"]);
    desktop.wait_for_log("tutorial-42", "uses Ward", true);
    desktop.assert_verifies("tutorial-42");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_chronicle_is_resumed_in_town_and_in_the_field() {
    let mut desktop = Desktop::new();
    desktop.open(&["chronicle", "--seed", "7"]);
    desktop.wait_for_log("chronicle-7", "Night 1", true);
    let save = desktop.save("chronicle-7");
    desktop.open(&["play", save.to_str().unwrap()]);
    // Past the prologue and the lessons.
    desktop.keys(&["Return", "Escape", "Return"]);
    desktop.wait_for_log("chronicle-7", "They set out", true);

    // Withdraw is the menu's fourth button.
    desktop.open(&["play", save.to_str().unwrap()]);
    desktop.keys(&["Escape", "Down", "Down", "Down", "Down", "Return"]);
    desktop.repeat_until_log("chronicle-7", "Night 2", || desktop.keys(&["Return"]));
    desktop.assert_verifies("chronicle-7");
}

#[test]
#[ignore = "needs Xvfb"]
fn clicks_land_at_every_display_scaling_and_after_a_resize() {
    for (dpi, size) in [(96, (800.0, 600.0)), (144, (1920.0, 1200.0)), (192, (2000.0, 1400.0)), (192, (3840.0, 2160.0))]
    {
        let mut desktop = Desktop::new();
        desktop.set_dpi(dpi);
        yard(&mut desktop, "Hex");
        assert_eq!(desktop.place()[2..], [1280, 720].map(|side| side * dpi.cast_signed() / 96));
        desktop.resize(size);
        desktop.click(cell(4, size));
        desktop.wait_for_log("yard-7", "walks to (4, 2)", true);
        desktop.resize((60.0, 40.0));
        desktop.resize(USUAL);
        desktop.click(cell(3, USUAL));
        desktop.wait_for_log("yard-7", "walks to (3, 2)", true);
        desktop.assert_verifies("yard-7");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_drag_pans_and_gives_no_order_and_a_key_zooms() {
    let mut desktop = Desktop::new();
    yard(&mut desktop, "Square");
    desktop.click(cell(3, USUAL));
    desktop.wait_for_log("yard-7", "walks to (3, 2)", true);
    desktop.keys(&["z"]);
    desktop.drag(cell(3, USUAL), cell(5, USUAL));
    desktop.click(cell(3, USUAL));
    desktop.wait_for_log("yard-7", "walks to (1, 2)", true);
    desktop.wait_for_log("yard-7", "(3, 2)", false);

    // Zoomed right in, what was two cells from the middle is one.
    desktop.keys(&["z", "Home", "equal", "equal", "equal"]);
    desktop.click(cell(6, USUAL));
    desktop.wait_for_log("yard-7", "walks to (5, 2)", true);
}

#[test]
#[ignore = "needs Xvfb"]
fn in_a_grey_screenshot_the_sides_differ_by_the_shape_of_their_bases() {
    const LEAST_CONTRAST: u8 = 100;
    let mut desktop = Desktop::new();
    for folder in ["figures", "investigators", "monsters"] {
        std::fs::create_dir_all(desktop.home.path().join("mod").join(folder)).unwrap();
    }
    // The two have the same blank figure, so only the game can say whose side each is on.
    desktop.write("mod/figures/blank.svg", r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 128 160"/>"#);
    desktop.write("mod/investigators/friend.ron", r#"(extends: "occultist", figure: "blank")"#);
    desktop.write("mod/monsters/foe.ron", r#"(extends: "dummy", figure: "blank")"#);
    let [friend, foe] = ["friend", "foe"].map(|kind| {
        let others = r#"(id: "ada", kind: "occultist", at: (0, 2)), (id: "x", kind: "dummy", at: (0, 4))"#;
        let (map, units) = (["........."; 5], format!(r#"{others}, (id: "it", kind: "{kind}", at: (7, 2))"#));
        desktop.write("yard.ron", &format!(r#"(name: "Yard", grid: Square, map: {map:?}, units: [{units}])"#));
        desktop.open(&["play", "yard.ron", "--data", "mod"]);
        // The back half of the base, which is clear of its pips and of an omen's number.
        let ((x, y), mut patch) = (cell(7, USUAL), Vec::new());
        let range = |patch: &[u8]| (*patch.iter().min().unwrap(), *patch.iter().max().unwrap());
        wait_for("a base that stands out from the ground", || {
            patch = desktop.picture().patch(x as usize - 25..x as usize + 39, y as usize + 6..y as usize + 20);
            range(&patch).1 - range(&patch).0 >= LEAST_CONTRAST
        });
        // Each by its own darkest and lightest, so that a mere difference of tone counts for nothing.
        let (dark, light) = range(&patch);
        patch.into_iter().map(|tone| tone > light - (light - dark) / 3).collect::<Vec<_>>()
    });
    let count = |holds: fn(bool, bool) -> bool| friend.iter().zip(&foe).filter(|&(&a, &b)| holds(a, b)).count();
    let (rims, shared) = ([count(|a, _| a), count(|_, b| b)], count(|a, b| a && b));
    assert!(rims.iter().all(|&rim| rim > 50 && 2 * shared < rim), "{shared} of {rims:?} pixels are shared");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_title_starts_a_hunt_whose_trail_is_followed_with_one_key() {
    let mut desktop = Desktop::new();
    desktop.open(&[]);
    desktop.keys(&["Tab", "Tab", "Tab", "Return", "5", "Return"]);
    desktop.wait_for_log("caves-5", "The trail begins", true);
    desktop.keys(&["F3", "f"]);
    desktop.wait_for_log("caves-5", "leads the squad", true);
    desktop.assert_verifies("caves-5");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_lab_takes_in_a_saved_file_and_saves_what_was_dragged_and_painted() {
    let mut desktop = Desktop::new();
    let scene = |hp| {
        format!(
            r#"(name: "Pen", grid: Square, map: ["...", "...", "..."], units: [(id: "x", kind: "dummy", at: (1, 1), hp: {hp})])"#
        )
    };
    desktop.write("pen.ron", &scene(5));
    let folder = small_mod(&desktop);
    desktop.open(&["lab", "pen.ron", "--data", "mod"]);
    desktop.write("pen.ron", &scene(17));
    let (middle, step) = ((524.0, 315.0), 82.0);
    desktop.wait_for_scene(&folder, "hp: 17");
    desktop.drag(middle, (middle.0 + step, middle.1));
    desktop.click(COVER_BRUSH);
    desktop.click((middle.0 - step, middle.1));
    desktop.wait_for_scene(&folder, r#""o..""#);
    desktop.wait_for_scene(&folder, "at: (2, 1), hp: 17");
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_says_so_in_one_sentence_and_saves_nothing() {
    let home = tempfile::tempdir().unwrap();
    for arguments in [&[][..], &["play", "wharf"]] {
        let mut game = Command::new(ICHOR);
        game.args(arguments).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env("ICHOR_HOME", home.path());
        let output = game.output().unwrap();
        let complaint = String::from_utf8(output.stderr).unwrap();
        assert_eq!((output.status.code(), complaint.lines().count()), (Some(1), 1), "{complaint}");
        assert!(complaint.contains("no display"), "{complaint}");
    }
    assert_eq!(home.path().read_dir().unwrap().count(), 0);
}
