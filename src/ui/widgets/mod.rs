//! The pieces that panels are made of.

mod backdrop;
mod card;
mod controls;
mod field;
mod gauge;
mod geometry;
mod hotspots;
mod layout;
mod list;
mod panels;
mod prose;
mod question;
mod slider;
mod tag;
#[cfg(test)]
mod tests;

pub use card::{Card, Row};
pub use field::TextField;
pub use gauge::Gauge;
pub use geometry::{bevelled, centred, columns, corners, cut, inset};
pub use hotspots::{Heard, Hotspots};
pub use layout::{grown, shares};
pub use list::ScrollList;
pub use panels::{Look, sheet_room};
pub use question::Choice;
pub use tag::{Tag, TagPart};
