//! The parts of an explanation in words, the same for the lab and for a terminal.

use crate::ai::{Explanation, Vetoed};
use crate::content::{Ability, Content, Id, printable};
use crate::grid::{Cell, Door};
use crate::rules::{AbilityUse, Command, DoorStep, Target, Unit};

pub struct Phrases<'a> {
    pub content: &'a Content,
    pub units: &'a [Unit],
}

impl Phrases<'_> {
    /// "bite on ada from (3, 4)".
    pub fn option(&self, from: Cell, ability_use: AbilityUse) -> String {
        let target = match ability_use.target {
            Target::User => String::new(),
            Target::Cell(cell) => format!(" on {cell}"),
            Target::Unit(id) => self
                .units
                .iter()
                .find(|unit| unit.id == id)
                .map(|it| format!(" on {}", it.identity.label))
                .unwrap_or_default(),
        };
        printable(&format!("{}{target} from {from}", self.content.abilities.name(ability_use.ability)))
    }

    /// "use bite on ada from (3, 4)". `at` is where the unit stands.
    pub fn command(&self, at: Cell, command: &Command) -> String {
        let end = |path: &[Cell]| path.last().copied().unwrap_or(at);
        let door_step = |door_step: &DoorStep| match door_step {
            DoorStep::Walk(path) => format!("walk to {}", end(path)),
            DoorStep::Door { door: Door::Smashed, .. } => "smash the door".to_owned(),
            DoorStep::Door { door: Door::Open, .. } => "open the door".to_owned(),
            DoorStep::Door { .. } => "close the door".to_owned(),
        };
        match command {
            Command::Act { path, ability_use: Some(ability_use), .. } => {
                format!("use {}", self.option(end(path), *ability_use))
            }
            Command::Act { path, .. } => format!("move to {}", end(path)),
            Command::Perform { door_steps, .. } => door_steps.iter().map(door_step).collect::<Vec<_>>().join(", "),
            Command::React { path, .. } if !path.is_empty() => format!("dodge to {}", end(path)),
            _ => "do nothing".to_owned(),
        }
    }

    /// `at` is where the unit stands.
    pub fn decision(&self, at: Cell, explanation: &Explanation) -> String {
        let first = self.command(at, explanation.decision.first().unwrap_or(&Command::EndTurn));
        match explanation.decision.len() {
            0 | 1 => format!("It will {first}."),
            count => format!("It picks at random among {count}. The best is to {first}."),
        }
    }

    /// The unit's own abilities that its mode has no action for.
    pub fn unscored(&self, unit: &Unit, explanation: &Explanation) -> Vec<&str> {
        let (own, common) =
            (&self.content.archetypes[unit.identity.kind].abilities, &self.content.tuning.common_abilities);
        let unscored = own.iter().filter(|it| explanation.abilities.iter().all(|&(id, _)| id != it.id));
        unscored.filter(|it| !common.contains(it)).map(|it| it.name.as_str()).collect()
    }

    /// Each reason for which options were vetoed, with how many and the first of them.
    pub fn vetoes(&self, explanation: &Explanation, only: Option<Id<Ability>>) -> Vec<(String, String)> {
        let mut groups: Vec<(&Vetoed, usize)> = Vec::new();
        for vetoed in explanation.vetoed.iter().filter(|it| only.is_none_or(|id| it.ability_use.ability == id)) {
            match groups.iter_mut().find(|(first, _)| {
                (first.ability_use.ability, &first.reason) == (vetoed.ability_use.ability, &vetoed.reason)
            }) {
                Some((_, count)) => *count += 1,
                None => groups.push((vetoed, 1)),
            }
        }
        let more = |count| if count > 1 { format!(" and {} more", count - 1) } else { String::new() };
        groups
            .into_iter()
            .map(|(first, count)| (self.option(first.from, first.ability_use) + &more(count), printable(&first.reason)))
            .collect()
    }
}
