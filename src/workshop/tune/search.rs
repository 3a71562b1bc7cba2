//! The search itself, which knows nothing of what the values mean.

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};

use super::{Goal, WinRate};

/// Games that a setting gets at first. They double from there.
const FIRST_GAMES: u64 = 24;
/// Steps into which a sweep cuts a range.
const SWEEP: i64 = 6;
/// A setting that is this near after all its games ends the search.
const ON_TARGET: f64 = 0.02;
/// How many of the next best a setting must be seen to beat.
const RIVALS: usize = 2;

type Setting = Vec<i32>;
type Play<'a> = &'a dyn Fn(&[i32], Range<u64>) -> anyhow::Result<u64>;

pub struct Search<'a> {
    play: Play<'a>,
    ranges: &'a [RangeInclusive<i32>],
    start: Setting,
    goal: Goal,
    rates: BTreeMap<Setting, WinRate>,
}

impl<'a> Search<'a> {
    pub fn new(play: Play<'a>, ranges: &'a [RangeInclusive<i32>], start: Setting, goal: Goal) -> Self {
        Self { play, ranges, start, goal, rates: BTreeMap::new() }
    }

    pub fn run(&mut self) -> anyhow::Result<Setting> {
        let start = self.start.clone();
        let is_above = self.is_above(&start)?;
        let mut furthest = Vec::new();
        for axis in 0..self.ranges.len() {
            let swept = self.sweep(axis)?;
            let helps = |it: &&Setting| (self.rates[*it].share() * if is_above { -1e6 } else { 1e6 }) as i64;
            let best = swept.iter().max_by_key(|it| (helps(it), distance(it, &start))).unwrap_or(&start)[axis];
            furthest.push(best);
        }
        if self.is_on_target(&start) {
            return Ok(start);
        }
        // Several values share the change if they can. One alone goes no farther than it must.
        let mut beyond: Vec<_> = self
            .rates
            .iter()
            .filter(|(_, rate)| self.lies_above(**rate) != is_above)
            .map(|(it, _)| it.clone())
            .collect();
        beyond.sort_by_key(|setting| distance(setting, &start));
        beyond.insert(if start.len() > 1 { 0 } else { beyond.len() }, furthest);
        for far in beyond.into_iter().chain(self.corners()) {
            if self.is_above(&far)? != is_above {
                self.bisect(&start, &far)?;
                break;
            }
        }
        // Steps along one axis may be finer than those along them all.
        for axis in (0..start.len()).filter(|_| start.len() > 1) {
            let best = self.nearest()?;
            for end in [*self.ranges[axis].start(), *self.ranges[axis].end()] {
                let far = with(&best, axis, end);
                if !self.is_on_target(&best) && self.is_above(&far)? != self.is_above(&best)? {
                    self.bisect(&best, &far)?;
                    break;
                }
            }
        }
        self.nearest()
    }

    pub fn is_on_target(&self, setting: &Setting) -> bool {
        self.rates
            .get(setting)
            .is_some_and(|rate| rate.games == self.goal.games && rate.miss(self.goal.share) <= ON_TARGET)
    }

    pub fn has_both_sides(&self) -> bool {
        [true, false].iter().all(|&side| self.rates.values().any(|&rate| self.lies_above(rate) == side))
    }

    pub fn games(&self) -> u64 {
        self.rates.values().map(|rate| rate.games).sum()
    }

    pub fn plots(&self) -> Vec<Vec<(i32, WinRate)>> {
        let plot = |axis: usize| {
            let on_axis = self.rates.iter().filter(|(setting, _)| with(setting, axis, self.start[axis]) == self.start);
            on_axis.map(|(setting, &rate)| (setting[axis], rate)).collect()
        };
        (0..self.start.len()).map(plot).collect()
    }

    fn sweep(&mut self, axis: usize) -> anyhow::Result<Vec<Setting>> {
        let (first, last) = (*self.ranges[axis].start(), *self.ranges[axis].end());
        let swept: Vec<_> =
            (0..=SWEEP).map(|step| with(&self.start, axis, between(first, last, step, SWEEP))).collect();
        for setting in &swept {
            if !self.rates.contains_key(setting) {
                self.play_more(setting)?;
            }
        }
        Ok(swept)
    }

