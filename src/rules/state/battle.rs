use std::sync::Arc;

use super::{Unit, UnitId};
use crate::content::{Ability, Archetype, HazardKind, Hp, Id, Round, Sanity, Side};
use crate::grid::{Board, Cell};
use crate::rules::{Decider, Ending, Hunt};

/// Up to this many are searched in a row.
const FEW_UNITS: usize = 24;

/// Counts turns, two to a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment(pub i32);

impl Moment {
    pub fn of(round: Round, side: Side) -> Self {
        Self(2 * (round.0 - 1) + side as i32)
    }

    pub fn after(self, rounds: Round) -> Self {
        Self(self.0 + 2 * rounds.0)
    }

    /// Rounded up.
    pub fn rounds_until(self, end: Self) -> Round {
        Round((end.0 - self.0 + 1) / 2)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    pub round: Round,
    pub side: Side,
    /// Doors opened in this turn.
    pub opened: Vec<Cell>,
    pub ending: Option<Ending>,
    /// Those who may react before the turn goes on.
    pub startled: Vec<UnitId>,
    /// The objective's places that the squad has dealt with.
    pub reached: Vec<Cell>,
    /// Those whom the clock has called, and who have yet to find room.
    pub postponed: Vec<Arrival>,
    /// `None` until the scene's bargain has been offered.
    pub bargain: Option<BargainState>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BargainState {
    /// It stands until the squad's turn ends.
    Offered(UnitId),
    Answered,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrival {
    pub kind: Id<Archetype>,
    pub near: Cell,
}

impl Turn {
    pub fn moment(&self) -> Moment {
        Moment::of(self.round, self.side)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hazard {
    pub kind: Id<HazardKind>,
    pub at: Cell,
    pub harm: Hp,
    pub dread: Sanity,
    pub until: Moment,
    /// The side that laid it, which knows of it even out of sight.
    pub owner: Option<Side>,
    pub laid_by: Option<UnitId>,
}

impl Hazard {
    /// Adds one to a list in cell order. A cell holds one hazard: the latest.
    pub fn put(hazards: &mut Vec<Self>, hazard: Self) {
        match hazards.binary_search_by_key(&hazard.at, |old| old.at) {
            Ok(index) => hazards[index] = hazard,
            Err(index) => hazards.insert(index, hazard),
        }
    }
}

/// Ground that is marked, for both sides to see.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DelayedAttack {
    pub user: UnitId,
    /// The user's kind, side and cell as it marked the ground.
    pub kind: Id<Archetype>,
    pub side: Side,
    pub from: Cell,
    pub ability: Id<Ability>,
    pub centre: Cell,
    pub cells: Vec<Cell>,
    pub lands: Moment,
}

/// Where a unit stood while its side knew of no foe, so that a search moves on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lookout {
    pub at: Cell,
    pub round: Round,
}

/// What one side knows of the ground. What it knows of each foe is that foe's [`Track`](super::Track).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Knowledge {
    pub chart: Arc<Board>,
    pub lookouts: Vec<Lookout>,
    /// In cell order, each as it was last seen.
    pub hazards: Vec<Hazard>,
    /// Foes that it remembers, and does not know to have left the board.
    pub stale_units: Vec<Unit>,
}

impl Knowledge {
    pub fn of(chart: Arc<Board>) -> Self {
        Self { chart, lookouts: Vec::new(), hazards: Vec::new(), stale_units: Vec::new() }
    }

    pub fn remembers(&self, hazard: &Hazard) -> bool {
        let found = self.hazards.binary_search_by_key(&hazard.at, |known| known.at);
        found.is_ok_and(|index| self.hazards[index] == *hazard)
    }
}

/// Everything that can change in a mission. Copies share their boards until one of them changes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Battle {
    pub board: Arc<Board>,
    /// By side.
    pub knowledge: [Knowledge; 2],
    pub turn: Turn,
    pub next_id: UnitId,
    /// In id order.
    pub units: Vec<Unit>,
    /// In cell order. A cell holds one at most.
    pub hazards: Vec<Hazard>,
    /// In the order that they were marked.
    pub delayed: Vec<DelayedAttack>,
    pub hunt: Option<Hunt>,
}

impl Battle {
    /// Before its first turn, with both sides knowing the whole board. The units are numbered from 0.
    pub fn new(board: Arc<Board>, units: Vec<Unit>) -> Self {
        let turn = Turn {
            round: Round(1),
            side: Side::Squad,
            opened: Vec::new(),
            ending: None,
            startled: Vec::new(),
            reached: Vec::new(),
            postponed: Vec::new(),
            bargain: None,
        };
        let (knowledge, next_id) = (Side::BOTH.map(|_| Knowledge::of(board.clone())), UnitId(units.len() as u32));
        Self { board, knowledge, turn, next_id, units, hazards: Vec::new(), delayed: Vec::new(), hunt: None }
    }

