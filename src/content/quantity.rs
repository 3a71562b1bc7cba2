//! Whole-number quantities that must not be mixed up.

use std::fmt;
use std::ops::{Add, AddAssign};

use serde::Deserialize;

macro_rules! quantity {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
        #[serde(transparent)]
        pub struct $name(pub i32);

        impl $name {
            pub const ZERO: Self = Self(0);

            /// Stops at zero: none of these is ever owed.
            pub fn saturating_sub(self, other: Self) -> Self {
                Self((self.0 - other.0).max(0))
            }
        }

        impl Add for $name {
            type Output = Self;
            fn add(self, other: Self) -> Self {
                Self(self.0 + other.0)
            }
        }

        impl AddAssign for $name {
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }

        impl From<$name> for i32 {
            fn from(quantity: $name) -> i32 {
                quantity.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    )*};
}

quantity! {
    /// Hit points.
    Hp;
    Sanity;
    /// Action points.
    Ap;
    /// A round's number, counted from 1, or a number of rounds.
    Round;
    /// What rises through a hunt, and brings worse things.
    Dread;
    Dollars;
    /// What rises through a chronicle as cases are left alone.
    Awakening;
}
