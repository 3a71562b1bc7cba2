use super::{Board, Cell};

/// The rectangle that a flood keeps to, so that its cost follows its extent and not the board's.
#[derive(Clone, Copy, Debug, Default)]
pub struct Frame {
    pub(super) corner: Cell,
    pub(super) width: i16,
    pub(super) height: i16,
}

impl Frame {
    /// The part of the board within `margin` columns and rows of the box around `cells`.
    pub fn around(board: &Board, cells: impl IntoIterator<Item = Cell>, margin: i32) -> Self {
        let margin = margin.min(Board::MAX_SIDE as i32) as i16;
        let (mut low, mut high) = (Cell::new(board.width(), board.height()), Cell::new(0, 0));
        for cell in cells {
            low = Cell::new(low.x.min(cell.x - margin).max(0), low.y.min(cell.y - margin).max(0));
            high = Cell::new(high.x.max(cell.x + margin), high.y.max(cell.y + margin));
        }
        let span = |low: i16, high: i16, side: i16| ((high + 1).min(side) - low).max(0);
        Self { corner: low, width: span(low.x, high.x, board.width()), height: span(low.y, high.y, board.height()) }
    }

    /// In reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.height).flat_map(move |dy| (0..self.width).map(move |dx| self.corner.offset(dx, dy)))
    }

    /// Its cells within `depth` of an edge that has more of the board beyond it.
    pub fn rim(self, board: &Board, depth: i32) -> impl Iterator<Item = Cell> {
        let is_by_open_edge = move |at: i16, low: i16, span: i16, side: i16| {
            low > 0 && i32::from(at - low) < depth || low + span < side && i32::from(low + span - at) <= depth
        };
        let (Self { corner, width, height }, columns, rows) = (self, board.width(), board.height());
        self.cells().filter(move |cell| {
            is_by_open_edge(cell.x, corner.x, width, columns) || is_by_open_edge(cell.y, corner.y, height, rows)
        })
    }

    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        self.slot(cell).is_some()
    }

    /// Slots are padded by a ring, so that every cell of the frame has slots for all its neighbours.
    #[inline]
    pub(super) fn slot(self, cell: Cell) -> Option<usize> {
        let (x, y) = (cell.x.wrapping_sub(self.corner.x) as u16, cell.y.wrapping_sub(self.corner.y) as u16);
        (x < self.width as u16 && y < self.height as u16)
            .then(|| (usize::from(y) + 1) * self.stride() + usize::from(x) + 1)
    }

    pub(super) fn stride(self) -> usize {
        self.width as usize + 2
    }

    pub(super) fn slots(self) -> usize {
        self.stride() * (self.height as usize + 2)
    }
}
