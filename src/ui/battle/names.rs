//! The pictures that things in the data ask for, and the gist of an omen or of the clock.

use crate::content::{Ability, Archetype, Content, Happening, Id, Site, Status};
use crate::game::{Beat, Omen};
use crate::grid::Cell;
use crate::rules::View;
use crate::ui::gfx::Canvas;

impl Canvas {
    pub(in crate::ui) fn figure(&self, content: &Content, kind: Id<Archetype>) -> String {
        let figure = content.archetypes[kind].figure.as_deref().unwrap_or(content.archetypes.name(kind));
        self.or(format!("figures/{figure}"), "figures/stranger")
    }
}

impl Content {
    pub(in crate::ui) fn icon_of(&self, id: Id<Ability>) -> &str {
        self.abilities[id].icon.as_deref().unwrap_or(self.abilities.name(id))
    }

    pub(super) fn site_figure_of(&self, id: Id<Site>) -> &str {
        self.sites[id].figure.as_deref().unwrap_or(self.sites.name(id))
    }

    pub(in crate::ui) fn status_icon_of(&self, id: Id<Status>) -> &str {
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

impl<'a> View<'a> {
    /// What the clock will bring as the next round begins, of all that has a place.
    pub(super) fn forebodings(&self) -> impl Iterator<Item = (Cell, &'a Happening)> {
        let next = self.mission.scene().clock.iter().find(|tick| tick.round.0 == self.turn.round.0 + 1);
        next.into_iter().flat_map(|tick| &tick.happens).filter_map(|happening| match *happening {
            Happening::Arrive(_, at) | Happening::Hazard(_, at, _) => Some((at, happening)),
            _ => None,
        })
    }
}
