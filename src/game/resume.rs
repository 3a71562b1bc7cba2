//! Reading a recording back, by applying its events.

use super::Game;
use crate::content::{Content, Side, limits};
use crate::journal::{self, Author, Entry, Recording, StateHash, Step, Unreadable};
use crate::rules::{self, Event};

impl Game {
    /// Goes on from a recording's last step, under today's rules and the file's own data.
    pub fn resume(recording: &Recording) -> Result<Self, Unreadable> {
        let mut game = Self::starting_at(recording.setup.clone(), recording.start.clone());
        for (line, entry) in &recording.entries {
            game.play_back(entry).map_err(|cause| Unreadable::Line { line: *line, cause })?;
        }
        // No command fits this state, which only an edited file can be in.
        if game.battle.is_travelling() && game.battle.turn.side == Side::Monsters {
            let line = recording.entries.last().map_or(recording.start_line, |(line, _)| *line);
            return Err(Unreadable::Line { line, cause: "the squad is travelling in the monsters' turn".to_owned() });
        }
        game.lines = Some(rules_mark(recording.last_rules(), &recording.setup.mission.content));
        Ok(game)
    }

    /// Applies an entry's events, asking no rule.
    pub fn play_back(&mut self, entry: &Entry) -> Result<(), String> {
        match entry {
            Entry::Rules(_) | Entry::Branched => Ok(()),
            Entry::Counselled => {
                self.is_counselled = true;
                Ok(())
            }
            Entry::Undo(hash) if self.step_back() => self.check_hash(*hash),
            Entry::Undo(_) => Err("there is nothing to undo".to_owned()),
            Entry::Step(Step { by, events, .. }, hash) => {
                let before = (*by == Author::Player).then(|| self.battle.clone());
                if let Some(index) = events.iter().position(|event| self.battle.apply(event).is_none()) {
                    return Err(format!("events[{index}] is about something that is not there"));
                }
                let is_crowded = || self.battle.units.len() > limits::UNITS;
                if events.iter().any(|event| matches!(event, Event::Appeared(_))) && is_crowded() {
                    return Err(format!("it is over the limit of {} units", limits::UNITS));
                }
                self.note(before, events);
                self.check_hash(*hash)
            }
        }
    }

    pub fn check_hash(&self, recorded: StateHash) -> Result<(), String> {
        compare_hashes(recorded, self.hash())
    }
}

/// The line that a resumed game begins with if it was last played under other rules, and else nothing.
pub(super) fn rules_mark(last: u32, content: &Content) -> String {
    if last == rules::VERSION { String::new() } else { journal::entry_line(&Entry::Rules(rules::VERSION), content) }
}

pub fn compare_hashes(recorded: StateHash, actual: StateHash) -> Result<(), String> {
    if actual == recorded { Ok(()) } else { Err(format!("hash is {recorded} in the file, but plays out as {actual}")) }
}
