//! Where a walker can go, and how many steps away things are.

use super::layer::Layer;
use crate::grid::{Board, Cell, Door, Terrain};

/// Whether a traveller gets through: a closed door is no obstacle, but a locked one is.
pub fn is_passable(terrain: Terrain) -> bool {
    terrain.is_walkable() || terrain == Terrain::Door(Door::Closed)
}

/// A board with every legal step worked out. Steps are the same in both directions.
pub struct Ground<'a> {
    pub board: &'a Board,
    /// One bit for each of the grid's neighbours.
    exits: Layer<u8>,
    /// Where each bit leads, from an even row and from an odd one.
    offsets: [[(i16, i16); 8]; 2],
    every_exit: u8,
}

impl<'a> Ground<'a> {
    pub fn new(board: &'a Board) -> Self {
        Self::through(board, is_passable)
    }

    /// For something that locks do not stop.
    pub fn unlocked(board: &'a Board) -> Self {
        Self::through(board, |terrain| terrain.is_walkable() || matches!(terrain, Terrain::Door(_)))
    }

    fn through(board: &'a Board, passes: impl Fn(Terrain) -> bool) -> Self {
        let grid = board.grid();
        let mut offsets = [[(0, 0); 8]; 2];
        for (y, row) in (0..).zip(&mut offsets) {
            for (slot, next) in row.iter_mut().zip(grid.neighbours(Cell::new(0, y))) {
                *slot = (next.x, next.y - y);
            }
        }
        let exits = Layer::of(board, |cell| {
            let open = |next| passes(board.at(next)) && board.rounds_corner(cell, next);
            let bits = grid.neighbours(cell).enumerate().map(|(bit, next)| u8::from(open(next)) << bit);
            if passes(board.at(cell)) { bits.sum() } else { 0 }
        });
        Self { board, exits, offsets, every_exit: u8::MAX >> (8 - grid.neighbours(Cell::default()).count()) }
    }

    pub fn exits(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let (mut bits, offsets) = (self.exits[cell], &self.offsets[cell.y as usize & 1]);
        std::iter::from_fn(move || {
            let &(dx, dy) = offsets.get(bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Some(cell.offset(dx, dy))
        })
    }

    /// Whether nothing stands beside the cell.
    pub fn is_open(&self, cell: Cell) -> bool {
        self.exits[cell] == self.every_exit
    }
}

/// Steps walked from some cells. Reusable: a spread costs what it reaches, whatever the board's size.
pub struct Reach {
    steps: Layer<i32>,
    cells: Vec<Cell>,
}

impl Reach {
    /// The steps to a cell that was not reached. A few of these can be added up, or scaled by a percentage.
    pub const FAR: i32 = 1 << 21;

    pub fn new(ground: &Ground) -> Self {
        Self { steps: Layer::filled(ground.board, Self::FAR), cells: Vec::new() }
    }

    /// Everywhere that can be reached from `sources`.
    pub fn from(ground: &Ground, sources: &[Cell]) -> Self {
        let mut reach = Self::new(ground);
        reach.spread(ground, sources, Self::FAR);
        reach
    }

    pub fn spread(&mut self, ground: &Ground, sources: &[Cell], limit: i32) -> &Self {
        self.spread_while(ground, sources, |_, steps| steps < limit)
    }

    /// Goes on only from the cells that `goes_on` accepts.
    pub fn spread_while(&mut self, ground: &Ground, sources: &[Cell], goes_on: impl Fn(Cell, i32) -> bool) -> &Self {
        for cell in self.cells.drain(..) {
            self.steps[cell] = Self::FAR;
        }
        for &source in sources {
            self.visit(source, 0);
        }
        let mut next = 0;
        while let Some(&cell) = self.cells.get(next) {
            next += 1;
            let steps = self.steps[cell];
            if goes_on(cell, steps) {
                for exit in ground.exits(cell) {
                    self.visit(exit, steps + 1);
                }
            }
        }
        self
    }

    pub fn steps(&self, cell: Cell) -> i32 {
        self.steps[cell]
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.steps[cell] < Self::FAR
    }

    /// Nearest first.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The most steps to any cell reached.
    pub fn extent(&self) -> i32 {
        self.cells.last().map_or(0, |&cell| self.steps[cell])
    }

    /// A shortest way from a source to a reached cell, with both ends.
    pub fn route(&self, ground: &Ground, to: Cell) -> Vec<Cell> {
        let back = |&cell: &Cell| ground.exits(cell).find(|&exit| self.steps[exit] < self.steps[cell]);
        let mut route: Vec<_> = std::iter::successors(Some(to), back).collect();
        route.reverse();
        route
    }

    fn visit(&mut self, cell: Cell, steps: i32) {
        if self.steps[cell] == Self::FAR {
            self.steps[cell] = steps;
            self.cells.push(cell);
        }
    }
}
