use resvg::tiny_skia::Pixmap;
use serde_json::json;

use super::{Desk, moving_ai};

fn desk() -> Desk {
    Desk::with(&[("a.map", &moving_ai(&["....@.", ".@..@.", "....@."]))])
}

#[test]
fn the_shortest_length_cuts_no_corner() {
    let length = |words: &str| desk().json(&format!("trail a.map --from 0,0 {words}"))["shortest_length"].clone();
    assert_eq!(length("--to 3,2"), json!(4.4142));
    assert_eq!(length("--to 3,2 --grid hex"), json!(4.0));
    assert_eq!(length("--to 0,0"), json!(0.0));
}

#[test]
fn shortcomings_are_reported() {
    let desk = Desk::with(&[("a.map", &moving_ai(&[&".".repeat(30)]))]);
    let words = "trail a.map --from 0,0 --to 9,0 --poi 29,0";
    assert_eq!(desk.json(words)["shortcomings"], json!(["too-short", "misses-points"]));
    assert!(desk.run(words, 0).contains("misses-points"));
}

#[test]
fn a_bad_cell_is_named() {
    for (words, message) in [
        ("--from -1,0 --to 3,2", "the start (-1, 0) is off the map"),
        ("--from 0,0 --to 0,70000", "the goal (0, 70000) is off the map"),
        ("--from 1,1 --to 3,2", "the start (1, 1) is in a wall"),
        ("--from 0,0 --to 5,0", "the goal (5, 0) is cut off"),
        ("--from 0,0 --to 3,2 --poi 4,0", "the point of interest (4, 0) is in a wall"),
    ] {
        desk().refuses(&format!("trail a.map {words}"), message);
    }
    assert!(desk().run("trail a.map --from 0 --to 3,2", 2).contains("such as 12,5"));
    assert!(desk().run("trail a.map --from 0,0", 2).contains("--to"));
    desk().refuses("trail cavs", "did you mean `caves`?");
}

#[test]
fn the_picture_shows_the_trail() {
    let desk = desk();
    desk.run("trail caves --png a.png", 0);
    let picture = Pixmap::load_png(desk.0.path().join("a.png")).unwrap();
    let ichor =
        picture.pixels().iter().filter(|pixel| (pixel.red(), pixel.green(), pixel.blue()) == (0x8c, 0xf0, 0x70));
    assert!(ichor.count() > 1_000);
    desk.refuses("trail caves --png nowhere/a.png", "a.png cannot be written");
}

#[test]
fn a_generated_level_is_printed_as_a_scene_for_hunts_only() {
    let desk = desk();
    desk.write("b.ron", &desk.run("import cellars --seed 3", 0));
    let scene = desk.json("import b.ron");
    assert_eq!(scene, desk.json("import cellars --seed 3"));
    assert_eq!(desk.json("trail b.ron")["trail"][0], scene["start"]);
    desk.refuses("explain b.ron --unit cultist", "is a map for hunts");
    assert_eq!(desk.json("sim b.ron")["unfinished"], 0);
}
