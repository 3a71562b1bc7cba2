//! The shape of the walls. Each is a block inside its own cell's outline, so it hides no floor, and neighbours merge
//! into one mass. Places are in cell widths from the first cell's centre.

use std::collections::HashMap;

use macroquad::math::{IVec2, Vec2, vec2};

use crate::grid::{Board, Cell, Grid, Terrain};
use crate::ui::battle::layout::{Edge, Layout};

/// The share of an edge that is given to the chamfer between two squares that touch at a corner.
const CHAMFER: f32 = 0.26;

pub(super) struct Masonry {
    /// Convex pieces that together cover the masses.
    pub blocks: Vec<(Cell, Vec<Vec2>)>,
    pub rims: Vec<Rim>,
}

/// One stretch of a mass's outline, clockwise.
pub(super) struct Rim {
    pub cell: Cell,
    /// Where it meets the ground, and the cell that it looks out on.
    pub foot: Edge,
    /// The cap's edge above that, and the inner edge of the coping.
    pub top: [Vec2; 2],
    pub inner: [Vec2; 2],
}

/// How a door stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Doorway {
    /// In a wall that runs across the screen, whose mass carries on over it.
    InRow,
    /// Edge on, from a wall behind it to one in front.
    Between(Vec2, Vec2),
    Alone,
}

impl Rim {
    /// Whether it looks down the screen, and so shows a face.
    pub fn has_face(&self) -> bool {
        has_face(&self.foot)
    }
}

impl Masonry {
    /// Of the walls among `cells`, with faces of this `height` and a coping of this `width`.
    pub fn new(board: &Board, cells: &[Cell], height: f32, width: f32) -> Self {
        let (mut blocks, mut feet) = (Vec::new(), Vec::new());
        for &cell in cells.iter().filter(|&&cell| is_solid(board, cell)) {
            let outline = outline(board, cell);
            blocks.push((cell, outline.iter().map(|edge| edge.from).collect()));
            for (index, edge) in outline.iter().enumerate().filter(|(_, edge)| !is_solid(board, edge.across)) {
                let [before, after] = [outline.len() - 1, 1].map(|step| outline[(index + step) % outline.len()]);
                let mut foot = *edge;
                if touches_at_corner(board, cell, &before, edge) {
                    foot.from = edge.from.lerp(edge.to, CHAMFER);
                }
                if touches_at_corner(board, cell, edge, &after) {
                    foot.to = edge.to.lerp(edge.from, CHAMFER);
                    let chamfer = Edge { from: foot.to, to: edge.to + (after.from - after.to) * CHAMFER, ..*edge };
                    blocks.push((cell, vec![chamfer.from, chamfer.to, edge.to]));
                    feet.push((cell, chamfer));
                }
                feet.push((cell, foot));
            }
        }
        Self { blocks, rims: rims(&feet, Layout::unit(board.grid()).row(), height, width) }
    }
}

pub(super) fn doorway(board: &Board, cell: Cell) -> Doorway {
    let holds = |cell| matches!(board.at(cell), Terrain::Wall | Terrain::Door(_));
    let sides = [cell.offset(-1, 0), cell.offset(1, 0)];
    if sides.into_iter().any(holds) && sides.into_iter().all(|it| holds(it) || board.at(it) == Terrain::Uncharted) {
        return Doorway::InRow;
    }
    let jamb = |rows: i16| {
        let mut edges: Vec<_> = Layout::unit(board.grid()).edges(cell).collect();
        edges.retain(|edge| edge.across.y == cell.y + rows && holds(edge.across));
        let sum: Vec2 = edges.iter().map(|edge| edge.from.midpoint(edge.to)).sum();
        (!edges.is_empty()).then(|| sum / edges.len() as f32)
    };
    jamb(-1).zip(jamb(1)).map_or(Doorway::Alone, |(behind, front)| Doorway::Between(behind, front))
}

pub(super) fn is_solid(board: &Board, cell: Cell) -> bool {
    match board.at(cell) {
        Terrain::Wall => board.contains(cell),
        Terrain::Door(_) => doorway(board, cell) == Doorway::InRow,
        Terrain::Floor | Terrain::Cover | Terrain::Water | Terrain::Pit | Terrain::Uncharted => false,
    }
}

