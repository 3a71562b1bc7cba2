use std::sync::Arc;

use super::format::{Line, SavedDifficulty, SavedGrid};
use super::stored::Stored;
use super::write::options;
use super::{Entry, FORMAT, Setup, StateHash, Step};
use crate::content::{Content, Problems, Sources, limits, printable};
use crate::dice::Seed;
use crate::rules::{Mission, Snapshot};

pub struct Recording {
    pub setup: Setup,
    /// The version of the rules that it began under.
    pub rules: u32,
    pub start: Snapshot,
    /// Each with its line number.
    pub entries: Vec<(usize, Entry)>,
    /// The number of a last line that was cut short, and so left out.
    pub unfinished_line: Option<usize>,
}

#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    #[error("it is not an Ichor recording")]
    Foreign,
    #[error("it is in format {0}, from a newer Ichor; this one reads up to format {FORMAT}")]
    Newer(u32),
    #[error("it ends before its battle begins")]
    NoBattle,
    #[error("line {line}: {}", printable(.cause))]
    Line { line: usize, cause: String },
    #[error("the data that it carries is broken\n{0}")]
    Data(#[from] Problems),
}

/// The parsed lines of a file, with their numbers.
struct Lines<'a> {
    rest: std::iter::Enumerate<std::str::SplitInclusive<'a, char>>,
    unfinished: Option<usize>,
}

impl Lines<'_> {
    fn next(&mut self) -> Result<Option<(usize, Line)>, Unreadable> {
        let Some((index, text)) = self.rest.find(|(_, text)| !text.trim().is_empty()) else { return Ok(None) };
        match options().from_str(text) {
            Ok(line) => Ok(Some((index + 1, line))),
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

    fn expect(&mut self) -> Result<(usize, Line), Unreadable> {
        self.next()?.ok_or(Unreadable::NoBattle)
    }
}

impl Recording {
    pub fn looks_like_one(text: &str) -> bool {
        text.trim_start().starts_with("Ichor(")
    }

    pub fn parse(text: &str) -> Result<Self, Unreadable> {
        if !Self::looks_like_one(text) {
            return Err(Unreadable::Foreign);
        }
        let mut lines = Lines { rest: text.split_inclusive('\n').enumerate(), unfinished: None };
        let rules = match lines.expect()?.1 {
            Line::Ichor { format: FORMAT, rules } => rules,
            Line::Ichor { format, .. } if format > FORMAT => return Err(Unreadable::Newer(format)),
            _ => return Err(Unreadable::Foreign),
        };
        let (setup, start) = opening(&mut lines)?;
        let mut entries = Vec::new();
        while let Some((number, line)) = lines.next()? {
            entries.push((number, entry(line, &setup.mission).map_err(at(number))?));
        }
        Ok(Self { setup, rules, start, entries, unfinished_line: lines.unfinished })
    }

    /// The entries that are steps or undos.
    pub fn steps(&self) -> impl Iterator<Item = &(usize, Entry)> {
        self.entries.iter().filter(|(_, entry)| !matches!(entry, Entry::Rules(_)))
    }

    /// The version of the rules in force at its end.
    pub fn last_rules(&self) -> u32 {
        self.rules_versions().last().unwrap_or(self.rules)
    }

    pub fn rules_versions(&self) -> impl Iterator<Item = u32> {
        let later = self
            .entries
            .iter()
            .filter_map(|(_, entry)| if let Entry::Rules(version) = entry { Some(*version) } else { None });
        std::iter::once(self.rules).chain(later)
    }
}

fn at<C: Into<String>>(line: usize) -> impl Fn(C) -> Unreadable {
    move |cause| Unreadable::Line { line, cause: cause.into() }
}

fn opening(lines: &mut Lines) -> Result<(Setup, Snapshot), Unreadable> {
    let (first, line) = lines.expect()?;
    let Line::Battle { seed, scene, grid, difficulty, skills } = line else {
        return Err(at(first)("`Battle` is expected here"));
    };
    let seed = Seed(seed.parse().map_err(|_| at(first)("the seed is not a number"))?);
    let mut sources = Sources::default();
    let (last, start) = loop {
        match lines.expect()? {
            (number, Line::Data { text, .. }) if text.len() as u64 > limits::FILE_BYTES => {
                return Err(at(number)("this is over the limit for a data file"));
            }
            // A path is only ever a name here: nothing is opened.
            (_, Line::Data { path, text }) => drop(sources.insert(&path, &path, text)),
            (number, Line::Start(start)) => break (number, start),
            (number, _) => return Err(at(number)("`Data` or `Start` is expected here")),
        }
    };
    let content = Arc::new(Content::load(sources)?);
    let scene = content.scenes.find(&scene).ok_or_else(|| at(first)("its scene is not among its data"))?;
    let mission = configure(Mission::new(content, scene), grid, difficulty).map_err(at(first))?;
    let skills = Stored::load(skills, &mission).map_err(at(first))?;
    let start = Snapshot::load(*start, &mission).map_err(at(last))?;
    if !start.units.iter().map(|unit| unit.id).chain([start.next_id]).is_sorted_by(|a, b| a < b)
        || start.units.len() > limits::UNITS
    {
        return Err(at(last)("its units are too many, or out of order"));
    }
    Ok((Setup { mission, seed, skills }, start))
}

fn configure(mission: Mission, grid: SavedGrid, difficulty: SavedDifficulty) -> Result<Mission, String> {
    Ok(Mission { grid: Stored::load(grid, &mission)?, difficulty: Stored::load(difficulty, &mission)?, ..mission })
}

fn entry(line: Line, mission: &Mission) -> Result<Entry, String> {
    let parse_hash = |hash: &str| u64::from_str_radix(hash, 16).map(StateHash).map_err(|_| "the hash is not a number");
    Ok(match line {
        Line::Step { by, command, events, hash } => {
            let (by, command) = (Stored::load(by, mission)?, Stored::load(command, mission)?);
            Entry::Step(Step { by, command, events: Stored::load(events, mission)? }, parse_hash(&hash)?)
        }
        Line::Undo { hash } => Entry::Undo(parse_hash(&hash)?),
        Line::Rules(version) => Entry::Rules(version),
        _ => return Err("`Step`, `Undo` or `Rules` is expected here".to_owned()),
    })
}
