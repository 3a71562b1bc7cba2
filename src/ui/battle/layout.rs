//! Where cells lie on the canvas. The board is seen from a little in front, so rows are closer than columns.

use macroquad::math::{Rect, Vec2, vec2};

use crate::grid::{Board, Cell, Grid};

/// Clockwise from the top, in cell widths.
const HEX_CORNERS: [Vec2; 6] = {
    let (tip, side) = (HEX_ROW * 2.0 / 3.0, HEX_ROW / 3.0);
    [vec2(0.0, -tip), vec2(0.5, -side), vec2(0.5, side), vec2(0.0, tip), vec2(-0.5, side), vec2(-0.5, -side)]
};
const SQUARE_CORNERS: [Vec2; 4] = {
    let half = SQUASH / 2.0;
    [vec2(-0.5, -half), vec2(0.5, -half), vec2(0.5, half), vec2(-0.5, half)]
};
/// A length up the screen, over the same length across it.
pub const SQUASH: f32 = 0.94;
const HEX_ROW: f32 = 0.866 * SQUASH;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    pub grid: Grid,
    /// The centre of the top left cell.
    pub origin: Vec2,
    /// A cell's width.
    pub size: f32,
}

/// One edge of a cell, clockwise, and the cell across it.
#[derive(Clone, Copy)]
pub struct Edge {
    pub from: Vec2,
    pub to: Vec2,
    pub across: Cell,
}

impl Layout {
    /// In cell widths from the first cell's centre, as the stage has it.
    pub fn unit(grid: Grid) -> Self {
        Self { grid, origin: Vec2::ZERO, size: 1.0 }
    }

    /// Where a place on the stage is.
    pub fn place(&self, at: Vec2) -> Vec2 {
        self.origin + at * self.size
    }

    /// From a cell's centre to where a figure stands, which is far enough forward for it to fit the cell.
    pub fn foothold(&self) -> Vec2 {
        Vec2::Y * self.size * if self.grid == Grid::Hex { 0.2 } else { 0.27 }
    }

    pub fn feet(&self, cell: Cell) -> Vec2 {
        self.centre(cell) + self.foothold()
    }

    pub fn chest(&self, cell: Cell) -> Vec2 {
        self.feet(cell) - Vec2::Y * self.size * 0.46
    }

    /// The width of an ordinary figure's picture, in cell widths. Hexes have more headroom, between the two behind.
    pub fn figure_width(&self) -> f32 {
        if self.grid == Grid::Hex { 0.84 } else { 0.77 }
    }

    pub fn centre(&self, cell: Cell) -> Vec2 {
        self.origin + vec2(f32::from(cell.x) + self.indent(cell.y), f32::from(cell.y) * self.row()) * self.size
    }

    pub fn corners(&self, cell: Cell) -> Vec<Vec2> {
        self.shrunk(cell, 1.0)
    }

    pub fn shrunk(&self, cell: Cell, scale: f32) -> Vec<Vec2> {
        let shape: &[Vec2] = if self.grid == Grid::Hex { &HEX_CORNERS } else { &SQUARE_CORNERS };
        shape.iter().map(|&corner| self.centre(cell) + corner * self.size * scale).collect()
    }

    pub fn edges(&self, cell: Cell) -> impl Iterator<Item = Edge> {
        let (corners, centre) = (self.corners(cell), self.centre(cell));
        (0..corners.len()).map(move |index| {
            let (from, to) = (corners[index], corners[(index + 1) % corners.len()]);
            Edge { from, to, across: self.cell_at(from + to - centre) }
        })
    }

    /// It may be off the board.
    pub fn cell_at(&self, point: Vec2) -> Cell {
        let far = 2.0 * Board::MAX_SIDE as f32;
        let local = ((point - self.origin) / self.size).clamp(Vec2::splat(-far), Vec2::splat(far));
        let in_row = |y: i16| Cell::new((local.x - self.indent(y)).round() as i16, y);
        let above = (local.y / self.row()).floor() as i16;
        let gap = |cell: Cell| ((self.centre(cell) - point) / vec2(1.0, SQUASH)).length_squared();
        let (upper, lower) = (in_row(above), in_row(above + 1));
        if gap(upper) <= gap(lower) { upper } else { lower }
    }

    /// The board's cells that could show in `area`, from the back row to the front.
    pub fn cells_in(&self, board: &Board, area: Rect) -> impl Iterator<Item = Cell> + use<> {
        let (first, last) = (self.cell_at(area.point()), self.cell_at(area.point() + area.size()));
        let columns = (first.x - 1).max(0)..(last.x + 2).min(board.width());
        let rows = (first.y - 1).max(0)..(last.y + 3).min(board.height());
        rows.flat_map(move |y| columns.clone().map(move |x| Cell::new(x, y)))
    }

    /// The frame of a standing picture whose foot, `foot` of the way down it, is at `point`.
    pub fn upright(&self, point: Vec2, width: f32, foot: f32) -> Rect {
        let size = vec2(1.0, 1.25) * width * self.size;
        Rect::new(point.x - size.x / 2.0, point.y - size.y * foot, size.x, size.y)
    }

    /// From one row to the next, in cell widths.
    pub fn row(&self) -> f32 {
        if self.grid == Grid::Hex { HEX_ROW } else { SQUASH }
    }

    fn indent(&self, row: i16) -> f32 {
        if self.grid == Grid::Hex && row & 1 == 1 { 0.5 } else { 0.0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::GRIDS;

    #[test]
    fn every_point_inside_a_cell_picks_it_and_its_edges_face_its_neighbours() {
        for (grid, size) in GRIDS.into_iter().flat_map(|grid| [(grid, 30.0), (grid, 117.0)]) {
            let layout = Layout { grid, origin: vec2(-41.5, 77.0), size };
            for cell in (-2..5).flat_map(|y| (-2..5).map(move |x| Cell::new(x, y))) {
                assert!(
                    layout.shrunk(cell, 0.97).into_iter().all(|point| layout.cell_at(point) == cell),
                    "{grid:?} {cell}"
                );
                assert!(layout.edges(cell).all(|edge| grid.distance(cell, edge.across) == 1));
            }
        }
    }
}
