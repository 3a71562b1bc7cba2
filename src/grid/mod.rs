//! Cells, both topologies, terrain, sight and reach. Nothing here knows of units or of pixels.

mod board;
mod cell;
mod cell_set;
mod flood;
mod line;
mod sight;
mod terrain;
#[cfg(test)]
mod tests;
mod topology;
mod window;

pub use board::Board;
pub use cell::Cell;
pub use cell_set::CellSet;
pub use flood::{Flood, Frame, Node, Toll};
pub use line::Lean;
pub use terrain::{Door, Terrain};
pub use topology::Grid;
pub use window::Window;
