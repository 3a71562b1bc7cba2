//! A unit's pips and badges.

use macroquad::color::Color;
use macroquad::math::{Vec2, vec2};

use super::Painter;
use super::figures::PlacedFigure;
use crate::content::Side;
use crate::grid::Grid;
use crate::rules::{ActiveStatus, MindState, Unit};
use crate::ui::battle::stage::Stance;
use crate::ui::gfx::Canvas;
use crate::ui::gfx::palette::{GOLD, HURT, INK, MARKED, MONSTER, MUTED, SANITY, TEXT};
use crate::ui::widgets::{Gauge, centred};

/// In cell widths. Any wider, and on hexes it would reach the heads of the two in front.
const WIDEST_GAUGE: f32 = 0.58;

impl Painter<'_> {
    /// Drawn over all figures, so that a crowd hides nobody's numbers.
    pub(super) fn draw_pips(&self, canvas: &mut Canvas, placed_figure: &PlacedFigure) {
        let (figure, size) = (placed_figure.actor.figure, self.layout.size);
        if figure.stance == Stance::Remembered {
            return canvas.icon("unknown", placed_figure.feet - Vec2::Y * size * 0.4, size * 0.36, MUTED);
        }
        let Some(unit) = self.view.unit(figure.unit) else { return };
        let losses = <[i32; 2]>::from(self.losses(unit));
        let gauges = Gauge::of_unit(unit).zip(losses).map(|(gauge, losing)| Gauge { losing, ..gauge });
        let height = (size * 0.06).round().max(4.0);
        // On squares a head is straight in front, so the gauges end just short of it.
        let rows = Gauge::of_unit(unit).count() as f32;
        let top =
            if self.layout.grid == Grid::Hex { size * 0.12 } else { size * 0.11 - (rows - 0.5) * (height + 1.0) + 2.0 };
        for (row, gauge) in gauges.enumerate() {
            let width = (gauge.most as f32 * height * 1.3).min(size * WIDEST_GAUGE);
            let bar = centred(placed_figure.feet + Vec2::Y * (top + row as f32 * (height + 1.0)), vec2(width, height));
            canvas.rect(centred(bar.center(), bar.size() + 2.5), INK);
            canvas.gauge(bar, gauge);
        }
        let radius = (size * 0.12).max(8.0);
        if unit.enthralled.is_some() {
            // In the colour of the side that it now serves.
            let (at, colour) =
                (placed_figure.feet - Vec2::Y * size * 1.02, if unit.side() == Side::Squad { GOLD } else { MONSTER });
            canvas.glow(at, Vec2::splat(radius * 3.5), colour.with_alpha(0.55));
            canvas.disc(at, radius * 1.4, INK, colour, 2.0);
            canvas.icon("enthralled", at, radius * 2.1, colour);
        }
        for (row, (icon, colour)) in self.badges(unit).into_iter().take(4).enumerate() {
            let at = placed_figure.feet + vec2(size * 0.36, -radius * (0.6 + 2.0 * row as f32));
            canvas.disc(at, radius, INK, colour, 1.2);
            canvas.icon(&icon, at, radius * 1.45, colour);
        }
    }

    fn badges(&self, unit: &Unit) -> Vec<(String, Color)> {
        let state = unit.mind.map(|mind| if mind.afflicted.is_some() { MindState::Broken } else { mind.state() });
        let is_marked = self.view.delayed.iter().any(|attack| attack.would_catch(&self.view.mission, unit, unit.at));
        let plain = [
            (is_marked, "hourglass", MARKED),
            (!unit.stands() && unit.side() == Side::Squad, "downed", HURT),
            (unit.bond.is_some(), "captive", HURT),
            (state == Some(MindState::Broken), "broken", SANITY),
            (state == Some(MindState::Touched), "touched", SANITY),
            (unit.readiness.unaware, "asleep", TEXT),
            (unit.readiness.watch.is_some(), "overwatch", GOLD),
        ];
        // What an investigator always has would crowd out what has just happened. Their card lists it.
        let placed =
            self.view.mission.scene().units.iter().find(|it| unit.mind.is_some() && *it.id == *unit.identity.label);
        let is_news =
            |it: &&ActiveStatus| placed.is_none_or(|placed| placed.statuses.iter().all(|own| own.id != it.status));
        let active =
            unit.statuses.iter().filter(is_news).map(|it| (self.view.content().status_icon_of(it.status), TEXT));
        let plain = plain.into_iter().filter(|(holds, ..)| *holds).map(|(_, icon, colour)| (icon, colour));
        plain.chain(active).map(|(icon, colour)| (icon.to_owned(), colour)).collect()
    }

    /// The HP and sanity that the proposed order could take.
    fn losses(&self, unit: &Unit) -> (i32, i32) {
        let Some((_, forecast)) = self.preview.order().and_then(|order| order.ability_use.as_ref()) else {
            return (0, 0);
        };
        (forecast.range(unit.id, |change| change.harm().0).1, forecast.range(unit.id, |change| change.dread().0).1)
    }
}
