use serde_json::json;

use super::{Desk, moving_ai};

#[test]
fn every_mark_is_read_whatever_the_line_ends() {
    let text = moving_ai(&[".GS@", "OTW."]);
    let desk = Desk::with(&[("a.map", &text), ("b.MAP", &format!("\u{feff}{}\r\n", text.replace('\n', "\r\n")))]);
    for file in ["a.map", "b.MAP"] {
        let answer = desk.json(&format!("import {file}"));
        assert_eq!((&answer["grid"], &answer["map"]), (&json!("square"), &json!(["...#", "###."])));
    }
    assert_eq!(desk.json("import a.map --grid hex")["grid"], "hex");
}

#[test]
fn a_mistake_is_given_with_its_file_and_line() {
    let good = moving_ai(&["...", "..."]);
    for (text, message) in [
        (String::new(), "a.map:1: the file ends before its `map` line"),
        (good.replace("height 2", "height two"), "a.map:2: the height `two` is not a whole number"),
        (good.replace("width 3", "width 1025"), "a.map:3: the width is 1025 cells, but must be from 1 to 1024"),
        (good.replace("width 3\n", ""), "a.map:3: no `width` line"),
        (good.replace("map\n", ""), "a.map:4: expected"),
        (good.replace("height 2", "height 3"), "a.map:6: the map ends after 2 rows"),
        (good.replace("height 2", "height 1"), "a.map:6: the map has more rows"),
        (moving_ai(&["...", ".."]), "a.map:6: this row has 2 cells"),
        (moving_ai(&[".x.", "..."]), "a.map:5: `x` in column 2"),
    ] {
        Desk::with(&[("a.map", &text)]).refuses("import a.map", message);
    }
    Desk::with(&[]).refuses("import a.map", "a.map: it cannot be read");
}

#[test]
fn the_largest_map_is_read_and_crossed() {
    let row = ".".repeat(1024);
    let desk = Desk::with(&[("a.map", &moving_ai(&vec![row.as_str(); 1024]))]);
    let answer = desk.json("trail a.map --from 1023,1023 --to 993,1013");
    assert_eq!((&answer["shortest_length"], &answer["interesting"]), (&json!(34.1421), &json!(true)));
}
