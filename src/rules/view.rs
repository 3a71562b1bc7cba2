//! A battle as one side knows it. The planner and the window read nothing else, so neither can cheat.

use super::{Battle, Lookout, Mission, Readiness, Rolls, Track, Unit};
use crate::content::{Ability, Ap, Archetype, Content, Id, Side, Status};
use crate::grid::{Board, Cell, CellMask};

pub struct View<'a> {
    pub mission: &'a Mission,
    battle: Battle,
    pub lookouts: Vec<Lookout>,
}

impl std::ops::Deref for View<'_> {
    type Target = Battle;

    fn deref(&self) -> &Battle {
        &self.battle
    }
}

impl<'a> View<'a> {
    pub fn of(mission: &'a Mission, truth: &Battle, side: Side) -> Self {
        let mut battle = truth.clone();
        battle.hazards.retain(|hazard| {
            let sees = |unit: &Unit| unit.side() == side && sees(mission, &truth.board, unit, hazard.at);
            hazard.owner == Some(side) || truth.units.iter().any(sees)
        });
        battle.units.retain(|unit| unit.side() == side || unit.track != Track::Unknown);
        for foe in battle.units.iter_mut().filter(|unit| unit.side() != side) {
            recall(mission, foe);
        }
        battle.board = truth.knowledge(side).chart.clone();
        Self { mission, battle, lookouts: truth.knowledge(side).lookouts.clone() }
    }

    /// Everything, as if it were all in sight. It is for the lab, and never for a brain.
    pub fn unveiled(mission: &'a Mission, battle: &Battle) -> Self {
        let mut view = Self::whole(mission, battle);
        for unit in &mut view.battle.units {
            unit.track = Track::Seen;
        }
        view
    }

    /// The truth, by which the rules resolve a command.
    pub(super) fn whole(mission: &'a Mission, battle: &Battle) -> Self {
        Self { mission, battle: battle.clone(), lookouts: Vec::new() }
    }

    pub fn content(&self) -> &'a Content {
        &self.mission.content
    }

    pub fn kind(&self, unit: &Unit) -> &'a Archetype {
        self.mission.kind(unit)
    }

    pub fn ability(&self, id: Id<Ability>) -> &'a Ability {
        &self.mission.content.abilities[id]
    }

    pub fn sight(&self, unit: &Unit) -> CellMask {
        sight(self.mission, &self.board, unit)
    }

    pub fn sees(&self, unit: &Unit, cell: Cell) -> bool {
        sees(self.mission, &self.board, unit, cell)
    }

    /// The sum of one number over a unit's statuses.
    pub fn modifier(&self, unit: &Unit, number: impl Fn(&Status) -> i32) -> i32 {
        unit.statuses.iter().map(|active| number(&self.content().statuses[active.status])).sum()
    }

    /// The AP that a unit's turn starts with.
    pub fn full_ap(&self, unit: &Unit) -> Ap {
        Ap((self.kind(unit).ap.0 + self.modifier(unit, |status| status.ap.0)).clamp(0, crate::content::limits::AP))
    }
}

/// What a unit sees on `board`. The downed and the unaware see nothing.
pub(super) fn sight(mission: &Mission, board: &Board, unit: &Unit) -> CellMask {
    if unit.keeps_watch() { board.sight(unit.at, mission.kind(unit).sight) } else { CellMask::empty(unit.at) }
}

pub(super) fn sees(mission: &Mission, board: &Board, unit: &Unit, cell: Cell) -> bool {
    unit.keeps_watch()
        && board.distance(unit.at, cell) <= mission.kind(unit).sight
        && board.clear_between(unit.at, cell)
}

/// Cuts a foe down to what is known of it.
fn recall(mission: &Mission, foe: &mut Unit) {
    if let Track::Remembered { at, hp, sanity } = foe.track {
        (foe.at, foe.body.hp, foe.bond, foe.rolls) = (at, hp, None, Rolls::default());
        if let Some(mind) = &mut foe.mind {
            (mind.sanity, mind.has_broken, mind.afflicted) = (sanity, false, None);
        }
        foe.readiness = Readiness { ammo: mission.kind(foe).clip, ..Readiness::default() };
        foe.statuses.clear();
    }
}
