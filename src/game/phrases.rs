//! The parts of an explanation in words, the same for the lab and for a terminal.

use crate::ai::{Explanation, Vetoed};
use crate::content::{Ability, Content, Id, printable};
use crate::grid::{Cell, Door};
use crate::rules::{Chore, Command, Deed, Target, Unit};

pub struct Phrases<'a> {
    pub content: &'a Content,
    pub units: &'a [Unit],
}

impl Phrases<'_> {
    /// "bite on ada from (3, 4)".
    pub fn option(&self, from: Cell, deed: Deed) -> String {
        let target = match deed.target {
            Target::User => String::new(),
            Target::Cell(cell) => format!(" on {cell}"),
            Target::Unit(id) => self
                .units
                .iter()
                .find(|unit| unit.id == id)
                .map(|it| format!(" on {}", it.identity.label))
                .unwrap_or_default(),
        };
        printable(&format!("{}{target} from {from}", self.content.abilities.name(deed.ability)))
    }

    /// `at` is where the unit stands.
    pub fn decision(&self, at: Cell, explanation: &Explanation) -> String {
        let end = |path: &[Cell]| path.last().copied().unwrap_or(at);
        let chore = |chore: &Chore| match chore {
            Chore::Walk(path) => format!("walk to {}", end(path)),
            Chore::Door { door: Door::Smashed, .. } => "smash the door".to_owned(),
            Chore::Door { door: Door::Open, .. } => "open the door".to_owned(),
            Chore::Door { .. } => "close the door".to_owned(),
        };
        let first = match explanation.decision.first() {
            Some(Command::Act { path, deed: Some(deed), .. }) => format!("use {}", self.option(end(path), *deed)),
            Some(Command::Act { path, .. }) => format!("move to {}", end(path)),
            Some(Command::Perform { chores, .. }) => chores.iter().map(chore).collect::<Vec<_>>().join(", "),
            Some(Command::React { path, .. }) if !path.is_empty() => format!("dodge to {}", end(path)),
            _ => "do nothing".to_owned(),
        };
        match explanation.decision.len() {
            0 | 1 => format!("It will {first}."),
            count => format!("It picks at random among {count}. The best is to {first}."),
        }
    }

    /// Each reason for which options were vetoed, with how many and the first of them.
    pub fn vetoes(&self, explanation: &Explanation, only: Option<Id<Ability>>) -> Vec<(String, String)> {
        let mut groups: Vec<(&Vetoed, usize)> = Vec::new();
        for vetoed in explanation.vetoed.iter().filter(|it| only.is_none_or(|id| it.deed.ability == id)) {
            match groups
                .iter_mut()
                .find(|(first, _)| (first.deed.ability, &first.reason) == (vetoed.deed.ability, &vetoed.reason))
            {
                Some((_, count)) => *count += 1,
                None => groups.push((vetoed, 1)),
            }
        }
        let more = |count| if count > 1 { format!(" and {} more", count - 1) } else { String::new() };
        groups
            .into_iter()
            .map(|(first, count)| (self.option(first.from, first.deed) + &more(count), printable(&first.reason)))
            .collect()
    }
}
