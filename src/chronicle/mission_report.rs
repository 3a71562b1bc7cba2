//! Reads from a finished battle what the chronicle needs of it.

use std::collections::BTreeMap;

use super::ChronicleSetup;
use crate::content::{Dollars, Hp, Id, Round, Sanity, Side, Status};
use crate::rules::{Battle, Ending, Event, Exit, Mission, Unit, UnitId};

/// What happened in a mission that its last state does not show.
#[derive(Clone, Default)]
pub struct MissionLog {
    /// How each unit that is gone left the board.
    exits: BTreeMap<UnitId, Exit>,
    /// Who helped whom up, or set them free.
    saves: Vec<(UnitId, UnitId)>,
    bargain: Option<(UnitId, Option<Id<Status>>)>,
    /// Whose ability the events in hand are the results of.
    doer: Option<UnitId>,
}

impl MissionLog {
    pub fn note(&mut self, event: &Event) {
        if let Some((unit, ..)) = event.ability_use() {
            self.doer = Some(unit);
        }
        match *event {
            Event::TurnBegan { .. } | Event::Spent { .. } | Event::Hunt(_) => self.doer = None,
            Event::Removed { unit, exit } => _ = self.exits.insert(unit, exit),
            Event::Bleeding { unit, rounds: Round::ZERO } | Event::Bound { unit, bond: None } => {
                self.saves.extend(self.doer.filter(|&doer| doer != unit).map(|doer| (doer, unit)));
            }
            Event::BargainAnswered { unit, gift } => self.bargain = Some((unit, gift)),
            _ => {}
        }
    }
}

/// A finished mission, as far as the chronicle cares.
#[derive(Clone, Debug, Default)]
pub struct MissionReport {
    pub won: bool,
    /// In marching order.
    pub party: Vec<MemberReport>,
    pub slain: i32,
    pub spoils: Dollars,
    /// These two name investigators by their places in the party.
    pub saves: Vec<(usize, usize)>,
    pub bargain: Option<(usize, Option<Id<Status>>)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MemberReport {
    Home {
        wounds: Hp,
        strain: Sanity,
        is_grave: bool,
        scars: Vec<Id<Status>>,
    },
    Dead,
    Mad,
    /// Down or held, on a field that the squad did not keep.
    LeftBehind,
}

impl ChronicleSetup {
    /// `None` until the battle is over.
    pub fn mission_report(&self, mission: &Mission, end: &Battle, log: &MissionLog) -> Option<MissionReport> {
        let exits = &log.exits;
        let (ending, content) = (end.turn.ending?, &mission.content);
        let won = ending.winner() == Side::Squad;
        let unit = |id: UnitId| end.units.iter().find(|unit| unit.id == id);
        let home = |unit: &Unit| {
            let active = unit.statuses.iter().filter(|active| active.until.is_none()).map(|active| active.status);
            // An affliction that had no time to run leaves its scar all the same.
            let pending = unit.mind.and_then(|mind| mind.afflicted).map(|it| content.afflictions[it.by].scar.id);
            MemberReport::Home {
                wounds: unit.body.max.saturating_sub(unit.body.hp.max(Hp(1))),
                strain: unit.mind.map_or(Sanity::ZERO, |mind| mind.max.saturating_sub(mind.sanity.max(Sanity(1)))),
                is_grave: unit.body.hp.0 * 100 <= unit.body.max.0 * self.rules.recovery.grave_percent,
                scars: active.filter(|&status| content.is_scar(status)).chain(pending).collect(),
            }
        };
        let placed = mission.scene().units.iter().take_while(|it| content.side_of(it) == Side::Squad);
        let party: Vec<_> = (0..placed.count() as u32)
            .map(|id| match (unit(UnitId(id)), exits.get(&UnitId(id))) {
                (Some(unit), _) if ending.abandons(unit) => MemberReport::LeftBehind,
                (Some(unit), _) => home(unit),
                (None, Some(Exit::Maddened)) => MemberReport::Mad,
                _ => MemberReport::Dead,
            })
            .collect();
        let is_slain = |&(&id, exit): &(&UnitId, &Exit)| {
            (party.len() as u32..end.next_id.0).contains(&id.0)
                && unit(id).is_none()
                && matches!(exit, Exit::Killed | Exit::Fell)
        };
        let (slain, spoils) =
            (exits.iter().filter(is_slain).count() as i32, end.hunt.as_ref().map_or(0, |hunt| hunt.spoils));
        // A case has its own pay in place of the price on the prey's head.
        let bounty = mission.prey().filter(|_| ending == Ending::Slain).map_or(0, |prey| prey.reward);
        let place = |UnitId(id)| Some(id as usize).filter(|&place| place < party.len());
        let saves = log.saves.iter().filter_map(|&(by, of)| place(by).zip(place(of))).collect();
        let bargain = log.bargain.and_then(|(unit, gift)| Some((place(unit)?, gift)));
        Some(MissionReport {
            won,
            party,
            slain,
            spoils: Dollars(spoils).saturating_sub(Dollars(bounty)),
            saves,
            bargain,
        })
    }
}