    pub fn knowledge(&self, side: Side) -> &Knowledge {
        &self.knowledge[side as usize]
    }

    #[inline]
    pub fn unit(&self, id: UnitId) -> Option<&Unit> {
        self.index_of(id).map(|index| &self.units[index])
    }

    #[inline]
    pub fn unit_at(&self, cell: Cell) -> Option<&Unit> {
        self.units.iter().find(|unit| unit.at == cell)
    }

    /// The standing units of the other side: the downed are nobody's quarry.
    pub fn foes(&self, side: Side) -> impl Iterator<Item = &Unit> + Clone + use<'_> {
        self.units.iter().filter(move |unit| unit.side() != side && unit.stands())
    }

    /// A side's units that have something left to act with, in id order.
    pub fn able(&self, side: Side) -> impl Iterator<Item = &Unit> + Clone + use<'_> {
        self.units.iter().filter(move |unit| unit.side() == side && unit.can_act())
    }

    /// Whether an investigator is gone, or has been left on the field.
    pub fn is_lost(&self, id: UnitId) -> bool {
        self.unit(id).is_none_or(|unit| self.turn.ending.is_some_and(|ending| ending.abandons(unit)))
    }

    pub fn captive_of(&self, captor: UnitId) -> Option<&Unit> {
        self.units.iter().find(|unit| unit.is_held_by(captor))
    }

    #[inline]
    pub fn hazard_at(&self, cell: Cell) -> Option<&Hazard> {
        self.hazards.binary_search_by_key(&cell, |hazard| hazard.at).ok().map(|index| &self.hazards[index])
    }

    /// A thrall counts for the side that it was born to.
    pub fn anyone_stands(&self, side: Side) -> bool {
        self.units.iter().any(|unit| unit.identity.side == side && unit.stands())
    }

    /// The side that gives the next command.
    pub fn deciding_side(&self) -> Side {
        let startled = self.turn.startled.iter().find_map(|&unit| self.unit(unit));
        startled.map_or(self.turn.side, Unit::side)
    }

    pub fn decider(&self) -> Decider {
        if let Some(ending) = self.turn.ending {
            return Decider::Over(ending);
        }
        if let Some(&unit) = self.turn.startled.iter().find(|&&unit| self.unit(unit).is_some()) {
            return Decider::Reaction(unit);
        }
        if self.is_travelling() {
            return Decider::Squad;
        }
        let side = self.turn.side;
        let next = self.units.iter().find(|unit| {
            let has_own_will = unit.is_investigator()
                && unit.mind.is_some()
                && unit.possessed_by().is_none()
                && unit.enthralled.is_none();
            unit.side() == side && unit.stands() && !unit.readiness.finished && !has_own_will
        });
        match (next, side) {
            (Some(unit), _) => Decider::Brain(unit.id),
            (None, Side::Squad) => Decider::Squad,
            (None, Side::Monsters) => Decider::Clock,
        }
    }

    #[inline]
    pub(in crate::rules) fn index_of(&self, id: UnitId) -> Option<usize> {
        // No unit's place is above its id, and most are at it or just below.
        let end = self.units.len().min((id.0 as usize).saturating_add(1));
        if end <= FEW_UNITS {
            return self.units[..end].iter().rposition(|unit| unit.id == id);
        }
        self.units[..end].binary_search_by_key(&id, |unit| unit.id).ok()
    }

    pub(in crate::rules) fn unit_mut(&mut self, id: UnitId) -> Option<&mut Unit> {
        self.index_of(id).map(|index| &mut self.units[index])
    }
}
