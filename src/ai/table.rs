//! One decision's options as a table. Each fact is worked out once for the scope that it depends on, and only if a
//! term reads it.

use std::mem::swap;

use super::facts::ForecastTotals;
use super::scoring::{Column, Values};
use super::unit_context::{Spot, UnitContext};
use crate::content::{Fact, FactScope};
use crate::rules::Aimed;

/// The lists of a table that is done with. Filling them again is quicker than growing new ones.
#[derive(Clone, Default)]
pub struct SpareLists {
    rows: Vec<Row>,
    forecasts: Vec<ForecastTotals>,
    by_aim_or_forecast: Vec<i32>,
    by_row: Vec<i32>,
}

#[derive(Clone, Copy, Default)]
pub struct Row {
    pub spot: Spot,
    /// A place in [`CandidateTable::aims`].
    pub aim: usize,
    /// A place in [`CandidateTable::forecasts`].
    pub forecast: usize,
}

/// A table of cells alone has no aims and no forecasts; the data's checks see to it that nothing asks for them there.
pub struct CandidateTable<'s, 'a> {
    pub context: &'s UnitContext<'s, 'a>,
    pub rows: Vec<Row>,
    pub aims: Vec<Aimed<'s>>,
    pub forecasts: Vec<ForecastTotals>,
    /// Whether the limit on work left the dearer cells untried.
    pub is_cut_short: bool,
    /// Supposes that every cell is one step into a hazard of this cost, and gains no ground.
    pub supposed_hazard: Option<i32>,
    by_aim_or_forecast: Vec<i32>,
    by_row: Vec<i32>,
}

impl<'a> UnitContext<'_, 'a> {
    pub fn table<'t>(&'t self, spots: impl IntoIterator<Item = Spot>) -> CandidateTable<'t, 'a> {
        CandidateTable {
            context: self,
            rows: spots.into_iter().map(|spot| Row { spot, ..Row::default() }).collect(),
            aims: Vec::new(),
            forecasts: Vec::new(),
            is_cut_short: false,
            supposed_hazard: None,
            by_aim_or_forecast: Vec::new(),
            by_row: Vec::new(),
        }
    }
}

impl CandidateTable<'_, '_> {
    /// It must be filled before it is read.
    pub fn swap_lists(&mut self, spare: &mut SpareLists) {
        swap(&mut self.rows, &mut spare.rows);
        swap(&mut self.forecasts, &mut spare.forecasts);
        swap(&mut self.by_aim_or_forecast, &mut spare.by_aim_or_forecast);
        swap(&mut self.by_row, &mut spare.by_row);
    }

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
        let Self { context, rows, aims, forecasts, by_aim_or_forecast, by_row, .. } = self;
        match (fact, self.supposed_hazard) {
            (Fact::HazardHere | Fact::HazardOnPath, Some(cost)) => return Values::Same(cost),
            (Fact::Progress, Some(_)) => return Values::Same(0),
            _ => by_row.clear(),
        }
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
                by_aim_or_forecast.clear();
                if let Fact::CountNearTarget(who, radius) = fact {
                    by_aim_or_forecast.resize(aims.len(), 0);
                    context.facts.count_near(who, *radius, aims, by_aim_or_forecast);
                } else {
                    by_aim_or_forecast.extend(aims.iter().map(|aimed| context.target_fact(fact, aimed)));
                }
                let same = the_same(by_aim_or_forecast);
                if same.is_none() {
                    by_row.extend(rows.iter().map(|row| by_aim_or_forecast[row.aim]));
                }
                same
            }
            FactScope::CellAndTarget => {
                by_row.extend(
                    rows.iter().map(|row| context.facts.target_distance(context.cell(row.spot), &aims[row.aim])),
                );
                None
            }
            FactScope::Forecast if matches!(fact, Fact::ApLeft) => {
                by_row.extend(rows.iter().map(|row| forecasts[row.forecast].ap_left(context.move_ap(row.spot))));
                None
            }
            FactScope::Forecast => {
                // Many rows share each forecast.
                by_aim_or_forecast.clear();
                by_aim_or_forecast.extend(forecasts.iter().map(ForecastTotals::reader(fact)));
                the_same(by_aim_or_forecast).or_else(|| {
                    by_row.extend(rows.iter().map(|row| by_aim_or_forecast[row.forecast]));
                    the_same(by_row)
                })
            }
        };
        same.map_or(Values::Each(by_row), Values::Same)
    }
}

/// The one value that all of these have.
pub fn the_same(values: &[i32]) -> Option<i32> {
    values.first().copied().filter(|&first| values.iter().all(|&value| value == first))
}
