//! The squad, down the left edge.

use macroquad::math::{Rect, vec2};

use super::cards::counted;
use super::{BANNER_HEIGHT, MARGIN, Panels, ROSTER_WIDTH};
use crate::content::Side;
use crate::rules::Unit;
use crate::ui::battle::play::Action;
use crate::ui::battle::wording::{Detail, cost_parts, fate_tags};
use crate::ui::gfx::palette::{GOLD, GOOD, HURT, INK, MARKED, MONSTER, MUTED, OMEN, OMEN_DARK};
use crate::ui::gfx::{Anchor, Face, Paint};
use crate::ui::widgets::{Gauge, Look, Tag, TagPart, bevelled};

const HEIGHT: f32 = 84.0;
/// In a fight, each has a band for the cost of the turn.
const COST_HEIGHT: f32 = 20.0;
const GAP: f32 = 6.0;

impl<'a> Panels<'a> {
    pub(super) fn draw_roster(&mut self) {
        for (unit, rect) in self.members() {
            self.draw_member(unit, rect);
            self.draw_cost(unit, rect);
        }
        let hidden = self.squad().len() - self.members().len();
        if hidden > 0 {
            let below = vec2(MARGIN + ROSTER_WIDTH / 2.0, self.roster_bottom() + 10.0);
            self.canvas.text(&format!("and {hidden} more"), below, Anchor::Centre, Face::Sans.at(14.0, MUTED));
        }
    }

    pub(super) fn roster_bottom(&self) -> f32 {
        self.members().last().map_or(0.0, |(_, rect)| rect.bottom())
    }

