use super::{Cell, Window};

/// A set of a board's cells, one bit each. Rows are padded, so that a window can be cut out around any cell of
/// the board; the ring of cells just off the board can be members too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CellSet {
    stride: usize,
    bytes: Vec<u8>,
}

const MARGIN: i16 = Window::RADIUS as i16 + 1;

impl CellSet {
    pub fn new(width: i16, height: i16) -> Self {
        let stride = width as usize / 8 + 10;
        Self { stride, bytes: vec![0; stride * (height + 2 * MARGIN) as usize] }
    }

    pub fn contains(&self, cell: Cell) -> bool {
        let (byte, bit) = self.place(cell);
        self.bytes[byte] >> bit & 1 == 1
    }

    pub fn set(&mut self, cell: Cell, member: bool) {
        let (byte, bit) = self.place(cell);
        self.bytes[byte] = self.bytes[byte] & !(1 << bit) | u8::from(member) << bit;
    }

    pub fn add(&mut self, window: &Window) {
        for (index, &row) in window.rows.iter().enumerate().filter(|(_, row)| **row != 0) {
            let (byte, bit) = self.place(Cell::new(window.left(), window.row_y(index)));
            let shifted = (u64::from(row) << bit).to_le_bytes();
            self.bytes[byte..].iter_mut().zip(shifted).for_each(|(mine, added)| *mine |= added);
        }
    }

    /// The part of `window` that is in this set.
    pub fn within(&self, window: &Window) -> Window {
        self.mask(window, 0)
    }

    /// The part of `window` that is not in this set.
    pub fn outside(&self, window: &Window) -> Window {
        self.mask(window, u32::MAX)
    }

    /// The 32 cells from `start` rightwards.
    pub(super) fn run(&self, start: Cell) -> u32 {
        let (byte, bit) = self.place(start);
        let word = self.bytes[byte..].first_chunk().map_or(0, |bytes| u64::from_le_bytes(*bytes));
        (word >> bit) as u32
    }

    fn mask(&self, window: &Window, flip: u32) -> Window {
        let mut kept = *window;
        for (index, row) in kept.rows.iter_mut().enumerate().filter(|(_, row)| **row != 0) {
            *row &= self.run(Cell::new(window.left(), window.row_y(index))) ^ flip;
        }
        kept
    }

    fn place(&self, cell: Cell) -> (usize, usize) {
        let (column, row) = ((cell.x + MARGIN) as usize, (cell.y + MARGIN) as usize);
        (row * self.stride + column / 8, column % 8)
    }
}