    /// Where each sweep is flat, only several values together may move the rate.
    fn corners(&self) -> Vec<Setting> {
        let corner = |bits: usize| {
            let end = |(axis, range): (usize, &RangeInclusive<i32>)| {
                *if bits >> axis & 1 == 0 { range.start() } else { range.end() }
            };
            self.ranges.iter().enumerate().map(end).collect()
        };
        (0..1 << self.ranges.len()).map(corner).collect()
    }

    /// The target lies between the two.
    fn bisect(&mut self, near: &Setting, far: &Setting) -> anyhow::Result<()> {
        let (steps, is_above) = (distance(near, far), self.is_above(near)?);
        let (mut low, mut high) = (0, steps);
        while high - low > 1 {
            let step = low.midpoint(high);
            let setting = near.iter().zip(far).map(|(&from, &to)| between(from, to, step, steps)).collect();
            if self.is_above(&setting)? == is_above {
                low = step;
            } else {
                high = step;
            }
            if self.is_on_target(&setting) {
                break;
            }
        }
        Ok(())
    }

    /// Plays the best few until one is clearly the nearest. Of equals, the one that changes least.
    fn nearest(&mut self) -> anyhow::Result<Setting> {
        let target = self.goal.share;
        loop {
            let mut ranked: Vec<_> = self.rates.iter().collect();
            ranked.sort_by_key(|(setting, rate)| ((rate.miss(target) * 1e6) as i64, distance(setting, &self.start)));
            let (best, rate) = ranked[0];
            let rivals = ranked.iter().filter(|(_, other)| {
                // Settings that have won the same share of their games may well be the same game.
                other.possible_miss(target)[0] < rate.possible_miss(target)[1]
                    && other.wins * rate.games != rate.wins * other.games
            });
            let contest: Vec<_> = rivals.take(RIVALS).copied().chain([(best, rate)]).collect();
            let is_clear = contest.len() == 1 && rate.possible_miss(target)[0] > 0.0 || self.is_on_target(best);
            match contest.iter().filter(|(_, it)| it.games < self.goal.games).min_by_key(|(_, it)| it.games) {
                Some(&(setting, _)) if !is_clear => self.play_more(&setting.clone())?,
                _ => return Ok(best.clone()),
            }
        }
    }

    /// Plays until it is clear, or the setting has had all its games.
    fn is_above(&mut self, setting: &Setting) -> anyhow::Result<bool> {
        loop {
            match self.rates.get(setting) {
                Some(&rate) if rate.games == self.goal.games || rate.possible_miss(self.goal.share)[0] > 0.0 => {
                    return Ok(self.lies_above(rate));
                }
                _ => self.play_more(setting)?,
            }
        }
    }

    /// No rate lies beyond 0% or 100%, so one that is there counts as having crossed it.
    fn lies_above(&self, rate: WinRate) -> bool {
        rate.share() > self.goal.share || rate.wins == rate.games
    }

    fn play_more(&mut self, setting: &Setting) -> anyhow::Result<()> {
        let so_far = self.rates.get(setting).copied().unwrap_or_default();
        let (games, first) = ((2 * so_far.games).max(FIRST_GAMES).min(self.goal.games), self.goal.first_seed);
        let wins = so_far.wins + (self.play)(setting, first + so_far.games..first + games)?;
        self.rates.insert(setting.clone(), WinRate { wins, games });
        Ok(())
    }
}

fn with(setting: &Setting, axis: usize, value: i32) -> Setting {
    let mut changed = setting.clone();
    changed[axis] = value;
    changed
}

fn distance(one: &Setting, other: &Setting) -> i64 {
    one.iter().zip(other).map(|(&one, &other)| i64::from(one.abs_diff(other))).sum()
}

fn between(from: i32, to: i32, step: i64, steps: i64) -> i32 {
    (f64::from(from) + (f64::from(to) - f64::from(from)) * step as f64 / steps as f64).round() as i32
}
