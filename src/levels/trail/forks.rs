//! Junctions of a trail's graph at which the prey has circled. Where the graph has none that offers a real choice,
//! discovery goes on between two of the trail's cells, and what it finds joins the graph.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use pathfinding::directed::bfs::bfs;

use super::{Graph, Search, Trail};
use crate::content::{ForkRules, Span};
use crate::grid::{Board, Cell, Terrain};
use crate::levels::ground::{Ground, Reach};

/// A search for a branch sets out from every so many cells of the trail.
const STRIDE: usize = 3;
/// The steps of plain trail before a fork and after it.
const BETWEEN: usize = 2;
/// A branch keeps this many steps from any other way, except near its own ends.
const CLEARANCE: i32 = 2;
const OWN_ENDS: usize = 5;
/// The branches of a fork differ by at least this many steps.
const LEAST_DIFFERENCE: usize = 4;
// These are what a step costs the search for a branch.
const OPEN_FLOOR: u64 = 2;
const OTHER_GROUND: u64 = 3;
const NEAR_THE_TRAIL: u64 = 7;
const BY_THE_TRAIL: u64 = 14;
const LAST_RESORT: u64 = 60;

/// Another way between two places along a trail.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Junction {
    pub from: usize,
    pub to: usize,
    /// Without its ends.
    pub cells: Vec<Cell>,
}

impl Junction {
    /// The places of the trail's own cells between the ends.
    pub fn bypassed(&self) -> Range<usize> {
        self.from + 1..self.to
    }
}

/// Up to `most`, in order and all before the place `until`. No branch enters a cell that `is_barred`. Branches that
/// had to be searched for are added to the trail's graph.
pub fn find_junctions(
    ground: &Ground,
    trail: &mut Trail,
    until: usize,
    rules: &ForkRules,
    most: usize,
    is_barred: &dyn Fn(Cell) -> bool,
) -> Vec<Junction> {
    let beyond: BTreeSet<_> = trail.cells[until + 1..].iter().copied().collect();
    let is_barred = |cell| is_barred(cell) || beyond.contains(&cell);
    let mut finder = Finder::new(ground, trail, until, rules, &is_barred);
    let (mut found, mut from) = (Vec::new(), BETWEEN);
    while found.len() < most && from < finder.main.len() {
        let earliest = found.last().map_or(BETWEEN, |last: &Junction| last.to + BETWEEN);
        let junction = finder.near(from, earliest, &found);
        from = junction.as_ref().map_or(from + STRIDE, |it| (it.to + BETWEEN).max(from + 1));
        found.extend(junction);
    }
    trail.add_branches(ground.board, &found);
    found
}

impl Trail {
    /// The graph is merged again with the branches first, so that it is the older paths that give way to avoid a cycle.
    fn add_branches(&mut self, board: &Board, junctions: &[Junction]) {
        let whole =
            |Junction { from, to, cells }: &Junction| [&self.cells[..=*from], cells, &self.cells[*to..]].concat();
        let paths: Vec<_> = junctions.iter().map(whole).collect();
        let is_new = |path: &&Vec<Cell>| path.windows(2).any(|step| !self.edges.contains(&(step[0], step[1])));
        let new: Vec<_> = paths.iter().filter(is_new).cloned().collect();
        if !new.is_empty() {
            let all = [&self.cells].into_iter().chain(&paths).chain(&self.discovered);
            self.edges = Graph::merge(board, all.map(Vec::as_slice)).edges();
            self.discovered.extend(new);
        }
    }
}

struct Finder<'a> {
    ground: &'a Ground<'a>,
    rules: &'a ForkRules,
    is_barred: &'a dyn Fn(Cell) -> bool,
    main: Vec<Cell>,
    places: BTreeMap<Cell, usize>,
    graph: BTreeMap<Cell, Vec<Cell>>,
    off_trail: Reach,
    search: Search<'a>,
    reach: Reach,
}

impl<'a> Finder<'a> {
    fn new(
        ground: &'a Ground<'a>,
        trail: &Trail,
        until: usize,
        rules: &'a ForkRules,
        is_barred: &'a dyn Fn(Cell) -> bool,
    ) -> Self {
        let main = trail.cells[..=until].to_vec();
        let mut graph: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for &(from, to) in &trail.edges {
            graph.entry(from).or_default().push(to);
        }
        let mut off_trail = Reach::new(ground);
        off_trail.spread(ground, &main, rules.steps.1 / 2);
        let places = main.iter().copied().zip(0..).collect();
        let (search, reach) = (Search::new(ground), Reach::new(ground));
        Self { ground, rules, is_barred, main, places, graph, off_trail, search, reach }
    }

