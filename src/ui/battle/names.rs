//! The pictures that things in the data ask for, and the gist of an omen.

use crate::content::{Ability, Content, Id, Site, Status};
use crate::game::{Beat, Omen};

impl Content {
    pub(super) fn icon_of(&self, id: Id<Ability>) -> &str {
        self.abilities[id].icon.as_deref().unwrap_or(self.abilities.name(id))
    }

    pub(super) fn site_figure_of(&self, id: Id<Site>) -> &str {
        self.sites[id].figure.as_deref().unwrap_or(self.sites.name(id))
    }

    pub(super) fn status_icon_of(&self, id: Id<Status>) -> &str {
        self.statuses[id].icon.as_deref().unwrap_or(self.statuses.name(id))
    }
}

impl Omen {
    pub(super) fn abilities(&self) -> impl Iterator<Item = Id<Ability>> {
        self.beats.iter().filter_map(|beat| match *beat {
            Beat::Use { ability, .. } => Some(ability),
            Beat::Move { .. } => None,
        })
    }

    pub(super) fn attack(&self, content: &Content) -> Option<Id<Ability>> {
        self.abilities().find(|&id| content.abilities[id].is_attack())
    }
}
