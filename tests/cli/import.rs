//! `ichor import` on what is a scene already. `tests/levels` has the other formats.

use super::*;

#[test]
fn a_scene_put_on_the_other_grid_keeps_all_but_its_grid() {
    let desk = Desk::new();
    for (scene, grid) in [("wharf", "square"), ("chapel", "hex")] {
        desk.write("copy.ron", &desk.text(&format!("import {scene} --grid {grid}")));
        assert_eq!(desk.json("sim copy.ron"), desk.json(&format!("sim {scene} --grid {grid}")));
    }
}

#[test]
fn a_scene_keeps_its_comments_unless_they_could_steer_a_terminal() {
    let desk = Desk::new();
    let crypt = desk.read(&format!("{MOD}/scenes/crypt.ron"));
    for (comment, is_kept) in [("\tplain", true), ("\u{9b}2J\u{202e}", false)] {
        desk.write("noted.ron", &format!("// {comment}\n{crypt}"));
        let text = desk.text("import noted.ron --data MOD");
        assert_eq!((text.starts_with("// "), text.contains("Crypt")), (is_kept, true), "{text:?}");
    }
}
