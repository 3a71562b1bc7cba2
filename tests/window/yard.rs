//! A small battle, and where to click in it. `tests/wine` shares this file.

use super::desktop::{Desktop, wait_for};

pub const USUAL: (f32, f32) = (1280.0, 720.0);
/// The width of the yard's cells.
const CELL: f32 = 82.0;
pub const END_TURN: (f32, f32) = (1160.0, 680.0);
pub const CONFIRM: (f32, f32) = (740.0, 510.0);
/// From a battle. Settings is the menu's third button.
pub const TO_SETTINGS: [&str; 5] = ["Escape", "Down", "Down", "Down", "Return"];

/// A yard five rows deep, with the occultist at (2, 2) and a dummy, one spell from death, at (6, 2).
pub fn write_yard(desktop: &Desktop, grid: &str) {
    let units = r#"(id: "ada", kind: "occultist", at: (2, 2)), (id: "x", kind: "dummy", at: (6, 2), hp: 1)"#;
    desktop
        .write("yard.ron", &format!(r#"(name: "Yard", grid: {grid}, map: {:?}, units: [{units}])"#, ["........."; 5]));
}

/// The pixel at the middle of a cell in the yard's middle row. The yard is centred between the panels.
pub fn cell(column: u8, (width, height): (f32, f32)) -> (f32, f32) {
    let scale = (width / USUAL.0).min(height / USUAL.1).max(1.0).min(width / 960.0);
    (width / 2.0 + scale * (10.0 + CELL * (f32::from(column) - 4.0)), height / 2.0 - scale * 23.0)
}

/// Walks, undoes that with the key marked Z, and casts Ward with a key of the digit row.
pub fn play_by_layout(desktop: &Desktop, save: &str, z_key: &str) {
    desktop.keys(&["Right", "space"]);
    desktop.wait_for_log(save, "walks to (3, 2)", true);
    desktop.keys(&[z_key]);
    desktop.wait_for_log(save, "walks", false);
    desktop.keys(&["12"]);
    desktop.wait_for_log(save, "uses Ward", true);
}

/// From a battle in a window of the usual size, on a screen of 1600 by 900 with a window manager.
pub fn assert_full_screen_is_left_for_the_same_place(desktop: &Desktop) {
    const FULL_SCREEN: (f32, f32) = (640.0, 300.0);
    const WINDOW: (f32, f32) = (540.0, 375.0);
    let before = desktop.place();
    desktop.keys(&TO_SETTINGS);
    desktop.click(FULL_SCREEN);
    wait_for("the full screen", || desktop.place() == [0, 0, 1600, 900]);
    wait_for("the window's old place", || {
        desktop.click(WINDOW);
        desktop.place() == before
    });
}
