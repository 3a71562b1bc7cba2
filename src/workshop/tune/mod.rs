//! Finds the values that give a win rate.
//!
//! Every setting is played on the same seeds, so that two differ only by the change between them, and only until it is
//! clear which side of the target it lies on. A sweep of each value shows which way helps; bisection then closes in.

mod odds;
mod search;

use std::ops::{Range, RangeInclusive};
use std::str::FromStr;

pub use self::odds::{WinRate, Z};
use self::search::Search;
use crate::content::{Change, Content, Sources};

/// A rate this near the target has reached it.
const NEAR_ENOUGH: f64 = 0.05;

/// What `--vary` takes: `monsters/name.hp=10..40`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Vary {
    pub path: String,
    pub range: RangeInclusive<i32>,
}

#[derive(Clone, Copy, Debug)]
pub struct Goal {
    /// The squad's share of wins, from 0 to 1.
    pub share: f64,
    /// The most that one setting is played, and how many confirm the answer.
    pub games: u64,
    pub first_seed: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fit {
    Reached,
    /// The rate jumps over the target between two neighbouring settings.
    SteppedOver,
    /// Every setting that was tried falls on one side of it.
    OutOfRange,
}

#[derive(Debug)]
pub struct Tuned {
    pub goal: Goal,
    pub values: Vec<(Vary, i32)>,
    /// On seeds that the search did not use.
    pub confirmed: WinRate,
    pub fit: Fit,
    /// For each of `values`, the rates along its range with the others where they began.
    pub plots: Vec<Vec<(i32, WinRate)>>,
    /// In all, with those that confirm it.
    pub games: u64,
}

impl Vary {
    pub const MOST: usize = 6;
}

impl FromStr for Vary {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const SHAPE: &str = "write a path and two whole numbers, such as monsters/ghoul.hp=10..40";
        let Change { path, value } = text.parse().map_err(|_| SHAPE)?;
        let (first, last) = value.split_once("..").ok_or(SHAPE)?;
        match [first, last.trim_start_matches('=')].map(|end| end.trim().parse::<i32>()) {
            [Ok(first), Ok(last)] if first <= last => Ok(Self { path, range: first..=last }),
            [Ok(_), Ok(_)] => Err("the range is empty: write the lower number first"),
            _ => Err(SHAPE),
        }
    }
}

impl Tuned {
    pub fn changes(&self) -> Vec<Change> {
        self.values.iter().map(|(vary, value)| Change::new(&vary.path, value)).collect()
    }

    /// What came of it, in a sentence or two.
    pub fn summary(&self) -> String {
        let ([low, high], WinRate { games, .. }) = (self.confirmed.interval().map(|end| end * 100.0), self.confirmed);
        let (share, target) = (self.confirmed.share() * 100.0, (self.goal.share * 1e4).round() / 100.0);
        let result =
            format!("squad wins {share:.1}% of {games} fresh games (95% confidence: {low:.1}% to {high:.1}%).");
        match self.fit {
            Fit::Reached => format!("The {result}"),
            Fit::SteppedOver => format!(
                "{target}% is out of reach, since one step jumps over it; vary a finer value too. At the nearest, the {result}"
            ),
            Fit::OutOfRange => format!(
                "{target}% is out of reach in these ranges; widen them, or vary something else. At the nearest, the {result}"
            ),
        }
    }
}

/// `play` gives the squad's wins with some data on some seeds.
pub fn tune(
    sources: &Sources,
    varied: &[Vary],
    goal: Goal,
    play: impl Fn(Content, Range<u64>) -> anyhow::Result<u64>,
) -> anyhow::Result<Tuned> {
    anyhow::ensure!(varied.len() <= Vary::MOST, "at most {} values can be varied at once", Vary::MOST);
    anyhow::ensure!(goal.first_seed.checked_add(2 * goal.games).is_some(), "the seeds would run past the last one");
    for (index, vary) in varied.iter().enumerate() {
        anyhow::ensure!(varied[..index].iter().all(|other| other.path != vary.path), "{} is varied twice", vary.path);
    }
    let load = |values: &[i32]| {
        let changes: Vec<_> = varied.iter().zip(values).map(|(vary, value)| Change::new(&vary.path, value)).collect();
        Content::load(sources.with_changes(&changes)?)
    };
    // A range that the data refuses is found before any game is played.
    for end in [RangeInclusive::start, RangeInclusive::end] {
        let content = load(&varied.iter().map(|vary| *end(&vary.range)).collect::<Vec<_>>())?;
        for Vary { path, .. } in varied {
            anyhow::ensure!(content.sources.number(path).is_some(), "{path} is not a number");
        }
    }
    let start = |Vary { path, range }: &Vary| {
        let (&first, &last) = (range.start(), range.end());
        sources.number(path).map_or(first.midpoint(last), |now| now.clamp(first, last))
    };
    let play = |values: &[i32], seeds| play(load(values)?, seeds);
    let ranges: Vec<_> = varied.iter().map(|vary| vary.range.clone()).collect();
    let mut search = Search::new(&play, &ranges, varied.iter().map(start).collect(), goal);
    let values = search.run()?;

    let fresh = goal.first_seed + goal.games;
    let confirmed = WinRate { wins: play(&values, fresh..fresh + goal.games)?, games: goal.games };
    let fit = if confirmed.miss(goal.share) <= NEAR_ENOUGH
        || confirmed.possible_miss(goal.share)[0] <= 0.0
        || search.is_on_target(&values)
    {
        Fit::Reached
    } else if search.has_both_sides() {
        Fit::SteppedOver
    } else {
        Fit::OutOfRange
    };
    let (plots, games) = (search.plots(), search.games() + goal.games);
    Ok(Tuned { goal, values: varied.iter().cloned().zip(values).collect(), confirmed, fit, plots, games })
}
