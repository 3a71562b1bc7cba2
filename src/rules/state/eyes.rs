//! What each unit saw when it was last asked. It is no part of a battle's state: it only saves looking again, since
//! most units have not moved.

use std::sync::Arc;

use super::UnitId;
use crate::content::Side;
use crate::grid::{Board, Cell, Window};

#[derive(Clone, Default)]
pub struct Eyes {
    /// The ground that they looked at.
    pub board: Option<Arc<Board>>,
    /// By side, and then in id order.
    pub open: [Vec<Eye>; 2],
}

#[derive(Clone, Copy)]
pub struct Eye {
    pub unit: UnitId,
    pub at: Cell,
    pub sees: Window,
}

impl Eyes {
    pub fn see(&self, side: Side, cell: Cell) -> bool {
        self.open[side as usize].iter().any(|eye| eye.sees.contains(cell))
    }
}
