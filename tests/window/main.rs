//! Plays in a real window. These need Xvfb, xdotool and xprop: `cargo test --test window -- --ignored`.

mod desktop;

use std::process::Command;

use desktop::{Desktop, ICHOR};

const USUAL: (f32, f32) = (1280.0, 720.0);
const END_TURN: (f32, f32) = (1160.0, 680.0);
const CONFIRM: (f32, f32) = (740.0, 420.0);
const UNDO: (f32, f32) = (1057.0, 31.0);
const COVER_BRUSH: (f32, f32) = (125.0, 69.0);
const AGAIN: (f32, f32) = (480.0, 494.0);

/// A yard five rows deep, with the occultist at (2, 2) and a dummy, one spell from death, at (6, 2).
fn yard(desktop: &mut Desktop, grid: &str) {
    let units = r#"(id: "ada", kind: "occultist", at: (2, 2)), (id: "x", kind: "dummy", at: (6, 2), hp: 1)"#;
    desktop
        .write("yard.ron", &format!(r#"(name: "Yard", grid: {grid}, map: {:?}, units: [{units}])"#, ["........."; 5]));
    desktop.open(&["play", "yard.ron", "--seed", "7"]);
}

/// The pixel at the middle of a cell in the yard's middle row. The yard is centred between the panels.
fn cell(column: u8, (width, height): (f32, f32)) -> (f32, f32) {
    let scale = (width / USUAL.0).min(height / USUAL.1);
    (width / 2.0 + scale * (103.0 + 82.0 * (f32::from(column) - 4.0)), height / 2.0 - scale * 12.0)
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
fn the_title_starts_a_typed_seed_and_a_killed_game_goes_on_from_its_save() {
    let mut desktop = Desktop::new();
    desktop.open(&[]);
    desktop.keys(&["Down", "4", "2", "Return"]);
    desktop.wait_for_log("chapel-42", "Round 1", true);
    desktop.keys(&["2", "Return", "Return"]);
    desktop.wait_for_log("chapel-42", "uses Overwatch", true);
    desktop.wait_for_log("chapel-42", "Round 2", true);

    let save = desktop.save("chapel-42");
    desktop.open(&["play", save.to_str().unwrap()]);
    desktop.keys(&["Return", "Return"]);
    desktop.wait_for_log("chapel-42", "Round 3", true);
    desktop.assert_verifies("chapel-42");
}

#[test]
#[ignore = "needs Xvfb"]
fn clicks_land_at_every_display_scaling_and_after_a_resize() {
    for (dpi, size) in [(96, (800.0, 600.0)), (144, (1920.0, 1080.0)), (192, (2000.0, 1400.0))] {
        let mut desktop = Desktop::new();
        desktop.set_dpi(dpi);
        yard(&mut desktop, "Hex");
        desktop.resize(size);
        desktop.click(cell(0, size));
        desktop.wait_for_log("yard-7", "walks to (0, 2)", true);
        desktop.resize((60.0, 40.0));
        desktop.resize(USUAL);
        desktop.click(cell(1, USUAL));
        desktop.wait_for_log("yard-7", "walks to (1, 2)", true);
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
fn the_title_starts_a_hunt_whose_trail_is_followed_with_one_key() {
    let mut desktop = Desktop::new();
    desktop.open(&[]);
    desktop.keys(&["Tab", "5", "Return"]);
    desktop.wait_for_log("caves-5", "The trail begins", true);
    desktop.keys(&["F3", "Escape", "f"]);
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
    let folder = desktop.home.path().join("mod");
    std::fs::create_dir_all(folder.join("figures")).unwrap();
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
