use std::fmt;

use serde::{Deserialize, Serialize};

/// A column and a row, counted from the top left. Cells order as text is read: by row, then by column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize)]
#[serde(from = "(i16, i16)", into = "(i16, i16)")]
pub struct Cell {
    pub y: i16,
    pub x: i16,
}

impl Cell {
    pub const fn new(x: i16, y: i16) -> Self {
        Self { y, x }
    }

    pub const fn offset(self, dx: i16, dy: i16) -> Self {
        Self::new(self.x + dx, self.y + dy)
    }
}

impl From<(i16, i16)> for Cell {
    fn from((x, y): (i16, i16)) -> Self {
        Self::new(x, y)
    }
}

impl From<Cell> for (i16, i16) {
    fn from(cell: Cell) -> Self {
        (cell.x, cell.y)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}
