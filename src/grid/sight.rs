//! Symmetric sight: a cell is seen if the line to it is clear under either lean.
//!
//! Lines depend only on the offset between their ends (and, on hexes, on the row's parity), so they are traced
//! once for each grid, whatever the board.

use std::ops::Range;
use std::sync::LazyLock;

use wide::u32x4;

use super::{Board, Cell, CellMask, Grid, Lean};

const SPAN: usize = CellMask::SPAN;
const MIDDLE: usize = CellMask::RADIUS as usize;

/// A shadow falls only away from the eye, so the rows from the eye's upwards and those from it downwards are worked
/// apart. Each half is cut into bands of four rows, numbered from the eye.
const HALVES: [Half; 2] = [Half::Upper, Half::Lower];
const BAND: usize = 4;
const BANDS: usize = (MIDDLE + 1) / BAND;

#[derive(Clone, Copy)]
enum Half {
    Upper,
    Lower,
}

impl Half {
    fn row(self, depth: usize) -> usize {
        match self {
            Self::Upper => MIDDLE - depth,
            Self::Lower => MIDDLE + depth,
        }
    }

    fn top_of(self, band: usize) -> usize {
        self.row(BAND * band).min(self.row(BAND * band + BAND - 1))
    }
}

/// What one blocker hides in each band, under each lean.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Shadow([[u32x4; 2]; BANDS]);

struct Tables {
    /// For each offset and each lean, the part of `crossings` that lies on the way there.
    rays: Vec<[Range<u16>; 2]>,
    crossings: Vec<(i8, i8)>,
    /// By half, then by a blocker's depth in it, and then by its bit.
    shadows: [Vec<[Shadow; SPAN]>; 2],
    /// For each radius, the cells within it.
    discs: Vec<[u32; SPAN]>,
    /// For each radius, the cells that could hide one of those.
    screens: Vec<[u32; SPAN]>,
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
            rays: vec![[0..0, 0..0]; SPAN * SPAN],
            crossings: Vec::new(),
            shadows: [(); 2].map(|()| vec![[Shadow::default(); SPAN]; MIDDLE + 1]),
            discs: vec![[0; SPAN]; MIDDLE + 1],
            screens: vec![[0; SPAN]; MIDDLE + 1],
        };
        for (row, bit) in (0..SPAN).flat_map(|row| (0..SPAN).map(move |bit| (row, bit))) {
            let target = eye.offset(bit as i16 - MIDDLE as i16, row as i16 - MIDDLE as i16);
            let distance = grid.distance(eye, target) as usize;
            if distance > MIDDLE {
                continue;
            }
            tables.discs[distance..].iter_mut().for_each(|disc| disc[row] |= 1 << bit);
            for (side, lean) in Lean::BOTH.into_iter().enumerate() {
                let (ray, first) = (grid.crossed_between(eye, target, lean), tables.crossings.len());
                tables.rays[row * SPAN + bit][side] = first as u16..(first + ray.len()) as u16;
                for crossed in ray {
                    tables.crossings.push(((crossed.x - eye.x) as i8, (crossed.y - eye.y) as i8));
                    let Some((blocker_row, blocker_bit)) = CellMask::place(eye, crossed) else { continue };
                    tables.screens[distance..].iter_mut().for_each(|screen| screen[blocker_row] |= 1 << blocker_bit);
                    let depth = row.abs_diff(MIDDLE);
                    for half in HALVES.into_iter().filter(|half| half.row(depth) == row) {
                        let Shadow(bands) =
                            &mut tables.shadows[half as usize][blocker_row.abs_diff(MIDDLE)][blocker_bit];
                        bands[depth / BAND][side].as_mut_array()[row - half.top_of(depth / BAND)] |= 1 << bit;
                    }
                }
            }
        }
        tables
    }
}

impl Board {
    /// Whether nothing that blocks sight lies between two cells of the board. Never so past [`CellMask::RADIUS`].
    #[inline]
    pub fn clear_between(&self, a: Cell, b: Cell) -> bool {
        let (Some(index), Some((row, bit))) = (self.index(a), CellMask::place(a, b)) else { return false };
        let tables = Tables::of(self.grid(), a);
        // A ray that leaves the board is stopped by its ring of wall.
        let is_open = |&(dx, dy): &(i8, i8)| !self.beside(index, dx.into(), dy.into()).blocks_sight();
        let is_clear = |ray: &Range<u16>| tables.crossings[ray.start.into()..ray.end.into()].iter().all(is_open);
        tables.discs[MIDDLE][row] >> bit & 1 == 1 && tables.rays[row * SPAN + bit].iter().any(is_clear)
    }

