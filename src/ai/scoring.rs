//! The one evaluator, which both scores and explains. It works a term at a time over a whole table of options, and
//! does only once whatever is the same in every row.

use std::cmp::Ordering;
use std::slice;

use wide::i16x8;

use super::Score;
use super::lanes::{Lanes, REGISTER, WIDTH};
use super::verdicts::Verdicts;
use crate::content::{Condition, Fact, Term};

/// Scaled terms can nest, so they are bounded to keep any sum of them within a [`Score`].
const MOST_SCALED: Score = i32::MAX as Score;

/// A fact's value in each row.
#[derive(Clone, Copy)]
pub enum Values<'a> {
    Same(i32),
    Each(&'a [i32]),
}

impl Values<'_> {
    pub fn at(self, row: usize) -> i32 {
        match self {
            Self::Same(value) => value,
            Self::Each(values) => values[row],
        }
    }
}

/// Options to score, one a row.
pub trait Table {
    fn rows(&self) -> usize;

    /// A column is [padded](WIDTH) past the last row.
    fn values(&mut self, fact: &Fact) -> Values<'_>;

    /// The sum of `terms`, then scaled by each of `times`.
    fn score(&mut self, terms: &[Term], times: &[Term]) -> Vec<Score> {
        let mut scores = Vec::new();
        self.score_into(terms, times, &mut scores);
        scores
    }

    fn score_into(&mut self, terms: &[Term], times: &[Term], scores: &mut Vec<Score>) {
        scores.clear();
        if self.rows() == 0 {
            return;
        }
        if let Some(same) = sum(self, terms, scores) {
            scores.resize(self.rows(), same);
        }
        if !times.is_empty() {
            self.multiply(times, scores);
        }
    }

    fn multiply(&mut self, times: &[Term], scores: &mut [Score]) {
        let mut percents = Vec::new();
        for term in times {
            if scores.iter().all(|&score| score <= 0) {
                break;
            }
            percents.clear();
            let same = sum(self, slice::from_ref(term), &mut percents);
            for (row, score) in scores.iter_mut().enumerate().filter(|(_, score)| **score > 0) {
                *score = score.saturating_mul(same.unwrap_or_else(|| percents[row])) / 100;
            }
        }
    }

    fn holds(&mut self, condition: &Condition) -> Verdicts {
        let rows = self.rows();
        let mut compare = |fact, bound: i32, order| match self.values(fact) {
            Values::Same(value) => Verdicts::Same(value.cmp(&bound) == order),
            Values::Each([value, ..]) if rows == 1 => Verdicts::Same(value.cmp(&bound) == order),
            Values::Each(values) => Verdicts::Each(values[..rows].iter().map(|it| it.cmp(&bound) == order).collect()),
        };
        match condition {
            _ if rows == 0 => Verdicts::Same(false),
            Condition::Above(fact, bound) => compare(fact, *bound, Ordering::Greater),
            Condition::Below(fact, bound) => compare(fact, *bound, Ordering::Less),
            Condition::Not(inner) => !self.holds(inner),
            Condition::Any(options) => options.iter().fold(Verdicts::Same(false), |any, it| any | self.holds(it)),
        }
    }
}

/// Gives the sum of `terms` if it is the same in every row. Otherwise it fills `sums`, which starts empty.
#[inline]
fn sum<T: Table + ?Sized>(table: &mut T, terms: &[Term], sums: &mut Vec<Score>) -> Option<Score> {
    match table.rows().next_multiple_of(WIDTH) / REGISTER {
        2 => sum_narrow(table, terms, sums, || [i16x8::ZERO; 2]),
        4 => sum_narrow(table, terms, sums, || [i16x8::ZERO; 4]),
        6 => sum_narrow(table, terms, sums, || [i16x8::ZERO; 6]),
        registers => sum_narrow(table, terms, sums, || vec![i16x8::ZERO; registers]),
    }
}

#[inline(never)]
fn sum_narrow<T: Table + ?Sized, Sums: AsMut<[i16x8]>>(
    table: &mut T,
    terms: &[Term],
    sums: &mut Vec<Score>,
    zeros: impl FnOnce() -> Sums,
) -> Option<Score> {
    let (mut lanes, mut common) = (Lanes::new(zeros()), 0);
    for term in terms {
        common += add_to_lanes(table, term, &mut lanes).unwrap_or_else(|| add(table, term, sums));
    }
    if sums.is_empty() && !lanes.vary() {
        return Some(common);
    }
    if !lanes.are_exact() {
        return sum_wide(table, terms, sums);
    }
    if sums.is_empty() {
        sums.reserve(table.rows().next_multiple_of(WIDTH));
        lanes.sums(common).for_each(|narrow| sums.extend_from_slice(&narrow));
        sums.truncate(table.rows());
    } else {
        for (sums, narrow) in sums.chunks_mut(REGISTER).zip(lanes.sums(common)) {
            sums.iter_mut().zip(narrow).for_each(|(sum, more)| *sum += more);
        }
    }
    None
}

