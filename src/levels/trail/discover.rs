//! The first phase: find a path, make what it crossed expensive, and search again.

use super::itinerary::Itineraries;
use super::judge::Judge;
use super::{Path, Search};
use crate::content::{Penalty, Span, Trails};
use crate::grid::{Cell, Terrain};
use crate::levels::ground::Reach;
use crate::levels::layer::Layer;
use crate::levels::random::RandomStream;

/// The cost of the easiest ground.
const PLAIN: i32 = 100;
/// Keeps the longest path's cost within 64 bits.
const DEAREST: u32 = 1 << 22;

/// Distinct paths, none of which overlaps itself or rambles.
pub fn discover(
    search: Search,
    itineraries: &Itineraries,
    judge: &mut Judge,
    settings: &Trails,
    random: &mut RandomStream,
) -> Vec<Path> {
    let mut scout = Scout::new(search, settings, random);
    let (mut paths, mut has_interesting) = (Vec::<Path>::new(), false);
    for attempt in 0..settings.attempts {
        let desperate = !has_interesting && attempt >= settings.paths && attempt % 2 == 1;
        let Some(cells) = scout.route(&itineraries.draw(desperate, random), random) else { break };
        let cells = judge.untangle(cells);
        let measures = judge.measure(&cells);
        if !measures.rambles() && paths.iter().all(|path| path.cells != cells) {
            scout.wear(&cells);
            has_interesting |= measures.is_interesting();
            paths.push(Path { cells, measures });
        }
        if has_interesting && paths.len() >= settings.paths as usize || scout.search.effort > i64::from(settings.effort)
        {
            break;
        }
    }
    paths
}

struct Scout<'a> {
    search: Search<'a>,
    settings: &'a Trails,
    costs: Layer<u32>,
    /// What a search expects each cell ahead to cost.
    expected: u64,
    /// Steps from the legs routed so far in this attempt.
    reach: Reach,
}

impl<'a> Scout<'a> {
    fn new(search: Search<'a>, settings: &'a Trails, random: &mut RandomStream) -> Self {
        let (ground, board) = (search.ground, search.ground.board);
        let noise = Layer::noise(board, settings.grain, random);
        let costs = Layer::of(board, |cell| {
            let mut cost = PLAIN + (settings.rough - PLAIN) * i32::from(noise[cell]) / 255;
            if !ground.is_open(cell) {
                cost = cost * settings.beside_wall / 100;
            }
            if board.at(cell) == Terrain::Water {
                cost = cost * settings.water / 100;
            }
            cost as u32
        });
        let walkable = board.cells().filter(|&cell| ground.exits(cell).next().is_some());
        let (total, count) = walkable.fold((0, 0), |(total, count), cell| (total + u64::from(costs[cell]), count + 1));
        let expected = total / count.max(1) * settings.haste as u64 / 100;
        Self { search, settings, costs, expected, reach: Reach::new(ground) }
    }

    /// A path through `calls` whose legs keep clear of each other. It grows both ways from a random leg, so that
    /// each search leaves the dear ground around its neighbour at once: one that had to enter it would first try
    /// every cheaper cell on the board.
    fn route(&mut self, calls: &[Cell], random: &mut RandomStream) -> Option<Vec<Cell>> {
        let Trails { overlap, crowding, .. } = *self.settings;
        let mut first = random.within(Span(0, calls.len() as i32 - 1)) as usize;
        let (mut last, mut path) = (first, vec![calls[first]]);
        while last - first + 1 < calls.len() {
            let onward = first == 0 || last + 1 < calls.len() && random.percent(50);
            let (from, to) = if onward { (last, last + 1) } else { (first, first - 1) };
            (first, last) = (first.min(to), last.max(to));
            let routed = if path.len() > 1 { path.as_slice() } else { &[] };
            let near = self.reach.spread(self.search.ground, routed, overlap.within.max(crowding.within));
            let cost = |cell| {
                let penalty = [overlap, crowding].into_iter().find(|penalty| near.steps(cell) <= penalty.within);
                u64::from(penalty.map_or(self.costs[cell], |penalty| raised(self.costs[cell], penalty)))
            };
            let leg = self.search.cheapest(calls[from], calls[to], self.expected, cost)?;
            if onward {
                path.extend(&leg[1..]);
            } else {
                path.splice(..0, leg[1..].iter().rev().copied());
            }
        }
        Some(path)
    }

    /// Makes the ground around a kept path dearer for all later ones. Its ends are spared: every path must cross
    /// that ground, and would curl round to come at it from behind.
    fn wear(&mut self, path: &[Cell]) {
        let worn = self.settings.worn;
        let spared = (2 * worn.within as usize).min(path.len() / 3);
        for &cell in self.reach.spread(self.search.ground, &path[spared..path.len() - spared], worn.within).cells() {
            self.costs[cell] = raised(self.costs[cell], worn);
        }
    }
}

fn raised(cost: u32, penalty: Penalty) -> u32 {
    (u64::from(cost) * penalty.percent as u64 / 100).min(u64::from(DEAREST)) as u32
}
