//! What is drawn on the ground before an order is given: reach, threat, targets, the area and the path.

use std::collections::BTreeSet;

use macroquad::color::Color;
use macroquad::math::{Vec2, vec2};

use super::Painter;
use crate::content::Side;
use crate::grid::Cell;

use crate::ui::battle::play::{Order, Proposal};
use crate::ui::gfx::palette::{FIRE, FOCUS, GOLD, GOOD, HP, HURT, INK, MONSTER, TEXT};
use crate::ui::gfx::{Anchor, Canvas, Face};
use crate::ui::widgets::{bevelled, centred};

#[derive(Clone, Copy)]
pub(super) enum Border {
    Solid,
    Dashed,
}

impl Painter<'_> {
    pub(super) fn draw_marks(&self, canvas: &mut Canvas) {
        let preview = self.preview;
        self.region(canvas, &preview.threat, HP, 0.08, Border::Solid);
        for &cell in &preview.threat {
            // Hatched, so that colour is not the only sign.
            for offset in [-0.17, 0.0, 0.17] {
                let ends = [vec2(offset - 0.1, 0.13), vec2(offset + 0.1, -0.13)];
                canvas.line(
                    &ends.map(|end| self.layout.centre(cell) + end * self.layout.size),
                    1.2,
                    HURT.with_alpha(0.35),
                );
            }
        }
        for (&cell, footing) in preview.footings.iter().filter(|(_, footing)| footing.for_squad.is_ne()) {
            let colour = if footing.for_squad.is_lt() { GOOD } else { HP };
            canvas.fill(&self.layout.shrunk(cell, 0.93), colour.with_alpha(0.2));
        }
        self.region(canvas, &preview.reach_with_attack, GOLD, 0.0, Border::Dashed);
        self.region(canvas, &preview.reach, GOLD, 0.0, Border::Solid);
        self.region(canvas, &preview.targets, TEXT, 0.05, Border::Solid);
        if preview.is_delayed {
            self.draw_targets(canvas, &preview.area, Border::Dashed);
        } else {
            self.region(canvas, &preview.area, FIRE, 0.26, Border::Solid);
        }
        self.region(canvas, &preview.backlash, HP, 0.3, Border::Dashed);
        if let Some(cell) = preview.pointed.filter(|_| preview.proposal != Proposal::Nothing) {
            let colour = if matches!(preview.proposal, Proposal::Refused(..)) { TEXT.with_alpha(0.3) } else { TEXT };
            canvas.shape(&self.layout.shrunk(cell, 0.95), colour.with_alpha(0.1 * colour.a), colour, 2.2);
        }
        if let Some(order) = preview.order() {
            self.draw_path(canvas, order);
        }
    }

    /// A bracket at each corner of the keyboard's cell.
    pub(super) fn draw_cursor(&self, canvas: &mut Canvas) {
        let corners = self
            .cursor
            .filter(|_| self.view.turn.side == Side::Squad)
            .map(|cell| self.layout.shrunk(cell, 1.06))
            .unwrap_or_default();
        for (index, &corner) in corners.iter().enumerate() {
            let towards = |step: usize| corner.lerp(corners[(index + step) % corners.len()], 0.3);
            let bracket = [towards(corners.len() - 1), corner, towards(1)];
            canvas.line(&bracket, 6.0, INK);
            canvas.line(&bracket, 3.0, FOCUS);
        }
    }

    pub(super) fn region(&self, canvas: &mut Canvas, cells: &BTreeSet<Cell>, colour: Color, wash: f32, border: Border) {
        for &cell in cells.iter().filter(|_| wash > 0.0) {
            canvas.fill(&self.layout.corners(cell), colour.with_alpha(wash));
        }
        let edges =
            || cells.iter().flat_map(|&cell| self.layout.edges(cell)).filter(|edge| !cells.contains(&edge.across));
        for edge in edges() {
            canvas.line(&[edge.from, edge.to], 4.5, INK.with_alpha(0.6));
        }
        for edge in edges() {
            match border {
                Border::Solid => canvas.line(&[edge.from, edge.to], 2.2, colour.with_alpha(0.9)),
                Border::Dashed => canvas.dashed(&[edge.from, edge.to], 4.0, 1.8, colour.with_alpha(0.9)),
            }
        }
    }

    fn draw_path(&self, canvas: &mut Canvas, order: &Order) {
        let start = self.view.unit(order.unit).map(|unit| unit.at);
        let points: Vec<_> = start.iter().chain(&order.path).map(|&cell| self.layout.centre(cell)).collect();
        canvas.line(&points, 5.5, INK);
        canvas.line(&points, 2.5, TEXT);
        for &cell in &order.path {
            let colour = if self.view.hazard_at(cell).is_some() { HP } else { TEXT };
            canvas.disc(self.layout.centre(cell), 4.5, colour, INK, 1.5);
        }
    }

    /// What must be seen over the figures: the line of fire, and where a shove or a dodge would end.
    pub(super) fn draw_order_lines(&self, canvas: &mut Canvas) {
        let Some(order) = self.preview.order() else { return };
        if let Some((_, forecast)) = &order.ability_use {
            canvas.dashed(&[self.chest(order.end), self.chest(forecast.impact.centre)], 7.0, 2.0, GOLD);
            for change in &forecast.outcomes[0].changes {
                let from = if change.unit == order.unit {
                    Some(order.end)
                } else {
                    self.view.unit(change.unit).map(|it| it.at)
                };
                if let Some((from, to)) = from.zip(change.moved_to) {
                    canvas.arrow(&[self.layout.centre(from), self.layout.centre(to)], 2.5, GOLD, false);
                }
            }
        }
        for (dodger, to) in self.preview.dodges.iter().filter_map(|it| Some((self.view.unit(it.unit)?, it.to))) {
            canvas.arrow(&[self.layout.feet(dodger.at), self.layout.feet(to)], 2.5, MONSTER, true);
        }
    }
}

pub(super) fn tag(canvas: &mut Canvas, centre: Vec2, text: &str, border: Color) {
    let style = Face::SansBold.at(14.0, GOLD);
    let frame = centred(centre, vec2(canvas.measure(text, style) + 10.0, 19.0));
    canvas.shape(&bevelled(frame, 4.0), INK, border, 1.2);
    canvas.text(text, centre, Anchor::Centre, style);
}