    /// Every cell of the board within `radius` of `eye` with a clear line to it, walls included.
    pub fn sight(&self, eye: Cell, radius: i32) -> CellMask {
        self.look(eye, [eye], radius)
    }

    /// Every cell of the mask that is in [sight](Board::sight) from any of `eyes`.
    pub fn sight_from_all(&self, eyes: &CellMask, radius: i32) -> CellMask {
        if radius <= 0 { *eyes } else { self.look(eyes.centre, eyes.cells(), radius) }
    }

    /// The eyes must be within a mask of `centre`.
    #[inline]
    fn look(&self, centre: Cell, eyes: impl IntoIterator<Item = Cell>, radius: i32) -> CellMask {
        let radius = radius.clamp(0, CellMask::RADIUS) as usize;
        let add_sight = match radius / BAND {
            0 => Self::add_sight::<1>,
            1 => Self::add_sight::<2>,
            2 => Self::add_sight::<3>,
            _ => Self::add_sight::<BANDS>,
        };
        // With room above and below for an eye at the mask's edge.
        let mut seen = [0; 2 * SPAN];
        for eye in eyes {
            if let Some((row, bit)) = CellMask::place(centre, eye) {
                add_sight(self, eye, radius, &mut seen[row..][..SPAN], bit);
            }
        }
        self.clipped(centre, &seen[MIDDLE..])
    }

    /// `seen` is the rows of a mask around the eye, but with the eye's column at `eye_bit`. With a fixed number of
    /// bands, the shadows add up in registers.
    fn add_sight<const N: usize>(&self, eye: Cell, radius: usize, seen: &mut [u32], eye_bit: usize) {
        let (tables, corner) = (Tables::of(self.grid(), eye), eye.offset(-(MIDDLE as i16), -(MIDDLE as i16)));
        let (disc, screens, opaque) = (&tables.discs[radius], &tables.screens[radius], self.opaque.runs(corner));
        // Only a line down an edge of the board can stray into the wall around it.
        let crossed = if (1..self.width() - 1).contains(&eye.x) { self.columns(corner.x) } else { u32::MAX };
        let (left, right) = (eye_bit.saturating_sub(MIDDLE) as u32, MIDDLE.saturating_sub(eye_bit) as u32);
        let mut add_half = |half: Half, rows_beyond: i16| {
            let mut hidden = [[u32x4::ZERO; 2]; N];
            let deepest = radius.min(rows_beyond as usize).min(BAND * N - 1);
            for (depth, shadows) in tables.shadows[half as usize][..=deepest].iter().enumerate() {
                let mut blockers = opaque(half.row(depth)) & screens[half.row(depth)] & crossed;
                while blockers != 0 {
                    let Shadow(bands) = &shadows[blockers.trailing_zeros() as usize];
                    for (hidden, [one, other]) in hidden.iter_mut().zip(bands) {
                        *hidden = [hidden[0] | one, hidden[1] | other];
                    }
                    blockers &= blockers - 1;
                }
            }
            for (band, [one, other]) in hidden.into_iter().enumerate() {
                let rows = half.top_of(band)..half.top_of(band) + BAND;
                let band_of = |all: &[u32]| u32x4::from_array(all[rows.clone()].try_into().unwrap_or_default());
                let now = band_of(seen) | (band_of(disc) & !(one & other)) << left >> right;
                seen[rows].copy_from_slice(now.as_array());
            }
        };
        add_half(Half::Upper, eye.y);
        add_half(Half::Lower, self.height() - 1 - eye.y);
    }

    /// A mask of these rows, without whatever is off the board.
    #[inline]
    fn clipped(&self, centre: Cell, rows: &[u32]) -> CellMask {
        let (mut mask, rows) = (CellMask::empty(centre), &rows[..SPAN]);
        let (columns, top, height) = (self.columns(mask.left()), i32::from(mask.row_y(0)), self.height().into());
        for ((clipped, row), index) in mask.rows.iter_mut().zip(rows).zip(0..SPAN as i32) {
            *clipped = row & columns & u32::from((0..height).contains(&(top + index))).wrapping_neg();
        }
        mask
    }

    /// The bits of a mask's rows that are on the board, given its leftmost column.
    fn columns(&self, left: i16) -> u32 {
        let below = |column: i16| ((1_u64 << (column - left).clamp(0, SPAN as i16)) - 1) as u32;
        below(self.width()) & !below(0)
    }
}
