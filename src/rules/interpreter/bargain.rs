//! Offering a scene's bargain, and its answer.

use super::Interpreter;
use super::perception::Unperceived;
use crate::content::{Id, Status};
use crate::rules::{BargainState, Decider, Event, Unit};

impl Interpreter<'_> {
    /// It waits until the squad can answer, and speaks to the mind that is farthest gone.
    pub(super) fn offer_bargain(&mut self) {
        if self.mission.scene().bargain.is_none()
            || self.battle.turn.bargain.is_some()
            || self.battle.decider() != Decider::Squad
        {
            return;
        }
        let listens = |unit: &&Unit| {
            unit.is_investigator()
                && unit.stands()
                && unit.is_touched()
                && unit.enthralled.is_none()
                && !self.mission.is_ward(unit)
        };
        if let Some(unit) = self.battle.units.iter().filter(listens).min_by_key(|unit| unit.sanity()) {
            self.emit(Event::BargainOffered { unit: unit.id });
        }
    }

    pub(super) fn answer_bargain(&mut self, gift: Option<Id<Status>>) {
        if let Some(BargainState::Offered(unit)) = self.battle.turn.bargain {
            self.emit(Event::BargainAnswered { unit, gift });
            // A gift may change how far its bearer sees.
            self.unperceived = Unperceived::Anything;
        }
    }
}
