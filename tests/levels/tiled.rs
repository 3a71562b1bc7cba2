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
fn a_turned_hex_and_data_in_a_cdata_section_give_the_same_map() {
    let turned = 2 | 1 << 28;
    for csv in [format!("1,{turned},3,0,1,1"), "\n<![CDATA[1,2,3,\n0,1,1]]>\n".to_owned()] {
        assert_eq!(import(&map(SQUARE, &layer("a", &csv)))["map"], json!([".#+", "#.."]), "{csv}");
    }
}

#[test]
fn no_other_element_or_attribute_changes_the_size_that_a_layer_is_held_to() {
    let short = layer("a", "1");
    let single = r#"<layer width="1" height="1" x:width="3" x:height="2"><data encoding="csv">1</data></layer>"#;
    for (body, cause) in [
        (format!(r#"<map infinite="1"/>{short}"#), "a `<map>` cannot be inside another element"),
        (
            short.replace("<data", r#"<layer width="1" height="1"/><data"#),
            "this layer has 1 tiles, but its size needs 6",
        ),
        (single.to_owned(), "this layer has 1 tiles, but its size needs 6"),
    ] {
        Desk::with(&[("a.tmx", &map(SQUARE, &body))]).refuses("import a.tmx", &format!("a.tmx:3: {cause}"));
    }
}

#[test]
fn the_limit_on_tiles_is_for_all_of_a_maps_files_together() {
    let set = r#"<tileset name="t" tilewidth="16" tileheight="16" tilecount="200000"/>"#;
    let sets = r#"<tileset firstgid="9" source="a.tsx"/><tileset firstgid="300000" source="b.tsx"/>"#;
    Desk::with(&[("a.tmx", &map(SQUARE, sets)), ("a.tsx", set), ("b.tsx", set)])
        .refuses("import a.tmx", "b.tsx:1: the tile sets are over the limit");
}

#[test]
fn a_tile_object_has_its_tile_sets_class() {
    let set = r#"<tileset firstgid="9" name="s" class="start" tilewidth="16" tileheight="16" tilecount="1"/>"#;
    let placed = r#"<objectgroup><object id="1" gid="9" x="16" y="16" width="16" height="16"/></objectgroup>"#;
    assert_eq!(import(&map(SQUARE, &[set, &layer("a", "1,1,1,1,1,1"), placed].concat()))["start"], json!([1, 0]));
}

#[test]
fn a_layers_mistake_is_on_its_own_line_though_a_tile_set_has_its_name() {
    let set = r#"<tileset firstgid="9" name="Mud &amp; water" tilewidth="16" tileheight="16" tilecount="1"/>"#;
    let body = format!("{set}\n{}", layer("Mud &amp; water", "1,1,1,1,1,1"));
    Desk::with(&[("a.tmx", &map(SQUARE, &body))]).refuses("import a.tmx", "a.tmx:4: the layer `Mud & water`");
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

const GROUND: &str = r#"<layer name="Ground" width="3" height="2"><data encoding="csv">1,1,1,1,1,1</data></layer>"#;

/// A layer with these attributes and a plain tile at (1, 0).
fn one_tile(attributes: &str) -> String {
    layer("NAME", "0,1,0,0,0,0").replace(r#"name="NAME""#, attributes)
}

#[test]
fn a_layer_is_a_terrain_by_its_class_its_name_or_its_group() {
    for (attributes, row) in [
        (r#"name="Walls""#, ".#."),
        (r#"name="COLLISION""#, ".#."),
        (r#"name="Copy of WallLayer 2""#, ".#."),
        (r#"name="Layer 2" class="Pits""#, ".:."),
        (r#"name="Walls" class="water" visible="0""#, ".~."),
        (r#"name="low_cover""#, ".o."),
        (r#"name="doors""#, ".+."),
        (r#"name="Wall shadows""#, "..."),
        (r#"name="Stone walls" class="decoration""#, "..."),
        (r#"name="Over the great hall's well""#, "..."),
    ] {
        assert_eq!(import(&map(SQUARE, &(GROUND.to_owned() + &one_tile(attributes))))["map"][0], row, "{attributes}");
    }
    let group =
        format!(r#"{GROUND}<group name="Walls">{}{}</group>"#, layer("a", "1,0,0,0,0,0"), layer("Door", "0,1,0,0,0,0"));
    assert_eq!(import(&map(SQUARE, &group))["map"][0], "#+.");
}

#[test]
fn whatever_nearly_means_something_is_refused_with_a_suggestion() {
    let square = |body: &str| map(SQUARE, body);
    for (text, place, meant) in [
        (square(&one_tile(r#"name="Wals""#)), "a.tmx:3", "wall"),
        (square(&one_tile(r#"name="Colision""#)), "a.tmx:3", "collision"),
        (square(&one_tile(r#"name="Deep water""#)), "a.tmx:3", "water"),
        (square(&one_tile(r#"name="a" class="dor""#)), "a.tmx:3", "door"),
        (square(&layer("a", "1,2,1,1,1,1")).replace("\"Wall\"", "\"Walll\""), "a.tmx:2", "wall"),
        (square(&objects(&[("cultst", 8, 8)])), "a.tmx:4", "cultist"),
        (square(&objects(&[("Deap One", 8, 8)])), "a.tmx:4", "deep_one"),
        (square(&objects(&[("strat", 8, 8)])), "a.tmx:4", "start"),
    ] {
        let said = Desk::with(&[("a.tmx", &text)]).run("import a.tmx", 1);
        assert!(said.contains(place) && said.contains(&format!("did you mean `{meant}`?")), "{said}");
    }
    let scenery =
        ["chair", "flowers", "arrow", "barrow", "sound", "pot", "star", "light", "spawn"].map(|class| (class, 8, 8));
    assert_eq!(import(&square(&objects(&scenery)))["units"], json!([]));
}

#[test]
fn a_unit_is_placed_however_its_kind_is_written_and_by_a_tile_or_a_layer_too() {
    let placed = json!([{"id": "deep_one", "kind": "deep_one", "at": [1, 0]}]);
    let mut maps = ["Deep One", "DeepOne", " deep-one"].map(|class| map(SQUARE, &objects(&[(class, 24, 8)]))).to_vec();
    maps.push(map(SQUARE, &objects(&[("", 24, 8)]).replace("<objectgroup>", r#"<objectgroup name="Deep Ones">"#)));
    maps.push(map(SQUARE, &one_tile(r#"name="Deep Ones""#)));
    maps.push(map(SQUARE, &layer("a", "1,3,1,1,1,1")).replace("\"door\"", "\"deep_one\""));
    for text in maps {
        assert_eq!(import(&text)["units"], placed, "{text}");
    }
    assert_eq!(import(&map(SQUARE, &layer("Lair", "1,1,1,0,0,0")))["lair"], json!(null));
}

#[test]
fn terrain_drawn_as_objects_is_not_left_out_in_silence() {
    let body = objects(&[("", 8, 8)]).replace("<objectgroup>", r#"<objectgroup name="Collisions">"#);
    let desk = Desk::with(&[("a.tmx", &map(SQUARE, &body))]);
    let said = String::from_utf8(desk.output("import a.tmx", 0).stderr).unwrap();
    assert!(said.starts_with("warning: a.tmx:4: objects make no terrain, so this `Collisions`"), "{said}");
}

#[test]
fn a_tile_object_is_where_its_alignment_offset_size_and_rotation_draw_it() {
    let start = |set: &str, offset: &str, object: &str| {
        let body = format!(r#"{GROUND}<objectgroup><object gid="1" type="start" {object}/></objectgroup>"#);
        import(&map(SQUARE, &body).replace(r#"columns="3">"#, &format!("{set}>{offset}")))["start"].clone()
    };
    let anchors = ["topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright"];
    for (index, anchor) in anchors.into_iter().enumerate() {
        // It is three cells wide, so that any other alignment would miss.
        let (x, y) = (24 * (index as i32 % 3), 24 * (index as i32 / 3));
        let object = format!(r#"x="{x}" y="{y}" width="48" height="48""#);
        assert_eq!(start(&format!(r#"objectalignment="{anchor}""#), "", &object), json!([1, 1]), "{anchor}");
    }
    for (offset, object) in [
        ("", r#"x="16" y="32""#),
        ("", r#"x="16" y="16" width="16" height="16" rotation="90""#),
        (r#"<tileoffset x="16" y="-16"/>"#, r#"x="0" y="48" width="16" height="16""#),
        (r#"<tileoffset x="-8" y="8"/>"#, r#"x="24" y="24" width="64" height="64""#),
    ] {
        assert_eq!(start("", offset, object), json!([1, 1]), "{offset} {object}");
    }
}

#[test]
fn offsets_move_layers_and_objects_against_the_ground() {
    let start = r#"<objectgroup><object type="start" x="8" y="8"/></objectgroup>"#;
    let walls = one_tile(r#"name="Walls""#);
    let group = |x: i32, y: i32, body: &str| format!(r#"<group offsetx="{x}" offsety="{y}">{body}</group>"#);
    for (body, rows, at) in [
        (group(160, -48, &format!("{GROUND}{walls}{start}")), [".#.", "..."], [0, 0]),
        (GROUND.to_owned() + &group(16, 0, &group(0, 16, &format!("{walls}{start}"))), ["...", "..#"], [1, 1]),
        (GROUND.to_owned() + &group(8, -8, &walls) + start, [".#.", "..."], [0, 0]),
        (group(-32, 0, GROUND) + start, ["...", "..."], [2, 0]),
    ] {
        let answer = import(&map(SQUARE, &body));
        assert_eq!((&answer["map"], &answer["start"]), (&json!(rows), &json!(at)), "{body}");
    }
}

#[test]
fn hexes_with_odd_sizes_do_not_drift() {
    let tiles =
        format!(r#"<layer width="60" height="60"><data encoding="csv">{}</data></layer>"#, vec!["1"; 3600].join(","));
    // Tiled draws tiles of 15 by 15, with a side of 8, 14 pixels apart one way and 11 the other.
    let (along, across) = (58 * 14 + 7, 58 * 11 + 7);
    for (axis, x, y) in [("y", along, across), ("x", across, along)] {
        let text = format!(
            r#"<map version="1" width="60" height="60" tilewidth="15" tileheight="15" orientation="hexagonal"
            hexsidelength="8" staggeraxis="{axis}" staggerindex="odd">{TILES}{tiles}
            <objectgroup><object type="start" x="{x}" y="{y}"/></objectgroup></map>"#
        );
        assert_eq!(import(&text)["start"], json!([58, 58]), "{axis}");
    }
}

#[test]
fn an_instance_has_its_own_class_or_else_its_templates() {
    let objects = r#"<object template="a.tx" x="8" y="8"/><object template="a.tx" class="wisp" x="24" y="8"/>"#;
    let text = map(SQUARE, &format!("{GROUND}<objectgroup>{objects}</objectgroup>"));
    let desk = Desk::with(&[("a.tmx", &text), ("a.tx", r#"<template><object class="cultist"/></template>"#)]);
    let units = &desk.json("import a.tmx")["units"];
    assert_eq!([&units[0]["kind"], &units[1]["kind"]], ["cultist", "wisp"]);
}

#[test]
fn what_an_import_does_not_need_may_be_absent_or_unset() {
    let bare = r#"name="t" tilewidth="16" tileheight="16"><image source="absent.png"/><tile id="1" type="wall"/>
        <wangsets><wangset><wangcornercolor/></wangset></wangsets></tileset>"#;
    let unset = r#"<properties><property name="tint" type="color" value=""/>
        <property name="big" type="int" value="99999999999"/></properties>"#;
    let text = map(SQUARE, &(unset.to_owned() + &layer("a", "1,2,1,1,1,1")));
    for set in [format!(r#"<tileset firstgid="1" {bare}"#), r#"<tileset firstgid="1" source="t.tsx"/>"#.to_owned()] {
        let desk = Desk::with(&[("a.tmx", &text.replace(TILES, &set)), ("t.tsx", &format!("<tileset {bare}"))]);
        assert_eq!(desk.json("import a.tmx")["map"], json!([".#.", "..."]));
    }
}

#[test]
fn a_json_file_or_a_tile_set_is_told_what_to_do() {
    let text = map(SQUARE, r#"<tileset firstgid="9" source="t.tsj"/>"#);
    let desk = Desk::with(&[("a.tmj", "{}"), ("a.json", "{}"), ("t.tsj", " {}"), ("a.tmx", &text), ("t.tsx", TILES)]);
    for file in ["a.tmj", "a.json", "t.tsj", "a.tmx"] {
        desk.refuses(&format!("import {file}"), "export a map as TMX, a tile set as TSX");
    }
    desk.refuses("import t.tsx", "it is a tile set");
}
