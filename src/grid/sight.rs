//! Symmetric sight: a cell is seen if the line to it is clear under either lean.
//!
//! Lines depend only on the offset between their ends (and, on hexes, on the row's parity), so they are traced
//! once for each grid, whatever the board.

use std::sync::LazyLock;

use super::{Board, Cell, Grid, Lean, Window};

const SPAN: usize = Window::SPAN;
const MIDDLE: usize = Window::RADIUS as usize;

/// Aligned, so that it can be added straight from memory.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Shadow([u32; 2 * (MIDDLE + 1)]);

struct Tables {
    /// For each offset, the offsets crossed on the way there under each lean.
    rays: Vec<[Vec<(i16, i16)>; 2]>,
    /// For the rows from the eye's upwards, and from the eye's downwards: by a blocker's depth and then its bit, what
    /// it hides at each depth, with a word for each lean. A shadow falls only away from the eye.
    shadows: [Vec<[Shadow; SPAN]>; 2],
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
            shadows: [(); 2].map(|()| vec![[Shadow::default(); SPAN]; MIDDLE + 1]),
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
                    let Some((blocker_row, blocker_bit)) = Window::place(eye, crossed) else { continue };
                    let shadows = &mut tables.shadows[usize::from(row >= MIDDLE)];
                    shadows[blocker_row.abs_diff(MIDDLE)][blocker_bit].0[2 * row.abs_diff(MIDDLE) + half] |= 1 << bit;
                }
            }
        }
        tables
    }
}

impl Board {
    /// Whether nothing that blocks sight lies between two cells of the board. Never so past [`Window::RADIUS`].
    #[inline]
    pub fn clear_between(&self, a: Cell, b: Cell) -> bool {
        let (Some(index), Some((row, bit))) = (self.index(a), Window::place(a, b)) else { return false };
        let tables = Tables::of(self.grid(), a);
        // A ray that leaves the board is stopped by its ring of wall.
        let is_open = |&(dx, dy): &(i16, i16)| !self.beside(index, dx.into(), dy.into()).blocks_sight();
        tables.discs[MIDDLE][row] >> bit & 1 == 1
            && tables.rays[row * SPAN + bit].iter().any(|ray| ray.iter().all(is_open))
    }

    /// Every cell of the board within `radius` of `eye` with a clear line to it, walls included.
    pub fn sight(&self, eye: Cell, radius: i32) -> Window {
        let mut seen = Window::empty(eye);
        self.add_sight(eye, radius, &mut seen);
        seen
    }

    /// Adds whatever part of that is within the window's reach. `eye` must be.
    #[inline]
    fn add_sight(&self, eye: Cell, radius: i32, seen: &mut Window) {
        match radius.clamp(0, Window::RADIUS) as usize {
            radius @ ..4 => self.add_sight_within::<8>(eye, radius, seen),
            radius @ ..6 => self.add_sight_within::<12>(eye, radius, seen),
            radius @ ..8 => self.add_sight_within::<16>(eye, radius, seen),
            radius @ ..10 => self.add_sight_within::<20>(eye, radius, seen),
            radius => self.add_sight_within::<32>(eye, radius, seen),
        }
    }

    /// Every cell of the window that is in [sight](Board::sight) from any of `eyes`.
    pub fn sight_from_all(&self, eyes: &Window, radius: i32) -> Window {
        let mut seen = *eyes;
        match radius {
            ..=0 => {}
            1 => {
                let whole = Window { rows: [u32::MAX; SPAN], ..seen };
                let open = if self.grid() == Grid::Hex { whole } else { self.without_walls(&whole) };
                seen = eyes.stepped(self.grid(), &open);
                let (columns, top) = (self.columns(seen.left()), seen.row_y(0));
                for (y, row) in (top..).zip(&mut seen.rows) {
                    *row &= if (0..self.height()).contains(&y) { columns } else { 0 };
                }
            }
            _ => eyes.cells().for_each(|eye| self.add_sight(eye, radius, &mut seen)),
        }
        seen
    }

    /// With a fixed number of words, two for each depth, the shadows add up in registers.
    fn add_sight_within<const WORDS: usize>(&self, eye: Cell, radius: usize, seen: &mut Window) {
        let (tables, corner) = (Tables::of(self.grid(), eye), eye.offset(-(MIDDLE as i16), -(MIDDLE as i16)));
        let (disc, columns, opaque) = (&tables.discs[radius], self.columns(corner.x), self.opaque.runs(corner));
        let (above, below) = (radius.min(eye.y as usize), radius.min((self.height() - 1 - eye.y) as usize));
        let (eye_row, eye_bit) = ((eye.y - seen.row_y(0)) as usize, eye.x - seen.left());
        // The eye's own row belongs to the downward half, which comes second.
        for (shadows, (step, nearest, deepest)) in tables.shadows.iter().zip([(-1, 1, above), (1, 0, below)]) {
            let away = |row: usize, depth: usize| row.wrapping_add_signed(step * depth as isize);
            let mut hidden = [0; WORDS];
            for (depth, shadows) in shadows[..=deepest].iter().enumerate() {
                let row = away(MIDDLE, depth) % SPAN;
                let mut blockers = opaque(row) & disc[row];
                while blockers != 0 {
                    let shadow = &shadows[blockers.trailing_zeros() as usize];
                    hidden = std::array::from_fn(|word| hidden[word] | shadow.0[word]);
                    blockers &= blockers - 1;
                }
            }
            for (depth, [one, other]) in hidden.as_chunks().0[..=deepest].iter().enumerate().skip(nearest) {
                let Some(row) = seen.rows.get_mut(away(eye_row, depth)) else { break };
                let clear = disc[away(MIDDLE, depth) % SPAN] & columns & !(one & other);
                *row |= (u64::from(clear) << eye_bit >> MIDDLE) as u32;
            }
        }
    }

    /// The bits of a window's rows that are on the board, given its leftmost column.
    fn columns(&self, left: i16) -> u32 {
        let below = |column: i16| ((1_u64 << (column - left).clamp(0, SPAN as i16)) - 1) as u32;
        below(self.width()) & !below(0)
    }
}
