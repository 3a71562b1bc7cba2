//! Which picture stands for each thing in the data, and portraits cut from the figures.

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};

use super::gfx::palette::{HURT, INK};
use super::gfx::{Canvas, Paint};
use crate::content::{Ability, Archetype, Content, Id, Portent, Site, Status};
use crate::replay::PortraitInfo;

const PORTRAIT_GROUND: Color = Color::from_hex(0x2b_3640);
/// How far down a figure its head and shoulders reach.
const BUST: f32 = 0.47;

impl Canvas {
    pub(super) fn figure(&self, content: &Content, kind: Id<Archetype>) -> String {
        self.figure_named(content.archetypes[kind].figure.as_deref().unwrap_or(content.archetypes.name(kind)))
    }

    pub(super) fn site_figure(&self, content: &Content, id: Id<Site>) -> String {
        let figure = content.sites[id].figure.as_deref().unwrap_or(content.sites.name(id));
        self.picture_or(format!("sites/{figure}"), "sites/site")
    }

    /// The head and shoulders of a figure.
    pub(super) fn portrait(&mut self, figure: &str, rect: Rect, paint: Paint) {
        let width = BUST * 160.0 / 128.0 * rect.w / rect.h;
        let (mut bust, face) = (Rect::new(0.49 - width / 2.0, 0.02, width, BUST), self.silhouette(figure).face);
        // A figure that crouches or crawls has its head elsewhere.
        if !bust.contains(face.center()) {
            bust.move_to((face.center() - bust.size() / 2.0).min(Vec2::ONE - bust.size()).max(Vec2::ZERO));
        }
        self.rect(rect, PORTRAIT_GROUND);
        self.sprite_part(figure, rect, bust, paint);
    }

    /// A close portrait, in a square.
    pub(super) fn face(&mut self, figure: &str, rect: Rect, paint: Paint) {
        let face = self.silhouette(figure).face;
        let size = vec2(1.25, 1.0) * (1.25 * face.h.max(0.8 * face.w)).clamp(0.3, 0.6);
        let corner = (face.center() - size / 2.0).clamp(Vec2::ZERO, Vec2::ONE - size);
        self.rect(rect, PORTRAIT_GROUND);
        self.sprite_part(figure, rect, Rect::new(corner.x, corner.y, size.x, size.y), paint);
    }

    /// A portrait from a recording. One who is lost is grey, and marked.
    pub(super) fn portrait_of(&mut self, portrait_info: &PortraitInfo, rect: Rect) {
        let paint = if portrait_info.is_lost { Paint::DRAINED } else { Paint::PLAIN };
        self.portrait(&self.figure_named(&portrait_info.figure), rect, paint);
        if portrait_info.is_lost {
            self.rect(rect, INK.with_alpha(0.35));
            self.icon("skull", vec2(rect.right(), rect.bottom()) - rect.w * 0.24, rect.w * 0.4, HURT);
        }
    }

    fn figure_named(&self, name: &str) -> String {
        self.picture_or(format!("figures/{name}"), "figures/stranger")
    }
}

impl Content {
    pub(super) fn icon_of(&self, id: Id<Ability>) -> &str {
        self.abilities[id].icon.as_deref().unwrap_or(self.abilities.name(id))
    }

    pub(super) fn status_icon_of(&self, id: Id<Status>) -> &str {
        self.statuses[id].icon.as_deref().unwrap_or(self.statuses.name(id))
    }

    pub(super) fn portent_icon_of(&self, id: Id<Portent>) -> &str {
        self.portents[id].icon.as_deref().unwrap_or(self.portents.name(id))
    }
}
