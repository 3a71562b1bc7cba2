//! Events in words, for the log.

pub mod ending;
mod hunt_account;
mod hunt_choices;
mod hunts;
mod intro_outro;
mod speech;
#[cfg(test)]
mod tests;
pub mod town;
mod wording;

use std::collections::BTreeMap;

pub use hunt_account::HuntAccount;
pub use hunt_choices::{branch_name, outcomes_in_words, passage_in_words, signs_in_words};
pub use intro_outro::{intro, outro};
use wording::Wording;

use crate::content::{Ability, Id, Side, printable};
use crate::rules::{Battle, Event, Mission, ShotResult, Unit, UnitId};

/// Whose eyes a battle is told through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewpoint {
    /// Says nothing of what the squad cannot see, and leaves out plain moves.
    Squad,
    /// Like the squad, but sees everything.
    AllSeeing,
    /// Says everything, with cells and ids.
    Detailed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Heading,
    Name(Side),
    Body,
    Mind,
}

pub type Phrase = (Tone, String);
pub type Sentence = Vec<Phrase>;

#[derive(Clone)]
pub struct Narrator {
    viewpoint: Viewpoint,
    /// The ability whose results are being told, and how its last shot went.
    ability: Option<Id<Ability>>,
    shot: Option<ShotResult>,
    /// For those who do not go by their kind's name.
    names: BTreeMap<UnitId, String>,
    /// Those who were seen to leave the board, and may have a last act.
    departed: BTreeMap<UnitId, Unit>,
    speakers: speech::Speakers,
    /// Who spoke at the last event, and what they said.
    spoken: Option<(UnitId, String)>,
}

/// "A, B and C".
pub fn listed(items: &[String]) -> String {
    match items {
        [] => "nobody".to_owned(),
        [only] => only.clone(),
        [most @ .., last] => format!("{} and {last}", most.join(", ")),
    }
}

fn plain(text: impl Into<String>) -> Phrase {
    (Tone::Plain, text.into())
}

impl Viewpoint {
    /// `battle` is the state that the event is about to be applied to.
    pub fn shows(self, mission: &Mission, battle: &Battle, event: &Event) -> bool {
        self != Self::Squad || event.is_seen_by(Side::Squad, mission, battle)
    }
}

impl Narrator {
    pub fn new(viewpoint: Viewpoint) -> Self {
        Self {
            viewpoint,
            ability: None,
            shot: None,
            names: BTreeMap::new(),
            departed: BTreeMap::new(),
            speakers: speech::Speakers::default(),
            spoken: None,
        }
    }

    pub fn with_names(self, names: BTreeMap<UnitId, String>) -> Self {
        Self { names, ..self }
    }

    /// The name of a unit that does not go by its kind's.
    pub fn name(&self, unit: UnitId) -> Option<&str> {
        self.names.get(&unit).map(String::as_str)
    }

    /// Tells an event that is about to be applied to `battle`, if it is worth telling.
    pub fn tell(&mut self, mission: &Mission, battle: &Battle, event: &Event) -> Option<Sentence> {
        let is_seen = self.viewpoint.shows(mission, battle, event);
        self.spoken =
            self.speakers.hear(mission, battle, event).filter(|_| is_seen).map(|(unit, line)| (unit, printable(&line)));
        match *event {
            Event::Shot { result, .. } => self.shot = Some(result),
            Event::TurnBegan { .. } => self.departed.clear(),
            Event::Removed { unit, .. } if is_seen => {
                self.departed.extend(battle.unit(unit).map(|gone| (unit, gone.clone())));
            }
            _ => {}
        }
        if let Some((_, ability, _)) = event.ability_use() {
            (self.ability, self.shot) = (Some(ability), None);
        }
        if !is_seen && !event.is_heard_of_by(Side::Squad, mission, battle) {
            return None;
        }
        let sentence = Wording { narrator: self, mission, battle }.event(event)?;
        Some(sentence.into_iter().map(|(tone, text)| (tone, printable(&text))).collect())
    }

    pub fn spoken(&self) -> Option<&(UnitId, String)> {
        self.spoken.as_ref()
    }

    /// What was said at the event that has just been told.
    pub fn remark(&self, mission: &Mission, battle: &Battle) -> Option<Sentence> {
        let (speaker, line) = self.spoken.as_ref()?;
        let (tone, name) = Wording { narrator: self, mission, battle }.name(battle.unit(*speaker)?);
        Some(vec![(tone, printable(&name)), plain(format!(": “{line}”"))])
    }

    /// Tells each event, and applies it to `battle`.
    pub fn tell_all(&mut self, mission: &Mission, battle: &mut Battle, events: &[Event]) -> Vec<Sentence> {
        let mut sentences = Vec::new();
        for event in events {
            sentences.extend(self.tell(mission, battle, event));
            battle.apply(event);
        }
        sentences
    }
}
