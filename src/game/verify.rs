//! Plays a recording again from its seed with the player's commands, and compares every step.

use super::replay::compare_hashes;
use super::{Campaign, Game};
use crate::chronicle::Order;
use crate::journal::{self, Annals, Author, Entry, Journal, Leaf, Recording, Setup, TownStep};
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

/// How far a verification has come.
struct Audit {
    /// Without the same rules, events can only be applied and their hashes checked.
    same_rules: bool,
    step: usize,
    is_assisted: bool,
}

pub fn verify(journal: &Journal) -> Verdict {
    audit(journal).0
}

/// The verdict, and whether the computer gave any order of the squad's.
pub(super) fn audit(journal: &Journal) -> (Verdict, bool) {
    let same_rules = match journal {
        Journal::Battle(recording) => recording.rules_versions().all(|version| version == rules::VERSION),
        Journal::Chronicle(annals) => annals.rules.iter().all(|&version| version == rules::VERSION),
    };
    let mut audit = Audit { same_rules, step: 0, is_assisted: false };
    let result = match journal {
        Journal::Battle(recording) => audit.battle(recording, recording.setup.clone()).map(drop),
        Journal::Chronicle(annals) => audit.chronicle(annals),
    };
    let verdict = match result {
        Err(cause) => Verdict::Diverges { step: audit.step, cause },
        Ok(()) if same_rules => Verdict::Matches,
        Ok(()) => Verdict::OtherRules,
    };
    (verdict, audit.is_assisted)
}

impl Audit {
    fn battle(&mut self, recording: &Recording, setup: Setup) -> Result<Game, String> {
        let mut game =
            if self.same_rules { Game::new(setup) } else { Game::starting_at(setup, recording.start.clone()) };
        journal::battle_difference(&recording.start, &game.battle, &game.mission().content).map_or(Ok(()), Err)?;
        for (line, entry) in recording.steps() {
            self.step += 1;
            let played = if self.same_rules { game.play_again(entry) } else { game.play_back(entry) };
            played.map_err(|cause| format!("line {line}: {cause}"))?;
        }
        self.is_assisted |= game.is_assisted;
        Ok(game)
    }

    fn chronicle(&mut self, annals: &Annals) -> Result<(), String> {
        let (mut campaign, content) = (Campaign::new(annals.premise.clone()), annals.premise.content());
        let difference = journal::chronicle_difference(&annals.start, campaign.chronicle(), content);
        difference.filter(|_| self.same_rules).map_or(Ok(()), Err)?;
        let mut afield = None;
        for (line, leaf) in &annals.leaves {
            let at_line = |cause| format!("line {line}: {cause}");
            match leaf {
                Leaf::Mission(recording) => {
                    let setup = if self.same_rules {
                        staged_again(&campaign, recording).map_err(at_line)?
                    } else {
                        recording.setup.clone()
                    };
                    afield = Some(self.battle(recording, setup)?);
                }
                Leaf::Town(recorded, hash) => {
                    self.step += 1;
                    if self.same_rules {
                        self.town(&mut campaign, recorded, afield.take()).map_err(at_line)?;
                    }
                    compare_hashes(*hash, journal::chronicle_hash(&recorded.after, content)).map_err(at_line)?;
                }
            }
        }
        Ok(())
    }

    fn town(&mut self, campaign: &mut Campaign, recorded: &TownStep, afield: Option<Game>) -> Result<(), String> {
        self.is_assisted |= recorded.by == Author::Computer && recorded.order != Order::Return;
        let replayed = match (afield, recorded.by) {
            (Some(mut game), _) => campaign.come_home(&mut game).ok_or("the mission is not over")?,
            (None, Author::Player) => {
                campaign.order(recorded.order).map_err(|why| format!("the order is refused: {why}"))?
            }
            (None, Author::Computer) => campaign.advance().ok_or("the squad is not in town")?,
        };
        journal::town_difference(recorded, &replayed, campaign.premise().content()).map_or(Ok(()), Err)
    }
}

fn staged_again(campaign: &Campaign, recording: &Recording) -> Result<Setup, String> {
    let setup = campaign.setup().map_err(|error| format!("the mission cannot be made: {error}"))?;
    let (recorded, replayed) = (recording.setup.mission.scene().to_ron(), setup.mission.scene().to_ron());
    let brief = |line: &str| line.trim().chars().take(120).collect::<String>();
    match recorded.lines().zip(replayed.lines()).find(|(recorded, replayed)| recorded != replayed) {
        Some((recorded, replayed)) => {
            Err(format!("scene has `{}` in the file, but plays out as `{}`", brief(recorded), brief(replayed)))
        }
        None => Ok(setup),
    }
}

impl Game {
    /// Plays an entry's step afresh, and compares.
    fn play_again(&mut self, entry: &Entry) -> Result<(), String> {
        match entry {
            Entry::Rules(_) | Entry::Branched => Ok(()),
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
}
