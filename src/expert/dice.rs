//! The expert's own dice.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::dice::{Key, RollSource};

/// Two to the 64th over the golden ratio. Its multiples are evenly spread, however few are taken.
const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// One of a row of samples. Each roll is spread evenly along the row, and is the same for every order that is tried, so
/// a few samples tell orders apart.
#[derive(Clone, Copy)]
pub struct SampleDice {
    /// It differs from one position to the next, so that no run of luck is planned on for a whole turn.
    pub salt: u64,
    pub sample: u64,
}

impl SampleDice {
    /// One of `0..sides`, for the roll that `name` stands for.
    pub fn roll(self, name: [u32; 3], sides: usize) -> usize {
        let start = xxh3_64_with_seed(name.map(u32::to_le_bytes).as_flattened(), self.salt);
        ((u128::from(start.wrapping_add(GOLDEN.wrapping_mul(self.sample))) * sides as u128) >> 64) as usize
    }
}

impl RollSource for SampleDice {
    fn happens(&mut self, key: Key, percent: i32) -> bool {
        (self.choose(key, 100) as i32) < percent
    }

    fn choose(&mut self, key: Key, options: usize) -> usize {
        self.roll([key.purpose as u32, key.actor, key.count], options)
    }
}
