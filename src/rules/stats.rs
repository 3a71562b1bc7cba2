//! A unit's numbers, with its statuses counted.

use smallvec::SmallVec;

use super::{Hazard, Mission, Unit};
use crate::content::{Ap, Hp, Id, Sanity, Status, limits};
use crate::grid::{Board, Cell, CellMask};

impl Mission {
    /// The sum of one number over a unit's statuses.
    pub fn modifier(&self, unit: &Unit, number: impl Fn(&Status) -> i32) -> i32 {
        unit.statuses.iter().map(|active| number(&self.content.statuses[active.status])).sum()
    }

    /// Whether it is proof against being pushed, pulled, swapped, held or enthralled.
    pub fn is_steadfast(&self, unit: &Unit) -> bool {
        self.kind(unit).unearthly || unit.statuses.iter().any(|active| self.content.statuses[active.status].steadfast)
    }

    /// Whether it can neither dodge nor flee.
    pub(super) fn is_rooted(&self, unit: &Unit) -> bool {
        self.modifier(unit, |status| (status.rooted || status.immobile).into()) > 0
    }

    pub fn is_immobile(&self, unit: &Unit) -> bool {
        unit.statuses.iter().any(|active| self.content.statuses[active.status].immobile)
    }

    /// The AP that a unit's turn starts with.
    pub fn full_ap(&self, unit: &Unit) -> Ap {
        Ap((self.kind(unit).ap.0 + self.modifier(unit, |status| status.ap.0)).clamp(0, limits::AP))
    }

    /// The sanity that an assault of this strength takes from `unit`.
    pub fn dread_on(&self, unit: &Unit, strength: Sanity) -> Sanity {
        if strength == Sanity::ZERO {
            return strength;
        }
        let touched = if unit.is_touched() { self.content.tuning.touched_dread } else { Sanity::ZERO };
        (strength + touched).saturating_sub(Sanity(self.modifier(unit, |status| status.resolve.0))).min(unit.sanity())
    }

    /// What a hazard takes from `unit` each time that it enters it or starts a turn in it.
    pub fn hazard_loss(&self, unit: &Unit, hazard: &Hazard) -> (Hp, Sanity) {
        let feared = |status: &Status| {
            status.fears.iter().filter(|(kind, _)| kind.id == hazard.kind).map(|(_, more)| more.0).sum()
        };
        let harm = hazard.harm + Hp(self.modifier(unit, feared).min(limits::AMOUNT));
        (if self.kind(unit).unearthly { Hp::ZERO } else { harm }, self.dread_on(unit, hazard.dread))
    }

    /// The HP and sanity of that together.
    pub fn hazard_cost(&self, unit: &Unit, hazard: &Hazard) -> i32 {
        let (hp, sanity) = self.hazard_loss(unit, hazard);
        hp.0 + sanity.0
    }

    /// Whether entering each of these would put a unit down, at once or by its burns as its turn ends.
    pub fn is_fatal_walk<'h>(&self, unit: &Unit, hazards: impl IntoIterator<Item = &'h Hazard>) -> bool {
        let (mut harm, mut caught) = (Hp::ZERO, SmallVec::<[_; 4]>::new());
        for hazard in hazards {
            harm += self.hazard_loss(unit, hazard).0;
            if let Some((status, _)) = &self.content.hazards[hazard.kind].status
                && !(unit.has(status.id) || caught.contains(&status.id) || self.is_proof_against(unit, status.id))
            {
                caught.push(status.id);
                harm += self.content.statuses[status.id].burns;
            }
        }
        harm > Hp::ZERO && !self.kind(unit).unearthly && harm + self.burns(unit) >= unit.body.hp
    }

    /// What a unit loses as each of its turns ends.
    pub(super) fn burns(&self, unit: &Unit) -> Hp {
        Hp(self.modifier(unit, |status| status.burns.0))
    }

    /// Whether one of a unit's statuses keeps this one off it.
    pub(super) fn is_proof_against(&self, unit: &Unit, status: Id<Status>) -> bool {
        let mut barred = unit.statuses.iter().flat_map(|active| &self.content.statuses[active.status].prevents);
        barred.any(|barred| barred.id == status)
    }

    /// How far a unit springs with a dodge that is written as `steps`.
    pub fn dodge_steps(&self, unit: &Unit, steps: i32) -> i32 {
        (steps + self.modifier(unit, |status| status.dodge)).clamp(1, limits::LEAP)
    }

    /// What a unit sees on `board`. The downed and the unaware see nothing.
    pub fn sight(&self, board: &Board, unit: &Unit) -> CellMask {
        if unit.is_awake() { board.sight(unit.at, self.kind(unit).sight) } else { CellMask::empty(unit.at) }
    }

    #[inline]
    pub fn sees(&self, board: &Board, unit: &Unit, cell: Cell) -> bool {
        unit.is_awake() && board.distance(unit.at, cell) <= self.kind(unit).sight && board.clear_between(unit.at, cell)
    }
}
