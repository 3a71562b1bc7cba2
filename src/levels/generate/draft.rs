use super::rect::{Rect, ring};
use crate::content::SetPiece;
use crate::grid::{Board, Cell, CellSet, Grid, Terrain};
use crate::levels::ground::is_passable;
use crate::levels::random::RandomStream;

/// A map in the making.
pub struct MapDraft {
    pub board: Board,
    pub lamps: Vec<Cell>,
    pub lair: Option<Cell>,
    /// Cells that suit a point of interest.
    pub nooks: Vec<Cell>,
    /// Cells of set pieces.
    fixed: CellSet,
}

impl MapDraft {
    pub fn solid(grid: Grid, (width, height): (i16, i16)) -> Self {
        let board = Board::filled(grid, width, height, Terrain::Wall);
        Self { fixed: board.empty_set(), board, lamps: Vec::new(), lair: None, nooks: Vec::new() }
    }

    /// All but the outer wall.
    pub fn inside(&self) -> Rect {
        Rect::at(Cell::new(0, 0), (self.board.width(), self.board.height())).inset(1)
    }

    pub fn is_passable(&self, cell: Cell) -> bool {
        is_passable(self.board.at(cell))
    }

    /// Whether the cell is neither the outer wall nor part of a set piece.
    pub fn is_free(&self, cell: Cell) -> bool {
        self.inside().contains(cell) && !self.fixed.contains(cell)
    }

    /// Changes only a free cell.
    pub fn paint(&mut self, cell: Cell, terrain: Terrain) {
        if self.is_free(cell) {
            self.board.set(cell, terrain);
        }
    }

    pub fn fill(&mut self, rect: Rect, terrain: Terrain) {
        for cell in rect.cells() {
            self.paint(cell, terrain);
        }
    }

    /// Whether something can stand on this floor and leave every way open: the ground around it is wide and in
    /// one piece, and has no door in it.
    pub fn can_block(&self, cell: Cell) -> bool {
        let open = ring(cell).map(|near| self.is_passable(near));
        self.is_free(cell)
            && self.board.at(cell) == Terrain::Floor
            && (0..8).filter(|&at| open[at] && !open[(at + 1) % 8]).count() <= 1
            && open.iter().filter(|&&open| open).count() >= 3
            && ring(cell).iter().all(|&near| !matches!(self.board.at(near), Terrain::Door(_)))
    }

    /// Stamps a piece in the middle of `plot`, perhaps mirrored, and gives its bounds.
    pub fn stamp(&mut self, piece: &SetPiece, plot: Rect, random: &mut RandomStream) -> Rect {
        let rect = plot.centred(piece.size());
        let (across, down) = (random.percent(50), random.percent(50));
        for (cell, mark) in rect.cells().zip(piece.map.iter().flat_map(|row| row.chars())) {
            let x = if across { rect.left + rect.right - cell.x } else { cell.x };
            let cell = Cell::new(x, if down { rect.top + rect.bottom - cell.y } else { cell.y });
            if mark == SetPiece::KEEP || !self.is_free(cell) {
                continue;
            }
            match mark {
                SetPiece::LAMP => self.lamps.push(cell),
                SetPiece::LAIR => self.lair = Some(cell),
                SetPiece::POI => self.nooks.push(cell),
                _ => {}
            }
            let plain = if mark == SetPiece::LAMP { Terrain::Cover } else { Terrain::Floor };
            self.board.set(cell, Terrain::from_mark(mark).unwrap_or(plain));
            self.fixed.set(cell, true);
        }
        rect
    }
}
