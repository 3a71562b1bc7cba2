//! Cells, both topologies, terrain, sight and reach. Nothing here knows of units or of pixels.

mod board;
mod cell;
mod cell_set;
mod distance_field;
mod flood;
mod frame;

mod line;

mod cell_mask;
mod queue;
mod reach_by_cost;
mod shapes;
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

pub use line::Lean;

pub use cell_mask::CellMask;

pub use terrain::{Door, Terrain};
pub use topology::Grid;
pub use ways::{Prices, Ways};
