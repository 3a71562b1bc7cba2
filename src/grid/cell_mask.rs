use std::array;
use std::ops::{BitAnd, BitOr, Sub};

use super::{Cell, Grid};

/// A set of cells near a centre, one bit each. Its size is fixed, so its cost does not depend on the board's.
/// `&`, `|` and `-` are for masks with the same centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellMask {
    pub(super) centre: Cell,
    pub(super) rows: [u32; Self::SPAN],
}

impl CellMask {
    /// The farthest that a mask reaches, and so the limit on sight and on any range.
    pub const RADIUS: i32 = 15;
    pub(super) const SPAN: usize = 32;

    pub fn empty(centre: Cell) -> Self {
        Self { centre, rows: [0; Self::SPAN] }
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        Self::place(self.centre, cell).is_some_and(|(row, bit)| self.rows[row] >> bit & 1 == 1)
    }

    /// Out of reach, nothing changes.
    pub fn insert(&mut self, cell: Cell) {
        if let Some((row, bit)) = Self::place(self.centre, cell) {
            self.rows[row] |= 1 << bit;
        }
    }

    pub fn remove(&mut self, cell: Cell) {
        if let Some((row, bit)) = Self::place(self.centre, cell) {
            self.rows[row] &= !(1 << bit);
        }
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
        self.stepped(grid, &Self { rows: [u32::MAX; Self::SPAN], ..*self })
    }

    /// These cells and those a step from them. A diagonal passes between two cells, and both must be `open`.
    #[inline]
    pub(super) fn stepped(&self, grid: Grid, open: &Self) -> Self {
        let (rows, open) = (self.padded(), open.padded());
        let wide = |row: u32| row | row << 1 | row >> 1;
        let rows = match grid {
            Grid::Hex => {
                // From an even row the rows above and below reach to the left, and from an odd one to the right.
                let first = self.row_y(0) as u32;
                array::from_fn(|index| {
                    let (others, is_odd) =
                        (rows[index] | rows[index + 2], (first.wrapping_add(index as u32) & 1).wrapping_neg());
                    wide(rows[index + 1]) | others | others >> 1 & is_odd | others << 1 & !is_odd
                })
            }
            Grid::Square => array::from_fn(|index| {
                let from = |other: usize| rows[other] | wide(rows[other] & open[index + 1]) & open[other];
                wide(rows[index + 1]) | from(index) | from(index + 2)
            }),
        };
        Self { rows, ..*self }
    }

    /// The rows, with an empty one above and below.
    #[inline]
    pub(super) fn padded(&self) -> [u32; Self::SPAN + 2] {
        let mut rows = [0; Self::SPAN + 2];
        rows[1..=Self::SPAN].copy_from_slice(&self.rows);
        rows
    }

    #[inline]
    fn combine(mut self, other: &Self, bits: impl Fn(u32, u32) -> u32) -> Self {
        debug_assert_eq!(self.centre, other.centre);
        self.rows.iter_mut().zip(other.rows).for_each(|(mine, theirs)| *mine = bits(*mine, theirs));
        self
    }

    /// In reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let mut filled = self.rows.iter().rev().fold(0_u32, |filled, &row| filled << 1 | u32::from(row != 0));
        let (mut index, mut bits) = (0, 0_u32);
        std::iter::from_fn(move || {
            if bits == 0 {
                index = filled.trailing_zeros() as usize;
                bits = *self.rows.get(index)?;
                filled &= filled - 1;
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

    /// The row and bit of `cell` in a mask around `centre`.
    #[inline]
    pub(super) fn place(centre: Cell, cell: Cell) -> Option<(usize, usize)> {
        let [row, bit] = [(cell.y, centre.y), (cell.x, centre.x)]
            .map(|(at, middle)| (i32::from(at) - i32::from(middle) + Self::RADIUS) as usize);
        (row < Self::SPAN && bit < Self::SPAN).then_some((row, bit))
    }
}

impl BitAnd for CellMask {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        self.combine(&other, |mine, theirs| mine & theirs)
    }
}

impl BitOr for CellMask {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.combine(&other, |mine, theirs| mine | theirs)
    }
}

impl Sub for CellMask {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.combine(&other, |mine, theirs| mine & !theirs)
    }
}
