//! The definition of a trail, worked out slowly and with nothing of the code under test.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use pathfinding::directed::topological_sort::topological_sort;

use crate::grid::{Board, Cell, Door, Grid, Terrain};
use crate::levels::trail::{Measures, Trail};

/// Steps from `sources`, through closed doors, and through locked ones too if `keys`.
pub fn steps(board: &Board, sources: &[Cell], limit: i32, keys: bool) -> BTreeMap<Cell, i32> {
    let mut found: BTreeMap<_, _> = sources.iter().map(|&cell| (cell, 0)).collect();
    let mut queue: VecDeque<_> = sources.iter().map(|&cell| (cell, 0)).collect();
    while let Some((cell, so_far)) = queue.pop_front().filter(|&(_, so_far)| so_far < limit) {
        for next in board.grid().neighbours(cell) {
            let open = match board.at(next) {
                Terrain::Door(door) => keys || door != Door::Locked,
                terrain => terrain.is_walkable(),
            };
            if open && board.rounds_corner(cell, next) && !found.contains_key(&next) {
                found.insert(next, so_far + 1);
                queue.push_back((next, so_far + 1));
            }
        }
    }
    found
}

pub fn measures(board: &Board, path: &[Cell], pois: &[Cell]) -> Measures {
    let between = |a: Cell, b: Cell, limit| steps(board, &[a], limit, false)[&b];
    let goal = path[path.len() - 1];
    let marks: Vec<_> = path[..path.len() - 1].iter().copied().step_by(8).chain([goal]).collect();
    let hex = board.grid() == Grid::Hex;
    let point = |cell: Cell| if hex { (2 * cell.x + cell.y % 2, cell.y) } else { (cell.x, cell.y) };
    let moves: Vec<_> =
        path.windows(2).map(|step| (point(step[0]), point(step[1]))).map(|(a, b)| (b.0 - a.0, b.1 - a.1)).collect();
    let sharp = |turn: &&[(i16, i16)]| turn[0].0 * turn[1].0 + (if hex { 3 } else { 1 }) * turn[0].1 * turn[1].1 <= 0;
    let beside = steps(board, path, 3, false);
    Measures {
        direct: between(path[0], goal, i32::MAX),
        steps: moves.len() as i32,
        taut: marks.windows(2).map(|pair| between(pair[0], pair[1], 8)).sum(),
        sharp: moves.windows(2).filter(sharp).count() as i32,
        pois_passed: pois.iter().filter(|poi| beside.contains_key(poi)).count(),
        pois_offered: pois.len(),
    }
}

pub fn is_interesting(measures: &Measures) -> bool {
    let Measures { direct, steps, taut, sharp, pois_passed, pois_offered } = *measures;
    let ratio = |part: i32, whole: i32| f64::from(part) / f64::from(whole);
    ratio(taut, direct) >= 1.25
        && ratio(steps, direct) <= 2.5
        && ratio(sharp, steps - 1) <= 0.10
        && pois_passed >= pois_offered.min(2)
}

/// Legal, free of overlap, and drawn from an acyclic graph of the discovered paths.
pub fn assert_sound(board: &Board, trail: &Trail, start: Cell, goal: Cell) {
    let pairs = |path: &[Cell]| path.windows(2).map(|step| (step[0], step[1])).collect::<BTreeSet<_>>();
    for path in trail.discovered.iter().chain([&trail.cells, &trail.shortest]) {
        assert_eq!((path[0], path[path.len() - 1]), (start, goal));
        for (from, to) in pairs(path) {
            assert_eq!(steps(board, &[from], 1, false).get(&to), Some(&1), "no step from {from} to {to}");
        }
    }
    let edges: BTreeSet<_> = trail.edges.iter().copied().collect();
    assert!(pairs(&trail.cells).is_subset(&edges), "the trail leaves the graph");
    assert!(edges.is_subset(&trail.discovered.iter().flat_map(|path| pairs(path)).collect()), "an edge from no path");
    let onward =
        |&cell: &Cell| edges.range((cell, Cell::default())..).take_while(move |edge| edge.0 == cell).map(|edge| edge.1);
    assert!(topological_sort(&[start], onward).is_ok(), "the graph has a cycle");
    for (place, &cell) in trail.cells.iter().enumerate() {
        assert!(!trail.cells[..place].contains(&cell), "{cell} is entered twice");
        let near = steps(board, &[cell], 3, false);
        assert!(trail.cells.iter().skip(place + 10).all(|later| !near.contains_key(later)), "overlap at {cell}");
    }
}
