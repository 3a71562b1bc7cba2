//! The squad, down the left edge.

use macroquad::math::{Rect, vec2};

use super::cards::counted;
use super::{BANNER_HEIGHT, MARGIN, Panels, ROSTER_WIDTH};
use crate::content::Side;
use crate::rules::Unit;
use crate::ui::battle::play::Action;
use crate::ui::gfx::palette::{GOLD, HURT, INK, MARKED, MONSTER};
use crate::ui::gfx::{Anchor, Face, Paint};
use crate::ui::widgets::{Gauge, Look};

const HEIGHT: f32 = 86.0;
const GAP: f32 = 8.0;

impl Panels<'_> {
    pub(super) fn draw_roster(&mut self) {
        let squad: Vec<_> =
            self.view.units.iter().filter(|unit| unit.is_investigator() || unit.side() == Side::Squad).collect();
        let top = BANNER_HEIGHT + 2.0 * MARGIN;
        // A squad too large for the edge is shown a page at a time.
        let page = ((self.bar_top() - top) / (HEIGHT + GAP)) as usize;
        let chosen = squad.iter().position(|unit| Some(unit.id) == self.controller.controls.selected).unwrap_or(0);
        for (row, unit) in squad.into_iter().skip(chosen / page * page).take(page).enumerate() {
            self.draw_member(unit, Rect::new(MARGIN, top + (HEIGHT + GAP) * row as f32, ROSTER_WIDTH, HEIGHT));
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
        for (gauge, y) in Gauge::of_unit(unit).zip([30.0, 47.0]) {
            canvas.numbered_gauge(Rect::new(left, rect.y + y, right - left, 10.0), gauge);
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
            let (words, colour) =
                if unit.is_investigator() { ("Enthralled", MONSTER) } else { ("Fights for you", GOLD) };
            canvas.rect(portrait, colour.with_alpha(0.25));
            canvas.icon("enthralled", vec2(left + 8.0, y), 17.0, colour);
            canvas.text_within(
                words,
                vec2(left + 21.0, y),
                Anchor::Left,
                Face::SansBold.at(14.0, colour),
                right - left - 21.0,
            );
            return;
        }
        if self.view.delayed.iter().any(|attack| attack.would_catch(&self.view.mission, unit, unit.at)) {
            let corner = portrait.point() + vec2(9.0, portrait.h - 9.0);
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
