use std::ops::{Index, IndexMut};

use super::random::RandomStream;
use crate::grid::{Board, Cell};

/// One value for each cell of a board.
#[derive(Clone)]
pub struct Layer<T> {
    width: usize,
    values: Vec<T>,
}

impl<T: Clone> Layer<T> {
    pub fn filled(board: &Board, value: T) -> Self {
        let width = board.width() as usize;
        Self { width, values: vec![value; width * board.height() as usize] }
    }

    pub fn of(board: &Board, value: impl FnMut(Cell) -> T) -> Self {
        Self { width: board.width() as usize, values: board.cells().map(value).collect() }
    }
}

impl Layer<u8> {
    /// Smooth noise, with hills and hollows about `grain` cells apart.
    pub fn noise(board: &Board, grain: i32, random: &mut RandomStream) -> Self {
        let grain = grain as usize;
        let (columns, rows) = (board.width() as usize / grain + 3, board.height() as usize / grain + 3);
        let knots: Vec<_> = (0..columns * rows).map(|_| random.below(256)).collect();
        let ease: Vec<_> =
            (0..grain).map(|at| at * 256 / grain).map(|part| (part * part * (768 - 2 * part)) >> 16).collect();
        let blend = |a: usize, b: usize, at: usize| (a * (256 - ease[at % grain]) + b * ease[at % grain]) >> 8;
        let (left, top) = (random.below(grain), random.below(grain));
        Self::of(board, |cell| {
            let (x, y) = (cell.x as usize + left, cell.y as usize + top);
            let along = |row: usize| blend(knots[row * columns + x / grain], knots[row * columns + x / grain + 1], x);
            blend(along(y / grain), along(y / grain + 1), y) as u8
        })
    }
}

impl<T> Index<Cell> for Layer<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.values[cell.y as usize * self.width + cell.x as usize]
    }
}

impl<T> IndexMut<Cell> for Layer<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.values[cell.y as usize * self.width + cell.x as usize]
    }
}
