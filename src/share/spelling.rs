//! A code as text, such as `ICHOR-WHARF-3NQK-8N34-B9Z5`. Codes are in players' hands, so none of this may change.
//!
//! After the prefix and the map come groups of four digits in Crockford's base 32: the seed, one digit for the length and
//! for mods, one for the mode, grid and difficulty, and four that check everything after the prefix.

use std::fmt;

use xxhash_rust::xxh3::xxh3_64;

use super::ShareCode;
use crate::content::Difficulty;
use crate::dice::Seed;
use crate::grid::Grid;
use crate::replay::Mode;

const PREFIX: &str = "ICHOR";
const DIGITS: &str = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const GROUP: usize = 4;
/// The digits that follow the seed.
const TAIL: usize = 2 + GROUP;
const FEWEST_GROUPS: usize = 2;
/// The length's digit is this much higher in a modded game.
const MODDED: usize = 4;
/// The largest prime that a group holds. Being prime, it shows any one wrong character, and any swap of neighbours.
const MODULUS: u128 = 1_048_573;
const LONGEST_MAP: usize = 24;
/// In bytes. No longer text is looked at.
const LONGEST_TEXT: usize = 1000;

const MODES: [Mode; 3] = [Mode::Battle, Mode::Hunt, Mode::Chronicle];
const GRIDS: [Option<Grid>; 3] = [None, Some(Grid::Hex), Some(Grid::Square)];
const DIFFICULTIES: [Difficulty; 3] = [Difficulty::Story, Difficulty::Normal, Difficulty::Hard];

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("this share code is mistyped or cut short; check each character")]
pub struct Mistyped;

/// A map's name in capitals and digits. Two are equal if they differ only in characters that look alike.
#[derive(Clone, Debug, Eq)]
pub struct MapWord(String);

impl MapWord {
    /// A name that is long, or not in Latin letters, ends in a hash of the whole.
    pub fn of(name: &str) -> Self {
        let word: String = squashed(name).chars().filter(char::is_ascii).take(LONGEST_MAP).collect();
        let is_whole = !word.is_empty() && name.is_ascii() && word == squashed(name);
        Self(if is_whole { word } else { word + "X" + &digits(xxh3_64(name.as_bytes()).into(), GROUP) })
    }
}

impl PartialEq for MapWord {
    fn eq(&self, other: &Self) -> bool {
        self.0.chars().map(as_meant).eq(other.0.chars().map(as_meant))
    }
}

impl fmt::Display for MapWord {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl fmt::Display for ShareCode {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (seed, mut groups) = (u128::from(self.seed.0), FEWEST_GROUPS);
        while seed >> (5 * (GROUP * groups - TAIL)) > 0 {
            groups += 1;
        }
        let length = groups + if self.is_modded { MODDED } else { 0 };
        let choices =
            9 * place(&MODES, &self.mode) + 3 * place(&GRIDS, &self.grid) + place(&DIFFICULTIES, &self.difficulty);
        let mut all = digits(seed, GROUP * groups - TAIL) + &digits(length as u128, 1) + &digits(choices as u128, 1);
        all += &digits(checksum(&format!("{}{all}", self.map)), GROUP);
        write!(out, "{PREFIX}-{}", self.map)?;
        (0..groups).try_for_each(|group| write!(out, "-{}", &all[GROUP * group..][..GROUP]))
    }
}

impl ShareCode {
    /// The code in a text, whatever its letter case, spacing and punctuation. `None` if the text is not meant as one.
    pub fn read(text: &str) -> Option<Result<Self, Mistyped>> {
        if text.len() > LONGEST_TEXT {
            return None;
        }
        // A code may be pasted with the sentence that it came in, or typed straight after a seed.
        let start = text.to_ascii_uppercase().find(&format!("{PREFIX}-"));
        let joined = start.map(|start| &text[start..]).filter(|rest| rest.matches('-').count() > FEWEST_GROUPS);
        let pieces = || std::iter::once(text).chain(text.split_whitespace()).chain(joined);
        let found = pieces().find_map(|piece| Self::in_letters(&squashed(piece)));
        found.map(Ok).or_else(|| pieces().any(is_meant_as_code).then_some(Err(Mistyped)))
    }

    fn in_letters(letters: &str) -> Option<Self> {
        if let Some(body) = letters.strip_prefix(PREFIX) {
            return Self::parse(body);
        }
        // The prefix carries nothing, so a slip in it is forgiven where the rest checks.
        (0..=PREFIX.len() + 1).find_map(|skipped| Self::parse(letters.get(skipped..)?))
    }

    fn parse(body: &str) -> Option<Self> {
        if !body.is_ascii() {
            return None;
        }
        let (checked, check) = body.split_at(body.len().checked_sub(GROUP)?);
        if number(check)? != checksum(checked) {
            return None;
        }
        let (front, pair) = checked.split_at(checked.len().checked_sub(2)?);
        let (length, choices) = (number(&pair[..1])? as usize, number(&pair[1..])? as usize);
        let extra = length.checked_sub(FEWEST_GROUPS).filter(|&extra| extra < 2 * MODDED)?;
        let (map, seed) = front.split_at(front.len().checked_sub(GROUP * (FEWEST_GROUPS + extra % MODDED) - TAIL)?);
        Some(Self {
            mode: *MODES.get(choices / 9)?,
            map: Some(MapWord(map.to_owned())).filter(|_| !map.is_empty())?,
            grid: GRIDS[choices / 3 % 3],
            difficulty: DIFFICULTIES[choices % 3],
            seed: Seed(number(seed)?.try_into().ok()?),
            is_modded: extra >= MODDED,
        })
    }
}

/// Every code has a digit, and is written with hyphens. A seed such as "ichor of the gods" has neither.
fn is_meant_as_code(text: &str) -> bool {
    let is_marked = text.contains(|c: char| c == '-' || c.is_ascii_digit());
    is_marked && squashed(text).strip_prefix(PREFIX).is_some_and(|body| body.len() >= GROUP)
}

fn squashed(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_uppercase()).collect()
}

fn as_meant(character: char) -> char {
    match character {
        'O' => '0',
        'I' | 'L' => '1',
        other => other,
    }
}

fn checksum(letters: &str) -> u128 {
    let values = letters.chars().filter_map(|character| as_meant(character).to_digit(36));
    values.fold(1, |sum, value| (sum * 1009 + u128::from(value)) % MODULUS) * 7919 % MODULUS
}

/// The last `count` of them.
fn digits(number: u128, count: usize) -> String {
    (0..count).rev().map(|place| char::from(DIGITS.as_bytes()[(number >> (5 * place)) as usize % 32])).collect()
}

fn number(digits: &str) -> Option<u128> {
    digits.chars().try_fold(0, |sum, digit| Some(32 * sum + DIGITS.find(as_meant(digit))? as u128))
}

fn place<T: PartialEq>(list: &[T], item: &T) -> usize {
    list.iter().take_while(|other| *other != item).count()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{seeded, soaked};

    proptest! {
        #![proptest_config(seeded(soaked(500)))]

        #[test]
        fn any_letters_that_check_are_refused_or_spell_the_same_code_again(front in "[0-9A-HJKMNP-TV-Z]{0,44}[0-7][0-9A-H]") {
            if let Some(code) = ShareCode::parse(&format!("{front}{}", digits(checksum(&front), GROUP))) {
                prop_assert_eq!(ShareCode::read(&code.to_string()), Some(Ok(code)));
            }
        }
    }
}
