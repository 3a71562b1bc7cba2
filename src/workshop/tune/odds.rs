//! How far a count of wins can be trusted.

/// Standard deviations, for 95% confidence.
pub const Z: f64 = 1.959_964;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WinRate {
    pub wins: u64,
    pub games: u64,
}

impl WinRate {
    pub fn share(self) -> f64 {
        self.wins as f64 / self.games as f64
    }

    /// Wilson's interval, which stays honest for few games and near 0 or 1.
    pub fn interval(self) -> [f64; 2] {
        let (n, share) = (self.games as f64, self.share());
        let (centre, reach) =
            (share + Z * Z / (2.0 * n), Z * (share * (1.0 - share) / n + Z * Z / (4.0 * n * n)).sqrt());
        let bound = |end: f64| (end / (1.0 + Z * Z / n)).clamp(0.0, 1.0);
        [bound(centre - reach).min(share), bound(centre + reach).max(share)]
    }

    pub fn miss(self, target: f64) -> f64 {
        (self.share() - target).abs()
    }

    /// The least and the most that the true rate may lie from the target.
    pub fn possible_miss(self, target: f64) -> [f64; 2] {
        let [low, high] = self.interval();
        [(low - target).max(target - high).max(0.0), (high - target).max(target - low)]
    }
}
