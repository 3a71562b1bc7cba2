use super::{Cell, CellSet, Grid, Terrain, Window};

/// Terrain on a grid. Everything off the board is wall.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    grid: Grid,
    width: i16,
    height: i16,
    terrain: Vec<Terrain>,
    /// What blocks sight, with the ring just off the board.
    pub(super) opaque: CellSet,
    /// Doors and uncharted cells: the only places where a chart can differ from the truth without being told.
    unsettled: CellSet,
}

impl Board {
    /// The most columns, and the most rows.
    pub const MAX_SIDE: usize = 1024;

    pub fn filled(grid: Grid, width: i16, height: i16, terrain: Terrain) -> Self {
        let none = CellSet::new(width, height);
        let cells = vec![terrain; width as usize * height as usize];
        let mut board = Self { grid, width, height, terrain: cells, opaque: none.clone(), unsettled: none };
        for y in -1..=height {
            for x in -1..=width {
                board.index_cell(Cell::new(x, y));
            }
        }
        board
    }

    /// Reads rows of terrain marks. Anything else, and any gap in a short row, is uncharted.
    pub fn from_rows<S: AsRef<str>>(grid: Grid, rows: &[S]) -> Self {
        let width = rows.iter().map(|row| row.as_ref().chars().count()).max().unwrap_or(0);
        let mut board = Self::filled(grid, width as i16, rows.len() as i16, Terrain::Uncharted);
        for (y, row) in rows.iter().enumerate() {
            for (x, mark) in row.as_ref().chars().enumerate() {
                board.set(Cell::new(x as i16, y as i16), Terrain::from_mark(mark).unwrap_or(Terrain::Uncharted));
            }
        }
        board
    }

    pub fn to_rows(&self) -> Vec<String> {
        self.terrain.chunks(self.width.max(1) as usize).map(|row| row.iter().map(|t| t.mark()).collect()).collect()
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

    pub fn at(&self, cell: Cell) -> Terrain {
        self.index(cell).map_or(Terrain::Wall, |index| self.terrain[index])
    }

    /// Off the board, nothing changes.
    pub fn set(&mut self, cell: Cell, terrain: Terrain) {
        if let Some(index) = self.index(cell) {
            self.terrain[index] = terrain;
            self.index_cell(cell);
        }
    }

    /// In reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| Cell::new(x, y)))
    }

    pub fn empty_set(&self) -> CellSet {
        CellSet::new(self.width, self.height)
    }

    pub fn unsettled(&self) -> &CellSet {
        &self.unsettled
    }

    /// The part of `window` that does not block sight.
    pub fn without_walls(&self, window: &Window) -> Window {
        self.opaque.outside(window)
    }

    pub fn distance(&self, a: Cell, b: Cell) -> i32 {
        self.grid.distance(a, b)
    }

    /// Whether a step between two neighbours cuts no corner: a diagonal needs both cells beside it walkable.
    pub fn rounds_corner(&self, from: Cell, to: Cell) -> bool {
        self.grid.corner(from, to).is_none_or(|beside| beside.iter().all(|&cell| self.at(cell).is_walkable()))
    }

    /// Whether low cover beside `target` lies across a shot from `shooter`.
    pub fn shields(&self, target: Cell, shooter: Cell) -> bool {
        self.distance(target, shooter) > 1
            && self
                .grid
                .neighbours(target)
                .any(|c| self.at(c) == Terrain::Cover && self.grid.in_arc(target, c, shooter))
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        self.contains(cell).then(|| cell.y as usize * self.width as usize + cell.x as usize)
    }

    fn index_cell(&mut self, cell: Cell) {
        let terrain = self.at(cell);
        self.opaque.set(cell, terrain.blocks_sight());
        self.unsettled.set(cell, matches!(terrain, Terrain::Door(_) | Terrain::Uncharted));
    }
}
