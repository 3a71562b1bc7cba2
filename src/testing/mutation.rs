//! Damage to text, of the kinds that hands and disks do.

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, IteratorRandom};

const NUMBERS: [&str; 12] =
    ["0", "1", "2", "7", "-1", "15", "24", "9999", "32767", "1000000", "2147483647", "99999999999999999999"];
const SCRAPS: [&str; 14] = ["(", ")", "[", "]", ",", "\"", "\\", "\n", "//", "/*", "é", "“", "\u{a0}", "\u{1b}"];

/// One change. Most keep the text's shape, so that they get past the parser to what lies behind it.
pub fn mutate(text: &str, rng: &mut ChaCha8Rng) -> String {
    let runs = |belongs: fn(char) -> bool| -> Vec<&str> {
        text.split(|c| !belongs(c)).filter(|run| !run.is_empty()).collect()
    };
    let replace = |part, with| replace(text, part, with);
    let (numbers, words) = (runs(|c| c.is_ascii_digit()), runs(|c| c.is_alphabetic() || c == '_'));
    let at = text.floor_char_boundary(rng.random_range(0..=text.len()));
    match rng.random_range(0..10) {
        0..5 if !numbers.is_empty() => replace(numbers.choose(rng).unwrap(), NUMBERS.choose(rng).unwrap()),
        0..7 if !words.is_empty() => replace(words.choose(rng).unwrap(), words.choose(rng).unwrap()),
        7 => text[..at].to_owned(),
        8 => replace(&text[at..text.floor_char_boundary(at + rng.random_range(1..12))], ""),
        _ => replace(&text[at..at], SCRAPS.choose(rng).unwrap()),
    }
}

/// One change to bytes that need not be text.
pub fn corrupt(bytes: &mut Vec<u8>, rng: &mut ChaCha8Rng) {
    let start = rng.random_range(0..=bytes.len());
    let part = start..bytes.len().min(start + [1, 1, 2, 4, 8].choose(rng).unwrap());
    match rng.random_range(0..8) {
        0 => bytes.truncate(start),
        1 => drop(bytes.drain(part)),
        2 => drop(bytes.splice(start..start, bytes[part].repeat(rng.random_range(1..700)))),
        3..6 => bytes[part].fill(*[0, 1, 0x7F, 0x80, 0xFF].choose(rng).unwrap()),
        _ => bytes[part].fill_with(|| rng.random()),
    }
}

/// One change to a saved position that leaves it well formed: a small number for another, or a word for its opposite.
pub fn forge(text: &str, rng: &mut ChaCha8Rng) -> String {
    const OPPOSITES: [[&str; 2]; 4] =
        [["true", "false"], ["Squad", "Monsters"], ["Travel", "Fight"], ["Seen", "Unknown"]];
    let (old, new) = if rng.random_ratio(1, 3) {
        let (pair, first) = (OPPOSITES.choose(rng).unwrap(), rng.random_range(0..2));
        (text.matches(pair[first]).choose(rng), pair[1 - first].to_owned())
    } else {
        let numbers = text.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty());
        (numbers.choose(rng), rng.random_range(-2..10).max(0).to_string())
    };
    old.map_or_else(|| text.to_owned(), |old| replace(text, old, &new))
}

/// `part` is a slice of `text`.
fn replace(text: &str, part: &str, with: &str) -> String {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    [&text[..start], with, &text[start + part.len()..]].concat()
}
