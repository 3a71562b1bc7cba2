use super::{Cell, Grid};

/// A set of cells near a centre, one bit each. Its size is fixed, so its cost does not depend on the board's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    pub(super) centre: Cell,
    pub(super) rows: [u32; Self::SPAN],
}

impl Window {
    /// The farthest that a window reaches, and so the limit on sight and on any range.
    pub const RADIUS: i32 = 15;
    pub(super) const SPAN: usize = 32;

    pub fn empty(centre: Cell) -> Self {
        Self { centre, rows: [0; Self::SPAN] }
    }

    pub fn contains(&self, cell: Cell) -> bool {
        Self::place(self.centre, cell).is_some_and(|(row, bit)| self.rows[row] >> bit & 1 == 1)
    }

    pub fn len(&self) -> usize {
        self.rows.iter().map(|row| row.count_ones() as usize).sum()
    }

    /// Adds whatever part of `other` is within reach.
    pub fn merge(&mut self, other: &Self) {
        let (dx, dy) = (other.centre.x - self.centre.x, other.centre.y - self.centre.y);
        if dx.unsigned_abs().max(dy.unsigned_abs()) >= Self::SPAN as u16 {
            return;
        }
        let (skip_mine, skip_theirs) = (dy.max(0) as usize, (-dy).max(0) as usize);
        for (mine, theirs) in self.rows[skip_mine..].iter_mut().zip(&other.rows[skip_theirs..]) {
            *mine |= if dx >= 0 { theirs << dx } else { theirs >> -dx };
        }
    }

    /// These cells and their neighbours.
    pub fn grown(&self, grid: Grid) -> Self {
        let mut grown = *self;
        for (index, &row) in self.rows.iter().enumerate().filter(|(_, row)| **row != 0) {
            let wide = row | row << 1 | row >> 1;
            let beside = match grid {
                Grid::Square => wide,
                Grid::Hex if self.row_y(index) & 1 == 0 => row | row >> 1,
                Grid::Hex => row | row << 1,
            };
            grown.rows[index] |= wide;
            for neighbour in [index.wrapping_sub(1), index + 1] {
                if let Some(other) = grown.rows.get_mut(neighbour) {
                    *other |= beside;
                }
            }
        }
        grown
    }

    /// In reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let (mut index, mut bits) = (0, self.rows[0]);
        std::iter::from_fn(move || {
            while bits == 0 {
                index += 1;
                bits = *self.rows.get(index)?;
            }
            let bit = bits.trailing_zeros() as i16;
            bits &= bits - 1;
            Some(Cell::new(self.left() + bit, self.row_y(index)))
        })
    }

    pub(super) fn left(&self) -> i16 {
        self.centre.x - Self::RADIUS as i16
    }

    pub(super) fn row_y(&self, index: usize) -> i16 {
        self.centre.y - Self::RADIUS as i16 + index as i16
    }

    /// The row and bit of `cell` in a window around `centre`.
    pub(super) fn place(centre: Cell, cell: Cell) -> Option<(usize, usize)> {
        let [row, bit] = [(cell.y, centre.y), (cell.x, centre.x)]
            .map(|(at, middle)| (i32::from(at) - i32::from(middle) + Self::RADIUS) as usize);
        (row < Self::SPAN && bit < Self::SPAN).then_some((row, bit))
    }
}
