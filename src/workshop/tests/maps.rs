use std::sync::Arc;

use super::*;
use crate::testing::{frozen, write_files, zipped};

const TILES: &str = r#"<tileset name="t" tilewidth="16" tileheight="16" tilecount="2" columns="2"><tile id="1" type="wall"/></tileset>"#;
const MAP: &str = r#"<map version="1.10" orientation="orthogonal" width="3" height="1" tilewidth="16" tileheight="16">
<tileset firstgid="1" source="../tiled/t.tsx"/>
<layer name="a" width="3" height="1"><data encoding="csv">1,1,2</data></layer>
<objectgroup><object id="1" type="ghoul" x="8" y="8"><point/></object></objectgroup></map>"#;

/// The scene `crypt`, which must be the same from a folder and from a zip.
fn crypt(more: &[(&str, &str)]) -> String {
    let own = [("scenes/crypt.tmx", MAP), ("monsters/ghoul.ron", r#"(extends: "wisp")"#)];
    let files = [&own, more].concat();
    let (folder, elsewhere) = (write_files(&files), write_files(&[("tiled/t.tsx", TILES)]));
    std::fs::write(elsewhere.path().join("m.zip"), zipped(&files)).unwrap();
    let [plain, packed] = [folder.path().to_owned(), elsewhere.path().join("m.zip")].map(|root| {
        let layers = DataLayers { base: Some(Arc::new(frozen())), mods: vec![root], ..DataLayers::default() };
        match layers.sources().and_then(Content::load) {
            Ok(content) => content.scenes[content.scenes.find("crypt").unwrap()].to_ron(),
            Err(problems) => problems.to_string().split_once("crypt.tmx: ").unwrap().1[..18].to_owned(),
        }
    });
    assert_eq!(plain, packed);
    plain
}

#[test]
fn a_tiled_map_among_the_scenes_is_one_and_can_be_patched_or_replaced() {
    let tiles = ("tiled/t.tsx", TILES);
    let plain = crypt(&[tiles]);
    assert!(plain.contains("\"..#\"") && plain.contains("kind: \"ghoul\""), "{plain}");
    let patched = crypt(&[tiles, ("scenes/crypt.ron", r#"(extends: "crypt", name: "Vault")"#)]);
    assert_eq!(patched, plain.replace("\"crypt\"", "\"Vault\""));
    assert!(crypt(&[("scenes/crypt.ron", r#"(name: "", grid: Hex, map: ["~"], units: [])"#)]).contains("\"~\""));
    assert_eq!(crypt(&[]), "line 2: this needs");
}
