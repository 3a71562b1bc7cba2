//! The one evaluator, which both scores and explains. It works a term at a time over a whole sheet of options.

use super::Score;
use super::facts::{Aimed, Tally};
use super::situation::{Situation, Spot};
use crate::content::{Condition, Fact, Level, Term};

/// Scaled terms can nest, so they are bounded to keep any sum of them within a [`Score`].
const MOST_SCALED: Score = i32::MAX as Score;

/// Options to score, as parallel columns. A sheet of cells alone has no targets and no tallies; the data's checks
/// see to it that nothing asks for them there.
#[derive(Default)]
pub struct Sheet<'a> {
    pub spots: Vec<Spot>,
    /// Indices into `aims`.
    pub targets: Vec<usize>,
    pub tallies: Vec<Tally>,
    pub aims: Vec<Aimed<'a>>,
}

impl<'a> Sheet<'a> {
    pub fn of_cells(spots: impl IntoIterator<Item = Spot>) -> Self {
        Self { spots: spots.into_iter().collect(), ..Self::default() }
    }

    /// Each target once, from where the actor stands.
    pub fn of_targets(aims: Vec<Aimed<'a>>) -> Self {
        Self { spots: vec![0; aims.len()], targets: (0..aims.len()).collect(), tallies: Vec::new(), aims }
    }

    pub fn len(&self) -> usize {
        self.spots.len()
    }

    pub fn remove_rows(&mut self, gone: &[bool]) {
        fn thin<T>(column: &mut Vec<T>, gone: &[bool]) {
            let mut flags = gone.iter();
            column.retain(|_| flags.next() == Some(&false));
        }
        thin(&mut self.spots, gone);
        thin(&mut self.targets, gone);
        thin(&mut self.tallies, gone);
    }
}

/// Hears, for each term in turn, its fact's values and the scores so far.
pub type Witness<'w> = &'w mut dyn FnMut(&[i32], &[Score]);

impl Situation<'_> {
    /// The sum of `terms`, then scaled by each of `times`.
    pub fn score(&self, terms: &[Term], times: &[Term], sheet: &Sheet, witness: Witness) -> Vec<Score> {
        let (mut scores, mut values, mut points) = (vec![0; sheet.len()], Vec::new(), Vec::new());
        for term in terms {
            self.points(term, sheet, &mut values, &mut points);
            for (score, points) in scores.iter_mut().zip(&points) {
                *score += points;
            }
            witness(&values, &scores);
        }
        for term in times {
            self.points(term, sheet, &mut values, &mut points);
            for (score, &percent) in scores.iter_mut().zip(&points).filter(|(score, _)| **score > 0) {
                *score = score.saturating_mul(percent) / 100;
            }
            witness(&values, &scores);
        }
        scores
    }

    pub fn holds(&self, condition: &Condition, sheet: &Sheet) -> Vec<bool> {
        let compare = |fact, test: &dyn Fn(i32) -> bool| {
            let mut values = Vec::with_capacity(sheet.len());
            self.column(Some(fact), sheet, &mut values);
            values.into_iter().map(test).collect()
        };
        match condition {
            Condition::Above(fact, bound) => compare(fact, &|value| value > *bound),
            Condition::Below(fact, bound) => compare(fact, &|value| value < *bound),
            Condition::Not(inner) => self.holds(inner, sheet).into_iter().map(|holds| !holds).collect(),
            Condition::Any(options) => options.iter().fold(vec![false; sheet.len()], |any, option| {
                any.into_iter().zip(self.holds(option, sheet)).map(|(before, now)| before || now).collect()
            }),
        }
    }

    /// A term's points in each row, and the values of its fact.
    fn points(&self, term: &Term, sheet: &Sheet, values: &mut Vec<i32>, out: &mut Vec<Score>) {
        self.column(term.fact(), sheet, values);
        out.clear();
        let each = values.iter().copied();
        match *term {
            Term::Flat(points) => out.resize(sheet.len(), points.into()),
            Term::Per(_, points) => out.extend(each.map(|value| Score::from(value) * Score::from(points))),
            Term::If(_, yes, no) => out.extend(each.map(|value| Score::from(if value == 0 { no } else { yes }))),
            Term::Curve(_, ref points) => out.extend(each.map(|value| curve(points, value))),
            Term::Scaled(ref term, ref percent) => {
                let mut percents = Vec::new();
                self.points(percent, sheet, values, &mut percents);
                self.points(term, sheet, values, out);
                for (points, percent) in out.iter_mut().zip(percents) {
                    *points = (points.saturating_mul(percent) / 100).clamp(-MOST_SCALED, MOST_SCALED);
                }
            }
        }
    }

    /// A fact's value in each row. Each is worked out once for the level that it depends on.
    fn column(&self, fact: Option<&Fact>, sheet: &Sheet, out: &mut Vec<i32>) {
        out.clear();
        let Some(fact) = fact.filter(|_| sheet.len() > 0) else { return out.resize(sheet.len(), 1) };
        match fact.level() {
            Level::Actor => out.resize(sheet.len(), self.actor_fact(fact)),
            Level::Cell => {
                let mut columns = self.cell_facts.borrow_mut();
                let index = columns.iter().position(|(known, _)| known == fact).unwrap_or_else(|| {
                    columns.push((fact.clone(), vec![None; self.reach.nodes().len()]));
                    columns.len() - 1
                });
                let known = &mut columns[index].1;
                out.extend(
                    sheet.spots.iter().map(|&spot| *known[spot].get_or_insert_with(|| self.cell_fact(fact, spot))),
                );
            }
            Level::Target => {
                let mut known = vec![None; sheet.aims.len()];
                out.extend(
                    sheet
                        .targets
                        .iter()
                        .map(|&i| *known[i].get_or_insert_with(|| self.target_fact(fact, &sheet.aims[i]))),
                );
            }
            Level::CellAndTarget => {
                out.extend(
                    sheet
                        .spots
                        .iter()
                        .zip(&sheet.targets)
                        .map(|(&spot, &i)| self.target_distance(spot, &sheet.aims[i])),
                );
            }
            Level::Forecast => out.extend(sheet.tallies.iter().map(|tally| tally.fact(fact))),
        }
    }
}

/// Piecewise linear, flat past its ends, and rounded towards zero.
fn curve(points: &[(i32, i32)], x: i32) -> Score {
    let next = points.iter().position(|&(at, _)| at > x).unwrap_or(points.len());
    let [(x0, y0), (x1, y1)] = [next.saturating_sub(1), next.min(points.len() - 1)]
        .map(|index| (Score::from(points[index].0), Score::from(points[index].1)));
    if x0 == x1 { y0 } else { (y0 * (x1 - x0) + (y1 - y0) * (Score::from(x) - x0)) / (x1 - x0) }
}
