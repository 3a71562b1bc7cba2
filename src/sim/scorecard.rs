//! What is counted in one battle.

use std::collections::BTreeMap;

use super::archetype_stats::Ledger;
use super::hunts::HuntCounts;
use crate::content::{Round, Sanity};
use crate::game::Game;
use crate::journal::StateHash;
use crate::rules::{Cause, Ending, Event, Exit, Firing, Gait, Unit, UnitId};

pub struct Scorecard {
    pub ending: Option<Ending>,
    pub rounds: Round,
    pub commands: u64,
    pub hash: StateHash,
    pub leaps: u64,
    pub downs: u64,
    pub breaks: u64,
    pub hunt: Option<HuntCounts<u64>>,
    /// The one to be slain.
    quarry: Option<UnitId>,
    /// Whether any mind was at half or less.
    pub touched: bool,
    /// Each mind's whole sanity.
    minds: BTreeMap<UnitId, Sanity>,
    /// What the count of someone who has just gone down starts at.
    bleed_rounds: Round,
    /// By ability: the uses that changed something.
    pub landed: Vec<u64>,
    pub ledger: Ledger,
}

impl Scorecard {
    pub fn new(game: &Game) -> Self {
        let (content, mut ledger) = (&game.mission().content, Ledger::default());
        let units = game.battle().units.clone();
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
            hunt: game.battle().hunt.as_ref().map(|_| HuntCounts::default()),
            quarry: game.battle().quarry(game.mission()).map(|unit| unit.id),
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
            if let Some(counts) = &mut self.hunt {
                counts.count(event, self.quarry);
            }
            if let Event::SanityChanged { unit, sanity, .. } = event {
                self.touched |= self.minds.get(unit).is_some_and(|&whole| *sanity + *sanity <= whole);
            }
            match *event {
                Event::Moved { gait: Gait::Leap, .. } => self.leaps += 1,
                Event::Bleeding { rounds, .. } if rounds == self.bleed_rounds => self.downs += 1,
                Event::Broke { .. } | Event::Removed { exit: Exit::Maddened, .. } => self.breaks += 1,
                Event::Used { ability, .. }
                | Event::Landed { ability, .. }
                | Event::Triggered { firing: Firing { ability, .. }, .. } => in_flight = Some(ability),
                Event::Loaded { .. } if events.iter().any(|event| matches!(event, Event::Shot { .. })) => {}
                Event::HpChanged { cause: Cause::Ability(_) | Cause::Crash | Cause::Pit, .. }
                | Event::SanityChanged { cause: Cause::Ability(_), .. }
                | Event::Moved {
                    gait: Gait::Pushed | Gait::Pulled | Gait::Dash | Gait::Teleport | Gait::Swapped,
                    ..
                }
                | Event::StatusLost { .. }
                | Event::ApChanged { .. }
                | Event::Enthralled { until: Some(_), .. }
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
        let turn = &game.battle().turn;
        // A deadline ends the battle as its round begins, before any of that round is played.
        let unplayed = matches!(turn.ending, None | Some(Ending::TimeRanOut));
        (self.ending, self.rounds, self.hash) =
            (turn.ending, turn.round.saturating_sub(Round(unplayed.into())), game.hash());
    }
}
