//! What investigators say, at a kill, a fall and a bargain.

use std::collections::BTreeSet;

use crate::content::{Round, Speech};
use crate::rules::{Battle, Event, Exit, Mission, Unit, UnitId};

#[derive(Clone, Default)]
pub struct Speakers {
    /// Whose ability the events in hand are the results of.
    doer: Option<UnitId>,
    /// Each remarks on one kill a mission.
    have_killed: BTreeSet<UnitId>,
}

impl Speakers {
    /// Who speaks at an event that is about to be applied to `battle`, and what they say.
    pub fn hear(&mut self, mission: &Mission, battle: &Battle, event: &Event) -> Option<(UnitId, String)> {
        if let Some((unit, ..)) = event.ability_use() {
            self.doer = Some(unit);
        }
        let was = |unit, test: fn(&Unit) -> bool| battle.unit(unit).is_some_and(test);
        let (speaker, lines): (_, fn(&Speech) -> &Vec<String>) = match *event {
            Event::TurnBegan { .. } => {
                self.doer = None;
                return None;
            }
            Event::Removed { unit, exit: Exit::Killed | Exit::Fell } if !was(unit, Unit::is_investigator) => {
                (self.doer.filter(|&doer| self.have_killed.insert(doer))?, |it| &it.kill)
            }
            Event::Bleeding { unit, rounds }
                if rounds > Round::ZERO && was(unit, |it| it.body.bleeding == Round::ZERO) =>
            {
                (unit, |it| &it.fall)
            }
            Event::BargainAnswered { unit, gift: Some(_) } => (unit, |it| &it.bargain),
            Event::BargainAnswered { unit, gift: None } => (unit, |it| &it.refusal),
            _ => return None,
        };
        let unit = battle.unit(speaker).filter(|unit| unit.is_investigator())?;
        let speeches = unit.statuses.iter().filter_map(|it| mission.content.statuses[it.status].speech.as_ref());
        let lines: Vec<_> = speeches.flat_map(lines).collect();
        // Where they stand is as good as a die, and uses none up.
        let place =
            (battle.turn.round.0 as usize + unit.at.x as usize + unit.at.y as usize).checked_rem(lines.len())?;
        Some((speaker, lines[place].clone()))
    }
}
