use super::{Cell, CellMask};

/// A set of a board's cells, one bit each. Rows are padded, so that a mask can be cut out around any cell of
/// the board; the ring of cells just off the board can be members too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CellSet {
    stride: usize,
    len: usize,
    bytes: Vec<u8>,
}

const MARGIN: i16 = CellMask::RADIUS as i16 + 1;

impl CellSet {
    pub fn new(width: i16, height: i16) -> Self {
        let stride = width as usize / 8 + 10;
        Self { stride, len: 0, bytes: vec![0; stride * (height + 2 * MARGIN) as usize] }
    }

    pub fn contains(&self, cell: Cell) -> bool {
        let (byte, bit) = self.place(cell);
        self.bytes[byte] >> bit & 1 == 1
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn set(&mut self, cell: Cell, member: bool) {
        let (byte, bit) = self.place(cell);
        self.len = self.len + usize::from(member) - usize::from(self.contains(cell));
        self.bytes[byte] = self.bytes[byte] & !(1 << bit) | u8::from(member) << bit;
    }

    pub fn add(&mut self, mask: &CellMask) {
        let new = self.outside(mask);
        self.len += new.len();
        for (index, &row) in new.rows.iter().enumerate().filter(|(_, row)| **row != 0) {
            let (byte, bit) = self.place(Cell::new(mask.left(), mask.row_y(index)));
            let shifted = (u64::from(row) << bit).to_le_bytes();
            self.bytes[byte..].iter_mut().zip(shifted).for_each(|(mine, added)| *mine |= added);
        }
    }

    /// The members around a cell of the board.
    pub(super) fn cut(&self, centre: Cell) -> CellMask {
        let mut mask = CellMask::empty(centre);
        let rows = self.runs(Cell::new(mask.left(), mask.row_y(0)));
        mask.rows = std::array::from_fn(rows);
        mask
    }

    /// The part of `mask` that is in this set.
    pub fn within(&self, mask: &CellMask) -> CellMask {
        let (mut within, members) = (*mask, self.runs(Cell::new(mask.left(), mask.row_y(0))));
        for (index, row) in within.rows.iter_mut().enumerate() {
            if *row != 0 {
                *row &= members(index);
            }
        }
        within
    }

    /// The part of `mask` that is not in this set.
    pub fn outside(&self, mask: &CellMask) -> CellMask {
        *mask - self.within(mask)
    }

    /// By row from `start` downwards, the 32 cells from its column rightwards.
    #[inline]
    pub(super) fn runs(&self, start: Cell) -> impl Fn(usize) -> u32 {
        let ((first, bit), stride) = (self.place(start), self.stride);
        let bytes = self.bytes.as_slice();
        move |row| {
            let byte = first + row * stride;
            (u64::from_le_bytes(bytes[byte..byte + 8].try_into().unwrap_or_default()) >> bit) as u32
        }
    }

    #[inline]
    fn place(&self, cell: Cell) -> (usize, usize) {
        let (column, row) = ((cell.x + MARGIN) as usize, (cell.y + MARGIN) as usize);
        (row * self.stride + column / 8, column % 8)
    }
}
