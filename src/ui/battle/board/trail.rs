//! A hunt's trail, its points of interest, and the way that the squad would travel.

use std::collections::BTreeSet;

use macroquad::math::{Vec2, vec2};

use super::Painter;
use super::ground::scatter;
use super::marks::{Border, tag};
use crate::grid::Cell;
use crate::narration::branch_name;
use crate::rules::Mark;
use crate::ui::battle::layout::SQUASH;
use crate::ui::gfx::palette::{GOLD, HURT, ICHOR, INK, MONSTER, TEXT};
use crate::ui::gfx::{Canvas, Paint, ellipse};

const SPLASHES: u32 = 3;
/// Prints grow brighter and wetter over this many steps behind the prey.
const COLD: f32 = 60.0;

impl Painter<'_> {
    pub(super) fn draw_trail(&self, canvas: &mut Canvas) {
        let shown = canvas.bounds();
        let Some(hunt) = &self.view.hunt else { return };
        let prints =
            self.view.mission.prey().and_then(|prey| prey.prints.as_ref()).map(|name| format!("prints/{name}"));
        let fresh = self.view.steps_behind().map_or(0.7, |steps| 1.0 - (steps as f32 / COLD).min(1.0));
        let is_passed_over = |mark: &Mark| {
            mark.branch.is_some_and(|it| hunt.taken.iter().any(|taken| taken.fork == it.fork && *taken != it))
        };
        for mark in self.view.marks().filter(|mark| shown.contains(self.layout.centre(mark.at))) {
            let (centre, squash) = (self.layout.centre(mark.at), vec2(1.0, SQUASH));
            let way = ((self.layout.centre(mark.heading.1) - self.layout.centre(mark.heading.0)) / squash)
                .normalize_or(Vec2::X);
            let alpha = if mark.index < hunt.passed || is_passed_over(&mark) { 0.4 } else { 0.75 + 0.25 * fresh };
            canvas.glow(centre, squash * self.layout.size * 0.55, ICHOR.with_alpha((0.06 + 0.2 * fresh) * alpha));
            let axes = [way, way.perp()].map(|axis| axis * squash * self.layout.size * 0.4);
            let splash = || format!("props/trail_{}", 1 + scatter(mark.at) % SPLASHES);
            canvas.sprite_along(&prints.clone().unwrap_or_else(splash), centre, axes, Paint::PLAIN.faded(alpha));
        }
        self.draw_waking_ground(canvas);
        self.draw_barred_ground(canvas);
    }

    /// A ring in each cell, so that colour is not the only sign.
    fn draw_waking_ground(&self, canvas: &mut Canvas) {
        if self.view.unaware_monsters().next().is_none() {
            return;
        }
        let ground = self.view.waking_ground();
        let cells: BTreeSet<_> =
            self.cells.iter().copied().filter(|&it| ground.contains(it) && self.view.board.is_walkable(it)).collect();
        self.region(canvas, &cells, MONSTER, 0.13, Border::Dashed);
        for &cell in &cells {
            canvas.outline(
                &ellipse(self.layout.centre(cell), vec2(0.1, 0.1 * SQUASH) * self.layout.size),
                1.4,
                MONSTER.with_alpha(0.6),
            );
        }
    }

    /// A cross on each cell that a bolting prey dares not run on.
    fn draw_barred_ground(&self, canvas: &mut Canvas) {
        for &cell in &self.preview.barred {
            for arm in [vec2(0.16, 0.12), vec2(0.16, -0.12)].map(|arm| arm * self.layout.size) {
                let ends = [self.layout.centre(cell) - arm, self.layout.centre(cell) + arm];
                canvas.line(&ends, 5.0, INK.with_alpha(0.7));
                canvas.line(&ends, 2.5, GOLD);
            }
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
        if let Some(leg) = &self.preview.journey {
            let walked = leg.wakes_at.filter(|_| !leg.is_halted()).unwrap_or(leg.path.len());
            let points: Vec<_> =
                [leg.from].iter().chain(&leg.path[..walked]).map(|&cell| self.layout.centre(cell)).collect();
            canvas.line(&points, 5.0, INK.with_alpha(0.7));
            canvas.arrow(&points, 2.2, if leg.is_halted() { HURT } else { TEXT }, true);
            let (text, border) = match leg.wakes_at {
                None => (format!("+{} dread", leg.dread), GOLD),
                Some(0) => ("Wakes them, and they act first".to_owned(), HURT),
                Some(_) => ("Halts before the pack".to_owned(), MONSTER),
            };
            if let [_, .., end] = points[..] {
                tag(canvas, end + Vec2::Y * self.layout.size * 0.45, &text, border);
            }
        }
        if let Some(fork) = self.view.open_fork() {
            for (way, signs) in fork.branches.iter().enumerate() {
                tag(
                    canvas,
                    self.layout.centre(signs.towards),
                    &format!("{}: {}", way + 1, branch_name(fork, way)),
                    ICHOR,
                );
            }
        }
    }
}
