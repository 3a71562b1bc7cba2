//! The one evaluator, which both scores and explains. It works a term at a time over a whole table of options, and
//! does only once whatever is the same in every row.

use std::slice;

use super::Score;
use super::table::CandidateTable;
use crate::content::{Condition, Fact, Term};

/// Terms that hold other terms can nest, so they are bounded to keep any sum of them within a [`Score`].
fn bounded(points: Score) -> Score {
    points.clamp(-Score::from(i32::MAX), i32::MAX.into())
}

/// A value for each row of a table.
pub enum Column<T> {
    Same(T),
    Each(Vec<T>),
}

/// A fact's value in each row, borrowed.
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

    pub fn map<T>(self, convert: impl Fn(i32) -> T) -> Column<T> {
        match self {
            Self::Same(value) => Column::Same(convert(value)),
            Self::Each(values) => Column::Each(values.iter().map(|&value| convert(value)).collect()),
        }
    }
}

impl<T: Copy> Column<T> {
    pub fn at(&self, row: usize) -> T {
        match self {
            Self::Same(value) => *value,
            Self::Each(values) => values[row],
        }
    }

    fn combine<U: Copy>(&mut self, other: &Column<U>, merge: impl Fn(T, U) -> T) {
        match other {
            Column::Same(other) => self.update(|value| merge(value, *other)),
            Column::Each(others) => self.update_each(others, merge),
        }
    }

    fn update(&mut self, change: impl Fn(T) -> T) {
        match self {
            Self::Same(value) => *value = change(*value),
            Self::Each(values) => {
                for value in values {
                    *value = change(*value);
                }
            }
        }
    }

    fn update_each<U: Copy>(&mut self, others: &[U], merge: impl Fn(T, U) -> T) {
        match self {
            Self::Same(value) => *self = Self::Each(others.iter().map(|&other| merge(*value, other)).collect()),
            Self::Each(values) => {
                for (value, &other) in values.iter_mut().zip(others) {
                    *value = merge(*value, other);
                }
            }
        }
    }
}

impl CandidateTable<'_, '_> {
    /// For each row, the sum of `terms`, then scaled by each of `times`.
    pub fn score(&mut self, terms: &[Term], times: &[Term]) -> Vec<Score> {
        let rows = self.rows.len();
        if rows == 0 {
            return Vec::new();
        }
        let mut scores = self.sum(terms);
        for term in times {
            if (0..rows).all(|row| scores.at(row) <= 0) {
                break;
            }
            let scale = |score: Score, percent| if score > 0 { score.saturating_mul(percent) / 100 } else { score };
            scores.combine(&self.sum(slice::from_ref(term)), scale);
        }
        match scores {
            Column::Same(score) => vec![score; rows],
            Column::Each(scores) => scores,
        }
    }

    pub fn holds(&mut self, condition: &Condition) -> Column<bool> {
        if self.rows.is_empty() {
            return Column::Same(false);
        }
        match condition {
            Condition::Above(fact, bound) => self.values(fact).map(|value| value > *bound),
            Condition::Below(fact, bound) => self.values(fact).map(|value| value < *bound),
            Condition::Is(fact) => self.values(fact).map(|value| value != 0),
            Condition::Exceeds(one, other) => {
                let mut margins = self.values(one).map(Score::from);
                margins.combine(&self.values(other).map(Score::from), |one, other| one - other);
                match margins {
                    Column::Same(margin) => Column::Same(margin > 0),
                    Column::Each(margins) => Column::Each(margins.into_iter().map(|margin| margin > 0).collect()),
                }
            }
            Condition::All(parts) => self.fold_conditions(parts, true),
            Condition::Not(inner) => {
                let mut holds = self.holds(inner);
                holds.update(|holds| !holds);
                holds
            }
            Condition::Any(options) => self.fold_conditions(options, false),
        }
    }

    /// Whether all hold, from a `start` of true; whether any does, from false.
    fn fold_conditions(&mut self, conditions: &[Condition], start: bool) -> Column<bool> {
        let mut result = Column::Same(start);
        for condition in conditions {
            if matches!(result, Column::Same(so_far) if so_far != start) {
                break;
            }
            result.combine(&self.holds(condition), |so_far, holds| if so_far == start { holds } else { so_far });
        }
        result
    }

    fn sum(&mut self, terms: &[Term]) -> Column<Score> {
        let mut sums = Column::Same(0);
        for term in terms {
            self.add(term, &mut sums);
        }
        sums
    }

    fn add(&mut self, term: &Term, sums: &mut Column<Score>) {
        match *term {
            Term::Flat(points) => sums.update(|sum| sum + Score::from(points)),
            Term::Per(ref fact, points) => self.add_each(fact, sums, |value| Score::from(value) * Score::from(points)),
            Term::If(ref fact, yes, no) => {
                self.add_each(fact, sums, |value| (if value == 0 { no } else { yes }).into());
            }
            Term::Curve(ref fact, ref curve) => self.add_each(fact, sums, |value| curve.at(value).into()),
            Term::Use(ref list) => {
                let context = self.context;
                let points = self.sum(&context.view.content().terms[list.id].0);
                sums.combine(&points, |sum, points| sum + bounded(points));
            }
            Term::When(ref condition, ref terms) => {
                let holds = self.holds(condition);
                if !matches!(holds, Column::Same(false)) {
                    let mut points = self.sum(terms);
                    points.combine(&holds, |points, holds| if holds { bounded(points) } else { 0 });
                    sums.combine(&points, |sum, points| sum + points);
                }
            }
            Term::Scaled(ref term, ref percent) => {
                let percents = self.sum(slice::from_ref(percent));
                // The first term's facts may be costly, and are often switched off.
                if !matches!(percents, Column::Same(0)) {
                    let mut points = self.sum(slice::from_ref(term));
                    points.combine(&percents, |points, percent| bounded(points.saturating_mul(percent) / 100));
                    sums.combine(&points, |sum, points| sum + points);
                }
            }
        }
    }

    fn add_each(&mut self, fact: &Fact, sums: &mut Column<Score>, points: impl Fn(i32) -> Score) {
        match self.values(fact) {
            Values::Same(value) => match points(value) {
                0 => {}
                points => sums.update(|sum| sum + points),
            },
            Values::Each(values) => sums.update_each(values, |sum, value| sum + points(value)),
        }
    }
}
