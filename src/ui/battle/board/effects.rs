//! Shots, chains, rings and floating words.

use std::f32::consts::PI;

use macroquad::color::Color;
use macroquad::math::{Vec2, vec2};

use super::Stage;
use super::figures::Pose;
use super::layout::SQUASH;
use crate::grid::Cell;
use crate::ui::battle::playback::{Motion, Strike, Tint};
use crate::ui::gfx::palette::{GOOD, HURT, INK, LAMPLIGHT, MONSTER, MUTED, SANITY, TEXT};
use crate::ui::gfx::{Canvas, Face, ellipse};

fn colour(tint: Tint) -> Color {
    match tint {
        Tint::Plain => TEXT,
        Tint::Harm => HURT,
        Tint::Mind => SANITY,
        Tint::Boon => GOOD,
        Tint::Monster => MONSTER,
    }
}

impl Stage<'_> {
    pub(super) fn draw_bonds(&self, canvas: &mut Canvas, poses: &[Pose]) {
        let waist = |pose: &Pose| pose.foot - Vec2::Y * self.layout.size * 0.35;
        for captive in poses {
            if let Some(captor) = poses.iter().find(|captor| captive.unit.is_held_by(captor.unit.id)) {
                chain(canvas, waist(captor), waist(captive));
            }
        }
    }

    pub(super) fn draw_effects(&self, canvas: &mut Canvas) {
        for cue in self.cues() {
            let t = cue.progress();
            match &cue.motion {
                Motion::Strike { from, to, style, .. } => self.draw_strike(canvas, *from, *to, *style, t),
                Motion::Word { at, text, tint } => {
                    let rise = self.layout.size * (1.0 + 0.45 * t.sqrt()) + 21.0 * cue.stack as f32;
                    let size = if text.starts_with(['+', '−']) { 21.0 } else { 16.0 };
                    let style = Face::SansBold.at(size, colour(*tint).with_alpha((4.0 * (1.0 - t)).min(1.0)));
                    canvas.inked_text(text, self.layout.centre(*at) - Vec2::Y * rise, style);
                }
                _ => {}
            }
        }
    }

    fn draw_strike(&self, canvas: &mut Canvas, from: Cell, to: Cell, style: Strike, t: f32) {
        let (start, end, size) = (self.chest(from), self.chest(to), self.layout.size);
        let flight = (t / 0.7).min(1.0);
        match style {
            Strike::Lunge => canvas.glow(end, Vec2::splat(size * 0.4), TEXT.with_alpha(0.5 * (t * PI).sin())),
            Strike::Shot => {
                let muzzle = start + (end - start).normalize_or_zero() * size * 0.45;
                canvas.glow(muzzle, Vec2::splat(size * 0.7), LAMPLIGHT.with_alpha(0.9 * (1.0 - flight)));
                canvas.line(
                    &[muzzle.lerp(end, t * t), muzzle.lerp(end, flight.sqrt())],
                    2.5,
                    Color::from_hex(0xff_f0c8),
                );
            }
            Strike::Chain => chain(canvas, start, start.lerp(end, flight)),
            Strike::Bolt(tint) => {
                for (lag, alpha) in [(0.16, 0.3), (0.08, 0.55), (0.0, 1.0)] {
                    let along = (flight - lag).max(0.0);
                    let at = start.lerp(end, along) - Vec2::Y * (along * PI).sin() * size * 0.5;
                    canvas.glow(
                        at,
                        Vec2::splat(size * (0.3 + 2.0 * (t - 0.7).max(0.0))),
                        colour(tint).with_alpha(alpha),
                    );
                }
            }
            Strike::Ring(radius, tint) => {
                for lag in [0.0, 0.18, 0.36] {
                    let grown = ((t - lag) / (1.0 - lag)).max(0.0);
                    let radii = vec2(1.0, SQUASH) * size * (radius as f32 + 0.5) * grown;
                    canvas.outline(
                        &ellipse(self.layout.centre(from), radii),
                        3.5,
                        colour(tint).with_alpha(1.0 - grown * grown),
                    );
                }
            }
        }
    }
}

fn chain(canvas: &mut Canvas, from: Vec2, to: Vec2) {
    canvas.line(&[from, to], 5.5, INK);
    canvas.dashed(&[from, to], 5.0, 3.0, MUTED);
}
