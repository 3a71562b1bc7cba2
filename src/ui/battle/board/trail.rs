//! A hunt's trail, its points of interest, and the way that the squad would travel.

use macroquad::math::{Vec2, vec2};

use super::Painter;
use super::ground::scatter;
use super::marks::tag;
use crate::grid::Cell;
use crate::ui::battle::layout::SQUASH;
use crate::ui::gfx::palette::{GOLD, ICHOR, INK, TEXT};
use crate::ui::gfx::{Canvas, Paint, ellipse};

const SPLASHES: u32 = 3;

impl Painter<'_> {
    pub(super) fn draw_trail(&self, canvas: &mut Canvas) {
        let shown = canvas.bounds();
        let passed = self.view.hunt.as_ref().map_or(0, |hunt| hunt.passed);
        for mark in self.view.marks().filter(|mark| shown.contains(self.layout.centre(mark.at))) {
            let (centre, squash) = (self.layout.centre(mark.at), vec2(1.0, SQUASH));
            let way = ((self.layout.centre(mark.heading.1) - self.layout.centre(mark.heading.0)) / squash)
                .normalize_or(Vec2::X);
            let alpha = if mark.index < passed { 0.45 } else { 0.95 };
            canvas.glow(centre, squash * self.layout.size * 0.55, ICHOR.with_alpha(0.16 * alpha));
            let axes = [way, way.perp()].map(|axis| axis * squash * self.layout.size * 0.4);
            canvas.sprite_along(
                &format!("props/trail_{}", 1 + scatter(mark.at) % SPLASHES),
                centre,
                axes,
                Paint::PLAIN.faded(alpha),
            );
        }
    }

    pub(super) fn draw_site(&self, canvas: &mut Canvas, cell: Cell) {
        let Some(find) = self.finds.iter().find(|find| find.at == cell) else { return };
        let (centre, size) = (self.layout.centre(cell), self.layout.size);
        let paint = if find.is_spent { Paint { grey: 0.8, gain: 0.55, ..Paint::PLAIN } } else { Paint::PLAIN };
        if !find.is_spent {
            canvas.glow(centre, vec2(0.9, 0.7) * size, GOLD.with_alpha(0.3));
            canvas.dashed(&ellipse(centre, vec2(0.48, 0.34) * size), 5.0, 1.8, GOLD);
        }
        let name = canvas.site_figure(self.view.content(), find.kind);
        canvas.sprite(
            &name,
            self.layout.upright(centre, 0.95, super::scenery::FOOT),
            paint.faded(self.clarity(centre)),
        );
    }

    pub(super) fn draw_journey(&self, canvas: &mut Canvas) {
        let Some(leg) = &self.preview.journey else { return };
        let points: Vec<_> = [leg.from].iter().chain(&leg.path).map(|&cell| self.layout.centre(cell)).collect();
        canvas.line(&points, 5.0, INK.with_alpha(0.7));
        canvas.arrow(&points, 2.2, TEXT, true);
        if let [_, .., end] = points[..] {
            tag(canvas, end + Vec2::Y * self.layout.size * 0.45, &format!("+{} dread", leg.dread), GOLD);
        }
    }
}
