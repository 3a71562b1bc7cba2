//! Splits a file into parsed lines, and reads the ones that every kind of game begins with.

use std::sync::Arc;

use super::format::Line;
use super::write::options;
use super::{FORMAT, StateHash};
use crate::content::{Content, Problems, Sources, limits, printable};
use crate::dice::Seed;

#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    #[error("it is not an Ichor recording")]
    Foreign,
    #[error("it is not an Ichor recording, or is UTF-16 with no byte-order mark; if so, save it as UTF-8")]
    NotText,
    #[error("it is in format {0}, from a newer Ichor; this one reads up to format {FORMAT}")]
    Newer(u32),
    #[error("it ends before its battle begins")]
    NoBattle,
    #[error("line {line}: {}", printable(.cause))]
    Line { line: usize, cause: String },
    #[error("the data that it carries is broken\n{0}")]
    Data(#[from] Problems),
}

pub fn looks_like_a_journal(text: &str) -> bool {
    text.trim_start().starts_with("Ichor(")
}

/// Read without the parser, so that a newer format is named whatever else it has put on its first line.
fn stated_format(text: &str) -> Option<u32> {
    let rest = text.trim_start().strip_prefix("Ichor(format:")?;
    rest[..rest.find(|c: char| !c.is_ascii_digit())?].parse().ok()
}

/// The parsed lines of a file, with their numbers.
pub struct Lines<'a> {
    rest: std::iter::Enumerate<std::str::SplitInclusive<'a, char>>,
    /// The number of a last line that was cut short, and so left out.
    pub unfinished: Option<usize>,
}

impl<'a> Lines<'a> {
    /// Reads the first line, and gives the version of the rules.
    pub fn open(text: &'a str) -> Result<(Self, u32), Unreadable> {
        if !looks_like_a_journal(text) {
            return Err(if text.contains('\0') { Unreadable::NotText } else { Unreadable::Foreign });
        }
        super::limits::check(text)?;
        if let Some(format) = stated_format(text).filter(|&format| format > FORMAT) {
            return Err(Unreadable::Newer(format));
        }
        let mut lines = Self { rest: text.split_inclusive('\n').enumerate(), unfinished: None };
        match lines.expect()?.1 {
            Line::Ichor { format: FORMAT, rules } => Ok((lines, rules)),
            Line::Ichor { format, .. } if format > FORMAT => Err(Unreadable::Newer(format)),
            _ => Err(Unreadable::Foreign),
        }
    }

    pub fn next(&mut self) -> Result<Option<(usize, Line)>, Unreadable> {
        let Some((index, text)) = self.rest.find(|(_, text)| !text.trim().is_empty()) else { return Ok(None) };
        match options().from_str(text) {
            Ok(line) => Ok(Some((index + 1, line))),
            Err(_) if text.ends_with('\n') && text.contains(char::REPLACEMENT_CHARACTER) => {
                Err(at(index + 1)("it holds a byte that is not UTF-8 text"))
            }
            Err(error) if text.ends_with('\n') => {
                let cause: String =
                    format!("column {}: {}", error.span.end.col, error.code).chars().take(300).collect();
                Err(Unreadable::Line { line: index + 1, cause })
            }
            Err(_) => {
                self.unfinished = Some(index + 1);
                Ok(None)
            }
        }
    }

    pub fn expect(&mut self) -> Result<(usize, Line), Unreadable> {
        self.next()?.ok_or(Unreadable::NoBattle)
    }

    /// The `Data` lines, and the line after them.
    pub fn content(&mut self) -> Result<(Arc<Content>, usize, Line), Unreadable> {
        let mut sources = Sources::of_save();
        loop {
            match self.expect()? {
                (number, Line::Data { text, .. }) if text.len() as u64 > limits::FILE_BYTES => {
                    return Err(at(number)("this is over the limit for a data file"));
                }
                (_, Line::Data { path, text }) if path == super::MOD_NAMES => {
                    sources.mods = text.lines().take(limits::LIST).map(printable).collect();
                }
                // A path is only ever a name here: nothing is opened.
                (_, Line::Data { path, text }) => drop(sources.insert(&path, &path, text)),
                (number, line @ (Line::Start(_) | Line::Begin(_))) => {
                    return Ok((Arc::new(Content::load(sources)?), number, line));
                }
                (number, _) => return Err(at(number)("`Data` or `Start` is expected here")),
            }
        }
    }
}

pub fn at<C: Into<String>>(line: usize) -> impl Fn(C) -> Unreadable {
    move |cause| Unreadable::Line { line, cause: cause.into() }
}

pub fn parse_seed(seed: &str) -> Result<Seed, String> {
    seed.parse().map(Seed).map_err(|_| "the seed is not a number".to_owned())
}

pub fn parse_hash(hash: &str) -> Result<StateHash, String> {
    u64::from_str_radix(hash, 16).map(StateHash).map_err(|_| "the hash is not a number".to_owned())
}
