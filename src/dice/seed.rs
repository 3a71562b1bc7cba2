use std::convert::Infallible;
use std::fmt;
use std::str::FromStr;

use chrono::{Datelike, NaiveDate, Utc};
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

/// Names a whole game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seed(pub u64);

impl Seed {
    /// Short enough to read out to a friend.
    pub fn fresh() -> Self {
        Self(rand::random_range(100_000..1_000_000_000))
    }

    /// The same for everyone, from Monday to Sunday in UTC.
    pub fn of_this_week() -> Self {
        Self::of_week(Utc::now().date_naive())
    }

    /// The ISO year and week, such as 202652.
    fn of_week(day: NaiveDate) -> Self {
        Self(u64::from(day.iso_week().year().unsigned_abs()) * 100 + u64::from(day.iso_week().week()))
    }

    /// A number is itself; any other text is hashed, in small letters and composed. Spaces around do not count.
    pub fn from_text(text: &str) -> Self {
        let text: String = text.trim().to_lowercase().nfc().collect();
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
    fn a_week_runs_from_monday_and_belongs_to_its_iso_year() {
        let seeds = [(2026, 12, 27), (2026, 12, 28), (2027, 1, 3), (2027, 1, 4)]
            .map(|(year, month, day)| Seed::of_week(NaiveDate::from_ymd_opt(year, month, day).unwrap()).0);
        assert_eq!(seeds, [202_652, 202_653, 202_653, 202_701]);
    }

    #[test]
    fn words_hash_to_a_fixed_seed() {
        assert_eq!(Seed::from_text("low tide"), Seed(17_793_955_935_159_305_236));
        assert_ne!(Seed::from_text("low tide"), Seed::from_text("high tide"));
    }

    #[test]
    fn letter_case_and_normal_form_do_not_count() {
        for (plain, typed) in [
            ("low tide", "Low Tide"),
            ("café", "cafe\u{301}"),
            ("café", " CAFE\u{301}"),
            ("οδός", "ΟΔΟ\u{301}Σ"),
            ("straße", "Straße"),
            ("한", "\u{1112}\u{1161}\u{11ab}"),
        ] {
            assert_eq!(Seed::from_text(typed), Seed(xxhash_rust::xxh3::xxh3_64(plain.as_bytes())), "{typed}");
        }
    }
}
