use serde::{Deserialize, Serialize};

use super::Cell;

/// How cells touch. Hexes are pointy-topped, with odd rows half a cell to the right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Grid {
    Hex,
    Square,
}

const EVEN_HEX: [(i16, i16); 6] = [(1, 0), (-1, 0), (0, 1), (-1, 1), (0, -1), (-1, -1)];
const ODD_HEX: [(i16, i16); 6] = [(1, 0), (-1, 0), (1, 1), (0, 1), (1, -1), (0, -1)];
const SQUARE: [(i16, i16); 8] = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)];

impl Grid {
    #[inline]
    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.offsets(cell).iter().map(move |&(dx, dy)| cell.offset(dx, dy))
    }

    #[inline]
    pub(super) fn offsets(self, cell: Cell) -> &'static [(i16, i16)] {
        match self {
            Self::Square => &SQUARE,
            Self::Hex if cell.y & 1 == 0 => &EVEN_HEX,
            Self::Hex => &ODD_HEX,
        }
    }

    /// Steps between two cells on an empty board.
    #[inline]
    pub fn distance(self, a: Cell, b: Cell) -> i32 {
        let (dq, dy) = self.axial(a, b);
        match self {
            Self::Square => dq.abs().max(dy.abs()),
            Self::Hex => dq.abs().max(dy.abs()).max((dq + dy).abs()),
        }
    }

    /// The two cells that a diagonal step passes between. Hexes have no diagonals.
    pub fn corner(self, from: Cell, to: Cell) -> Option<[Cell; 2]> {
        (self == Self::Square && from.x != to.x && from.y != to.y)
            .then(|| [Cell::new(to.x, from.y), Cell::new(from.x, to.y)])
    }

    /// The neighbour of `cell` that best continues the line from `origin` through it.
    pub fn beyond(self, origin: Cell, cell: Cell) -> Cell {
        let alignment = |next: &Cell| {
            let dot = -self.dot(cell, origin, *next);
            (dot * dot.abs() * 4 / self.dot(cell, *next, *next), *next)
        };
        self.neighbours(cell).max_by_key(alignment).unwrap_or(cell)
    }

    /// The offset from `a` to `b` along two straight axes: columns on squares, slanted columns on hexes.
    pub(super) fn axial(self, a: Cell, b: Cell) -> (i32, i32) {
        let column = |cell: Cell| i32::from(cell.x) - if self == Self::Hex { i32::from(cell.y >> 1) } else { 0 };
        (column(b) - column(a), i32::from(b.y) - i32::from(a.y))
    }

    /// The cell at an offset along those axes.
    pub(super) fn at_axial(self, from: Cell, across: i32, down: i32) -> Cell {
        let row = from.y + down as i16;
        let slant = if self == Self::Hex { (row >> 1) - (from.y >> 1) } else { 0 };
        Cell::new(from.x + across as i16 + slant, row)
    }

    /// A dot product in true geometry, up to a constant factor.
    #[inline]
    pub(super) fn dot(self, origin: Cell, a: Cell, b: Cell) -> i64 {
        let ((aq, ay), (bq, by)) = (self.axial(origin, a), self.axial(origin, b));
        let (aq, ay, bq, by) = (i64::from(aq), i64::from(ay), i64::from(bq), i64::from(by));
        match self {
            Self::Square => aq * bq + ay * by,
            Self::Hex => (2 * aq + ay) * (2 * bq + by) + 3 * ay * by,
        }
    }
}
