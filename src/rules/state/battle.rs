use std::sync::Arc;

use super::entities::Entities;
use super::eyes::Eyes;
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

/// A battle as a plain value, for undo, omens and saving. Boards are shared until one changes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    pub board: Arc<Board>,
    pub knowledge: [Knowledge; 2],
    pub turn: Turn,
    pub next_id: UnitId,
    pub units: Vec<Unit>,
    pub hazards: Vec<Hazard>,
    pub hunt: Option<Hunt>,
}

pub struct Battle {
    pub(super) board: Arc<Board>,
    pub(super) knowledge: [Knowledge; 2],
    pub(in crate::rules) turn: Turn,
    pub(super) next_id: UnitId,
    pub(in crate::rules) entities: Entities,
    pub(in crate::rules) hunt: Option<Hunt>,
    pub(in crate::rules) eyes: Eyes,
}

impl From<Snapshot> for Battle {
    fn from(Snapshot { board, knowledge, turn, next_id, units, hazards, hunt }: Snapshot) -> Self {
        let mut entities = Entities::default();
        for unit in units {
            entities.spawn(unit);
        }
        for hazard in hazards {
            entities.lay(hazard);
        }
        Self { board, knowledge, turn, next_id, entities, hunt, eyes: Eyes::default() }
    }
}

impl Battle {
    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            board: self.board.clone(),
            knowledge: self.knowledge.clone(),
            turn: self.turn.clone(),
            next_id: self.next_id,
            units: self.units(),
            hazards: self.hazards(),
            hunt: self.hunt.clone(),
        }
    }

    /// The same as making a new battle from the snapshot, but quick when little differs.
    pub fn restore(&mut self, Snapshot { board, knowledge, turn, next_id, units, hazards, hunt }: &Snapshot) {
        // What an eye has seen is taken to be on its side's chart.
        if self.knowledge.iter().zip(knowledge).any(|(now, then)| !Arc::ptr_eq(&now.chart, &then.chart)) {
            self.eyes = Eyes::default();
        }
        (self.board, self.next_id) = (board.clone(), *next_id);
        self.knowledge.clone_from(knowledge);
        self.turn.clone_from(turn);
        self.hunt.clone_from(hunt);
        self.entities.restore(units, hazards);
    }

    pub fn board(&self) -> &Arc<Board> {
        &self.board
    }

    pub fn knowledge(&self, side: Side) -> &Knowledge {
        &self.knowledge[side as usize]
    }

    pub fn turn(&self) -> &Turn {
        &self.turn
    }

    pub fn hunt(&self) -> Option<&Hunt> {
        self.hunt.as_ref()
    }

    pub fn next_id(&self) -> UnitId {
        self.next_id
    }

    pub fn unit(&self, id: UnitId) -> Option<Unit> {
        self.peek(id).cloned()
    }

    /// A unit, borrowed.
    pub fn peek(&self, id: UnitId) -> Option<&Unit> {
        self.entities.unit(id)
    }

    /// In id order.
    pub fn units(&self) -> Vec<Unit> {
        self.roster().to_vec()
    }

    /// The units in id order, shared until one changes.
    pub fn roster(&self) -> &Arc<Vec<Unit>> {
        self.entities.roster()
    }

    pub fn hazard(&self, cell: Cell) -> Option<Hazard> {
        self.entities.hazard(cell)
    }

    /// In cell order.
    pub fn hazards(&self) -> Vec<Hazard> {
        self.entities.hazards()
    }

    pub fn anyone_stands(&self, side: Side) -> bool {
        self.roster().iter().any(|unit| unit.side() == side && unit.stands())
    }

    pub fn decider(&self) -> Decider {
        if let Some(ending) = self.turn.ending {
            return Decider::Over(ending);
        }
        if let Some(&unit) = self.turn.startled.iter().find(|&&unit| self.peek(unit).is_some()) {
            return Decider::Reaction(unit);
        }
        if self.is_travelling() {
            return Decider::Squad;
        }
        let side = self.turn.side;
        let next = self.roster().iter().find(|unit| {
            let has_own_will = unit.mind.is_some() && unit.possessed_by().is_none();
            unit.side() == side && unit.stands() && !unit.readiness.finished && !has_own_will
        });
        match (next, side) {
            (Some(unit), _) => Decider::Brain(unit.id),
            (None, Side::Squad) => Decider::Squad,
            (None, Side::Monsters) => Decider::Clock,
        }
    }
}
