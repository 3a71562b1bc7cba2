//! The facts that only a planner can work out: about routes, threats and forecasts. `rules::Facts` has the rest.

mod cell;
mod forecast;
mod target;

pub use cell::CellFacts;
pub use forecast::{ForecastTotals, SummedForecast};
