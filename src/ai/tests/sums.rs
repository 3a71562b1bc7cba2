//! Scores are exact, whether or not they fit in sixteen bits.

use proptest::collection::{btree_map, vec};
use proptest::prelude::*;

use crate::ai::Score;
use crate::ai::lanes::WIDTH;
use crate::ai::scoring::{Table, Values};
use crate::content::{Curve, Fact, Term};
use crate::testing::seeded;

/// Every fact has these values.
struct Column {
    rows: usize,
    padded: Vec<i32>,
}

impl Table for Column {
    fn rows(&self) -> usize {
        self.rows
    }

    fn values(&mut self, _: &Fact) -> Values<'_> {
        Values::Each(&self.padded)
    }
}

fn scores(terms: &[Term], values: &[i32]) -> Vec<Score> {
    let mut padded = values.to_vec();
    padded.resize(values.len().next_multiple_of(WIDTH), 0);
    Column { rows: values.len(), padded }.score(terms, &[])
}

fn points(term: &Term, value: i32) -> Score {
    match term {
        Term::Flat(points) => (*points).into(),
        Term::Per(_, points) => Score::from(*points) * Score::from(value),
        Term::If(_, yes, no) => (*if value == 0 { no } else { yes }).into(),
        Term::Curve(_, curve) => curve.at(value).into(),
        Term::Scaled(term, percent) => points(term, value) * points(percent, value) / 100,
    }
}

fn curve(points: &[(i32, i32)]) -> Curve {
    ron::from_str(&format!("{points:?}")).unwrap()
}

fn terms(most: i32) -> impl Strategy<Value = Term> {
    let number = move || -most..=most;
    let as_curve = |points: std::collections::BTreeMap<_, _>| curve(&Vec::from_iter(points));
    prop_oneof![
        number().prop_map(Term::Flat),
        number().prop_map(|points| Term::Per(Fact::Danger, points)),
        (number(), number()).prop_map(|(yes, no)| Term::If(Fact::Danger, yes, no)),
        btree_map(-40..40, number(), 1..4).prop_map(move |points| Term::Curve(Fact::Danger, as_curve(points))),
        btree_map(number(), -90..=0, 1..4).prop_map(move |points| Term::Curve(Fact::Danger, as_curve(points))),
    ]
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_column_scores_as_its_rows_would_alone(
        mut terms in prop_oneof![Just(9), Just(200), Just(20_000), Just(1_000_000)].prop_flat_map(|most| vec(terms(most), 1..6)),
        values in prop_oneof![Just(3), Just(150), Just(70_000)].prop_flat_map(|most: i32| vec(-most..=most, 1..100)),
        is_scaled: bool,
    ) {
        if is_scaled {
            let percent = Term::Curve(Fact::Danger, curve(&[(0, 30), (7, 170)]));
            terms.push(Term::Scaled(Box::new(Term::Per(Fact::Danger, -7)), Box::new(percent)));
        }
        let alone: Vec<Score> = values.iter().map(|&value| terms.iter().map(|term| points(term, value)).sum()).collect();
        prop_assert_eq!(scores(&terms, &values), alone);
    }
}

#[test]
fn the_edge_of_sixteen_bits_loses_nothing() {
    for value in [32_765, 32_766, 32_767, 32_768, 65_536].into_iter().flat_map(|value| [value, -value]) {
        assert_eq!(scores(&[Term::Per(Fact::Danger, 1)], &[value, 1]), [value.into(), 1]);
        let terms = [Term::Per(Fact::Danger, -1), Term::If(Fact::Danger, 2, 0)];
        assert_eq!(scores(&terms, &[value, 0]), [(2 - value).into(), 0]);
    }
}

#[test]
fn everyday_curves_need_no_division() {
    let curves: [&[_]; 4] =
        [&[(0, 0), (120, -55)], &[(1, -20), (2, 0)], &[(3, 140), (15, 90)], &[(4, 900), (5, 200), (8, 100)]];
    for points in curves {
        assert!(curve(points).ramps().is_some(), "{points:?}");
    }
}
