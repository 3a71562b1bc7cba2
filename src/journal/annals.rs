//! A whole chronicle, as its file holds it.

use super::format::Line;
use super::lines::{Lines, Unreadable, at, parse_hash, parse_seed};
use super::stored::{Scope, Stored};
use super::town::load_chronicle;
use super::{Author, Recording, Setup, StateHash};
use crate::chronicle::{Chronicle, Order, Premise};
use crate::content::{Problems, Severity, limits};
use crate::rules::Mission;

pub struct Annals {
    pub premise: Premise,
    /// Every version of the rules that it was played under, in order.
    pub rules: Vec<u32>,
    pub start: Chronicle,
    /// The number of the line that holds it.
    pub start_line: usize,
    /// Each with the number of its first line.
    pub leaves: Vec<(usize, Leaf)>,
    pub is_branched: bool,
    pub unfinished_line: Option<usize>,
}

pub enum Leaf {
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
    pub fn within(premise: &Premise, chronicle: &Chronicle, scene: &str) -> Result<Self, Problems> {
        let content = premise.content();
        let id = chronicle.deal().map_or("", |deal| content.cases.name(deal.case));
        let mission = Mission::of_scene(content.clone(), id.to_owned(), content.read_scene("the mission", scene)?);
        let mission = Mission { difficulty: premise.difficulty, ..mission };
        Ok(Self { mission, seed: premise.seed, skills: premise.skills, number: chronicle.chapter.night() as u32 })
    }
}

impl Annals {
    /// The chronicle as its last `Town` line left it.
    pub fn latest(&self) -> &Chronicle {
        let mut states = self.leaves.iter().rev().filter_map(|(_, leaf)| match leaf {
            Leaf::Town(step, _) => Some(&step.after),
            Leaf::Mission(_) => None,
        });
        states.next().unwrap_or(&self.start)
    }

    /// The version of the rules in force at its end.
    pub fn last_rules(&self) -> u32 {
        self.rules.last().copied().unwrap_or_default()
    }

    pub fn steps(&self) -> usize {
        self.leaves.iter().map(|(_, leaf)| if let Leaf::Mission(it) = leaf { it.steps().count() } else { 1 }).sum()
    }

    pub(super) fn read((first, head): (usize, Line), mut lines: Lines, rules: u32) -> Result<Self, Unreadable> {
        let Line::Chronicle { seed, grid, difficulty, skills, absent } = head else {
            return Err(at(first)("`Chronicle` is expected here"));
        };
        let (content, last, start) = lines.content()?;
        let Line::Begin(start) = start else { return Err(at(last)("`Data` or `Begin` is expected here")) };
        let premise = || {
            let scope = &Scope::bare(&content);
            let mut premise = Premise::new(content.clone(), parse_seed(&seed)?).map_err(|error| error.to_string())?;
            (premise.grid, premise.difficulty) = (Stored::load(grid, scope)?, Stored::load(difficulty, scope)?);
            (premise.skills, premise.absent) = (Stored::load(skills, scope)?, Stored::load(absent, scope)?);
            Ok::<_, String>(premise)
        };
        let (premise, start) = (premise().map_err(at(first))?, load_chronicle(*start, &content).map_err(at(last))?);
        let mut annals = Self {
            premise,
            rules: vec![rules],
            start,
            start_line: last,
            leaves: Vec::new(),
            is_branched: false,
            unfinished_line: None,
        };
        while let Some((number, line)) = lines.next()? {
            annals.add(number, line).map_err(at(number))?;
        }
        Ok(Self { unfinished_line: lines.unfinished, ..annals })
    }

    fn add(&mut self, number: usize, line: Line) -> Result<(), String> {
        let content = self.premise.content().clone();
        let is_afield = matches!(self.leaves.last(), Some((_, Leaf::Mission(_))));
        let leaf = match line {
            Line::Town { by, order, after, hash } => {
                let (by, order) =
                    (Stored::load(by, &Scope::bare(&content))?, Stored::load(order, &Scope::bare(&content))?);
                if is_afield != (order == Order::Return) {
                    return Err("a mission is followed by `Return`, and nothing else is".to_owned());
                }
                Leaf::Town(
                    Box::new(TownStep { by, order, after: load_chronicle(*after, &content)? }),
                    parse_hash(&hash)?,
                )
            }
            Line::Mission { .. } if is_afield || self.latest().deal().is_none() => {
                return Err("a mission begins, but the squad has not set out on one".to_owned());
            }
            Line::Mission { scene, .. } if scene.len() as u64 > limits::FILE_BYTES => {
                return Err("this is over the limit for a scene".to_owned());
            }
            Line::Mission { scene, start } => {
                let setup = Setup::within(&self.premise, self.latest(), &scene).map_err(|problems| {
                    let first = problems.listed(Severity::Error).first();
                    format!("its scene is broken: {}", first.map_or("", |problem| &problem.cause))
                })?;
                Leaf::Mission(Box::new(Recording::begun(setup, self.last_rules(), number, *start)?))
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
                return match self.leaves.last_mut() {
                    Some((_, Leaf::Mission(mission))) => mission.add(number, line),
                    _ => Err("`Town` or `Mission` is expected here".to_owned()),
                };
            }
        };
        self.leaves.push((number, leaf));
        Ok(())
    }
}
