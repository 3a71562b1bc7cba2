use super::terrain::Code;
use super::{Cell, CellMask, CellSet, Door, Grid, Terrain};

/// Terrain on a grid. Everything off the board is wall.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    grid: Grid,
    width: i16,
    height: i16,
    /// With a ring of wall around it, so that every cell of the board has neighbours here.
    pub(super) terrain: Vec<Code>,
    /// What blocks sight, with the ring just off the board.
    pub(super) opaque: CellSet,
    /// Doors and uncharted cells: the only places where a chart can differ from the truth without being told.
    unsettled: CellSet,
    /// The cells of each of [`GROUNDS`].
    pub(super) grounds: [CellSet; GROUNDS.len()],
}

/// The terrain that anyone can enter, with the two walkable sorts first. An open or smashed door counts as floor.
pub(super) const GROUNDS: [Terrain; 5] =
    [Terrain::Floor, Terrain::Water, Terrain::Cover, Terrain::Door(Door::Closed), Terrain::Door(Door::Locked)];

impl Board {
    /// The most columns, and the most rows.
    pub const MAX_SIDE: usize = 1024;

    pub fn filled(grid: Grid, width: i16, height: i16, terrain: Terrain) -> Self {
        let mut board = Self::of_walls(grid, width, height);
        for cell in board.cells() {
            board.set(cell, terrain);
        }
        board
    }

    fn of_walls(grid: Grid, width: i16, height: i16) -> Self {
        let none = CellSet::new(width, height);
        let walls = vec![Code::of(Terrain::Wall); (width as usize + 2) * (height as usize + 2)];
        let grounds = GROUNDS.map(|_| none.clone());
        let mut board = Self { grid, width, height, terrain: walls, opaque: none.clone(), unsettled: none, grounds };
        for y in -1..=height {
            for x in -1..=width {
                board.opaque.set(Cell::new(x, y), true);
            }
        }
        board
    }

    /// Reads rows of terrain marks. Anything else, and any gap in a short row, is uncharted.
    pub fn from_rows<S: AsRef<str>>(grid: Grid, rows: &[S]) -> Self {
        let width = rows.iter().map(|row| row.as_ref().chars().count()).max().unwrap_or(0);
        let mut board = Self::of_walls(grid, width as i16, rows.len() as i16);
        for (y, row) in rows.iter().enumerate() {
            let marks = row.as_ref().chars().chain(std::iter::repeat(Terrain::UNCHARTED_MARK));
            for (x, mark) in marks.take(width).enumerate() {
                board.set(Cell::new(x as i16, y as i16), Terrain::from_mark(mark).unwrap_or(Terrain::Uncharted));
            }
        }
        board
    }

    pub fn to_rows(&self) -> Vec<String> {
        let row = |y| (0..self.width).map(|x| self.at(Cell::new(x, y)).mark()).collect();
        (0..self.height).filter(|_| self.width > 0).map(row).collect()
    }

    pub fn grid(&self) -> Grid {
        self.grid
    }

    pub fn width(&self) -> i16 {
        self.width
    }

    pub fn height(&self) -> i16 {
        self.height
    }

    pub fn contains(&self, cell: Cell) -> bool {
        (cell.x as u16) < self.width as u16 && (cell.y as u16) < self.height as u16
    }

    #[inline]
    pub fn at(&self, cell: Cell) -> Terrain {
        self.code(cell).terrain()
    }

    #[inline]
    pub fn is_walkable(&self, cell: Cell) -> bool {
        self.code(cell).is_walkable()
    }

    /// Off the board, nothing changes.
    pub fn set(&mut self, cell: Cell, terrain: Terrain) {
        let Some(index) = self.index(cell) else { return };
        let was = std::mem::replace(&mut self.terrain[index], Code::of(terrain)).terrain();
        self.opaque.set(cell, terrain.blocks_sight());
        self.unsettled.set(cell, matches!(terrain, Terrain::Door(_) | Terrain::Uncharted));
        for (terrain, member) in [(was, false), (terrain, true)] {
            let ground = if terrain.is_walkable() && terrain != Terrain::Water { Terrain::Floor } else { terrain };
            if let Some(place) = GROUNDS.iter().position(|&known| known == ground) {
                self.grounds[place].set(cell, member);
            }
        }
    }

    /// In reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| Cell::new(x, y)))
    }

    /// Visits, in reading order, each cell within `radius` of `centre` whose terrain passes `test`.
    #[inline]
    pub fn each_within(&self, centre: Cell, radius: i32, test: impl Fn(Terrain) -> bool, mut visit: impl FnMut(Cell)) {
        let (x, y) = (i32::from(centre.x), i32::from(centre.y));
        for row in (y - radius).max(0)..(y + radius + 1).min(self.height.into()) {
            let (dy, slant) = if self.grid == Grid::Hex { (row - y, (row >> 1) - (y >> 1)) } else { (0, 0) };
            let first = (x + slant - radius - dy.min(0)).max(0);
            let end = (x + slant + radius - dy.max(0) + 1).min(self.width.into());
            let codes = &self.terrain[(row as usize + 1) * self.stride() + 1..];
            for (column, code) in (first..).zip(codes.get(first as usize..end.max(0) as usize).unwrap_or_default()) {
                if test(code.terrain()) {
                    visit(Cell::new(column as i16, row as i16));
                }
            }
        }
    }

    pub fn empty_set(&self) -> CellSet {
        CellSet::new(self.width, self.height)
    }

    pub fn unsettled(&self) -> &CellSet {
        &self.unsettled
    }

    /// The part of `mask` that does not block sight.
    pub fn without_walls(&self, mask: &CellMask) -> CellMask {
        self.opaque.outside(mask)
    }

    /// The part of `mask` that can be stood on.
    pub fn walkable(&self, mask: &CellMask) -> CellMask {
        self.grounds[0].within(mask) | self.grounds[1].within(mask)
    }

    #[inline]
    pub fn distance(&self, a: Cell, b: Cell) -> i32 {
        self.grid.distance(a, b)
    }

    /// Whether a step between two neighbours cuts no corner: a diagonal needs both cells beside it walkable.
    pub fn rounds_corner(&self, from: Cell, to: Cell) -> bool {
        self.grid.corner(from, to).is_none_or(|beside| beside.iter().all(|&cell| self.is_walkable(cell)))
    }

    #[inline]
    pub(super) fn index(&self, cell: Cell) -> Option<usize> {
        self.contains(cell).then(|| (cell.y as usize + 1) * self.stride() + cell.x as usize + 1)
    }

    #[inline]
    pub(super) fn code(&self, cell: Cell) -> Code {
        // The first is a corner of the ring of wall.
        self.terrain[self.index(cell).unwrap_or(0)]
    }

    pub(super) fn stride(&self) -> usize {
        self.width as usize + 2
    }

    /// The terrain at an offset from an [index](Board::index), no farther off the board than its ring.
    #[inline]
    pub(super) fn beside(&self, index: usize, dx: isize, dy: isize) -> Code {
        self.terrain[index.wrapping_add_signed(dy * self.stride() as isize + dx)]
    }
}
