//! Reading a recording back: resuming applies its events, and verifying plays it again from its seed.

use super::Game;
use crate::journal::{self, Author, Entry, Recording, StateHash, Step, Unreadable};
use crate::rules;

#[derive(Debug, PartialEq, Eq)]
pub enum Verdict {
    Matches,
    /// It plays back soundly, but was recorded under other rules, so it cannot be checked against these.
    OtherRules,
    /// `step` counts from 1, and is 0 for the starting position.
    Diverges {
        step: usize,
        cause: String,
    },
}

impl Game {
    /// Goes on from a recording's last step, under today's rules and the file's own data.
    pub fn resume(recording: &Recording) -> Result<Self, Unreadable> {
        let mut game = Self::starting_at(recording.setup.clone(), recording.start.clone().into());
        for (line, entry) in &recording.entries {
            game.play_back(entry).map_err(|cause| Unreadable::Line { line: *line, cause })?;
        }
        let content = &recording.setup.mission.content;
        let rules_changed = recording.last_rules() != rules::VERSION;
        game.lines = Some(if rules_changed {
            journal::entry_line(&Entry::Rules(rules::VERSION), content)
        } else {
            String::new()
        });
        Ok(game)
    }

    /// Applies an entry's events, asking no rule.
    fn play_back(&mut self, entry: &Entry) -> Result<(), String> {
        match entry {
            Entry::Rules(_) => Ok(()),
            Entry::Undo(hash) if self.step_back() => self.check_hash(*hash),
            Entry::Undo(_) => Err("there is nothing to undo".to_owned()),
            Entry::Step(Step { by, events, .. }, hash) => {
                let before = (*by == Author::Player).then(|| self.battle.snapshot());
                if let Some(index) = events.iter().position(|event| self.battle.apply(event).is_none()) {
                    return Err(format!("events[{index}] is about something that is not there"));
                }
                self.history.note(&self.setup.mission, &self.battle, before, events);
                self.check_hash(*hash)
            }
        }
    }

    /// Plays an entry's step afresh, and compares.
    fn play_again(&mut self, entry: &Entry) -> Result<(), String> {
        match entry {
            Entry::Rules(_) => Ok(()),
            Entry::Undo(hash) if self.undo() => self.check_hash(*hash),
            Entry::Undo(_) => Err("the undo is not allowed".to_owned()),
            Entry::Step(recorded, hash) => {
                let replayed = match recorded.by {
                    Author::Player => {
                        self.order(recorded.command.clone()).map_err(|why| format!("the command is refused: {why}"))?
                    }
                    Author::Computer => self.advance().ok_or("the battle is already over")?,
                };
                journal::step_difference(recorded, &replayed, &self.mission().content)
                    .map_or_else(|| self.check_hash(*hash), Err)
            }
        }
    }

    fn check_hash(&self, recorded: StateHash) -> Result<(), String> {
        let actual = self.hash();
        if actual == recorded {
            Ok(())
        } else {
            Err(format!("hash is {recorded} in the file, but plays out as {actual}"))
        }
    }
}

pub fn verify(recording: &Recording) -> Verdict {
    let same_rules = recording.rules_versions().all(|version| version == rules::VERSION);
    let setup = recording.setup.clone();
    let mut game = if same_rules { Game::new(setup) } else { Game::starting_at(setup, recording.start.clone().into()) };
    if let Some(cause) =
        journal::snapshot_difference(&recording.start, &game.battle.snapshot(), &game.mission().content)
    {
        return Verdict::Diverges { step: 0, cause };
    }
    for (index, (line, entry)) in recording.steps().enumerate() {
        if let Err(cause) = if same_rules { game.play_again(entry) } else { game.play_back(entry) } {
            return Verdict::Diverges { step: index + 1, cause: format!("line {line}: {cause}") };
        }
    }
    if same_rules { Verdict::Matches } else { Verdict::OtherRules }
}
