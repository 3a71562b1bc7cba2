//! The least whole-number shifts of the weights that meet some linear demands.

use std::collections::BTreeMap;

use microlp::{ComparisonOp, Error, OptimizationDirection, Problem, SolveOptions};

use crate::workshop::Number;

/// Limits on work, so that the same data always gets the same answer.
const MOST_PROGRAMS: usize = 600;
const MOST_NODES: u64 = 5_000;
const MOST_SUBSETS: usize = 400;
const TOLERANCE: f64 = 1e-6;

/// A function of the weights' shifts.
#[derive(Clone, Debug)]
pub struct Linear {
    constant: f64,
    slopes: Vec<f64>,
}

/// It is met in any one of its ways. A way is rows that must all come to zero or more.
#[derive(Clone, Debug)]
pub struct Demand {
    ways: Vec<Vec<Linear>>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Answer {
    Shifts(Vec<i32>),
    Impossible,
    /// The limit on work was reached first.
    Unknown,
}

impl Linear {
    /// The function that has `value` at `shifts`.
    pub fn through(value: f64, shifts: &[i32], slopes: Vec<f64>) -> Self {
        let from_zero = Self { constant: 0.0, slopes };
        from_zero.raised(value - from_zero.at(shifts))
    }

    pub fn at(&self, shifts: &[i32]) -> f64 {
        self.constant + self.slopes.iter().zip(shifts).map(|(slope, &shift)| slope * f64::from(shift)).sum::<f64>()
    }

    pub fn raised(&self, by: f64) -> Self {
        Self { constant: self.constant + by, slopes: self.slopes.clone() }
    }

    /// It must reach `lead`, and a `margin` more if the weights have any say in it.
    pub fn with_lead(&self, lead: f64, margin: f64) -> Self {
        self.raised(-lead - if self.is_constant() { 0.0 } else { margin })
    }

    pub fn negated(&self) -> Self {
        Self { constant: -self.constant, slopes: self.slopes.iter().map(|slope| -slope).collect() }
    }

    pub fn plus(&self, other: &Self) -> Self {
        let slopes = self.slopes.iter().zip(&other.slopes).map(|(one, other)| one + other).collect();
        Self { constant: self.constant + other.constant, slopes }
    }

    pub fn minus(&self, other: &Self) -> Self {
        self.plus(&other.negated())
    }

    /// The same for two functions that differ only by a constant.
    pub fn key(&self) -> Vec<i64> {
        self.slopes.iter().map(|slope| (slope / TOLERANCE).round() as i64).collect()
    }

    fn is_constant(&self) -> bool {
        self.slopes.iter().all(|slope| slope.abs() < TOLERANCE)
    }
}

impl Demand {
    /// Keeps only the hardest of parallel rows, and only the ways that no constant rules out.
    pub fn new(ways: Vec<Vec<Linear>>) -> Self {
        let trimmed = |rows: Vec<Linear>| {
            let mut hardest = BTreeMap::<_, Linear>::new();
            for row in rows {
                if !row.is_constant() {
                    let constant = row.constant;
                    let kept = hardest.entry(row.key()).or_insert(row);
                    kept.constant = kept.constant.min(constant);
                } else if row.constant < -TOLERANCE {
                    return None;
                }
            }
            Some(hardest.into_values().collect())
        };
        Self { ways: ways.into_iter().filter_map(trimmed).collect() }
    }

    pub fn is_met(&self, shifts: &[i32]) -> bool {
        self.ways.iter().any(|rows| rows.iter().all(|row| row.at(shifts) >= -TOLERANCE))
    }

