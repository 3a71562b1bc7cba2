//! One decision's options as a table. Each fact is worked out once for the level that it depends on, and only if a
//! term reads it.

use super::facts::{Aimed, Tally};
use super::lanes::WIDTH;
use super::scoring::{Table, Values};
use super::situation::{Situation, Spot};
use super::verdicts::Verdicts;
use crate::content::{Fact, Level};
use crate::rules::Forecast;

#[derive(Clone, Copy, Default)]
pub struct Row {
    pub spot: Spot,
    /// A place in [`Sheet::aims`].
    pub aim: usize,
    /// A place in [`Sheet::tallies`].
    pub tally: usize,
}

/// A sheet of cells alone has no aims and no tallies; the data's checks see to it that nothing asks for them there.
pub struct Sheet<'s, 'a> {
    situation: &'s Situation<'a>,
    pub rows: Vec<Row>,
    pub aims: Vec<Aimed<'a>>,
    pub tallies: Vec<Tally>,
    pub forecast: Forecast,
    by_aim: Vec<i32>,
    by_row: Vec<i32>,
}

/// Room for most actions, so that a sheet seldom has to grow.
const USUAL_ROWS: usize = 40;
const USUAL_TALLIES: usize = 16;

impl<'a> Situation<'a> {
    /// An empty one, to be filled for one action after another.
    pub fn roomy_sheet(&self) -> Sheet<'_, 'a> {
        Sheet {
            situation: self,
            rows: Vec::with_capacity(USUAL_ROWS),
            aims: Vec::with_capacity(USUAL_ROWS),
            tallies: Vec::with_capacity(USUAL_TALLIES),
            forecast: Forecast::default(),
            by_aim: Vec::new(),
            by_row: Vec::with_capacity(4 * USUAL_ROWS),
        }
    }

    pub fn sheet(&self, spots: impl IntoIterator<Item = Spot>) -> Sheet<'_, 'a> {
        let rows = spots.into_iter().map(|spot| Row { spot, aim: 0, tally: 0 }).collect();
        Sheet {
            situation: self,
            rows,
            aims: Vec::new(),
            tallies: Vec::new(),
            forecast: Forecast::default(),
            by_aim: Vec::new(),
            by_row: Vec::new(),
        }
    }
}

impl Sheet<'_, '_> {
    pub fn remove_rows(&mut self, gone: &Verdicts) {
        match gone {
            Verdicts::Same(false) => {}
            Verdicts::Same(true) => self.rows.clear(),
            Verdicts::Each(gone) => {
                let mut flags = gone.iter();
                self.rows.retain(|_| flags.next() == Some(&false));
            }
        }
    }
}

impl Table for Sheet<'_, '_> {
    fn rows(&self) -> usize {
        self.rows.len()
    }

    fn values(&mut self, fact: &Fact) -> Values<'_> {
        let Self { situation, rows, aims, tallies, by_aim, by_row, .. } = self;
        let (level, padded) = (fact.level(), rows.len().next_multiple_of(WIDTH));
        by_row.clear();
        by_row.reserve(if level == Level::Actor { 0 } else { padded + WIDTH });
        let same = match level {
            Level::Actor => Some(situation.actor_fact(fact)),
            Level::Cell => situation.with_cell_fact(fact, |by_spot| match by_spot {
                Values::Same(value) => Some(value),
                Values::Each(by_spot) => {
                    by_row.extend(rows.iter().map(|row| by_spot[row.spot]));
                    None
                }
            }),
            Level::Target => {
                situation.target_facts(fact, aims, by_aim);
                let same = the_same(by_aim);
                by_row.extend(rows.iter().take_while(|_| same.is_none()).map(|row| by_aim[row.aim]));
                same
            }
            Level::CellAndTarget => {
                by_row.extend(rows.iter().map(|row| situation.target_distance(row.spot, &aims[row.aim])));
                None
            }
            Level::Forecast if *fact == Fact::ApLeft => {
                by_row.extend(rows.iter().map(|row| tallies[row.tally].ap_left(situation.move_ap(row.spot))));
                None
            }
            Level::Forecast => {
                let read = Tally::reader(fact);
                by_row.extend(rows.iter().map(|row| read(&tallies[row.tally])));
                the_same(by_row)
            }
        };
        if let Some(value) = same {
            return Values::Same(value);
        }
        // A fixed number of zeros is quicker to write.
        by_row.extend_from_slice(&[0; WIDTH]);
        Values::Each(&by_row[..padded])
    }
}

/// The one value that all of these have.
pub fn the_same(values: &[i32]) -> Option<i32> {
    values.first().copied().filter(|&first| values.iter().fold(0, |differs, value| differs | value ^ first) == 0)
}
