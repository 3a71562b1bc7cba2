use proptest::prelude::*;

use super::*;
use crate::testing::{GRIDS, boards, seeded};

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn sight_is_symmetric_for_all_pairs(board in boards(), radius in 1..=CellMask::RADIUS) {
        let views: Vec<_> = board.cells().map(|cell| (cell, board.sight(cell, radius))).collect();
        for (a, from_a) in &views {
            for (b, from_b) in &views {
                prop_assert_eq!(from_a.contains(*b), from_b.contains(*a), "{} and {}", a, b);
            }
        }
    }

    #[test]
    fn shadows_rays_and_traced_lines_agree(board in boards(), radius in 1..=CellMask::RADIUS) {
        for eye in board.cells().step_by(7) {
            let mut traced = Vec::new();
            for cell in board.cells().filter(|&cell| board.distance(eye, cell) <= radius) {
                let clear = |lean| board.grid().crossed_between(eye, cell, lean).iter().all(|&c| !board.at(c).blocks_sight());
                let seen = Lean::BOTH.into_iter().any(clear);
                prop_assert_eq!(board.clear_between(eye, cell), seen);
                traced.extend(seen.then_some(cell));
            }
            prop_assert_eq!(board.sight(eye, radius).cells().collect::<Vec<_>>(), traced);
        }
    }

    #[test]
    fn the_cells_within_a_radius_are_those_no_farther_off(board in boards(), radius in 0..30) {
        for centre in board.cells().step_by(5) {
            let mut visited = Vec::new();
            board.each_within(centre, radius, Terrain::is_walkable, |cell| visited.push(cell));
            let near = board.cells().filter(|&cell| board.distance(centre, cell) <= radius && board.is_walkable(cell));
            prop_assert_eq!(visited, near.collect::<Vec<_>>());
        }
    }

    #[test]
    fn a_line_is_a_walk_of_single_steps(a in (0..20_i16, 0..20_i16), b in (0..20_i16, 0..20_i16)) {
        let (a, b) = (Cell::from(a), Cell::from(b));
        for (grid, lean) in GRIDS.into_iter().flat_map(|grid| Lean::BOTH.map(|lean| (grid, lean))) {
            let walk: Vec<_> = [a].into_iter().chain(grid.steps_between(a, b, lean)).chain([b]).collect();
            prop_assert!(a == b || walk.windows(2).all(|pair| grid.neighbours(pair[0]).any(|next| next == pair[1])));
        }
    }

    #[test]
    fn windows_grow_and_merge_as_sets_do(board in boards(), shift in (-3..=3_i16, -3..=3_i16)) {
        let seen = board.sight(Cell::new(3, 3), 4);
        let grown = seen.grown(board.grid());
        let mut merged = CellMask::empty(Cell::new(3, 3).offset(shift.0, shift.1));
        merged.merge(&seen);
        for cell in board.cells() {
            let touches = seen.contains(cell) || board.grid().neighbours(cell).any(|next| seen.contains(next));
            prop_assert_eq!(grown.contains(cell), touches);
            prop_assert_eq!(merged.contains(cell), seen.contains(cell));
        }
    }
}

#[test]
fn distances_follow_the_grid() {
    let (a, b) = (Cell::new(1, 1), Cell::new(4, 4));
    assert_eq!([Grid::Square.distance(a, b), Grid::Hex.distance(a, b)], [3, 4]);
    assert_eq!(Grid::Hex.distance(Cell::new(1, 1), Cell::new(2, 0)), 1, "odd rows sit to the right");
    assert_eq!(Grid::Hex.distance(Cell::new(1, 1), Cell::new(0, 0)), 2);
}

#[test]
fn sight_does_not_slip_between_walls_that_meet_at_a_corner() {
    let (a, b) = (Cell::new(0, 0), Cell::new(1, 1));
    assert!(!Board::from_rows(Grid::Square, &[".#", "#."]).clear_between(a, b));
    assert!(Board::from_rows(Grid::Square, &[".#", ".."]).clear_between(a, b));
}

#[test]
fn cover_shields_only_against_shots_across_it() {
    for grid in GRIDS {
        let board = Board::from_rows(grid, &[".......", ".......", "....o..", ".......", "......."]);
        let shielded_from = |x, y| board.shields(Cell::new(3, 2), Cell::new(x, y));
        assert!(shielded_from(6, 2) && shielded_from(6, 1));
        assert!(!shielded_from(0, 2) && !shielded_from(3, 0) && !shielded_from(3, 4));
        assert!(!board.shields(Cell::new(2, 2), Cell::new(6, 2)), "it shields only whoever is beside it");
    }
}

#[test]
fn a_push_continues_its_line() {
    for grid in GRIDS {
        let origin = Cell::new(4, 4);
        for next in grid.neighbours(origin) {
            assert_eq!(grid.axial(next, grid.beyond(origin, next)), grid.axial(origin, next));
        }
    }
}

#[test]
fn cover_shields_from_within_45_degrees_of_it() {
    for grid in GRIDS {
        for target in [Cell::new(8, 8), Cell::new(8, 9)] {
            for cover in grid.neighbours(target) {
                let mut board = Board::filled(grid, 18, 18, Terrain::Floor);
                board.set(cover, Terrain::Cover);
                for shooter in board.cells() {
                    let dot = |a, b| grid.dot(target, a, b);
                    let (along, lengths) = (dot(cover, shooter), dot(cover, cover) * dot(shooter, shooter));
                    let is_on_the_edge = 2 * along * along == lengths && grid.corner(target, cover).is_none();
                    let is_in_arc = along > 0 && (2 * along * along > lengths || is_on_the_edge);
                    let expected = is_in_arc && grid.distance(target, shooter) > 1;
                    assert_eq!(board.shields(target, shooter), expected, "{grid:?}: {target}, {cover}, {shooter}");
                }
            }
        }
    }
}
