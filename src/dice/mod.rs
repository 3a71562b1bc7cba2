//! Keyed dice. A roll is a pure function of its key, so no generator state is kept or saved, and an extra step
//! or an undo cannot reroll a shot.

mod enumerator;
mod seed;

pub use enumerator::{Odds, RollEnumerator, RollSample};
use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};
pub use seed::Seed;

/// What a roll decides. The numbers are part of the key, and so never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Hit = 0,
    Pick = 1,
    Affliction = 2,
}

impl Purpose {
    pub const COUNT: usize = 3;
}

/// Names one roll within a mission.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    pub purpose: Purpose,
    pub actor: u32,
    /// How many such rolls the actor has made before.
    pub count: u32,
}

/// Whatever settles chance: the real dice, or a stand-in that tries each result in turn.
pub trait RollSource {
    /// Whether something with this chance in a hundred happens.
    fn happens(&mut self, key: Key, percent: i32) -> bool;

    /// One of `0..options`, each as likely.
    fn choose(&mut self, key: Key, options: usize) -> usize;
}

/// The dice of one mission.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dice {
    pub seed: Seed,
    pub mission: u32,
}

impl Dice {
    /// Scales the generator's raw output itself, since `rand` may change its ranges between versions.
    fn roll(self, key: Key, sides: u64) -> u64 {
        let mut material = [0; 32];
        material[..8].copy_from_slice(&self.seed.0.to_le_bytes());
        for (slot, word) in material[8..].chunks_mut(4).zip([self.mission, key.purpose as u32, key.actor, key.count]) {
            slot.copy_from_slice(&word.to_le_bytes());
        }
        ((u128::from(ChaCha8Rng::from_seed(material).next_u64()) * u128::from(sides)) >> 64) as u64
    }
}

impl RollSource for Dice {
    fn happens(&mut self, key: Key, percent: i32) -> bool {
        (self.roll(key, 100) as i32) < percent
    }

    fn choose(&mut self, key: Key, options: usize) -> usize {
        self.roll(key, options as u64) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const KEY: Key = Key { purpose: Purpose::Hit, actor: 0, count: 0 };

    fn dice_of(seed: Seed) -> Dice {
        Dice { seed, mission: 0 }
    }

    #[test]
    fn known_answers_never_change() {
        // ChaCha8's published keystream for an all-zero key begins 3e 00 ef 2f 89 5f 40 d6.
        assert_eq!(dice_of(Seed(0)).roll(KEY, 1 << 32), 0xd640_5f89);
        let rolls = [0, 1, 2, 3].map(|count| dice_of(Seed(42)).roll(Key { actor: 3, count, ..KEY }, 100));
        assert_eq!(rolls, [11, 8, 54, 97]);
    }

    #[test]
    fn every_part_of_the_key_matters() {
        let dice = dice_of(Seed(0));
        let mut rolls = vec![
            dice.roll(KEY, u64::MAX),
            dice_of(Seed(1 << 63)).roll(KEY, u64::MAX),
            Dice { mission: 1, ..dice }.roll(KEY, u64::MAX),
            dice.roll(Key { purpose: Purpose::Pick, ..KEY }, u64::MAX),
            dice.roll(Key { actor: 1, ..KEY }, u64::MAX),
            dice.roll(Key { count: 1, ..KEY }, u64::MAX),
        ];
        rolls.sort_unstable();
        rolls.dedup();
        assert_eq!(rolls.len(), 6);
    }
}
