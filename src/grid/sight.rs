//! Symmetric sight: a cell is seen if the line to it is clear under either lean.
//!
//! Lines depend only on the offset between their ends (and, on hexes, on the row's parity), so they are traced
//! once for each grid, whatever the board.

use std::sync::LazyLock;

use super::{Board, Cell, Grid, Lean, Window};

const SPAN: usize = Window::SPAN;
const MIDDLE: usize = Window::RADIUS as usize;

struct Tables {
    /// For each offset, the offsets crossed on the way there under each lean.
    rays: Vec<[Vec<(i16, i16)>; 2]>,
    /// For each offset, the window that a blocker there hides: one lean in each half of a word.
    shadows: Vec<[u64; SPAN]>,
    /// For each radius, the cells within it.
    discs: Vec<[u32; SPAN]>,
}

static SQUARE: LazyLock<Tables> = LazyLock::new(|| Tables::trace(Grid::Square, Cell::new(0, 0)));
static EVEN_HEX: LazyLock<Tables> = LazyLock::new(|| Tables::trace(Grid::Hex, Cell::new(0, 0)));
static ODD_HEX: LazyLock<Tables> = LazyLock::new(|| Tables::trace(Grid::Hex, Cell::new(0, 1)));

impl Tables {
    fn of(grid: Grid, eye: Cell) -> &'static Self {
        match grid {
            Grid::Square => &SQUARE,
            Grid::Hex if eye.y & 1 == 0 => &EVEN_HEX,
            Grid::Hex => &ODD_HEX,
        }
    }

    fn trace(grid: Grid, eye: Cell) -> Self {
        let mut tables = Self {
            rays: vec![[Vec::new(), Vec::new()]; SPAN * SPAN],
            shadows: vec![[0; SPAN]; SPAN * SPAN],
            discs: vec![[0; SPAN]; MIDDLE + 1],
        };
        for (row, bit) in (0..SPAN).flat_map(|row| (0..SPAN).map(move |bit| (row, bit))) {
            let target = eye.offset(bit as i16 - MIDDLE as i16, row as i16 - MIDDLE as i16);
            let distance = grid.distance(eye, target) as usize;
            if distance > MIDDLE {
                continue;
            }
            tables.discs[distance..].iter_mut().for_each(|disc| disc[row] |= 1 << bit);
            for (half, lean) in Lean::BOTH.into_iter().enumerate() {
                for crossed in grid.crossed_between(eye, target, lean) {
                    tables.rays[row * SPAN + bit][half].push((crossed.x - eye.x, crossed.y - eye.y));
                    if let Some((blocker_row, blocker_bit)) = Window::place(eye, crossed) {
                        tables.shadows[blocker_row * SPAN + blocker_bit][row] |= 1 << (bit + half * SPAN);
                    }
                }
            }
        }
        tables
    }
}

impl Board {
    /// Whether nothing that blocks sight lies between two cells of the board. Never so past [`Window::RADIUS`].
    pub fn clear_between(&self, a: Cell, b: Cell) -> bool {
        self.distance(a, b) <= Window::RADIUS
            && Window::place(a, b).is_some_and(|(row, bit)| {
                let rays = &Tables::of(self.grid(), a).rays[row * SPAN + bit];
                rays.iter().any(|ray| ray.iter().all(|&(dx, dy)| !self.opaque.contains(a.offset(dx, dy))))
            })
    }

    /// Every cell of the board within `radius` of `eye` with a clear line to it, walls included.
    pub fn sight(&self, eye: Cell, radius: i32) -> Window {
        let radius = radius.clamp(0, Window::RADIUS) as usize;
        let tables = Tables::of(self.grid(), eye);
        let disc = &tables.discs[radius];
        let mut seen = Window::empty(eye);
        let first = MIDDLE - radius.min(eye.y as usize);
        let last = MIDDLE + radius.min((self.height() - 1 - eye.y) as usize);
        let mut hidden = [0_u64; SPAN];
        for (row, within) in disc.iter().enumerate().take(last + 1).skip(first) {
            let mut blockers = self.opaque.run(Cell::new(seen.left(), seen.row_y(row))) & within;
            // A shadow falls only away from the eye.
            let shaded = if row > MIDDLE { row } else { first }..=if row < MIDDLE { row } else { last };
            while blockers != 0 {
                let shadow = &tables.shadows[row * SPAN + blockers.trailing_zeros() as usize];
                hidden[shaded.clone()].iter_mut().zip(&shadow[shaded.clone()]).for_each(|(dark, cast)| *dark |= cast);
                blockers &= blockers - 1;
            }
        }
        let below = |column: i16| ((1_u64 << (column - seen.left()).clamp(0, SPAN as i16)) - 1) as u32;
        let on_board = below(self.width()) & !below(0);
        for row in first..=last {
            seen.rows[row] = disc[row] & on_board & !(hidden[row] as u32 & (hidden[row] >> SPAN) as u32);
        }
        seen
    }
}
