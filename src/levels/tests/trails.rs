use proptest::prelude::*;

use super::oracle;
use crate::content::{Penalty, Span, Trails};
use crate::dice::Seed;
use crate::grid::{Board, Cell, Grid, Terrain};
use crate::levels::trail::{self, Course, Shortcoming, Trail};
use crate::levels::{Landmark, LevelError};
use crate::testing::{GRIDS, boards, seeded};

const SETTINGS: Trails = Trails {
    grain: 7,
    rough: 260,
    beside_wall: 250,
    water: 300,
    stops: 3,
    jitter: 15,
    length: Span(135, 210),
    overlap: Penalty { within: 3, percent: 3000 },
    crowding: Penalty { within: 6, percent: 200 },
    worn: Penalty { within: 4, percent: 130 },
    haste: 125,
    paths: 8,
    attempts: 40,
    effort: 1_000_000,
    walks: 100,
};

fn course(start: (i16, i16), goal: (i16, i16), pois: &[(i16, i16)]) -> Course {
    Course { start: start.into(), goal: goal.into(), pois: pois.iter().copied().map(Cell::from).collect() }
}

fn checked(board: &Board, course: &Course, seed: u64) -> Trail {
    let trail = trail::lay(board, course, &SETTINGS, Seed(seed)).unwrap();
    oracle::assert_sound(board, &trail, course.start, course.goal);
    assert_eq!(trail.measures, oracle::measures(board, &trail.cells, &course.pois));
    trail
}

fn field(grid: Grid) -> (Board, Course) {
    let pois = [(12, 6), (30, 4), (44, 9), (10, 34), (27, 36), (46, 33)];
    (Board::filled(grid, 60, 40, Terrain::Floor), course((5, 20), (54, 20), &pois))
}

#[test]
fn open_ground_gives_interesting_and_varied_trails() {
    for grid in GRIDS {
        let (board, course) = field(grid);
        let trails: Vec<_> = (0..12).map(|seed| checked(&board, &course, seed)).collect();
        assert!(trails.iter().all(|trail| oracle::is_interesting(&trail.measures)));
        let apart = |a: &Trail, b: &Trail| {
            let lane = oracle::steps(&board, &a.cells, 4, false);
            100 * b.cells.iter().filter(|cell| !lane.contains_key(cell)).count() / b.cells.len()
        };
        let diversity = trails.iter().flat_map(|a| trails.iter().map(|b| apart(a, b))).sum::<usize>() / (12 * 11);
        assert!(diversity >= 45, "on {grid:?} only {diversity}% of one trail lies away from another");
        assert!(trails.iter().any(|trail| !trail.discovered.contains(&trail.cells)), "no walk found a new route");
    }
}

#[test]
fn a_trail_wanders_with_no_point_of_interest_to_draw_it() {
    for grid in GRIDS {
        let (board, course) = field(grid);
        let bare = Course { pois: Vec::new(), ..course };
        assert!((0..8).all(|seed| oracle::is_interesting(&checked(&board, &bare, seed).measures)));
    }
}

/// A recorded hunt verifies only as long as these hold.
#[test]
fn known_trails_never_change() {
    let digests = GRIDS.map(|grid| {
        let (board, course) = field(grid);
        let cells = checked(&board, &course, u64::MAX).cells;
        cells.iter().fold(0_u32, |sum, cell| sum.wrapping_mul(31).wrapping_add((cell.y * 60 + cell.x) as u32))
    });
    assert_eq!(digests, [613_791_278, 3_796_368_397]);
}

#[test]
fn a_corridor_is_too_short() {
    for grid in GRIDS {
        let trail = checked(&Board::filled(grid, 60, 3, Terrain::Floor), &course((0, 1), (59, 1), &[(30, 0)]), 0);
        assert_eq!(trail.measures.shortcomings().collect::<Vec<_>>(), [Shortcoming::TooShort]);
    }
}

#[test]
fn a_point_in_a_dead_end_is_missed_rather_than_doubled_back_from() {
    let mut rows = vec![".".repeat(41); 3];
    rows.extend(vec![format!("{0}...{0}", "#".repeat(19)); 14]);
    for grid in GRIDS {
        let trail = checked(&Board::from_rows(grid, &rows), &course((0, 1), (40, 1), &[(20, 16)]), 0);
        assert!(trail.measures.shortcomings().any(|lack| lack == Shortcoming::MissesPoints));
    }
}

#[test]
fn a_bad_end_is_named() {
    let board = Board::from_rows(Grid::Square, &[".#....*.", "##.o..##"]);
    let error = |start, goal| trail::lay(&board, &course(start, goal, &[]), &SETTINGS, Seed(0)).unwrap_err();
    assert!(matches!(error((-1, 0), (2, 0)), LevelError::OffMap { landmark: Landmark::Start, .. }));
    assert!(matches!(error((2, 0), (8, 0)), LevelError::OffMap { landmark: Landmark::Goal, .. }));
    assert_eq!(error((1, 0), (2, 0)).to_string(), "the start (1, 0) is in a wall");
    assert_eq!(error((2, 0), (3, 1)).to_string(), "the goal (3, 1) is in low cover");
    assert_eq!(error((0, 0), (2, 0)).to_string(), "the start (0, 0) is cut off from the goal (2, 0)");
    assert_eq!(error((2, 0), (0, 0)).to_string(), "the goal (0, 0) is cut off from the start (2, 0)");
    assert!(matches!(error((2, 0), (7, 0)), LevelError::CutOff { landmark: Landmark::Goal, locked: true, .. }));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_board_gives_a_sound_trail_or_a_true_error(board in boards(), picks: [prop::sample::Index; 5], seed: u64) {
        let floor: Vec<_> = board.cells().filter(|&cell| board.at(cell).is_walkable()).collect();
        let [start, goal, pois @ ..] = picks.map(|pick| *pick.get(&floor));
        let course = Course { start, goal, pois: pois.to_vec() };
        if oracle::steps(&board, &[start], i32::MAX, false).contains_key(&goal) {
            let measures = checked(&board, &course, seed).measures;
            prop_assert_eq!(measures.is_interesting(), oracle::is_interesting(&measures));
        } else {
            let cut_off = matches!(trail::lay(&board, &course, &SETTINGS, Seed(seed)), Err(LevelError::CutOff { .. }));
            prop_assert!(cut_off);
        }
    }
}
