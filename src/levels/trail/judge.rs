//! What makes a trail interesting. These numbers are a definition, not a setting. Distances are steps walked.

use crate::grid::{Cell, Grid};
use crate::levels::ground::{Ground, Reach};
use crate::levels::layer::Layer;

/// A trail passes whatever is within this many steps of it.
pub const PASSING: i32 = 3;
/// A trail overlaps itself where it passes a cell that lies this far along it, or farther.
const GAP: usize = 10;
/// Tautness is measured between cells this far apart, so that zigzags add nothing.
const STRIDE: usize = 8;
const LEAST_TAUT_PERCENT: i32 = 125;
pub const MOST_STRETCH_PERCENT: i32 = 250;
const MOST_SHARP_PERCENT: i32 = 10;
pub const LEAST_POIS: usize = 2;

/// Of a path that does not overlap itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Measures {
    /// The fewest steps from the start to the goal.
    pub direct: i32,
    pub steps: i32,
    /// The steps left once zigzags are pulled straight.
    pub taut: i32,
    /// Turns of a right angle or more.
    pub sharp: i32,
    pub pois_passed: usize,
    pub pois_offered: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcoming {
    TooShort,
    MissesPoints,
}

impl Shortcoming {
    pub fn name(self) -> &'static str {
        match self {
            Self::TooShort => "too-short",
            Self::MissesPoints => "misses-points",
        }
    }
}

impl Measures {
    pub fn shortcomings(&self) -> impl Iterator<Item = Shortcoming> + use<> {
        let short = self.direct == 0 || self.taut * 100 < self.direct * LEAST_TAUT_PERCENT;
        let misses = self.pois_passed < self.pois_offered.min(LEAST_POIS);
        [short.then_some(Shortcoming::TooShort), misses.then_some(Shortcoming::MissesPoints)].into_iter().flatten()
    }

    pub fn is_smooth(&self) -> bool {
        self.sharp * 100 <= (self.steps - 1).max(0) * MOST_SHARP_PERCENT
    }

    pub fn is_interesting(&self) -> bool {
        self.shortcomings().next().is_none() && self.is_smooth() && !self.rambles()
    }

    pub(super) fn rambles(&self) -> bool {
        self.steps * 100 > self.direct * MOST_STRETCH_PERCENT
    }

    /// Higher is better. Extra points of interest do not count, or the one route that passes most would win under
    /// every seed.
    pub fn rank(&self) -> (bool, usize, i32) {
        (self.is_interesting(), self.pois_passed.min(LEAST_POIS), self.taut)
    }
}

const OFF_PATH: usize = usize::MAX;

pub struct Judge<'a> {
    ground: &'a Ground<'a>,
    direct: i32,
    /// For each point of interest, the cells that pass it.
    surroundings: Vec<Vec<Cell>>,
    /// Each cell's last place in the path in hand.
    places: Layer<usize>,
    reach: Reach,
}

impl<'a> Judge<'a> {
    pub fn new(ground: &'a Ground<'a>, pois: &[Cell], direct: i32) -> Self {
        let mut reach = Reach::new(ground);
        let surroundings = pois.iter().map(|&poi| reach.spread(ground, &[poi], PASSING).cells().to_vec()).collect();
        Self { ground, direct, surroundings, places: Layer::filled(ground.board, OFF_PATH), reach }
    }

    pub fn measure(&mut self, path: &[Cell]) -> Measures {
        let grid = self.ground.board.grid();
        let last = path.len() - 1;
        let stretches = (0..last).step_by(STRIDE).map(|from| &path[from..=last.min(from + STRIDE)]);
        Measures {
            direct: self.direct,
            steps: last as i32,
            taut: stretches.map(|stretch| self.pulled_straight(stretch)).sum(),
            sharp: path.array_windows().filter(|&&turn| is_sharp(grid, turn)).count() as i32,
            pois_passed: self.with_path_indexed(path, |judge| judge.pois_passed()),
            pois_offered: self.surroundings.len(),
        }
    }

    /// The measures of `path`, if it is free of overlap and as good as `best`. Among interesting trails a longer
    /// one is no better. The cheap tests come first.
    pub fn rival(&mut self, path: &[Cell], best: &Measures) -> Option<Measures> {
        let plausible = self.with_path_indexed(path, |judge| {
            judge.pois_passed() >= best.pois_passed.min(LEAST_POIS)
                && (0..path.len()).all(|at| judge.shortcut(path, at).is_none())
        });
        let measures = plausible.then(|| self.measure(path))?;
        (measures.is_interesting() || !measures.rambles() && measures.rank() >= best.rank()).then_some(measures)
    }

