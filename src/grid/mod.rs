//! Cells, both topologies, terrain, sight and reach. Nothing here knows of units or of pixels.

mod board;
mod cell;
mod cell_set;
mod field;
mod flood;
mod frame;
mod landings;
mod line;
mod patch;
mod points;
mod queue;
mod ripple;
mod sight;
mod terrain;
#[cfg(test)]
mod tests;
mod topology;
mod ways;
mod window;

pub use board::Board;
pub use cell::Cell;
pub use cell_set::CellSet;
pub use field::Field;
pub use flood::{Flood, Node, Toll};
pub use frame::Frame;
pub use landings::Ties;
pub use line::Lean;
pub use patch::Patch;
pub use points::Points;
pub use ripple::Ring;
pub use terrain::{Door, Terrain};
pub use topology::Grid;
pub use ways::{Prices, Ways};
pub use window::Window;