/// The same in 64 bits, for large numbers.
#[cold]
fn sum_wide<T: Table + ?Sized>(table: &mut T, terms: &[Term], sums: &mut Vec<Score>) -> Option<Score> {
    sums.clear();
    let common = terms.iter().map(|term| add(table, term, sums)).sum();
    for sum in &mut *sums {
        *sum += common;
    }
    sums.is_empty().then_some(common)
}

/// As [`add`], for the terms that suit lanes.
#[inline(always)]
#[expect(clippy::inline_always, reason = "tables are short, so a call costs as much as a column")]
fn add_to_lanes<T: Table + ?Sized>(
    table: &mut T,
    term: &Term,
    lanes: &mut Lanes<impl AsMut<[i16x8]>>,
) -> Option<Score> {
    Some(match *term {
        Term::Flat(points) => points.into(),
        Term::Per(ref fact, points) => match table.values(fact) {
            Values::Same(value) => Score::from(value) * Score::from(points),
            Values::Each(values) => {
                lanes.add_product(values, points);
                0
            }
        },
        Term::If(ref fact, yes, no) => match table.values(fact) {
            Values::Same(value) => (if value == 0 { no } else { yes }).into(),
            Values::Each(values) => {
                lanes.add_unless_zero(values, Score::from(yes) - Score::from(no));
                no.into()
            }
        },
        Term::Curve(ref fact, ref curve) => match (curve.ramps()?, table.values(fact)) {
            (_, Values::Same(value)) => curve.at(value).into(),
            (ramps, Values::Each(values)) => {
                lanes.add_ramps(values, ramps);
                curve.points[0].1.into()
            }
        },
        Term::Scaled(..) => return None,
    })
}

/// Gives the part of a term's points that every row has, and adds any more to `sums`, which may start empty.
#[inline(never)]
fn add<T: Table + ?Sized>(table: &mut T, term: &Term, sums: &mut Vec<Score>) -> Score {
    match *term {
        Term::Flat(points) => points.into(),
        Term::Per(ref fact, points) => add_each(table, fact, sums, |value| Score::from(value) * Score::from(points)),
        Term::If(ref fact, yes, no) => add_each(table, fact, sums, |value| (if value == 0 { no } else { yes }).into()),
        Term::Curve(ref fact, ref curve) => add_each(table, fact, sums, |value| curve.at(value).into()),
        Term::Scaled(ref term, ref percent) => add_scaled(table, term, percent, sums),
    }
}

fn add_each<T: Table + ?Sized>(
    table: &mut T,
    fact: &Fact,
    sums: &mut Vec<Score>,
    points: impl Fn(i32) -> Score,
) -> Score {
    let rows = table.rows();
    match table.values(fact) {
        Values::Same(value) => return points(value),
        Values::Each(values) if sums.is_empty() => sums.extend(values[..rows].iter().map(|&value| points(value))),
        Values::Each(values) => sums.iter_mut().zip(values).for_each(|(sum, &value)| *sum += points(value)),
    }
    0
}

fn add_scaled<T: Table + ?Sized>(table: &mut T, term: &Term, percent: &Term, sums: &mut Vec<Score>) -> Score {
    let scale = |points: Score, percent: Score| (points.saturating_mul(percent) / 100).clamp(-MOST_SCALED, MOST_SCALED);
    let (mut points, mut percents) = (Vec::new(), Vec::new());
    let percent = sum(table, slice::from_ref(percent), &mut percents);
    if percent == Some(0) {
        return 0;
    }
    match (sum(table, slice::from_ref(term), &mut points), percent) {
        (Some(0), _) => 0,
        (Some(points), Some(percent)) => scale(points, percent),
        (same, percent) => {
            sums.resize(table.rows(), 0);
            for (row, sum) in sums.iter_mut().enumerate() {
                *sum += scale(same.unwrap_or_else(|| points[row]), percent.unwrap_or_else(|| percents[row]));
            }
            0
        }
    }
}
