//! Puts a start, a lair, a point of interest or a unit on the marked map.

use super::names::Marker;
use crate::content::{Content, limits};
use crate::grid::Cell;
use crate::levels::MarkedMap;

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
    pub fn place(self, content: &Content, marked_map: &mut MarkedMap) -> Result<(), String> {
        let Self { marker, at, name } = self;
        let (class, terrain) = (marker.class(content), marked_map.board.at(at));
        let refuse = |cause: &str| Err(format!("this `{class}` on {at} {cause}"));
        match marker {
            _ if !terrain.is_walkable() => return refuse(&format!("is in {}, where nobody can stand", terrain.name())),
            Marker::Start | Marker::Lair if [marked_map.start, marked_map.lair].contains(&Some(at)) => {
                return refuse("shares its cell with the start or the lair");
            }
            Marker::Start | Marker::Lair => {
                let mark = if marker == Marker::Start { &mut marked_map.start } else { &mut marked_map.lair };
                if let Some(first) = mark.replace(at) {
                    return refuse(&format!("is a second one; the first is on {first}"));
                }
            }
            Marker::Poi if marked_map.pois.contains(&at) => {}
            Marker::Poi if marked_map.pois.len() == limits::LIST => {
                return refuse(&format!("is over the limit of {}", limits::LIST));
            }
            Marker::Poi => marked_map.pois.push(at),
            Marker::Unit(_) if marked_map.units.len() == limits::UNITS => {
                return refuse(&format!("is over the limit of {} units", limits::UNITS));
            }
            Marker::Unit(_) if marked_map.units.iter().any(|unit| unit.at == at) => {
                return refuse("shares its cell with another unit");
            }
            Marker::Unit(kind) => marked_map.add_unit(if name.is_empty() { class } else { name }, kind, at),
        }
        Ok(())
    }
}
