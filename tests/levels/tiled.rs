use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use serde_json::json;

use super::Desk;

const SQUARE: &str = r#"orientation="orthogonal""#;
/// Tile 1 is plain, 2 is a wall and 3 is a door.
const TILES: &str = r#"<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="3" columns="3"><image source="absent.png" width="48" height="16"/><tile id="1" type="Wall"/><tile id="2" class="door"/></tileset>"#;

/// Three cells by two. The body starts on line 3.
fn map(kind: &str, body: &str) -> String {
    format!(
        "<map version=\"1.10\" width=\"3\" height=\"2\" tilewidth=\"16\" tileheight=\"16\" {kind}>\n{TILES}\n{body}\n</map>"
    )
}

fn layer(name: &str, csv: &str) -> String {
    format!(r#"<layer name="{name}" width="3" height="2"><data encoding="csv">{csv}</data></layer>"#)
}

fn packed(compression: &str, bytes: &[u8]) -> String {
    let data = format!(r#"<data encoding="base64" compression="{compression}">{}</data>"#, STANDARD.encode(bytes));
    format!(r#"<layer name="a" width="3" height="2">{data}</layer>"#)
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn objects(objects: &[(&str, i32, i32)]) -> String {
    let object =
        |(id, (class, x, y))| format!("\n<object id=\"{id}\" type=\"{class}\" x=\"{x}\" y=\"{y}\"><point/></object>");
    let objects: Vec<_> = (1..).zip(objects.iter().copied()).map(object).collect();
    format!("{}<objectgroup>{}</objectgroup>", layer("a", "1,1,1,1,1,2"), objects.concat())
}

fn import(text: &str) -> serde_json::Value {
    Desk::with(&[("a.tmx", text)]).json("import a.tmx")
}

#[test]
fn terrain_comes_from_classes_and_layer_names_and_the_top_wins() {
    let top = format!("<group>{}</group>", layer("WATER", "0,1,0,1,3,0") + &layer("moss", "1,0,1,0,0,0"));
    assert_eq!(import(&map(SQUARE, &(layer("ground", "1,2,2,1,1,0") + &top)))["map"], json!([".~#", "~+#"]));
}

#[test]
fn every_compression_gives_the_same_map() {
    let bytes = [1_u32, 2, 3, 0, 1 | 1 << 31, 1].map(u32::to_le_bytes).concat();
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    gzip.write_all(&bytes).unwrap();
    let zstd = compress_to_vec(bytes.as_slice(), CompressionLevel::Fastest);
    for (name, data) in [("zlib", zlib(&bytes)), ("gzip", gzip.finish().unwrap()), ("zstd", zstd)] {
        assert_eq!(import(&map(SQUARE, &packed(name, &data)))["map"], json!([".#+", "#.."]), "{name}");
    }
}

#[test]
fn every_stagger_keeps_its_neighbours_and_its_objects() {
    for (axis, index, pixel, rows, start) in [
        ("y", "odd", (30, 20), json!(["...", "..#"]), [1, 1]),
        ("y", "even", (30, 20), json!(["###", "...", "..#"]), [1, 2]),
        ("x", "odd", (20, 30), json!(["..", "..", ".#"]), [1, 1]),
        ("x", "even", (20, 14), json!(["##", "..", "..", ".#"]), [0, 2]),
    ] {
        let kind = format!(r#"orientation="hexagonal" hexsidelength="8" staggeraxis="{axis}" staggerindex="{index}""#);
        let answer = import(&map(&kind, &objects(&[("start", pixel.0, pixel.1)])));
        assert_eq!((&answer["grid"], &answer["map"], &answer["start"]), (&json!("hex"), &rows, &json!(start)));
    }
}

#[test]
fn an_infinite_map_is_cut_to_what_is_painted() {
    let chunk = |x| format!(r#"<chunk x="{x}" y="-17" width="2" height="1">1,3</chunk>"#);
    let body =
        |x| format!(r#"<layer width="3" height="2"><data encoding="csv">{}{}</data></layer>"#, chunk(-3), chunk(x));
    let infinite = format!(r#"{SQUARE} infinite="1""#);
    assert_eq!(import(&map(&infinite, &body(0)))["map"], json!([".+#.+"]));
    Desk::with(&[("a.tmx", &map(&infinite, &body(5000)))]).refuses("import a.tmx", "a.tmx:1: the width is 5005");
}

#[test]
fn objects_become_marks_and_units_that_can_fight() {
    let marks =
        [("Start", 1, 1), ("lair", 40, 8), ("poi", 24, 8), ("tree", -90, 0), ("detective", 8, 24), ("cultist", 24, 24)];
    let desk = Desk::with(&[("a.tmx", &map(SQUARE, &objects(&marks)))]);
    let answer = desk.json("import a.tmx");
    assert_eq!(
        [&answer["start"], &answer["lair"], &answer["pois"]],
        [&json!([0, 0]), &json!([2, 0]), &json!([[1, 0]])]
    );
    assert_eq!(answer["units"][1], json!({"id": "cultist", "kind": "cultist", "at": [1, 1]}));
    desk.write("a.ron", &desk.run("import a.tmx", 0));
    assert_eq!(desk.json("import a.ron"), answer);
    assert_eq!(desk.json("sim a.tmx"), desk.json("sim a.ron"));
}

#[test]
fn a_mistake_is_given_with_its_file_and_line() {
    let square = |body: &str| map(SQUARE, body);
    for (text, message) in [
        ("just words".to_owned(), "a.tmx:1: this is not a Tiled file"),
        (square("").replace("</map>", ""), "the file ends inside `<map>`"),
        (square("<group></layer>"), "a.tmx:3: the XML is damaged"),
        (map(r#"orientation="isometric""#, ""), "a.tmx:1: the map is isometric"),
        (square("").replace("width=\"3\"", "width=\"99999\""), "a.tmx:1: the width is 99999 cells"),
        (square("").replace("tilecount=\"3\"", "tilecount=\"4000000000\""), "a.tmx:2: the tile sets are over"),
        (square(&layer("a", "1,1")), "a.tmx:3: this layer has 2 tiles, but its size needs 6"),
        (square(&layer("a", "1,1,1,\n1,x,1")), "a.tmx:4: `x` is not a tile's number"),
        (square(&packed("zlib", b"rubbish")), "a.tmx:3: the zlib data is damaged"),
        (square(&packed("zlib", &zlib(&vec![0; 1 << 22]))), "a.tmx:3: this layer has more than the 6 tiles"),
        (square(&"<group>".repeat(9_000)), "a.tmx:3: elements are nested"),
        (square(r#"<tileset firstgid="9" source="lost.tsx"/>"#), "a.tmx:3: this needs lost.tsx"),
        (square("<objectgroup>\n<object x=\"left\" y=\"0\"/></objectgroup>"), "a.tmx:4: "),
        (square(&objects(&[("poi", 8, 8), ("lair", 40, 24)])), "a.tmx:5: this `lair` on (2, 1) is in a wall"),
        (square(&objects(&[("cultist", -8, 8)])), "a.tmx:4: this `cultist` is off the map"),
        (square(&objects(&[("start", 8, 8), ("start", 24, 8)])), "a.tmx:5: this `start` on (1, 0) is a second one"),
    ] {
        Desk::with(&[("a.tmx", &text)]).refuses("import a.tmx", message);
    }
}

#[test]
fn a_template_that_names_itself_is_refused() {
    let object = r#"<object template="a.tx" x="0" y="0"/>"#;
    let files =
        [map(SQUARE, &format!("<objectgroup>{object}</objectgroup>")), format!("<template>{object}</template>")];
    Desk::with(&[("a.tmx", &files[0]), ("a.tx", &files[1])]).refuses("import a.tmx", "a.tx:1: only an object in a map");
}
