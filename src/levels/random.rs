//! The random stream that levels, trails and chronicles draw from.

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

use crate::content::Span;
use crate::dice::Seed;

/// What a stream decides. The numbers are part of its key, and so never change.
#[derive(Clone, Copy)]
pub enum Topic {
    Trail = 1,
    Layout = 2,
    Stock = 3,
    Hunt = 4,
    Roster = 5,
    Cases = 6,
    Wares = 7,
    Homecoming = 8,
    Venue = 9,
    Whim = 10,
    Passage = 11,
    Sleeper = 30,
    People = 31,
    Dilemma = 32,
    Bargain = 33,
    Bestiary = 34,
    Champions = 35,
}

/// Scales the generator's raw output itself, since `rand` may change its ranges and shuffles between versions.
pub struct RandomStream(ChaCha8Rng);

impl RandomStream {
    pub fn new(seed: Seed, topic: Topic) -> Self {
        Self::numbered(seed, topic, 0)
    }

    /// One of many streams on a topic, so that what one draws does not shift another.
    pub fn numbered(seed: Seed, topic: Topic, number: usize) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.0.to_le_bytes());
        key[8..12].copy_from_slice(&(number as u32).to_le_bytes());
        // A battle's dice leave this byte at zero.
        key[31] = topic as u8;
        Self(ChaCha8Rng::from_seed(key))
    }

    pub fn seed(&mut self) -> Seed {
        Seed(self.0.next_u64())
    }

    /// One of `0..sides`, or 0 if there are none.
    pub fn below(&mut self, sides: usize) -> usize {
        ((u64::from(self.0.next_u32()) * sides as u64) >> 32) as usize
    }

    /// Both ends count.
    pub fn between(&mut self, low: i16, high: i16) -> i16 {
        low + self.below((high - low + 1).max(0) as usize) as i16
    }

    pub fn within(&mut self, Span(low, high): Span) -> i32 {
        low + self.below((high - low + 1).max(0) as usize) as i32
    }

    pub fn percent(&mut self, odds: i32) -> bool {
        (self.below(100) as i32) < odds
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    /// An index, each as likely as its weight.
    pub fn weighted(&mut self, weights: &[usize]) -> Option<usize> {
        let mut left = self.below(weights.iter().sum());
        weights.iter().position(|&weight| left.checked_sub(weight).map(|rest| left = rest).is_none())
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    pub fn shuffled<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items: Vec<_> = items.into_iter().collect();
        self.shuffle(&mut items);
        items
    }
}
