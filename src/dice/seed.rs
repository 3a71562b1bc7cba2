use std::convert::Infallible;
use std::fmt;
use std::str::FromStr;

/// Names a whole game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Seed(pub u64);

impl Seed {
    /// Short enough to read out to a friend.
    pub fn fresh() -> Self {
        Self(rand::random_range(100_000..1_000_000_000))
    }

    /// A number is itself; any other text is hashed. Spaces around either do not count.
    pub fn from_text(text: &str) -> Self {
        let text = text.trim();
        Self(text.parse().unwrap_or_else(|_| xxhash_rust::xxh3::xxh3_64(text.as_bytes())))
    }
}

impl FromStr for Seed {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(Self::from_text(text))
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_keep_all_64_bits() {
        for seed in [Seed(0), Seed(u64::MAX)] {
            assert_eq!(Seed::from_text(&format!(" {seed}\n")), seed);
        }
    }

    #[test]
    fn words_hash_to_a_fixed_seed() {
        assert_eq!(Seed::from_text("low tide"), Seed(17_793_955_935_159_305_236));
        assert_ne!(Seed::from_text("low tide"), Seed::from_text("high tide"));
    }
}
