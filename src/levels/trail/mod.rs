//! Hunt trails, in two phases: discover paths by raising the cost of what each one crossed, then merge them into
//! an acyclic graph and walk it at random. Everything is in whole numbers, so a seed means one trail everywhere.

mod discover;
mod forks;
mod graph;
mod itinerary;
mod judge;
mod prints;
mod search;

use std::cmp::Reverse;

pub use forks::{Junction, find_junctions};
use graph::Graph;
use judge::Judge;
pub use judge::{Measures, PASSING, Shortcoming};
pub use prints::Printer;
pub(super) use search::Search;

use super::ground::{Ground, Reach, is_passable};
use super::random::{RandomStream, Topic};
use super::{Landmark, LevelError};
use crate::content::Trails;
use crate::dice::Seed;
use crate::grid::{Board, Cell};

/// Where a trail must run, and what it should pass.
#[derive(Clone, Debug)]
pub struct Course {
    pub start: Cell,
    pub goal: Cell,
    pub pois: Vec<Cell>,
}

/// A trail with the stages that led to it. Every path runs from the start to the goal, and holds both.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trail {
    pub cells: Vec<Cell>,
    /// The shortest route, with a square's diagonal as the root of two.
    pub shortest: Vec<Cell>,
    /// In the order found.
    pub discovered: Vec<Vec<Cell>>,
    /// The acyclic graph that `cells` was drawn from.
    pub edges: Vec<(Cell, Cell)>,
    pub measures: Measures,
}

#[derive(Clone)]
struct Path {
    cells: Vec<Cell>,
    measures: Measures,
}

/// The best trail found. It never overlaps itself; its measures say what else it lacks.
pub fn lay(board: &Board, course: &Course, settings: &Trails, seed: Seed) -> Result<Trail, LevelError> {
    check_landmark(board, Landmark::Start, course.start)?;
    check_landmark(board, Landmark::Goal, course.goal)?;
    course.pois.iter().try_for_each(|&poi| check_landmark(board, Landmark::Poi, poi))?;
    let ground = Ground::new(board);
    let mut search = Search::new(&ground);
    let shortest = search.shortest(course.start, course.goal).ok_or_else(|| cut_off(board, course))?;
    let from_start = Reach::from(&ground, &[course.start]);
    let mut judge = Judge::new(&ground, &course.pois, from_start.steps(course.goal));
    let random = &mut RandomStream::new(seed, Topic::Trail);

    let itineraries = itinerary::Itineraries::new(&ground, course, &from_start, settings, random);
    let mut paths = discover::discover(search, &itineraries, &mut judge, settings, random);
    if paths.is_empty() {
        paths.push(Path { measures: judge.measure(&shortest), cells: shortest.clone() });
    }

    let mut ranked: Vec<_> = paths.iter().collect();
    ranked.sort_by_key(|path| Reverse(path.measures.rank()));
    let graph = Graph::merge(board, ranked.iter().map(|path| path.cells.as_slice()));
    let Path { cells, measures } = select(&graph, ranked[0], &mut judge, settings, random);
    let discovered = paths.into_iter().map(|path| path.cells).collect();
    Ok(Trail { cells, shortest, discovered, edges: graph.edges(), measures })
}

/// The first random walk that is as good as the best path, or else that path.
fn select(graph: &Graph, best: &Path, judge: &mut Judge, settings: &Trails, random: &mut RandomStream) -> Path {
    let walks = (0..settings.walks).map(|_| graph.walk(random));
    let mut worthy =
        walks.filter_map(|cells| judge.rival(&cells, &best.measures).map(|measures| Path { cells, measures }));
    worthy.next().unwrap_or_else(|| best.clone())
}

pub(super) fn check_landmark(board: &Board, landmark: Landmark, at: Cell) -> Result<(), LevelError> {
    if !board.contains(at) {
        Err(LevelError::OffMap { landmark, at, last: Cell::new(board.width() - 1, board.height() - 1) })
    } else if is_passable(board.at(at)) {
        Ok(())
    } else {
        Err(LevelError::Blocked { landmark, at, terrain: board.at(at).name() })
    }
}

/// Blames the end that is shut in the smaller space.
fn cut_off(board: &Board, &Course { start, goal, .. }: &Course) -> LevelError {
    let locked = Reach::from(&Ground::unlocked(board), &[start]).contains(goal);
    let ground = Ground::new(board);
    let room = |cell| Reach::from(&ground, &[cell]).cells().len();
    let ends = [(Landmark::Goal, goal), (Landmark::Start, start)];
    let [(landmark, at), (other, other_at)] = if room(start) < room(goal) { [ends[1], ends[0]] } else { ends };
    LevelError::CutOff { landmark, at, other, other_at, locked }
}
