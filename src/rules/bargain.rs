//! The bargain that is on offer, as the squad knows it.

use super::{BargainState, Command, Observation, Unit};
use crate::content::{BargainOffer, Id, Status};

pub struct OpenBargain<'a> {
    pub offer: &'a BargainOffer,
    pub to: &'a Unit,
    /// Those that the investigator bears already.
    pub marks: i32,
}

impl OpenBargain<'_> {
    pub fn gifts(&self) -> impl Iterator<Item = Id<Status>> {
        self.offer.gifts.iter().map(|gift| gift.id)
    }

    /// The last one refuses.
    pub fn answers(&self) -> impl Iterator<Item = Command> {
        self.gifts().map(Some).chain([None]).map(Command::Bargain)
    }
}

impl Observation {
    pub fn open_bargain(&self) -> Option<OpenBargain<'_>> {
        let Some(BargainState::Offered(unit)) = self.turn.bargain else { return None };
        let (scene, to) =
            (self.mission.scene(), self.unit(unit).filter(|it| it.stands() && self.turn.ending.is_none())?);
        let placed = scene.units.iter().find(|placed| *placed.id == *to.identity.label);
        Some(OpenBargain { offer: scene.bargain.as_ref()?, to, marks: placed.map_or(0, |placed| placed.marks) })
    }
}
