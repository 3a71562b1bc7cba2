//! One decision's options as a table. Each fact is worked out once for the level that it depends on, and only if a
//! term reads it.

use super::facts::{Aimed, ForecastTotals};
use super::scoring::{Column, Values};
use super::unit_context::{Spot, UnitContext};
use crate::content::{Fact, FactScope};
use crate::rules::Forecast;

#[derive(Clone, Copy, Default)]
pub struct Row {
    pub spot: Spot,
    /// A place in [`CandidateTable::aims`].
    pub aim: usize,
    /// A place in [`CandidateTable::forecasts`].
    pub totals: usize,
}

/// A sheet of cells alone has no aims and no tallies; the data's checks see to it that nothing asks for them there.
pub struct CandidateTable<'s, 'a> {
    context: &'s UnitContext<'a>,
    pub rows: Vec<Row>,
    pub aims: Vec<Aimed<'a>>,
    pub forecasts: Vec<ForecastTotals>,
    pub forecast: Forecast,
    by_aim: Vec<i32>,
    by_row: Vec<i32>,
}

/// Room for most actions, so that a sheet seldom has to grow.
const USUAL_ROWS: usize = 40;
const USUAL_TALLIES: usize = 16;

impl<'a> UnitContext<'a> {
    /// An empty one, to be filled for one action after another.
    pub fn empty_table(&self) -> CandidateTable<'_, 'a> {
        CandidateTable {
            context: self,
            rows: Vec::with_capacity(USUAL_ROWS),
            aims: Vec::with_capacity(USUAL_ROWS),
            forecasts: Vec::with_capacity(USUAL_TALLIES),
            forecast: Forecast::default(),
            by_aim: Vec::new(),
            by_row: Vec::with_capacity(4 * USUAL_ROWS),
        }
    }

    pub fn table(&self, spots: impl IntoIterator<Item = Spot>) -> CandidateTable<'_, 'a> {
        let rows = spots.into_iter().map(|spot| Row { spot, aim: 0, totals: 0 }).collect();
        CandidateTable {
            context: self,
            rows,
            aims: Vec::new(),
            forecasts: Vec::new(),
            forecast: Forecast::default(),
            by_aim: Vec::new(),
            by_row: Vec::new(),
        }
    }
}

impl CandidateTable<'_, '_> {
    pub fn remove_rows(&mut self, gone: &Column<bool>) {
        match gone {
            Column::Same(false) => {}
            Column::Same(true) => self.rows.clear(),
            Column::Each(gone) => {
                let mut flags = gone.iter();
                self.rows.retain(|_| flags.next() == Some(&false));
            }
        }
    }

    pub fn values(&mut self, fact: &Fact) -> Values<'_> {
        let Self { context, rows, aims, forecasts, by_aim, by_row, .. } = self;
        by_row.clear();
        let same = match fact.scope() {
            FactScope::Actor => Some(context.actor_fact(fact)),
            FactScope::Cell => context.with_cell_fact(fact, |by_spot| match by_spot {
                Values::Same(value) => Some(value),
                Values::Each(by_spot) => {
                    by_row.extend(rows.iter().map(|row| by_spot[row.spot]));
                    None
                }
            }),
            FactScope::Target => {
                context.target_facts(fact, aims, by_aim);
                let same = the_same(by_aim);
                by_row.extend(rows.iter().take_while(|_| same.is_none()).map(|row| by_aim[row.aim]));
                same
            }
            FactScope::CellAndTarget => {
                by_row.extend(rows.iter().map(|row| context.target_distance(row.spot, &aims[row.aim])));
                None
            }
            FactScope::Forecast if *fact == Fact::ApLeft => {
                by_row.extend(rows.iter().map(|row| forecasts[row.totals].ap_left(context.move_ap(row.spot))));
                None
            }
            FactScope::Forecast => {
                let read = ForecastTotals::reader(fact);
                by_row.extend(rows.iter().map(|row| read(&forecasts[row.totals])));
                the_same(by_row)
            }
        };
        same.map_or(Values::Each(by_row), Values::Same)
    }
}

/// The one value that all of these have.
pub fn the_same(values: &[i32]) -> Option<i32> {
    values.first().copied().filter(|&first| values.iter().fold(0, |differs, value| differs | value ^ first) == 0)
}
