//! The trail that a wounded prey lays as it runs for its lair, by the same two phases as the first.

use super::ground::Ground;
use super::random::{RandomStream, Topic};
use super::trail::{self, Course, Printer, Shortcoming, Trail, find_junctions};
use crate::content::{Content, Flight, Fork, Span, Trails};
use crate::dice::Seed;
use crate::grid::{Board, Cell, Terrain};

/// The player waits while it is laid, so its searches expand no more cells than this.
const MOST_EFFORT: i32 = 40_000;
/// In percent of the shortest way. The hunt's limit of dread is set before the flight is laid, so it must not ramble.
const LENGTH: Span = Span(130, 155);
/// A trail that comes out as a straight run is laid again: this often in all, and then as often with leave to be longer.
const TRIES: usize = 4;
/// No branch comes this near to the lair.
const LAIR_MARGIN: i32 = 5;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FlightTrail {
    /// Every cell that the prey crossed, from where it stood to its lair.
    pub cells: Vec<Cell>,
    /// As in a [`HuntLayout`](crate::content::HuntLayout).
    pub trail: Vec<Vec<Cell>>,
    pub forks: Vec<Fork>,
}

/// It keeps off the `barred` cells if there is another way. `None` if there is no way at all.
pub fn lay_flight(
    content: &Content,
    flight: &Flight,
    board: &Board,
    barred: &[Cell],
    course: &Course,
    seed: Seed,
) -> Option<FlightTrail> {
    let (rules, settings) = content.hunt_rules.as_ref().zip(content.trails.as_ref())?;
    let settings = Trails { effort: settings.effort.min(MOST_EFFORT), ..settings.clone() };
    let random = &mut RandomStream::new(seed, Topic::Trail);
    let mut narrowed = board.clone();
    for &cell in barred.iter().filter(|&&cell| cell != course.start && !course.pois.contains(&cell)) {
        narrowed.set(cell, Terrain::Wall);
    }
    let (ground, mut trail) = [&narrowed, board]
        .into_iter()
        .find_map(|board| winding(board, course, &settings, random).map(|trail| (Ground::new(board), trail)))?;
    let (end, is_by_lair) = (trail.cells.len() - 1, |cell| board.distance(cell, course.goal) < LAIR_MARGIN);
    let junctions = rules.chase.as_ref().map_or_else(Vec::new, |chase| {
        find_junctions(&ground, &mut trail, end, &chase.forks, flight.forks as usize, &is_by_lair)
    });
    let printer = Printer { board, gap: rules.gap as usize, skips: flight.skips as usize };
    let (stretches, forks) = printer.print(&trail.cells, &junctions, random);
    Some(FlightTrail { cells: trail.cells, trail: stretches, forks })
}

/// Where the points of interest lie too near the direct way to bend it, later tries do without them.
fn winding(board: &Board, course: &Course, settings: &Trails, random: &mut RandomStream) -> Option<Trail> {
    let brief = Trails { length: LENGTH, ..settings.clone() };
    let mut trail = trail::lay(board, course, &brief, random.seed()).ok()?;
    let unguided = Course { pois: Vec::new(), ..course.clone() };
    for settings in (1..2 * TRIES).map(|tried| if tried < TRIES { &brief } else { settings }) {
        if trail.measures.shortcomings().all(|it| it != Shortcoming::TooShort) {
            break;
        }
        trail = trail::lay(board, &unguided, settings, random.seed()).ok()?;
    }
    Some(trail)
}
