use std::sync::Arc;

use super::{Unit, UnitId};
use crate::content::{HazardKind, Hp, Id, Round, Sanity, Side};
use crate::grid::{Board, Cell};
use crate::rules::{Decider, Ending, Hunt};

/// Counts turns, two to a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment(pub i32);

impl Moment {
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
}

impl Turn {
    pub fn moment(&self) -> Moment {
        Moment(2 * (self.round.0 - 1) + self.side as i32)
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
    pub hunt: Option<Hunt>,
}

impl Battle {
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
    pub fn foes(&self, side: Side) -> impl Iterator<Item = &Unit> + Clone {
        self.units.iter().filter(move |unit| unit.side() != side && unit.stands())
    }

    pub fn captive_of(&self, captor: UnitId) -> Option<&Unit> {
        self.units.iter().find(|unit| unit.is_held_by(captor))
    }

    #[inline]
    pub fn hazard_at(&self, cell: Cell) -> Option<&Hazard> {
        self.hazards.binary_search_by_key(&cell, |hazard| hazard.at).ok().map(|index| &self.hazards[index])
    }

    pub fn anyone_stands(&self, side: Side) -> bool {
        self.units.iter().any(|unit| unit.side() == side && unit.stands())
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
            let has_own_will = unit.mind.is_some() && unit.possessed_by().is_none();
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
        self.units.binary_search_by_key(&id, |unit| unit.id).ok()
    }

    pub(in crate::rules) fn unit_mut(&mut self, id: UnitId) -> Option<&mut Unit> {
        self.index_of(id).map(|index| &mut self.units[index])
    }
}
