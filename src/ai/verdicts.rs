use std::ops::{BitOr, Not};

/// Whether a condition holds in each row of a table. Most say the same of every row.
pub enum Verdicts {
    Same(bool),
    Each(Vec<bool>),
}

impl Verdicts {
    pub fn at(&self, row: usize) -> bool {
        match self {
            Self::Same(holds) => *holds,
            Self::Each(each) => each[row],
        }
    }
}

impl Not for Verdicts {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Same(holds) => Self::Same(!holds),
            Self::Each(each) => Self::Each(each.into_iter().map(bool::not).collect()),
        }
    }
}

impl BitOr for Verdicts {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        match (self, other) {
            (Self::Same(true), _) | (_, Self::Same(true)) => Self::Same(true),
            (Self::Same(false), only) | (only, Self::Same(false)) => only,
            (Self::Each(one), Self::Each(other)) => {
                Self::Each(one.into_iter().zip(other).map(|(a, b)| a | b).collect())
            }
        }
    }
}
