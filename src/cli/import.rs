use std::path::Path;

use serde_json::json;

use super::args::Options;
use super::{Answer, json_line};
use crate::levels::{Figure, Origin};

pub fn run(map: &Path, options: &Options) -> anyhow::Result<Answer> {
    let (content, origin) = options.map(map)?;
    let sketch = origin.sketch(&content, options.grid, options.seed.unwrap_or_default())?;
    let grid = sketch.board.grid();
    if !options.json {
        // A scene's own text keeps its clock, its objective and its comments.
        let own_text = match origin {
            Origin::Scene(id) if grid == content.scenes[id].grid => {
                let path = format!("scenes/{}.ron", content.scenes.name(id));
                content.sources.iter().find(|source| source.path == path).map(|source| source.text.clone())
            }
            _ => None,
        };
        return Ok(own_text.unwrap_or_else(|| sketch.to_scene(&content).to_ron()).into());
    }
    let unit = |Figure { id, kind, at }: &Figure| json!({"id": id, "kind": content.archetypes.name(*kind), "at": at});
    let answer = json!({
        "name": sketch.name,
        "grid": format!("{grid:?}").to_lowercase(),
        "map": sketch.board.to_rows(),
        "start": sketch.start,
        "lair": sketch.lair,
        "pois": sketch.pois,
        "units": sketch.units.iter().map(unit).collect::<Vec<_>>(),
    });
    Ok(json_line(&answer)?.into())
}
