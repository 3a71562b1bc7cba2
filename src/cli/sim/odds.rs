//! How far a count of wins can be trusted. Every interval is at 95% confidence.

use crate::sim::Report;
use crate::workshop::{WinRate, Z};

pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

pub fn win_rate<D>(report: &Report<D>) -> Estimate {
    let rate = WinRate { wins: report.squad_wins, games: report.runs };
    let [low, high] = rate.interval();
    Estimate { value: rate.share(), low, high }
}

/// Two versions of the data, compared seed by seed.
pub struct Comparison {
    /// Seeds that the squad wins only in the first.
    pub gained: usize,
    /// Seeds that it wins only in the second.
    pub lost: usize,
    /// Agresti and Min's interval for matched pairs.
    pub win_rate: Estimate,
}

impl Comparison {
    pub fn between<D>(first: &Report<D>, second: &Report<D>) -> Self {
        let only =
            |ours: &Report<D>, theirs: &Report<D>| ours.won.iter().zip(&theirs.won).filter(|(a, b)| a > b).count();
        let (gained, lost) = (only(first, second), only(second, first));
        let (net, n) = (gained as f64 - lost as f64, first.runs as f64 + 2.0);
        let reach = Z * ((gained + lost + 1) as f64 - net * net / n).sqrt();
        let [low, high] = [net - reach, net + reach].map(|end| (end / n).clamp(-1.0, 1.0));
        Self { gained, lost, win_rate: Estimate { value: net / first.runs as f64, low, high } }
    }

    pub fn could_be_chance(&self) -> bool {
        (self.win_rate.low..=self.win_rate.high).contains(&0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn report(runs: u64, wins: std::ops::Range<u64>) -> Report<()> {
        let won = (0..runs).map(|seed| wins.contains(&seed)).collect();
        Report { runs, squad_wins: wins.end - wins.start, won, ..Report::default() }
    }

    fn in_thousandths(estimate: &Estimate) -> [i32; 3] {
        [estimate.value, estimate.low, estimate.high].map(|share| (share * 1000.0).round() as i32)
    }

    #[test]
    fn a_win_rate_has_wilsons_interval() {
        assert_eq!(in_thousandths(&win_rate(&report(100, 0..50))), [500, 404, 596]);
        assert_eq!(in_thousandths(&win_rate(&report(10, 0..0))), [0, 0, 278]);
    }

    #[test]
    fn a_change_counts_only_the_seeds_that_differ() {
        let change = Comparison::between(&report(98, 0..50), &report(98, 20..55));
        assert_eq!((change.gained, change.lost, change.could_be_chance()), (20, 5, false));
        assert_eq!(in_thousandths(&change.win_rate), [153, 54, 246]);
        assert!(Comparison::between(&report(98, 0..50), &report(98, 3..52)).could_be_chance());
    }
}
