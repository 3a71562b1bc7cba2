//! Areas that have a direction: from one cell, through another.

use super::{Board, Cell, Grid, Lean};

impl Board {
    /// The cells out to `range` on the line from `from` through `aim`, nearest first. A wall ends it.
    pub fn line_through(&self, from: Cell, aim: Cell, range: i32) -> Vec<Cell> {
        let (grid, distance) = (self.grid(), self.distance(from, aim));
        if distance == 0 {
            return Vec::new();
        }
        let (across, down) = grid.axial(from, aim);
        let times = range / distance + 1;
        let far = grid.at_axial(from, across * times, down * times);
        let trace = |lean| {
            let (mut cells, mut last) = (Vec::new(), from);
            for cell in grid.steps_between(from, far, lean).take(range as usize) {
                let is_shut = |beside: [Cell; 2]| beside.iter().all(|&side| self.at(side).blocks_sight());
                if self.at(cell).blocks_sight() || grid.corner(last, cell).is_some_and(is_shut) {
                    break;
                }
                cells.push(cell);
                last = cell;
            }
            cells
        };
        let [up, down] = Lean::BOTH.map(trace);
        if down.len() > up.len() { down } else { up }
    }

    /// The cells in sight of `from` and within `range` that lie up to 45 degrees, or 30 on hexes, from the line to `aim`.
    pub fn cone_towards(&self, from: Cell, aim: Cell, range: i32) -> Vec<Cell> {
        let grid = self.grid();
        // These are the squares of the angles' cosines.
        let (numerator, denominator) = if grid == Grid::Hex { (3, 4) } else { (1, 2) };
        let is_inside = |&cell: &Cell| {
            let (dot, lengths) = (grid.dot(from, aim, cell), grid.dot(from, aim, aim) * grid.dot(from, cell, cell));
            dot > 0 && denominator * dot * dot >= numerator * lengths
        };
        self.without_walls(&self.sight(from, range)).cells().filter(is_inside).collect()
    }
}
