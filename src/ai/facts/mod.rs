//! The value of each fact, by the level that it depends on. No fact knows of any one monster.

mod actor;
mod cell;
mod forecast;
mod target;

pub use cell::CellFacts;
pub use forecast::ForecastTotals;
pub use target::Aimed;

/// Stands for a distance to nobody, and for the rounds left when there is no deadline.
pub const FAR: i32 = 99;

fn percent(part: i32, whole: i32) -> i32 {
    if whole > 0 { part * 100 / whole } else { 0 }
}