    /// A fork at about the place `from`, and no sooner than `earliest`.
    fn near(&mut self, from: usize, earliest: usize, others: &[Junction]) -> Option<Junction> {
        let in_graph: Vec<_> = (from..self.main.len().min(from + STRIDE)).flat_map(|at| self.in_graph(at)).collect();
        if let Some(junction) = in_graph.into_iter().find(|it| self.is_a_choice(it, others)) {
            return Some(junction);
        }
        let Span(least, most) = self.rules.steps;
        let farthest = self.main.len().saturating_sub(BETWEEN + 1);
        [(2 * least + most) / 3, (least + 2 * most) / 3].into_iter().find_map(|steps| {
            let junction = self.discover(from, farthest.min(from + steps as usize))?;
            (junction.from >= earliest && self.is_a_choice(&junction, others)).then_some(junction)
        })
    }

    /// The ways that the graph already has from this place back to the trail.
    fn in_graph(&self, from: usize) -> Vec<Junction> {
        let onward = |cell: &Cell| self.graph.get(cell).into_iter().flatten().copied();
        let aside = onward(&self.main[from]).filter(|cell| !self.places.contains_key(cell));
        let back = aside.filter_map(|first| bfs(&first, onward, |cell| self.places.contains_key(cell)));
        back.filter_map(|mut cells| Some(Junction { from, to: self.places[&cells.pop()?], cells })).collect()
    }

    /// Searches again with the ground by the trail made dear, and keeps the longest part that leaves it.
    fn discover(&mut self, from: usize, to: usize) -> Option<Junction> {
        let cost = |cell| match self.off_trail.steps(cell) {
            _ if (self.is_barred)(cell) => LAST_RESORT,
            Reach::FAR => LAST_RESORT,
            0 | 1 => BY_THE_TRAIL,
            steps if steps < self.rules.apart - 1 => NEAR_THE_TRAIL,
            _ if self.ground.is_open(cell) && self.ground.board.at(cell) == Terrain::Floor => OPEN_FLOOR,
            _ => OTHER_GROUND,
        };
        let path = self.search.cheapest(self.main[from], self.main[to], OTHER_GROUND, cost)?;
        let on_trail: Vec<_> = (0..path.len()).filter(|&step| self.places.contains_key(&path[step])).collect();
        let &[leaves, returns] = on_trail.array_windows().max_by_key(|[leaves, returns]| returns - leaves)?;
        let (from, to) = (self.places[&path[leaves]], self.places[&path[returns]]);
        Some(Junction { from, to, cells: path[leaves + 1..returns].to_vec() })
    }

    fn is_a_choice(&mut self, junction: &Junction, others: &[Junction]) -> bool {
        let (Span(least, most), cells) = (self.rules.steps, &junction.cells);
        let lengths = [junction.bypassed().len(), cells.len()];
        let is_sound = lengths.iter().all(|&steps| (least..=most).contains(&(steps as i32)))
            && lengths[0].abs_diff(lengths[1]) >= LEAST_DIFFERENCE
            && junction.to + BETWEEN < self.main.len()
            && self.ground.board.at(self.main[junction.from]) == Terrain::Floor
            && cells.iter().any(|&cell| self.off_trail.steps(cell) >= self.rules.apart)
            && !cells.iter().any(|&cell| (self.is_barred)(cell));
        if !is_sound {
            return false;
        }
        let own = junction.from.saturating_sub(OWN_ENDS)..=junction.to + OWN_ENDS;
        let elsewhere = self.main.iter().enumerate().filter(|(place, _)| !own.contains(place)).map(|(_, cell)| cell);
        let branches = others.iter().flat_map(|other| other.cells.iter().rev().skip(OWN_ENDS));
        let ways: Vec<_> = elsewhere.chain(branches).copied().collect();
        let near = self.reach.spread(self.ground, &ways, CLEARANCE);
        !cells.iter().any(|&cell| near.contains(cell) || others.iter().any(|other| other.cells.contains(&cell)))
    }
}
