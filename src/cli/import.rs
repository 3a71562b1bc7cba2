use std::path::Path;

use serde_json::json;

use super::args::Options;
use super::{Answer, json_line};
use crate::content::{Content, Id, Scene, printable};
use crate::grid::Grid;
use crate::levels::{MarkedUnit, Origin};

pub fn run(map: &Path, options: &Options) -> anyhow::Result<Answer> {
    let (content, origin) = options.map(map)?;
    let marked_map = origin.marked_map(&content, options.grid, options.seed.unwrap_or_default())?;
    let grid = marked_map.board.grid();
    match origin {
        _ if options.json => {}
        Origin::Scene(id) => return Ok(scene_text(&content, id, grid).into()),
        Origin::Generator(_) => return Ok(marked_map.to_scene(&content).to_ron().into()),
    }
    let unit =
        |MarkedUnit { id, kind, at }: &MarkedUnit| json!({"id": id, "kind": content.archetypes.name(*kind), "at": at});
    let answer = json!({
        "name": marked_map.name,
        "grid": format!("{grid:?}").to_lowercase(),
        "map": marked_map.board.to_rows(),
        "start": marked_map.start,
        "lair": marked_map.lair,
        "pois": marked_map.pois,
        "units": marked_map.units.iter().map(unit).collect::<Vec<_>>(),
    });
    Ok(json_line(&answer)?.into())
}

/// The scene's own text keeps its comments, so it is given if it is on this grid and is safe for a terminal.
fn scene_text(content: &Content, id: Id<Scene>, grid: Grid) -> String {
    let (scene, path) = (&content.scenes[id], format!("scenes/{}.ron", content.scenes.name(id)));
    let is_safe = |text: &str| text.split(['\n', '\t']).all(|part| printable(part) == part);
    match content.sources.iter().find(|source| source.path == path) {
        Some(source) if scene.grid == grid && is_safe(&source.text) => source.text.clone(),
        _ => Scene { grid, ..scene.clone() }.to_ron(),
    }
}
