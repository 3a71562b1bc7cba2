use crate::grid::Cell;

/// Columns and rows, with every edge counted in.
#[derive(Clone, Copy, Debug)]
pub struct Rect {
    pub left: i16,
    pub top: i16,
    pub right: i16,
    pub bottom: i16,
}

impl Rect {
    pub fn at(corner: Cell, (width, height): (i16, i16)) -> Self {
        Self { left: corner.x, top: corner.y, right: corner.x + width - 1, bottom: corner.y + height - 1 }
    }

    pub fn width(self) -> i16 {
        self.right - self.left + 1
    }

    pub fn height(self) -> i16 {
        self.bottom - self.top + 1
    }

    pub fn centre(self) -> Cell {
        Cell::new(self.left.midpoint(self.right), self.top.midpoint(self.bottom))
    }

    /// A negative margin grows it.
    pub fn inset(self, margin: i16) -> Self {
        Self {
            left: self.left + margin,
            top: self.top + margin,
            right: self.right - margin,
            bottom: self.bottom - margin,
        }
    }

    /// A rectangle of `size` in the middle of this one.
    pub fn centred(self, size: (i16, i16)) -> Self {
        Self::at(Cell::new(self.left + (self.width() - size.0) / 2, self.top + (self.height() - size.1) / 2), size)
    }

    pub fn contains(self, cell: Cell) -> bool {
        (self.left..=self.right).contains(&cell.x) && (self.top..=self.bottom).contains(&cell.y)
    }

    /// In reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (self.top..=self.bottom).flat_map(move |y| (self.left..=self.right).map(move |x| Cell::new(x, y)))
    }

    pub fn rim(self) -> impl Iterator<Item = Cell> {
        self.cells().filter(move |&cell| !self.inset(1).contains(cell))
    }
}

/// The four cells that touch a cell on both grids.
pub fn sides(cell: Cell) -> [Cell; 4] {
    [cell.offset(1, 0), cell.offset(0, 1), cell.offset(-1, 0), cell.offset(0, -1)]
}

/// The eight cells around a cell, clockwise. They include every neighbour on both grids.
pub fn ring(cell: Cell) -> [Cell; 8] {
    [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)].map(|(dx, dy)| cell.offset(dx, dy))
}