    /// Cuts out every loop, every stretch that comes back to pass where it began, and every needless spike.
    pub fn untangle(&mut self, mut path: Vec<Cell>) -> Vec<Cell> {
        loop {
            let shorter = self.with_path_indexed(&path, |judge| {
                let (mut kept, mut at) = (Vec::with_capacity(path.len()), 0);
                while at < path.len() {
                    at = judge.places[path[at]];
                    if let Some(ahead) = judge.shortcut(&path, at) {
                        kept.extend(judge.reach.route(judge.ground, path[ahead]));
                        kept.pop();
                        at = ahead;
                    } else {
                        kept.push(path[at]);
                        at += 1;
                    }
                }
                kept
            });
            let shorter = self.blunted(shorter);
            // Either change may bring the path near itself somewhere new.
            if shorter == path {
                return path;
            }
            path = shorter;
        }
    }

    /// Cuts across each sharp turn that nothing forces, which makes the path shorter or straighter.
    fn blunted(&self, path: Vec<Cell>) -> Vec<Cell> {
        let grid = self.ground.board.grid();
        let touch = |a: Cell, b: Cell| self.ground.exits(a).any(|exit| exit == b);
        let mut kept: Vec<Cell> = Vec::with_capacity(path.len());
        for next in path {
            while let [.., before, tip] = kept[..]
                && is_sharp(grid, [before, tip, next])
            {
                if touch(before, next) {
                    kept.pop();
                    continue;
                }
                let between = Cell::new(before.x.midpoint(next.x), before.y.midpoint(next.y));
                if grid == Grid::Square && (before.x == next.x) != (before.y == next.y) && touch(before, between) {
                    kept.pop();
                    kept.push(between);
                }
                break;
            }
            kept.push(next);
        }
        kept
    }

    fn with_path_indexed<R>(&mut self, path: &[Cell], work: impl FnOnce(&mut Self) -> R) -> R {
        for (place, &cell) in path.iter().enumerate() {
            self.places[cell] = place;
        }
        let result = work(self);
        for &cell in path {
            self.places[cell] = OFF_PATH;
        }
        result
    }

    fn pois_passed(&self) -> usize {
        self.surroundings.iter().filter(|cells| cells.iter().any(|&cell| self.places[cell] != OFF_PATH)).count()
    }

    /// The farthest place ahead that the cell at `at` overlaps, leaving the way there in `reach`.
    fn shortcut(&mut self, path: &[Cell], at: usize) -> Option<usize> {
        let (board, here, radius) = (self.ground.board, path[at], PASSING as i16);
        let ahead = at + GAP..OFF_PATH;
        let columns = (here.x - radius).max(0)..(here.x + radius + 1).min(board.width());
        let mut rows = (here.y - radius).max(0)..(here.y + radius + 1).min(board.height());
        // Looking is far cheaper than walking, and nearly always enough.
        if !rows.any(|y| columns.clone().any(|x| ahead.contains(&self.places[Cell::new(x, y)]))) {
            return None;
        }
        let passed = self.reach.spread(self.ground, &[here], PASSING).cells();
        passed.iter().map(|&cell| self.places[cell]).filter(|place| ahead.contains(place)).max()
    }

    /// The fewest steps between the ends of `stretch`.
    fn pulled_straight(&mut self, stretch: &[Cell]) -> i32 {
        let (board, steps) = (self.ground.board, stretch.len() as i32 - 1);
        let end = stretch[steps as usize];
        let could_gain = |cell, so_far| so_far + board.distance(cell, end) < steps;
        self.reach.spread_while(self.ground, &stretch[..1], could_gain).steps(end).min(steps)
    }
}

/// Whether three cells in a row turn by a right angle or more.
pub fn is_sharp(grid: Grid, turn: [Cell; 3]) -> bool {
    match grid {
        Grid::Hex => grid.distance(turn[0], turn[2]) < 2,
        Grid::Square => {
            (turn[1].x - turn[0].x) * (turn[2].x - turn[1].x) + (turn[1].y - turn[0].y) * (turn[2].y - turn[1].y) <= 0
        }
    }
}
