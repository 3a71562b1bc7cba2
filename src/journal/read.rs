//! A file as the game that it holds.

use super::format::{Line, SavedBattle};
use super::lines::{Lines, Unreadable, at, parse_hash, parse_seed};
use super::stored::{Scope, Stored};
use super::{ChronicleRecording, Entry, Setup, Step};
use crate::content::limits;
use crate::dice::Seed;
use crate::rules::{Battle, Mission};

pub enum Journal {
    Battle(Box<Recording>),
    Chronicle(Box<ChronicleRecording>),
}

/// A battle or a hunt, on its own or as one mission of a chronicle.
pub struct Recording {
    pub setup: Setup,
    /// The version of the rules that it began under.
    pub rules: u32,
    pub start: Battle,
    /// The number of the line that holds it.
    pub start_line: usize,
    /// Each with its line number.
    pub entries: Vec<(usize, Entry)>,
    /// The number of a last line that was cut short, and so left out.
    pub unfinished_line: Option<usize>,
}

impl Journal {
    pub fn parse(text: &str) -> Result<Self, Unreadable> {
        let (mut lines, rules) = Lines::open(text)?;
        match lines.expect()? {
            head @ (_, Line::Chronicle { .. }) => {
                ChronicleRecording::read(head, lines, rules).map(Box::new).map(Self::Chronicle)
            }
            head => Recording::read(head, lines, rules).map(Box::new).map(Self::Battle),
        }
    }

    pub fn seed(&self) -> Seed {
        match self {
            Self::Battle(recording) => recording.setup.seed,
            Self::Chronicle(chronicle_recording) => chronicle_recording.setup.seed,
        }
    }

    pub fn steps(&self) -> usize {
        match self {
            Self::Battle(recording) => recording.steps().count(),
            Self::Chronicle(chronicle_recording) => chronicle_recording.steps(),
        }
    }

    pub fn unfinished_line(&self) -> Option<usize> {
        match self {
            Self::Battle(recording) => recording.unfinished_line,
            Self::Chronicle(chronicle_recording) => chronicle_recording.unfinished_line,
        }
    }

    /// Whether the player was ever shown the expert's order.
    pub fn is_counselled(&self) -> bool {
        match self {
            Self::Battle(recording) => recording.is_counselled(),
            Self::Chronicle(chronicle_recording) => chronicle_recording.is_counselled(),
        }
    }

    /// Whether any of it was played on from a replay.
    pub fn is_branched(&self) -> bool {
        match self {
            Self::Battle(recording) => recording.entries.iter().any(|(_, entry)| *entry == Entry::Branched),
            Self::Chronicle(chronicle_recording) => chronicle_recording.is_branched,
        }
    }
}

impl Recording {
    pub fn parse(text: &str) -> Result<Self, Unreadable> {
        match Journal::parse(text)? {
            Journal::Battle(recording) => Ok(*recording),
            Journal::Chronicle(_) => Err(Unreadable::NoBattle),
        }
    }

    /// The entries that are steps or undos.
    pub fn steps(&self) -> impl Iterator<Item = &(usize, Entry)> {
        self.entries.iter().filter(|(_, entry)| matches!(entry, Entry::Step(..) | Entry::Undo(_)))
    }

    pub fn is_counselled(&self) -> bool {
        self.entries.iter().any(|(_, entry)| *entry == Entry::Counselled)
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

    /// A recording with no entries yet.
    pub(super) fn begun(setup: Setup, rules: u32, start_line: usize, start: SavedBattle) -> Result<Self, String> {
        let start = Battle::load(start, &Scope::of(&setup.mission))?;
        if !start.units.iter().map(|unit| unit.id).chain([start.next_id]).is_sorted_by(|a, b| a < b)
            || start.units.len() > limits::UNITS
        {
            return Err("its units are too many, or out of order".to_owned());
        }
        let [squad, monsters] = &start.knowledge;
        if ![&start.hazards, &squad.hazards, &monsters.hazards].iter().all(|all| all.is_sorted_by(|a, b| a.at < b.at)) {
            return Err("its hazards are out of order".to_owned());
        }
        Ok(Self { setup, rules, start, start_line, entries: Vec::new(), unfinished_line: None })
    }

    pub(super) fn add(&mut self, number: usize, line: Line) -> Result<(), String> {
        let scope = &Scope::of(&self.setup.mission);
        let entry = match line {
            Line::Step { by, command, events, hash } => {
                let (by, command) = (Stored::load(by, scope)?, Stored::load(command, scope)?);
                Entry::Step(Step { by, command, events: Stored::load(events, scope)? }, parse_hash(&hash)?)
            }
            Line::Undo { hash } => Entry::Undo(parse_hash(&hash)?),
            Line::Rules(version) => Entry::Rules(version),
            Line::Branched => Entry::Branched,
            Line::Counselled => Entry::Counselled,
            _ => return Err("`Step`, `Undo` or `Rules` is expected here".to_owned()),
        };
        self.entries.push((number, entry));
        Ok(())
    }

    fn read((first, head): (usize, Line), mut lines: Lines, rules: u32) -> Result<Self, Unreadable> {
        let Line::Battle { seed, scene, grid, difficulty, skills } = head else {
            return Err(at(first)("`Battle` is expected here"));
        };
        let seed = parse_seed(&seed).map_err(at(first))?;
        let (content, last, start) = lines.content()?;
        let Line::Start(start) = start else { return Err(at(last)("`Data` or `Start` is expected here")) };
        let setup = || {
            let scope = &Scope::bare(&content);
            let scene = content.scenes.find(&scene).ok_or("its scene is not among its data")?;
            let (grid, difficulty) = (Stored::load(grid, scope)?, Stored::load(difficulty, scope)?);
            let mission = Mission { grid, difficulty, ..Mission::new(content.clone(), scene) };
            Ok::<_, String>(Setup { skills: Stored::load(skills, scope)?, ..Setup::new(mission, seed) })
        };
        let mut recording = Self::begun(setup().map_err(at(first))?, rules, last, *start).map_err(at(last))?;
        while let Some((number, line)) = lines.next()? {
            recording.add(number, line).map_err(at(number))?;
        }
        Ok(Self { unfinished_line: lines.unfinished, ..recording })
    }
}
