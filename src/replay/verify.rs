//! Plays a recording again from its seed with the player's commands, and compares every step.

use crate::chronicle::Order;
use crate::game::{ChronicleSession, Game, compare_hashes};
use crate::journal::{self, Author, ChronicleEntry, ChronicleRecording, Entry, Journal, Recording, Setup, TownStep};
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
struct Verifier {
    /// Without the same rules, events can only be applied and their hashes checked.
    same_rules: bool,
    step: usize,
    is_assisted: bool,
}

pub fn verify(journal: &Journal) -> Verdict {
    audit(journal).0
}

/// The verdict, and whether the computer gave any order of the squad's.
pub fn audit(journal: &Journal) -> (Verdict, bool) {
    let same_rules = match journal {
        Journal::Battle(recording) => recording.rules_versions().all(|version| version == rules::VERSION),
        Journal::Chronicle(chronicle_recording) => {
            chronicle_recording.rules.iter().all(|&version| version == rules::VERSION)
        }
    };
    let mut audit = Verifier { same_rules, step: 0, is_assisted: false };
    let result = match journal {
        Journal::Battle(recording) => audit.battle(recording, recording.setup.clone()).map(drop),
        Journal::Chronicle(chronicle_recording) => audit.chronicle(chronicle_recording),
    };
    let verdict = match result {
        Err(cause) => Verdict::Diverges { step: audit.step, cause },
        Ok(()) if same_rules => Verdict::Matches,
        Ok(()) => Verdict::OtherRules,
    };
    (verdict, audit.is_assisted)
}

impl Verifier {
    fn battle(&mut self, recording: &Recording, setup: Setup) -> Result<Game, String> {
        let mut game =
            if self.same_rules { Game::new(setup) } else { Game::starting_at(setup, recording.start.clone()) };
        journal::battle_difference(&recording.start, game.battle(), &game.mission().content).map_or(Ok(()), Err)?;
        for (line, entry) in recording.steps() {
            self.step += 1;
            let played = if self.same_rules { play_again(&mut game, entry) } else { game.play_back(entry) };
            played.map_err(|cause| format!("line {line}: {cause}"))?;
        }
        self.is_assisted |= game.is_assisted();
        Ok(game)
    }

    fn chronicle(&mut self, chronicle_recording: &ChronicleRecording) -> Result<(), String> {
        let (mut session, content) =
            (ChronicleSession::new(chronicle_recording.setup.clone()), chronicle_recording.setup.content());
        let difference = journal::chronicle_difference(&chronicle_recording.start, session.chronicle(), content);
        difference.filter(|_| self.same_rules).map_or(Ok(()), Err)?;
        let mut current_game = None;
        for (line, entry) in &chronicle_recording.entries {
            let at_line = |cause| format!("line {line}: {cause}");
            match entry {
                ChronicleEntry::Mission(recording) => {
                    let setup = if self.same_rules {
                        rebuilt_setup(&session, recording).map_err(at_line)?
                    } else {
                        recording.setup.clone()
                    };
                    current_game = Some(self.battle(recording, setup)?);
                }
                ChronicleEntry::Town(recorded, hash) => {
                    self.step += 1;
                    if self.same_rules {
                        self.town(&mut session, recorded, current_game.take()).map_err(at_line)?;
                    }
                    compare_hashes(*hash, journal::chronicle_hash(&recorded.after, content)).map_err(at_line)?;
                }
            }
        }
        Ok(())
    }

    fn town(
        &mut self,
        session: &mut ChronicleSession,
        recorded: &TownStep,
        current_game: Option<Game>,
    ) -> Result<(), String> {
        self.is_assisted |= recorded.by == Author::Computer && recorded.order != Order::Return;
        let replayed = match (current_game, recorded.by) {
            (Some(mut game), _) => session.finish_mission(&mut game).ok_or("the mission is not over")?,
            (None, Author::Computer) if !session.has_expert() => session.advance().ok_or("the squad is not in town")?,
            (None, by) => session.order_by(by, recorded.order).map_err(|why| format!("the order is refused: {why}"))?,
        };
        journal::town_difference(recorded, &replayed, session.setup().content()).map_or(Ok(()), Err)
    }
}

fn rebuilt_setup(session: &ChronicleSession, recording: &Recording) -> Result<Setup, String> {
    let setup = session.mission_setup().map_err(|error| format!("the mission cannot be made: {error}"))?;
    let (recorded, replayed) = (recording.setup.mission.scene().to_ron(), setup.mission.scene().to_ron());
    let brief = |line: &str| line.trim().chars().take(120).collect::<String>();
    match recorded.lines().zip(replayed.lines()).find(|(recorded, replayed)| recorded != replayed) {
        Some((recorded, replayed)) => {
            Err(format!("scene has `{}` in the file, but plays out as `{}`", brief(recorded), brief(replayed)))
        }
        None => Ok(setup),
    }
}

/// Plays an entry's step afresh, and compares.
fn play_again(game: &mut Game, entry: &Entry) -> Result<(), String> {
    match entry {
        Entry::Rules(_) | Entry::Branched | Entry::Counselled => Ok(()),
        Entry::Undo(hash) if game.undo() => game.check_hash(*hash),
        Entry::Undo(_) => Err("the undo is not allowed".to_owned()),
        Entry::Step(recorded, hash) => {
            // The expert's orders are taken as given, like a player's, so a recording outlasts any change to its search.
            let replayed = if recorded.by == Author::Player || game.is_experts_turn() {
                let ordered = game.order_by(recorded.by, recorded.command.clone());
                ordered.map_err(|why| format!("the command is refused: {why}"))?
            } else {
                game.advance().ok_or("the battle is already over")?
            };
            journal::step_difference(recorded, &replayed, &game.mission().content)
                .map_or_else(|| game.check_hash(*hash), Err)
        }
    }
}
