//! Stand-ins for the dice, which try every result instead of rolling one.

use smallvec::SmallVec;

use super::{Key, Purpose, RollSource};

/// A probability, in parts of [`Odds::CERTAIN`]. That is exact for five percentages multiplied together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Odds(pub i64);

impl Odds {
    pub const CERTAIN: Self = Self(10_000_000_000);

    /// To the nearest, but never 0 or 100 for what is in doubt.
    pub fn percent(self) -> i32 {
        let nearest = ((100 * self.0 + Self::CERTAIN.0 / 2) / Self::CERTAIN.0) as i32;
        if self.0 > 0 && self < Self::CERTAIN { nearest.clamp(1, 99) } else { nearest }
    }
}

impl std::iter::Sum for Odds {
    fn sum<I: Iterator<Item = Self>>(odds: I) -> Self {
        Self(odds.map(|odds| odds.0).sum())
    }
}

/// Counts through every run of results like an odometer, beginning with the likeliest.
pub struct RollEnumerator {
    rolls: SmallVec<[Roll; 8]>,
    next: usize,
    odds: Odds,
}

#[derive(Clone, Copy)]
struct Roll {
    result: usize,
    results: usize,
}

impl Default for RollEnumerator {
    fn default() -> Self {
        Self { rolls: SmallVec::new(), next: 0, odds: Odds::CERTAIN }
    }
}

impl RollEnumerator {
    /// The odds of the run so far.
    pub fn odds(&self) -> Odds {
        self.odds
    }

    /// How many rolls of the run so far could have gone another way.
    pub fn doubtful_rolls(&self) -> usize {
        self.next
    }

    /// Starts the next run, if any is left.
    pub fn next_run(&mut self) -> bool {
        (self.next, self.odds) = (0, Odds::CERTAIN);
        while let Some(Roll { result, results }) = self.rolls.pop() {
            if result + 1 < results {
                self.rolls.push(Roll { result: result + 1, results });
                return true;
            }
        }
        false
    }

    fn roll(&mut self, results: usize) -> usize {
        if self.next == self.rolls.len() {
            self.rolls.push(Roll { result: 0, results });
        }
        self.next += 1;
        self.rolls[self.next - 1].result
    }
}

impl RollSource for RollEnumerator {
    fn happens(&mut self, _: Key, percent: i32) -> bool {
        if !(1..100).contains(&percent) {
            return percent > 0;
        }
        let happens = (percent >= 50) == (self.roll(2) == 0);
        let share = self.odds.0 * i64::from(percent) / 100;
        self.odds.0 = if happens { share } else { self.odds.0 - share };
        happens
    }

    fn choose(&mut self, key: Key, options: usize) -> usize {
        // Which affliction it is changes nothing until that investigator's own turn.
        if key.purpose == Purpose::Affliction {
            return 0;
        }
        self.odds.0 /= options as i64;
        self.roll(options)
    }
}

/// One of a few equally likely runs, for when there are too many to count through. Over all the samples, each roll
/// succeeds at its own odds, to the nearest twentieth.
pub struct RollSample {
    sample: usize,
    rolls: usize,
}

impl RollSample {
    pub const COUNT: usize = 20;
    /// None shares a factor with the count, so each takes a roll through every twentieth.
    const STRIDES: [usize; 8] = [1, 3, 7, 9, 11, 13, 17, 19];

    pub fn new(sample: usize) -> Self {
        Self { sample, rolls: 0 }
    }
}

impl RollSource for RollSample {
    fn happens(&mut self, _: Key, percent: i32) -> bool {
        let twentieth = (self.sample * Self::STRIDES[self.rolls % Self::STRIDES.len()] + 7 * self.rolls) % Self::COUNT;
        self.rolls += 1;
        5 * twentieth as i32 + 2 < percent
    }

    fn choose(&mut self, _: Key, _: usize) -> usize {
        0
    }
}
