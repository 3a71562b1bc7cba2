use std::array;
use std::ops::{BitAnd, BitOr, Sub};

use super::{Cell, CellMask, CellMask32, CellSet, Grid};

/// A set of cells near a centre that it does not hold. It is a quarter of a [`CellMask32`], and so fits in registers:
/// sixteen rows of sixteen bits, four to a word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CellMask16([u64; 4]);

const SIDE: usize = 16;
/// From a window's first row or bit to a patch's.
const INSET: usize = (CellMask32::RADIUS - CellMask16::RADIUS) as usize;
/// The first and third rows of a word.
const ALTERNATE_ROWS: u64 = 0x0000_ffff_0000_ffff;

impl CellMask for CellMask16 {
    const RADIUS: i32 = 7;

    fn empty(_: Cell) -> Self {
        Self::default()
    }

    fn insert(&mut self, centre: Cell, cell: Cell) {
        let [row, bit] = [cell.y - centre.y, cell.x - centre.x].map(|by| (i32::from(by) + Self::RADIUS) as usize);
        if row < SIDE && bit < SIDE {
            self.0[row / 4] |= 1 << (row % 4 * SIDE + bit);
        }
    }

    fn mask(self, centre: Cell) -> CellMask32 {
        let mut mask = CellMask32::empty(centre);
        for (index, row) in mask.rows[INSET..][..SIDE].iter_mut().enumerate() {
            *row = u32::from((self.0[index / 4] >> (index % 4 * SIDE)) as u16) << INSET;
        }
        mask
    }

    fn of(mask: &CellMask32) -> Self {
        Self::from_rows(|index| (mask.rows[INSET + index] >> INSET) as u16)
    }

    #[inline]
    fn cut(set: &CellSet, centre: Cell) -> Self {
        let rows = set.runs(centre.offset(-Self::RADIUS as i16, -Self::RADIUS as i16));
        Self::from_rows(|index| rows(index) as u16)
    }

    #[inline]
    fn neighbours(self, grid: Grid, centre: Cell, open: Self) -> Self {
        let sideways = |patch: Self| patch.map(|word| word << 1 | word >> 1);
        let (up, down, across) = (self.up(), self.down(), sideways(self));
        match grid {
            Grid::Square => {
                let (upright, passed) = (up | down, across & open);
                across | upright | sideways(up & open) & passed.up() | sideways(down & open) & passed.down()
            }
            Grid::Hex => {
                // An odd row is reached from the cell above or below and the one to its right; an even row, to its left.
                let odd = if centre.y & 1 == 0 { ALTERNATE_ROWS } else { !ALTERNATE_ROWS };
                across | (up | down).map(|word| word | word >> 1 & odd | word << 1 & !odd)
            }
        }
    }
}

impl CellMask16 {
    #[inline]
    fn from_rows(row: impl Fn(usize) -> u16) -> Self {
        Self(array::from_fn(|word| (0..4).fold(0, |bits, at| bits | u64::from(row(4 * word + at)) << (at * SIDE))))
    }

    fn up(self) -> Self {
        Self(array::from_fn(|at| self.0[at] >> SIDE | self.0.get(at + 1).map_or(0, |next| next << (3 * SIDE))))
    }

    fn down(self) -> Self {
        Self(array::from_fn(|at| self.0[at] << SIDE | at.checked_sub(1).map_or(0, |last| self.0[last] >> (3 * SIDE))))
    }

    fn map(self, bits: impl Fn(u64) -> u64) -> Self {
        Self(array::from_fn(|at| bits(self.0[at])))
    }
}

impl BitAnd for CellMask16 {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|at| self.0[at] & other.0[at]))
    }
}

impl BitOr for CellMask16 {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|at| self.0[at] | other.0[at]))
    }
}

impl Sub for CellMask16 {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(array::from_fn(|at| self.0[at] & !other.0[at]))
    }
}