    /// Enthralled monsters come last, since they will not stay.
    fn squad(&self) -> Vec<&'a Unit> {
        let mut squad: Vec<_> =
            self.view.units.iter().filter(|unit| unit.is_investigator() || unit.side() == Side::Squad).collect();
        squad.sort_by_key(|unit| unit.identity.side != Side::Squad);
        squad
    }

    /// A squad too large for the edge is scrolled to keep the selected one in view.
    fn members(&self) -> Vec<(&'a Unit, Rect)> {
        let squad = self.squad();
        let top = BANNER_HEIGHT + 2.0 * MARGIN;
        let height = HEIGHT + if self.view.is_travelling() { 0.0 } else { COST_HEIGHT };
        let page = ((self.bar_top() - top) / (height + GAP)) as usize;
        let chosen = squad.iter().position(|unit| Some(unit.id) == self.controller.controls.selected).unwrap_or(0);
        let places = (0..page).map(|row| Rect::new(MARGIN, top + (height + GAP) * row as f32, ROSTER_WIDTH, height));
        squad.into_iter().skip((chosen + 1).saturating_sub(page)).zip(places).collect()
    }

    /// In a band along the foot of `rect`: the numbers, and the gravest word.
    fn draw_cost(&mut self, unit: &Unit, rect: Rect) {
        let (preview, canvas) = (self.controller.preview(), &mut *self.canvas);
        let cost = &preview.latest().cost;
        let (Some(now), Some(loss)) = (preview.now.cost.of(unit.id), cost.of(unit.id)) else { return };
        let band = Rect::new(rect.x + 6.0, rect.bottom() - COST_HEIGHT - 3.0, rect.w - 12.0, COST_HEIGHT - 2.0);
        let mut words = fate_tags(loss);
        if words.is_empty() && !now.fates.is_empty() {
            words.push(Tag::bright(vec![TagPart::Text("SAVED".to_owned(), INK)], GOOD));
        }
        let is_guess = loss.is_guess && loss.fates.is_empty();
        let sum = |(before, detail)| Tag::bare(cost_parts(loss.hurt, before, is_guess, detail));
        let sums =
            Detail::ALL.map(|detail| (Some(now.hurt), detail)).into_iter().chain([(None, Detail::Bare)]).map(sum);
        let width = |tag: &Tag| tag.size(canvas.glyphs()).x;
        // The word gives up its odds before the numbers give up the cost now.
        let least = sums.clone().nth(2).map_or(0.0, |bare| width(&bare)).min(band.w / 2.0);
        let word = Tag::fitting(words, canvas.glyphs(), band.w - least);
        let sum = Tag::fitting(sums, canvas.glyphs(), band.w - word.as_ref().map_or(0.0, width));
        let Some(sum) = sum.filter(|sum| !sum.parts.is_empty() || word.is_some()) else {
            let text = if loss.is_guess { "No loss foreseen" } else { "No loss" };
            canvas.text(
                if unit.stands() { text } else { "" },
                band.center(),
                Anchor::Centre,
                Face::Sans.at(14.0, MUTED),
            );
            return;
        };
        canvas.shape(&bevelled(band, 3.0), OMEN_DARK, OMEN.with_alpha(0.6), 1.0);
        sum.draw_at(canvas, vec2(band.x + 1.0, band.center().y), Anchor::Left);
        if let Some(word) = word {
            word.draw_at(canvas, vec2(band.right(), band.center().y), Anchor::Right);
        }
    }

    fn draw_member(&mut self, unit: &Unit, rect: Rect) {
        let look = Look::of(
            self.controller.controls.selected == Some(unit.id),
            self.hotspots.add(rect, Action::Select(unit.id)),
        );
        let (canvas, kind) = (&mut *self.canvas, self.view.kind(unit));
        canvas.panel(rect, look);
        let portrait = Rect::new(rect.x + 7.0, rect.y + 7.0, 53.0, 72.0);

        let paint = if unit.stands() { Paint::PLAIN } else { Paint::DRAINED };
        canvas.portrait(&canvas.figure(self.view.content(), unit.identity.kind), portrait, paint);

        let (left, right) = (portrait.right() + 7.0, rect.right() - 9.0);
        canvas.text_within(
            &kind.name,
            vec2(left, rect.y + 16.0),
            Anchor::Left,
            Face::Serif.at(19.0, look.text()),
            right - left,
        );
        let hurt = self.controller.preview().latest().cost.of(unit.id).map(|loss| loss.hurt).unwrap_or_default();
        for (gauge, (y, losing)) in Gauge::of_unit(unit).zip([(30.0, hurt.hp), (47.0, hurt.sanity)]) {
            canvas.numbered_gauge(Rect::new(left, rect.y + y, right - left, 10.0), Gauge { losing, ..gauge });
        }

        let y = rect.y + 70.0;
        if !unit.stands() {
            canvas.text(
                &format!("Down: {}", counted(unit.body.bleeding.0, "turn")),
                vec2(left, y),
                Anchor::Left,
                Face::Sans.at(14.0, HURT),
            );
            return;
        }
        if unit.enthralled.is_some() {
            let colour = if unit.is_investigator() { MONSTER } else { GOLD };
            canvas.rect(portrait, colour.with_alpha(0.25));
            canvas.icon("enthralled", vec2(left + 8.0, y), 17.0, colour);
            canvas.text_within(
                "Enthralled",
                vec2(left + 21.0, y),
                Anchor::Left,
                Face::SansBold.at(14.0, colour),
                right - left - 21.0,
            );
            return;
        }
        if self.view.delayed.iter().any(|attack| attack.would_catch(&self.view.mission, unit, unit.at)) {
            let corner = portrait.point() + 6.0;
            canvas.disc(corner, 11.0, MARKED, INK, 1.5);
            canvas.icon("hourglass", corner, 16.0, INK);
        }
        let (ap, full) = (unit.readiness.ap.0, kind.ap.0.max(unit.readiness.ap.0));
        let step = (76.0 / full as f32).min(15.0);
        for point in (0..full).filter(|_| !self.view.is_travelling()) {
            canvas.diamond(vec2(left + 6.0 + step * point as f32, y), 6.0, point < ap);
        }
        if kind.clip > 0 {
            let colour = if unit.readiness.ammo == 0 { HURT } else { look.text() };
            let width = canvas.text(
                &unit.readiness.ammo.to_string(),
                vec2(right, y),
                Anchor::Right,
                Face::SansBold.at(14.0, colour),
            );
            canvas.icon("ammo", vec2(right - width - 11.0, y), 16.0, colour);
        }
    }
}
