//! Objects whose class is `start`, `lair`, `poi` or a unit's kind.

use ::tiled::{Object, ObjectShape};

use super::frame::Frame;
use crate::content::{Archetype, Content, Id, limits};
use crate::levels::Sketch;

enum Class {
    Start,
    Lair,
    Poi,
    Unit(Id<Archetype>),
}

/// Marks the cell under the object's middle. An object of any other class is passed over.
pub fn place(
    object: &Object,
    offset: (f32, f32),
    frame: &Frame,
    content: &Content,
    sketch: &mut Sketch,
) -> Result<(), String> {
    // A tile object without a class of its own has its tile's.
    let inherited = || Some(object.get_tile()?.get_tile()?.user_type.clone());
    let name = Some(object.user_type.clone()).filter(|name| !name.is_empty()).or_else(inherited).unwrap_or_default();
    let name = name.trim();
    let lower = name.to_lowercase();
    let class = match (lower.as_str(), content.archetypes.find(name).or_else(|| content.archetypes.find(&lower))) {
        ("start", _) => Class::Start,
        ("lair", _) => Class::Lair,
        ("poi", _) => Class::Poi,
        (_, Some(kind)) => Class::Unit(kind),
        _ => return Ok(()),
    };
    let (x, y) = middle(object);
    let at = frame.cell_at_pixel((x + offset.0, y + offset.1)).ok_or(format!("this `{name}` is off the map"))?;
    let terrain = sketch.board.at(at);
    let refuse = |cause: &str| Err(format!("this `{name}` on {at} {cause}"));
    match class {
        _ if !terrain.is_walkable() => return refuse(&format!("is in {}, where nobody can stand", terrain.name())),
        Class::Start | Class::Lair if [sketch.start, sketch.lair].contains(&Some(at)) => {
            return refuse("shares its cell with the start or the lair");
        }
        Class::Start | Class::Lair => {
            let mark = if matches!(class, Class::Start) { &mut sketch.start } else { &mut sketch.lair };
            if let Some(first) = mark.replace(at) {
                return refuse(&format!("is a second one; the first is on {first}"));
            }
        }
        Class::Poi if sketch.pois.contains(&at) => {}
        Class::Poi if sketch.pois.len() == limits::LIST => {
            return refuse(&format!("is over the limit of {}", limits::LIST));
        }
        Class::Poi => sketch.pois.push(at),
        Class::Unit(_) if sketch.units.len() == limits::UNITS => {
            return refuse(&format!("is over the limit of {} units", limits::UNITS));
        }
        Class::Unit(_) if sketch.units.iter().any(|unit| unit.at == at) => {
            return refuse("shares its cell with another unit");
        }
        Class::Unit(kind) => {
            let id = if object.name.trim().is_empty() { content.archetypes.name(kind) } else { object.name.trim() };
            sketch.add_unit(id, kind, at);
        }
    }
    Ok(())
}

fn middle(object: &Object) -> (f32, f32) {
    let (dx, dy) = match &object.shape {
        // A tile object stands on its origin; other shapes hang from theirs.
        ObjectShape::Rect { width, height } if object.tile_data().is_some() => (width / 2.0, -height / 2.0),
        ObjectShape::Rect { width, height }
        | ObjectShape::Ellipse { width, height }
        | ObjectShape::Capsule { width, height }
        | ObjectShape::Text { width, height, .. } => (width / 2.0, height / 2.0),
        ObjectShape::Polygon { points } | ObjectShape::Polyline { points } => {
            let (x, y) = points.iter().fold((0.0, 0.0), |sum, point| (sum.0 + point.0, sum.1 + point.1));
            (x / points.len().max(1) as f32, y / points.len().max(1) as f32)
        }
        ObjectShape::Point(..) => (0.0, 0.0),
    };
    let (sin, cos) = object.rotation.to_radians().sin_cos();
    (object.x + dx * cos - dy * sin, object.y + dx * sin + dy * cos)
}
