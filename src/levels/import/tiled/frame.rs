//! From Tiled's columns, rows and pixels to cells. Flat-topped hexes are turned on their side, and a map whose even
//! rows are the shifted ones gains a row of wall on top, so that every cell keeps its neighbours.

use ::tiled::{Map, Orientation, StaggerAxis, StaggerIndex};

use crate::grid::Cell;
use crate::levels::import::side;

/// A column and a row in Tiled.
pub type Place = (i32, i32);
pub type Pixel = (f32, f32);

/// Where Tiled draws each place.
#[derive(Clone, Copy)]
pub struct Lattice {
    transposed: bool,
    /// The remaining fields are as they are after transposing. On hexes, the parity of the shifted rows.
    shifted: Option<i32>,
    tile: (f32, f32),
    row_pitch: f32,
}

impl Lattice {
    pub fn of(map: &Map) -> Self {
        let is_hex = map.orientation == Orientation::Hexagonal;
        let transposed = is_hex && map.stagger_axis == StaggerAxis::X;
        let shifted = is_hex.then(|| i32::from(map.stagger_index == StaggerIndex::Odd));
        let (width, height) = turn(transposed, (map.tile_width.max(1) as f32, map.tile_height.max(1) as f32));
        if !is_hex {
            return Self { transposed, shifted, tile: (width, height), row_pitch: height };
        }
        // Tiled halves in whole pixels, and the remainders would add up across a map.
        let half = |pixels: f32| (pixels / 2.0).trunc();
        let side = map.hex_side_length.unwrap_or(0).max(0) as f32;
        let slope = half(height - side);
        let tile = ((2.0 * half(width)).max(1.0), side + 2.0 * slope);
        Self { transposed, shifted, tile, row_pitch: (side + slope).max(1.0) }
    }

    /// Where a tile lands if its layer is moved by `offset`. Just half a cell leaves it where it is.
    pub fn moved(self, place: Place, offset: Pixel) -> Place {
        const NUDGE: f32 = 0.05;
        if offset == (0.0, 0.0) {
            return place;
        }
        let short = |by: f32| by - by.clamp(-NUDGE, NUDGE);
        let (x, y) = turn(self.transposed, self.middle(turn(self.transposed, place)));
        self.place_at((x + short(offset.0), y + short(offset.1)))
    }

    /// The place whose middle is nearest.
    fn place_at(self, pixel: Pixel) -> Place {
        let (x, y) = turn(self.transposed, pixel);
        let in_row = |row: i32| {
            let place = ((x / self.tile.0 - self.shift(row)).floor() as i32, row);
            let middle = self.middle(place);
            (place, (x - middle.0).powi(2) + (y - middle.1).powi(2))
        };
        let row = (y / self.row_pitch).floor() as i32;
        let (own, above) = (in_row(row), in_row(row.saturating_sub(1)));
        turn(self.transposed, if above.1 < own.1 { above.0 } else { own.0 })
    }

    /// Both the place and the pixel are as they are after transposing.
    fn middle(self, (column, row): Place) -> Pixel {
        ((column as f32 + self.shift(row) + 0.5) * self.tile.0, row as f32 * self.row_pitch + self.tile.1 / 2.0)
    }

    fn shift(self, row: i32) -> f32 {
        if self.shifted == Some(row & 1) { 0.5 } else { 0.0 }
    }
}

/// The part of the lattice that becomes the board.
pub struct Frame {
    pub width: i16,
    pub height: i16,
    lattice: Lattice,
    /// As it is after transposing.
    origin: Place,
}

impl Frame {
    /// An infinite map is cut down to what is `painted`.
    pub fn of(map: &Map, painted: impl Iterator<Item = Place>) -> Result<Self, String> {
        let lattice = Lattice::of(map);
        let (low, high) = if map.infinite() {
            let widen = |(low, high): (Place, Place), ((x, y), _)| {
                ((low.0.min(x), low.1.min(y)), (high.0.max(x), high.1.max(y)))
            };
            painted.map(|place| (place, place)).reduce(widen).ok_or("no tile is painted on this map")?
        } else {
            ((0, 0), (map.width as i32 - 1, map.height as i32 - 1))
        };
        let (mut origin, far) = (turn(lattice.transposed, low), turn(lattice.transposed, high));
        origin.1 = origin.1.saturating_sub(i32::from(lattice.shifted == Some(origin.1 & 1)));
        Ok(Self {
            width: side("width", i64::from(far.0) - i64::from(origin.0) + 1)?,
            height: side("height", i64::from(far.1) - i64::from(origin.1) + 1)?,
            lattice,
            origin,
        })
    }

    pub fn cell_at_pixel(&self, (x, y): Pixel) -> Option<Cell> {
        self.cell(self.lattice.place_at((x, y))).filter(|_| x.is_finite() && y.is_finite())
    }

    pub fn cell(&self, place: Place) -> Option<Cell> {
        let (column, row) = turn(self.lattice.transposed, place);
        let within = |at: i32, origin: i32, side: i16| {
            i16::try_from(at.checked_sub(origin)?).ok().filter(|at| (0..side).contains(at))
        };
        Some(Cell::new(within(column, self.origin.0, self.width)?, within(row, self.origin.1, self.height)?))
    }
}

fn turn<T>(transposed: bool, (x, y): (T, T)) -> (T, T) {
    if transposed { (y, x) } else { (x, y) }
}
