//! A whole chronicle, as its file holds it.

use super::format::Line;
use super::lines::{Lines, Unreadable, at, parse_hash, parse_seed};
use super::stored::{Scope, Stored};
use super::town::load_chronicle;
use super::{Author, Recording, Setup, StateHash};
use crate::chronicle::{Chronicle, ChronicleSetup, Order};
use crate::content::{Problems, Severity, limits};
use crate::rules::Mission;

pub struct ChronicleRecording {
    pub setup: ChronicleSetup,
    /// Every version of the rules that it was played under, in order.
    pub rules: Vec<u32>,
    pub start: Chronicle,
    /// The number of the line that holds it.
    pub start_line: usize,
    /// Each with the number of its first line.
    pub entries: Vec<(usize, ChronicleEntry)>,
    pub is_branched: bool,
    pub unfinished_line: Option<usize>,
}

pub enum ChronicleEntry {
    Town(Box<TownStep>, StateHash),
    Mission(Box<Recording>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TownStep {
    pub by: Author,
    pub order: Order,
    pub after: Chronicle,
}

impl Setup {
    /// The mission that a chronicle's squad is out on, from the text of its scene.
    pub fn within(setup: &ChronicleSetup, chronicle: &Chronicle, scene: &str) -> Result<Self, Problems> {
        let content = setup.content();
        let id = chronicle.open_case().map_or("", |open_case| content.cases.name(open_case.case));
        let mission = Mission::of_scene(content.clone(), id.to_owned(), content.read_scene("the mission", scene)?);
        let mission = Mission { difficulty: setup.difficulty, ..mission };
        Ok(Self { mission, seed: setup.seed, skills: setup.skills, number: chronicle.chapter.night() as u32 })
    }
}

impl ChronicleRecording {
    /// The chronicle as its last `Town` line left it.
    pub fn latest(&self) -> &Chronicle {
        let mut states = self.entries.iter().rev().filter_map(|(_, entry)| match entry {
            ChronicleEntry::Town(step, _) => Some(&step.after),
            ChronicleEntry::Mission(_) => None,
        });
        states.next().unwrap_or(&self.start)
    }

    /// The version of the rules in force at its end.
    pub fn last_rules(&self) -> u32 {
        self.rules.last().copied().unwrap_or_default()
    }

    pub fn is_counselled(&self) -> bool {
        self.entries.iter().any(|(_, entry)| matches!(entry, ChronicleEntry::Mission(it) if it.is_counselled()))
    }

    pub fn steps(&self) -> usize {
        self.entries
            .iter()
            .map(|(_, entry)| if let ChronicleEntry::Mission(it) = entry { it.steps().count() } else { 1 })
            .sum()
    }

    pub(super) fn read((first, head): (usize, Line), mut lines: Lines, rules: u32) -> Result<Self, Unreadable> {
        let Line::Chronicle { seed, grid, difficulty, skills, absent, tier } = head else {
            return Err(at(first)("`Chronicle` is expected here"));
        };
        let (content, last, start) = lines.content()?;
        let Line::Begin(start) = start else { return Err(at(last)("`Data` or `Begin` is expected here")) };
        let setup = || {
            let scope = &Scope::bare(&content);
            let mut setup =
                ChronicleSetup::new(content.clone(), parse_seed(&seed)?).map_err(|error| error.to_string())?;
            (setup.grid, setup.difficulty) = (Stored::load(grid, scope)?, Stored::load(difficulty, scope)?);
            (setup.skills, setup.absent) = (Stored::load(skills, scope)?, Stored::load(absent, scope)?);
            setup.at_tier(Stored::load(tier, scope)?).map_err(|error| error.to_string())
        };
        let (setup, start) = (setup().map_err(at(first))?, load_chronicle(*start, &content).map_err(at(last))?);
        let mut chronicle_recording = Self {
            setup,
            rules: vec![rules],
            start,
            start_line: last,
            entries: Vec::new(),
            is_branched: false,
            unfinished_line: None,
        };
        while let Some((number, line)) = lines.next()? {
            chronicle_recording.add(number, line).map_err(at(number))?;
        }
        Ok(Self { unfinished_line: lines.unfinished, ..chronicle_recording })
    }

    fn add(&mut self, number: usize, line: Line) -> Result<(), String> {
        let content = self.setup.content().clone();
        let is_afield = matches!(self.entries.last(), Some((_, ChronicleEntry::Mission(_))));
        let entry = match line {
            Line::Town { by, order, after, hash } => {
                let (by, order) =
                    (Stored::load(by, &Scope::bare(&content))?, Stored::load(order, &Scope::bare(&content))?);
                if is_afield != (order == Order::Return) {
                    return Err("a mission is followed by `Return`, and nothing else is".to_owned());
                }
                ChronicleEntry::Town(
                    Box::new(TownStep { by, order, after: load_chronicle(*after, &content)? }),
                    parse_hash(&hash)?,
                )
            }
            Line::Mission { .. } if is_afield || self.latest().open_case().is_none() => {
                return Err("a mission begins, but the squad has not set out on one".to_owned());
            }
            Line::Mission { scene, .. } if scene.len() as u64 > limits::FILE_BYTES => {
                return Err("this is over the limit for a scene".to_owned());
            }
            Line::Mission { scene, start } => {
                let setup = Setup::within(&self.setup, self.latest(), &scene).map_err(|problems| {
                    let first = problems.listed(Severity::Error).first();
                    format!("its scene is broken: {}", first.map_or("", |problem| &problem.cause))
                })?;
                ChronicleEntry::Mission(Box::new(Recording::begun(setup, self.last_rules(), number, *start)?))
            }
            Line::Rules(version) => {
                self.rules.push(version);
                return Ok(());
            }
            Line::Branched => {
                self.is_branched = true;
                return Ok(());
            }
            line => {
                return match self.entries.last_mut() {
                    Some((_, ChronicleEntry::Mission(mission))) => mission.add(number, line),
                    _ => Err("`Town` or `Mission` is expected here".to_owned()),
                };
            }
        };
        self.entries.push((number, entry));
        Ok(())
    }
}
