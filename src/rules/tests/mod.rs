//! The rules, shown on small scenes. `testing::sketch` has the legend, and `tests/data/base` the numbers.

mod arrivals;
mod bargains;
mod captives;
mod chase;
mod clock;
mod conditions;
mod doors;
mod downed;
mod effects;
mod fog;
mod force;
mod forks;
mod hazards;
mod kits;
mod knowledge;
mod movement;
mod objectives;
mod orders;
mod outcomes;
mod overwatch;
mod sanity;
mod shooting;
mod stealth;
mod summons;
mod travel;
mod triggers;
mod unearthly;

use super::*;
use crate::content::{Ap, Hp, Round, Sanity, Side};
use crate::grid::{Cell, Grid};
use crate::testing::{TestBattle, on_both, sketch, test_battle};

fn shots(events: &[Event]) -> usize {
    events.iter().filter(|event| matches!(event, Event::Shot { .. })).count()
}

fn exits(events: &[Event]) -> Vec<Exit> {
    events.iter().filter_map(|event| if let Event::Removed { exit, .. } = event { Some(*exit) } else { None }).collect()
}
