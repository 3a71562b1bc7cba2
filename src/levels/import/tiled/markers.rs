//! Puts a start, a lair, a point of interest or a unit on the sketch.

use super::names::Marker;
use crate::content::{Content, limits};
use crate::grid::Cell;
use crate::levels::Sketch;

pub struct Placed<'a> {
    pub marker: Marker,
    pub at: Cell,
    /// A unit's id, unless it is empty.
    pub name: &'a str,
}

impl Marker {
    pub fn class(self, content: &Content) -> &str {
        match self {
            Self::Start => "start",
            Self::Lair => "lair",
            Self::Poi => "poi",
            Self::Unit(kind) => content.archetypes.name(kind),
        }
    }
}

impl Placed<'_> {
    pub fn place(self, content: &Content, sketch: &mut Sketch) -> Result<(), String> {
        let Self { marker, at, name } = self;
        let (class, terrain) = (marker.class(content), sketch.board.at(at));
        let refuse = |cause: &str| Err(format!("this `{class}` on {at} {cause}"));
        match marker {
            _ if !terrain.is_walkable() => return refuse(&format!("is in {}, where nobody can stand", terrain.name())),
            Marker::Start | Marker::Lair if [sketch.start, sketch.lair].contains(&Some(at)) => {
                return refuse("shares its cell with the start or the lair");
            }
            Marker::Start | Marker::Lair => {
                let mark = if marker == Marker::Start { &mut sketch.start } else { &mut sketch.lair };
                if let Some(first) = mark.replace(at) {
                    return refuse(&format!("is a second one; the first is on {first}"));
                }
            }
            Marker::Poi if sketch.pois.contains(&at) => {}
            Marker::Poi if sketch.pois.len() == limits::LIST => {
                return refuse(&format!("is over the limit of {}", limits::LIST));
            }
            Marker::Poi => sketch.pois.push(at),
            Marker::Unit(_) if sketch.units.len() == limits::UNITS => {
                return refuse(&format!("is over the limit of {} units", limits::UNITS));
            }
            Marker::Unit(_) if sketch.units.iter().any(|unit| unit.at == at) => {
                return refuse("shares its cell with another unit");
            }
            Marker::Unit(kind) => sketch.add_unit(if name.is_empty() { class } else { name }, kind, at),
        }
        Ok(())
    }
}
