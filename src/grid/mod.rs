//! Cells, both topologies, terrain, sight and reach. Nothing here knows of units or of pixels.

mod board;
mod cell;
mod cell_set;
mod distance_field;
mod flood;
mod frame;
mod landings;
mod line;
mod mask16;
mod mask32;
mod queue;
mod reach_by_cost;
mod sight;
mod terrain;
#[cfg(test)]
mod tests;
mod topology;
mod ways;

pub use board::Board;
pub use cell::Cell;
pub use cell_set::CellSet;
pub use distance_field::DistanceField;
pub use flood::{Flood, Node, PathCost};
pub use frame::Frame;
pub use landings::Ties;
pub use line::Lean;
pub use mask16::CellMask16;
pub use mask32::CellMask32;
pub use reach_by_cost::CellMask;
pub use terrain::{Door, Terrain};
pub use topology::Grid;
pub use ways::{Prices, Ways};