    fn reads(&self, weight: usize) -> bool {
        self.ways.iter().flatten().any(|row| row.slopes[weight].abs() >= TOLERANCE)
    }
}

/// The fewest weights, as far as their subsets can be tried, and then the least sum of shifts.
pub fn fewest(demands: &[Demand], weights: &[Number]) -> Answer {
    let demands: Vec<_> = demands.iter().collect();
    let all = read_by(&demands, weights);
    let shifts = match Search::run(&demands, weights, &all, false) {
        Answer::Shifts(shifts) => shifts,
        other => return other,
    };
    let mut subsets: Vec<Vec<usize>> = vec![Vec::new()];
    for _ in 1..shifts.iter().filter(|&&shift| shift != 0).count() {
        let longer = |subset: &Vec<usize>| {
            let later = all.iter().filter(|&next| subset.last() < Some(next));
            later.map(|&next| [&subset[..], &[next]].concat()).collect::<Vec<_>>()
        };
        subsets = subsets.iter().flat_map(longer).collect();
        if subsets.len() > MOST_SUBSETS {
            break;
        }
        let found = subsets.iter().filter_map(|subset| match Search::run(&demands, weights, subset, false) {
            Answer::Shifts(shifts) => Some(shifts),
            Answer::Impossible | Answer::Unknown => None,
        });
        if let Some(best) = found.min_by(|one, other| cost(one, weights).total_cmp(&cost(other, weights))) {
            return Answer::Shifts(best);
        }
    }
    Answer::Shifts(shifts)
}

/// Any shifts that meet them.
pub fn any(demands: &[&Demand], weights: &[Number]) -> Answer {
    Search::run(demands, weights, &read_by(demands, weights), true)
}

fn read_by(demands: &[&Demand], weights: &[Number]) -> Vec<usize> {
    (0..weights.len()).filter(|&weight| demands.iter().any(|demand| demand.reads(weight))).collect()
}

/// Between equal shifts, that of the larger weight is the smaller change.
fn price(weight: &Number) -> f64 {
    1.0 + 0.001 / f64::from(1 + weight.value.abs())
}

fn cost(shifts: &[i32], weights: &[Number]) -> f64 {
    shifts.iter().zip(weights).map(|(shift, weight)| f64::from(shift.abs()) * price(weight)).sum()
}

/// Branches over the ways of whichever demand the best answer so far leaves unmet.
struct Search<'a> {
    demands: &'a [&'a Demand],
    weights: &'a [Number],
    /// Those that may shift.
    free: &'a [usize],
    takes_any: bool,
    best: Option<Vec<i32>>,
    programs: usize,
    is_cut_short: bool,
}

impl<'a> Search<'a> {
    fn run(demands: &'a [&'a Demand], weights: &'a [Number], free: &'a [usize], takes_any: bool) -> Answer {
        if demands.iter().any(|demand| demand.ways.is_empty()) {
            return Answer::Impossible;
        }
        let mut search = Self { demands, weights, free, takes_any, best: None, programs: 0, is_cut_short: false };
        search.branch(&[]);
        search.best.map_or(if search.is_cut_short { Answer::Unknown } else { Answer::Impossible }, Answer::Shifts)
    }

    fn branch(&mut self, rows: &[&'a Linear]) {
        if self.takes_any && self.best.is_some() {
            return;
        }
        let Some(shifts) = self.solve(rows) else { return };
        if self.best.as_ref().is_some_and(|best| cost(best, self.weights) <= cost(&shifts, self.weights)) {
            return;
        }
        let unmet = self.demands.iter().filter(|demand| !demand.is_met(&shifts));
        match unmet.min_by_key(|demand| demand.ways.len()) {
            None => self.best = Some(shifts),
            Some(demand) => {
                for way in &demand.ways {
                    self.branch(&rows.iter().copied().chain(way).collect::<Vec<_>>());
                }
            }
        }
    }

    fn solve(&mut self, rows: &[&Linear]) -> Option<Vec<i32>> {
        self.programs += 1;
        if self.programs > MOST_PROGRAMS {
            self.is_cut_short = true;
            return None;
        }
        let (mut problem, mut shifts) = (Problem::new(OptimizationDirection::Minimize), vec![0; self.weights.len()]);
        // A shift is a rise less a fall, so that its size is their sum.
        let mut variables = Vec::new();
        for weight in self.free.iter().map(|&index| &self.weights[index]) {
            let room = [weight.limits.end() - weight.value, weight.value - weight.limits.start()];
            variables.push(room.map(|room| problem.add_integer_var(price(weight), (0.0, room.into()))));
        }
        let mut is_bound = false;
        for row in rows {
            let slopes = self.free.iter().map(|&index| row.slopes[index]).zip(&variables);
            let moving = slopes.filter(|(slope, _)| slope.abs() >= TOLERANCE);
            let terms: Vec<_> = moving.flat_map(|(slope, &[rise, fall])| [(rise, slope), (fall, -slope)]).collect();
            if !terms.is_empty() {
                problem.add_constraint(terms, ComparisonOp::Ge, -row.constant);
                is_bound = true;
            } else if row.constant < -TOLERANCE {
                return None;
            }
        }
        if !is_bound {
            return Some(shifts);
        }
        let mut options = SolveOptions::default();
        options.node_limit = Some(MOST_NODES);
        let outcome = problem.solve_with(options);
        let Some(solution) = outcome.as_ref().ok().and_then(|outcome| outcome.solution()) else {
            self.is_cut_short |= !matches!(outcome, Err(Error::Infeasible));
            return None;
        };
        for (&index, &[rise, fall]) in self.free.iter().zip(&variables) {
            shifts[index] = (solution.var_value(rise) - solution.var_value(fall)).round() as i32;
        }
        // An answer that rounding has spoilt would be branched on for ever.
        let meets_all = rows.iter().all(|row| row.at(&shifts) >= -TOLERANCE);
        self.is_cut_short |= !meets_all;
        meets_all.then_some(shifts)
    }
}
