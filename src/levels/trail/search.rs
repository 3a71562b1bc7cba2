//! Cheapest paths, by the `pathfinding` crate's A*.

use pathfinding::directed::astar::astar;

use crate::grid::{Cell, Grid};
use crate::levels::ground::Ground;
use crate::levels::layer::Layer;

/// Lengths of a step, fine enough that no route on the largest board is ranked wrongly by a visible amount.
const STRAIGHT: u64 = 470_832;
const DIAGONAL: u64 = 665_857;

pub struct Search<'a> {
    pub(super) ground: &'a Ground<'a>,
    /// The number of the search that last expanded each cell.
    settled: Layer<u32>,
    searches: u32,
    /// Cells expanded so far: a measure of work that, unlike time, is the same on every machine.
    pub(super) effort: i64,
}

impl<'a> Search<'a> {
    pub fn new(ground: &'a Ground<'a>) -> Self {
        Self { ground, settled: Layer::filled(ground.board, 0), searches: 0, effort: 0 }
    }

    pub fn shortest(&mut self, from: Cell, to: Cell) -> Option<Vec<Cell>> {
        self.cheapest(from, to, 1, |_| 1)
    }

    /// `expected` is what the search takes each cell ahead to cost. Above the least cost it gives up the very
    /// cheapest path for speed, and still expands no cell twice.
    pub(super) fn cheapest(
        &mut self,
        from: Cell,
        to: Cell,
        expected: u64,
        cost: impl Fn(Cell) -> u64,
    ) -> Option<Vec<Cell>> {
        self.searches += 1;
        let grid = self.ground.board.grid();
        let successors = |&cell: &Cell| {
            self.settled[cell] = self.searches;
            self.effort += 1;
            let (mut steps, mut count) = ([(cell, 0); 8], 0);
            for next in self.ground.exits(cell).filter(|&next| self.settled[next] != self.searches) {
                steps[count] = (next, cost(next) * length(grid, cell, next));
                count += 1;
            }
            steps.into_iter().take(count)
        };
        astar(&from, successors, |&cell| expected * length(grid, cell, to), |&cell| cell == to).map(|(path, _)| path)
    }
}

/// On an empty board.
fn length(grid: Grid, a: Cell, b: Cell) -> u64 {
    let diagonals = if grid == Grid::Square { a.x.abs_diff(b.x).min(a.y.abs_diff(b.y)) } else { 0 };
    grid.distance(a, b) as u64 * STRAIGHT + u64::from(diagonals) * (DIAGONAL - STRAIGHT)
}
