//! The evaluator alone, for `benches/peers`.

use super::lanes::WIDTH;
use super::scoring::{Table, Values};
use super::situation::Situation;
use super::survey::Survey;
use crate::content::{Approach, Fact, Term};
use crate::rules::{Unit, View};

/// The values of some facts at every cell that a unit can reach, found in advance.
pub struct Columns {
    rows: usize,
    /// Column after column, in the order of the terms, each padded as a sheet pads it.
    values: Vec<i32>,
}

/// Hands out one column after another, as the terms ask for them.
struct Reader<'a> {
    rows: usize,
    rest: &'a [i32],
}

impl Columns {
    pub fn of(view: &View, actor: &Unit, terms: &[Term]) -> Self {
        let survey = Survey::new(view, actor.side());
        let mut situation = Situation::new(&survey, actor);
        situation.approach = Approach::Nearest;
        let mut sheet = situation.sheet(situation.stops(0));
        let rows = sheet.rows();
        let mut values = Vec::with_capacity(terms.len() * rows.next_multiple_of(WIDTH));
        for fact in terms.iter().filter_map(Term::fact) {
            let column = sheet.values(fact);
            values.extend((0..rows).map(|row| column.at(row)));
            values.resize(values.len().next_multiple_of(WIDTH), 0);
        }
        Self { rows, values }
    }

    pub fn by_row(&self) -> Vec<Vec<i32>> {
        (0..self.rows)
            .map(|row| self.values.chunks(self.rows.next_multiple_of(WIDTH)).map(|column| column[row]).collect())
            .collect()
    }

    pub fn evaluate(&self, terms: &[Term], scores: &mut Vec<i64>) {
        Reader { rows: self.rows, rest: &self.values }.score_into(terms, &[], scores);
    }
}

impl Table for Reader<'_> {
    fn rows(&self) -> usize {
        self.rows
    }

    fn values(&mut self, _: &Fact) -> Values<'_> {
        Values::Each(self.rest.split_off(..self.rows.next_multiple_of(WIDTH)).unwrap_or_default())
    }
}
