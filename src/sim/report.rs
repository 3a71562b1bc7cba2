//! What is counted in one battle, and over many.

use std::collections::BTreeMap;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::deeds::{Deeds, Ledger};
use crate::content::{Content, Round, Sanity, Side};
use crate::game::Game;
use crate::journal::StateHash;
use crate::rules::{Cause, Ending, Event, Exit, Gait, Unit, UnitId};

pub struct Summary {
    pub ending: Option<Ending>,
    pub rounds: Round,
    pub commands: u64,
    hash: StateHash,
    leaps: u64,
    downs: u64,
    pub breaks: u64,
    /// Whether any mind was at half or less.
    pub touched: bool,
    /// Each mind's whole sanity.
    minds: BTreeMap<UnitId, Sanity>,
    /// What the count of someone who has just gone down starts at.
    bleed_rounds: Round,
    /// By ability: the uses that changed something.
    landed: Vec<u64>,
    ledger: Ledger,
}

impl Summary {
    pub fn new(game: &Game) -> Self {
        let (content, mut ledger) = (&game.mission().content, Ledger::default());
        let units = game.battle().units();
        let minds = units.iter().filter_map(|unit| Some((unit.id, unit.mind?.max))).collect();
        let touched = units.iter().any(Unit::is_touched);
        for unit in units {
            ledger.enter(unit);
        }
        let landed = vec![0; content.abilities.iter().len()];
        Self {
            ending: None,
            rounds: Round::ZERO,
            commands: 0,
            hash: StateHash(0),
            leaps: 0,
            downs: 0,
            breaks: 0,
            touched,
            minds,
            bleed_rounds: content.tuning.bleed_rounds,
            landed,
            ledger,
        }
    }

    pub fn count(&mut self, events: &[Event]) {
        self.commands += 1;
        self.ledger.count(events);
        let mut in_flight = None;
        for event in events {
            if let Event::SanityChanged { unit, sanity, .. } = event {
                self.touched |= self.minds.get(unit).is_some_and(|&whole| *sanity + *sanity <= whole);
            }
            match *event {
                Event::Moved { gait: Gait::Leap, .. } => self.leaps += 1,
                Event::Bleeding { rounds, .. } if rounds == self.bleed_rounds => self.downs += 1,
                Event::Broke { .. } | Event::Removed { exit: Exit::Maddened, .. } => self.breaks += 1,
                Event::Used { ability, .. } => in_flight = Some(ability),
                Event::Loaded { .. } if events.iter().any(|event| matches!(event, Event::Shot { .. })) => {}
                Event::HpChanged { cause: Cause::Deed(_) | Cause::Crash | Cause::Pit, .. }
                | Event::SanityChanged { cause: Cause::Deed(_), .. }
                | Event::Moved { gait: Gait::Pushed | Gait::Pulled, .. }
                | Event::Bound { .. }
                | Event::Appeared(_)
                | Event::StatusGained { .. }
                | Event::HazardLaid(_)
                | Event::Loaded { .. }
                | Event::Watching { watch: Some(_), .. }
                | Event::TerrainChanged { .. } => {
                    if let Some(ability) = in_flight.take() {
                        self.landed[ability.index()] += 1;
                    }
                }
                _ => {}
            }
        }
    }

    pub fn close(&mut self, game: &Game) {
        let turn = game.battle().turn();
        // A deadline ends the battle as its round begins, before any of that round is played.
        let unplayed = matches!(turn.ending, None | Some(Ending::TimeRanOut));
        (self.ending, self.rounds, self.hash) = (turn.ending, turn.round - Round(unplayed.into()), game.hash());
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Landings {
    pub times: u64,
    /// Battles in which it landed at least once.
    pub battles: u64,
}

impl Landings {
    fn add(&mut self, times: u64) {
        self.times += times;
        self.battles += u64::from(times > 0);
    }
}

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Report {
    pub runs: u64,
    pub squad_wins: u64,
    pub monster_wins: u64,
    /// Stopped by the round limit.
    pub unfinished: u64,
    /// Monsters' wins in which the clock ran out.
    pub out_of_time: u64,
    pub commands: u64,
    /// Of every final state, in seed order.
    pub digest: u64,
    pub leaps: Landings,
    /// Investigators brought to 0 HP.
    pub downs: Landings,
    /// Investigators brought to 0 sanity.
    pub breaks: Landings,
    /// Only abilities that landed at all.
    pub abilities: BTreeMap<String, Landings>,
    /// Only archetypes that took the field.
    pub archetypes: BTreeMap<String, Deeds>,
    /// Whether the squad won, in seed order.
    pub won: Vec<bool>,
    lengths: BTreeMap<Round, u64>,
}

impl Report {
    pub(super) fn add(&mut self, summary: &Summary, content: &Content) {
        self.add_result(summary.ending.map(Ending::winner), summary.commands, summary.hash);
        summary.ledger.add_to(&mut self.archetypes, content);
        self.out_of_time += u64::from(summary.ending == Some(Ending::TimeRanOut));
        *self.lengths.entry(summary.rounds).or_default() += 1;
        self.leaps.add(summary.leaps);
        self.downs.add(summary.downs);
        self.breaks.add(summary.breaks);
        for (name, &times) in content.abilities.names().zip(&summary.landed).filter(|(_, times)| **times > 0) {
            self.abilities.entry(name.to_owned()).or_default().add(times);
        }
    }

    pub(super) fn add_result(&mut self, winner: Option<Side>, commands: u64, hash: StateHash) {
        self.runs += 1;
        *match winner {
            Some(Side::Squad) => &mut self.squad_wins,
            Some(Side::Monsters) => &mut self.monster_wins,
            None => &mut self.unfinished,
        } += 1;
        self.won.push(winner == Some(Side::Squad));
        self.commands += commands;
        self.digest = xxh3_64_with_seed(&hash.0.to_le_bytes(), self.digest);
    }

    /// The lengths of the shortest game and the longest.
    pub fn extreme_rounds(&self) -> (Round, Round) {
        let rounds = || self.lengths.keys().copied();
        (rounds().next().unwrap_or_default(), rounds().next_back().unwrap_or_default())
    }

    pub fn median_rounds(&self) -> Round {
        let mut seen = 0;
        let middle = self.lengths.iter().find(|(_, count)| {
            seen += **count;
            seen * 2 >= self.runs
        });
        middle.map_or(Round::ZERO, |(rounds, _)| *rounds)
    }
}