/// The cell's own, but a door's hex loses the tips that nothing leans on, so that the door has a flat front.
fn outline(board: &Board, cell: Cell) -> Vec<Edge> {
    let mut edges: Vec<_> = Layout::unit(board.grid()).edges(cell).collect();
    if board.grid() == Grid::Hex && board.at(cell) != Terrain::Wall {
        for (into, out) in [(5, 0), (2, 3)] {
            if !is_solid(board, edges[into].across) && !is_solid(board, edges[out].across) {
                edges[into].to.y = edges[into].from.y;
                edges[out].from.y = edges[into].from.y;
            }
        }
    }
    edges
}

/// Whether another square touches this one only at the corner between two of its edges.
fn touches_at_corner(board: &Board, cell: Cell, a: &Edge, b: &Edge) -> bool {
    let diagonal = a.across.offset(b.across.x - cell.x, b.across.y - cell.y);
    board.grid() == Grid::Square
        && is_solid(board, diagonal)
        && !is_solid(board, a.across)
        && !is_solid(board, b.across)
}

fn has_face(edge: &Edge) -> bool {
    edge.to.x < edge.from.x - 0.01
}

/// The cap ends `height` short of the outline wherever that shows a face, and the edges next to a face follow it.
fn rims(feet: &[(Cell, Edge)], row: f32, height: f32, width: f32) -> Vec<Rim> {
    // Every corner is a whole number of these steps from the first.
    let key = |point: Vec2| (point * vec2(50.0, 150.0 / row)).round().as_ivec2();
    let starting: HashMap<IVec2, &Edge> = feet.iter().map(|(_, edge)| (key(edge.from), edge)).collect();
    let ending: HashMap<IVec2, &Edge> = feet.iter().map(|(_, edge)| (key(edge.to), edge)).collect();
    let corner = |point: Vec2, own: &Edge, next: Option<&&Edge>| {
        let next = next.copied().unwrap_or(own);
        let top = point - Vec2::Y * if has_face(own) || has_face(next) { height } else { 0.0 };
        let [a, b] = [own, next].map(|edge| (edge.to - edge.from).normalize().perp());
        (top, top + (a + b) / (1.0 + a.dot(b)).max(0.5) * width)
    };
    let rim = |(cell, foot): &(Cell, Edge)| {
        let from = corner(foot.from, foot, ending.get(&key(foot.from)));
        let to = corner(foot.to, foot, starting.get(&key(foot.to)));
        Rim { cell: *cell, foot: *foot, top: [from.0, to.0], inner: [from.1, to.1] }
    };
    feet.iter().map(rim).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{boards, on_both, seeded};

    fn masonry(board: &Board) -> Masonry {
        Masonry::new(board, &board.cells().collect::<Vec<_>>(), 0.36, 0.09)
    }

    proptest! {
        #![proptest_config(seeded(24))]

        #[test]
        fn every_outline_closes_and_no_wall_stands_over_the_middle_of_open_ground(board in boards()) {
            let (rims, layout) = (masonry(&board).rims, Layout::unit(board.grid()));
            for rim in &rims {
                let goes_on = |next: &&Rim| next.top[0].distance(rim.top[1]) + next.inner[0].distance(rim.inner[1]) < 0.001;
                prop_assert_eq!(rims.iter().filter(goes_on).count(), 1, "at {}", rim.cell);
                for point in [rim.foot.from, rim.top[0], rim.inner[0], rim.top[0].midpoint(rim.top[1])] {
                    let under = layout.cell_at(point);
                    prop_assert!(is_solid(&board, under) || point.distance(layout.centre(under)) > 0.45);
                }
            }
        }
    }

    #[test]
    fn a_row_of_walls_is_one_mass_that_carries_on_through_its_door() {
        on_both(|grid| {
            let board = Board::from_rows(grid, &[".....", ".#+#.", "....."]);
            assert_eq!(doorway(&board, Cell::new(2, 1)), Doorway::InRow);
            let upright = masonry(&board).rims.into_iter().filter(|rim| rim.foot.across.y == 1);
            assert!(upright.map(|rim| rim.foot.across.x).eq([0, 4]));
        });
    }

    #[test]
    fn a_door_in_a_column_of_walls_stands_edge_on_between_them() {
        on_both(|grid| {
            let board = Board::from_rows(grid, &["..#..", "..+..", "..#.."]);
            let Doorway::Between(behind, front) = doorway(&board, Cell::new(2, 1)) else { panic!("it is not edge on") };
            assert!((behind.x - front.x).abs() < 0.01 && front.y - behind.y > 0.8);
        });
    }
}
