//! Generators, set pieces and hunt scenes in a mod.

use super::Desk;

const GENERATOR: &str = r#"Generator(
    name: "Mine", grid: Hex, size: (40, 30), plot: (8, 8), loops: 80,
    layout: Cellars(doors: 0, locked: 0, pillars: 0),
    water: (percent: 0, grain: 4), pits: (percent: 0, grain: 4), cover: 0, lamp_spacing: 9,
    lairs: ["shaft"],
    monsters: (packs: [["cultist"]]),
)"#;
const PIECE: &str = "SetPiece(map: [\n\".......\",\n\".:::::.\",\n\"...L...\",\n\".......\",\n])";

fn desk(generator: &str, piece: &str) -> Desk {
    Desk::with(&[("mod/generators/mine.ron", generator), ("mod/set_pieces/shaft.ron", piece)])
}

#[test]
fn a_mod_adds_a_generator_with_its_own_lair() {
    let level = desk(GENERATOR, PIECE).json("import mine --data mod");
    assert_eq!(level["map"].as_array().unwrap().len(), 30);
    assert!(level["map"].to_string().contains(".:::::."));
    let units = level["units"].as_array().unwrap();
    assert!(!units.is_empty() && units.iter().all(|unit| unit["kind"] == "cultist"));
}

#[test]
fn a_mistake_is_given_with_its_file_and_line() {
    for (wrong, right, place, cause) in [
        ("(40, 3000)", "(40, 30)", "mine.ron:2", "must be from 30 to 256"),
        ("doors: 101", "doors: 0", "mine.ron:3", "`doors` is 101"),
        ("\"shafts\"", "\"shaft\"", "mine.ron:5", "did you mean `shaft`?"),
        ("\"detective\"", "\"cultist\"", "mine.ron:6", "must be a monster"),
        (".......", "...L...", "mine.ron:5", "marks no lair"),
        ("...L..x", "...L...", "shaft.ron:4", "`x` means nothing here"),
    ] {
        let desk = desk(&GENERATOR.replace(right, wrong), &PIECE.replace(right, wrong));
        desk.refuses("trail mine --data mod", place);
        desk.refuses("trail mine --data mod", cause);
    }
    let scene = "Scene(name: \"A\", grid: Hex, map: [\"..#\"], units: [],\nstart: (0, 0),\nlair: (2, 0))";
    Desk::with(&[("a.ron", scene)]).refuses("trail a.ron", "a.ron:3");
}
