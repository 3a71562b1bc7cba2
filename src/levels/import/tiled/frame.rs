//! From Tiled's columns, rows and pixels to cells. Flat-topped hexes are turned on their side, and a map whose even
//! rows are the shifted ones gains a row of wall on top, so that every cell keeps its neighbours.

use ::tiled::{Map, Orientation, StaggerAxis, StaggerIndex};

use crate::grid::Cell;
use crate::levels::import::side;

pub struct Frame {
    pub width: i16,
    pub height: i16,
    transposed: bool,
    /// The remaining fields are as they are after transposing. On hexes, the parity of the shifted rows.
    shifted: Option<i32>,
    origin: (i32, i32),
    tile: (f32, f32),
    row_pitch: f32,
}

impl Frame {
    /// An infinite map is cut down to what is `painted`.
    pub fn of(map: &Map, painted: impl Iterator<Item = (i32, i32)>) -> Result<Self, String> {
        let is_hex = map.orientation == Orientation::Hexagonal;
        let transposed = is_hex && map.stagger_axis == StaggerAxis::X;
        let shifted = is_hex.then(|| i32::from(map.stagger_index == StaggerIndex::Odd));
        let (low, high) = if map.infinite() {
            let widen = |(low, high): ((i32, i32), (i32, i32)), ((x, y), _)| {
                ((low.0.min(x), low.1.min(y)), (high.0.max(x), high.1.max(y)))
            };
            painted.map(|place| (place, place)).reduce(widen).ok_or("no tile is painted on this map")?
        } else {
            ((0, 0), (map.width as i32 - 1, map.height as i32 - 1))
        };
        let (mut origin, far) = (turn(transposed, low), turn(transposed, high));
        origin.1 -= i32::from(shifted == Some(origin.1 & 1));
        let tile = turn(transposed, (map.tile_width.max(1) as f32, map.tile_height.max(1) as f32));
        Ok(Self {
            width: side("width", i64::from(far.0 - origin.0) + 1)?,
            height: side("height", i64::from(far.1 - origin.1) + 1)?,
            transposed,
            shifted,
            origin,
            tile,
            row_pitch: if is_hex { tile.1.midpoint(map.hex_side_length.unwrap_or(0).max(0) as f32) } else { tile.1 },
        })
    }

    pub fn cell(&self, place: (i32, i32)) -> Option<Cell> {
        self.turned_cell(turn(self.transposed, place))
    }

    /// The cell whose middle is nearest.
    pub fn cell_at_pixel(&self, pixel: (f32, f32)) -> Option<Cell> {
        let (x, y) = turn(self.transposed, pixel);
        let in_row = |row: i32| {
            let shift = if self.shifted == Some(row & 1) { 0.5 } else { 0.0 };
            let column = (x / self.tile.0 - shift).floor();
            let middle = ((column + shift + 0.5) * self.tile.0, row as f32 * self.row_pitch + self.tile.1 / 2.0);
            ((column as i32, row), (x - middle.0).powi(2) + (y - middle.1).powi(2))
        };
        let row = (y / self.row_pitch).floor() as i32;
        let (own, above) = (in_row(row), in_row(row.saturating_sub(1)));
        (x.is_finite() && y.is_finite()).then(|| self.turned_cell(if above.1 < own.1 { above.0 } else { own.0 }))?
    }

    fn turned_cell(&self, (column, row): (i32, i32)) -> Option<Cell> {
        let within = |at: i32, origin: i32, side: i16| {
            i16::try_from(at.checked_sub(origin)?).ok().filter(|at| (0..side).contains(at))
        };
        Some(Cell::new(within(column, self.origin.0, self.width)?, within(row, self.origin.1, self.height)?))
    }
}

fn turn<T>(transposed: bool, (x, y): (T, T)) -> (T, T) {
    if transposed { (y, x) } else { (x, y) }
}
