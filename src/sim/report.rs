//! What is counted over many games.

use std::collections::BTreeMap;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::archetype_stats::ArchetypeStats;
use super::hunts::HuntCounts;
use super::scorecard::Scorecard;
use crate::content::{Content, Round, Side};
use crate::journal::StateHash;
use crate::rules::Ending;

/// The results of many games, and the `detail` that their kind of game has.
#[derive(Debug, Default)]
pub struct Report<Detail> {
    pub runs: u64,
    pub squad_wins: u64,
    pub monster_wins: u64,
    /// Stopped by the round limit.
    pub unfinished: u64,
    pub commands: u64,
    /// Of every final state, in seed order.
    pub digest: u64,
    /// Whether the squad won, in seed order.
    pub won: Vec<bool>,
    pub detail: Detail,
}

/// What is counted over battles, or over hunts.
#[derive(Debug, Default)]
pub struct Battles {
    /// Monsters' wins in which the clock ran out.
    pub out_of_time: u64,
    pub leaps: Landings,
    /// Investigators brought to 0 HP.
    pub downs: Landings,
    /// Investigators brought to 0 sanity.
    pub breaks: Landings,
    pub hunts: Option<HuntCounts<Landings>>,
    /// Only abilities that landed at all.
    pub abilities: BTreeMap<String, Landings>,
    /// Only archetypes that took the field.
    pub archetypes: BTreeMap<String, ArchetypeStats>,
    lengths: BTreeMap<Round, u64>,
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

impl<Detail> Report<Detail> {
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
}

impl Report<Battles> {
    pub(super) fn add(&mut self, card: &Scorecard, content: &Content) {
        self.add_result(card.ending.map(Ending::winner), card.commands, card.hash);
        let battles = &mut self.detail;
        card.ledger.add_to(&mut battles.archetypes, content);
        battles.out_of_time += u64::from(card.ending == Some(Ending::TimeRanOut));
        *battles.lengths.entry(card.rounds).or_default() += 1;
        battles.leaps.add(card.leaps);
        battles.downs.add(card.downs);
        battles.breaks.add(card.breaks);
        if let Some(counts) = &card.hunt {
            for (all, times) in battles.hunts.get_or_insert_default().0.iter_mut().zip(counts.0) {
                all.add(times);
            }
        }
        for (name, &times) in content.abilities.names().zip(&card.landed).filter(|(_, times)| **times > 0) {
            battles.abilities.entry(name.to_owned()).or_default().add(times);
        }
    }

    /// The lengths of the shortest game and the longest.
    pub fn extreme_rounds(&self) -> (Round, Round) {
        let rounds = || self.detail.lengths.keys().copied();
        (rounds().next().unwrap_or_default(), rounds().next_back().unwrap_or_default())
    }

    pub fn median_rounds(&self) -> Round {
        let mut seen = 0;
        let middle = self.detail.lengths.iter().find(|(_, count)| {
            seen += **count;
            seen * 2 >= self.runs
        });
        middle.map_or(Round::ZERO, |(rounds, _)| *rounds)
    }
}
