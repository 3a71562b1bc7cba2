//! Shots, chains, rings, sprays and floating words.

use std::f32::consts::{PI, TAU};

use macroquad::color::Color;
use macroquad::math::{Vec2, vec2};

use super::Stage;
use super::figures::Pose;
use super::ground::scatter;
use super::layout::SQUASH;
use crate::grid::Cell;
use crate::rules::Gait;
use crate::ui::battle::playback::{Motion, Strike, Tint};
use crate::ui::gfx::palette::{FIRE, GOOD, HP, HURT, ICHOR, INK, LAMPLIGHT, MONSTER, MUTED, SANITY, TEXT};
use crate::ui::gfx::{Canvas, Face, Paint, arc, ellipse};

/// The share of a strike's time at which it lands.
const LANDING: f32 = 0.7;
/// In cell widths.
pub(super) const LEAP_HEIGHT: f32 = 1.1;

fn colour(tint: Tint) -> Color {
    match tint {
        Tint::Plain => TEXT,
        Tint::Harm => HURT,
        Tint::Mind => SANITY,
        Tint::Boon => GOOD,
        Tint::Monster => MONSTER,
    }
}

/// How far `t` is through the stretch from `from` to `to`.
fn stretch(t: f32, from: f32, to: f32) -> f32 {
    ((t - from) / (to - from)).clamp(0.0, 1.0)
}

impl Stage<'_> {
    pub(super) fn draw_bonds(&self, canvas: &mut Canvas, poses: &[Pose]) {
        let waist = |pose: &Pose| pose.foot - Vec2::Y * self.layout.size * 0.45;
        for captive in poses {
            if let Some(captor) = poses.iter().find(|captor| captive.unit.is_held_by(captor.unit.id)) {
                self.chain(canvas, waist(captor), waist(captive), 0.15);
            }
        }
    }

    /// Those that lie on the ground, under the figures.
    pub(super) fn draw_circles(&self, canvas: &mut Canvas) {
        for cue in self.cues() {
            let (cell, colour) = match cue.motion {
                Motion::Strike { to, style: Strike::Summon, .. } => (to, ICHOR),
                Motion::Strike { from, style: Strike::Bolt(tint) | Strike::Blast(_, tint), .. } => (from, colour(tint)),
                _ => continue,
            };
            let (t, centre, squash) = (cue.progress(), self.layout.centre(cell), vec2(1.0, 0.7));
            let (way, alpha) = (Vec2::from_angle(t * 1.5) * self.layout.size * 0.8, (2.0 * (t * PI).sin()).min(1.0));
            canvas.shine(centre, squash * self.layout.size * 1.2, colour.with_alpha(0.4 * alpha));
            canvas.sprite_along(
                "props/sigil",
                centre,
                [way * squash, way.perp() * squash],
                Paint::from(colour).faded(alpha),
            );
        }
    }

    pub(super) fn draw_effects(&self, canvas: &mut Canvas) {
        let size = self.layout.size;
        for cue in self.cues() {
            let t = cue.progress();
            match cue.motion {
                Motion::Strike { from, to, style, .. } => self.draw_strike(canvas, from, to, style, t),
                Motion::Spray { at, tint } => self.draw_spray(canvas, at, tint, t),
                Motion::Move { from, to, gait: Gait::Leap, .. } => {
                    let path = arc(self.chest(from), self.chest(to), Vec2::NEG_Y * LEAP_HEIGHT * size);
                    let gone = (t * path.len() as f32) as usize;
                    canvas.dashed(&path[..gone.saturating_sub(2)], 6.0, 2.5, TEXT.with_alpha(0.6));
                    self.ring(canvas, to, 0.75, stretch(t, 0.6, 1.0), MUTED);
                }
                _ => {}
            }
        }
        for cue in self.cues() {
            if let Motion::Word { at, text, tint } = &cue.motion {
                let t = cue.progress();
                let rise = size * (1.2 + 0.45 * (1.0 - (1.0 - t).powi(4))) + 25.0 * cue.stack as f32;
                let (face, height) =
                    if text.starts_with(['+', '−']) { (Face::SansBold, 25.0) } else { (Face::Serif, 22.0) };
                let style = face.at(height, colour(*tint).with_alpha((4.0 * (1.0 - t)).min(1.0)));
                let at = self.layout.centre(*at) - Vec2::Y * rise;
                canvas.inked_text(text, at.max(vec2(f32::MIN, 80.0 + 25.0 * cue.stack as f32)), style);
            }
        }
    }

    fn draw_strike(&self, canvas: &mut Canvas, from: Cell, to: Cell, style: Strike, t: f32) {
        let (start, end, size) = (self.chest(from), self.chest(to), self.layout.size);
        let (flight, after, way) =
            (stretch(t, 0.0, LANDING), stretch(t, LANDING, 1.0), (end - start).normalize_or(Vec2::X));
        match style {
            Strike::Lunge => {
                let (cut, across) = (stretch(t, 0.4, 1.0), vec2(way.x.signum(), 0.0) * size * 0.5);
                let at = end + vec2(across.x, size) * 0.25 * (cut - 0.5);
                canvas.sprite_along(
                    "props/slash",
                    at,
                    [across, Vec2::Y * size * 0.5],
                    Paint::from(TEXT).faded((cut * PI).sin()),
                );
            }
            Strike::Shot => {
                let (muzzle, blaze) = (start + way * size * 0.5 - Vec2::Y * size * 0.15, 1.0 - stretch(t, 0.1, 0.5));
                canvas.shine(muzzle, Vec2::splat(size * 1.6), LAMPLIGHT.with_alpha(0.5 * blaze * self.flash));
                let axes = [way, way.perp()].map(|axis| axis * size * 0.6);
                canvas.sprite_along("props/flash", muzzle, axes, Paint::PLAIN.faded(blaze * self.flash));
                canvas.glow(
                    muzzle - Vec2::Y * size * 0.3 * t,
                    Vec2::splat(size * (0.15 + 0.3 * t)),
                    MUTED.with_alpha(0.5 * (t * PI).sin()),
                );
                let tracer = [muzzle.lerp(end, t * t), muzzle.lerp(end, flight.sqrt())];
                canvas.line(&tracer, 6.0, FIRE.with_alpha(0.35));
                canvas.line(&tracer, 2.2, Color::from_hex(0xff_f0c8));
            }
            Strike::Chain => self.chain(canvas, start, start.lerp(end, flight), -0.5 * (1.0 - flight) * flight * 4.0),
            Strike::Bolt(tint) | Strike::Blast(_, tint) => {
                let colour = if matches!(style, Strike::Blast(_, Tint::Harm)) { FIRE } else { colour(tint) };
                for lag in (0..7).map(|ember| ember as f32 / 7.0) {
                    let along = (flight - 0.3 * lag).max(0.0);
                    let at = start.lerp(end, along) - Vec2::Y * (along * PI).sin() * size * 0.7;
                    canvas.shine(at, Vec2::splat(size * 0.36 * (1.0 - 0.6 * lag)), colour.with_alpha(1.0 - after));
                }
                let radius = if let Strike::Blast(radius, _) = style { radius as f32 + 0.5 } else { 0.6 };
                self.ring(canvas, to, radius, after, colour);
                let glare = colour.with_alpha(0.7 * (after * PI).sin() * self.flash);
                canvas.shine(self.layout.centre(to), vec2(1.0, SQUASH) * size * radius * 1.3, glare);
            }
            Strike::Summon => self.motes(canvas, to, ICHOR, t),
            Strike::Ring(radius, tint) => {
                for lag in [0.0, 0.18, 0.36] {
                    self.ring(canvas, from, radius as f32 + 0.5, stretch(t, lag, 1.0), colour(tint));
                }
            }
        }
    }

    /// Blood or ichor from a wound, ripples from a mind, and motes from a healing.
    fn draw_spray(&self, canvas: &mut Canvas, cell: Cell, tint: Tint, t: f32) {
        let (chest, size) = (self.chest(cell), self.layout.size);
        match tint {
            Tint::Boon => self.motes(canvas, cell, GOOD, t),
            Tint::Mind => {
                for grown in [0.0, 0.25].map(|lag| stretch(t, lag, 1.0)) {
                    let rim = ellipse(chest - Vec2::Y * size * 0.5, Vec2::splat(size * 0.55 * (1.0 - grown)));
                    canvas.outline(&rim, 2.5, SANITY.with_alpha((grown * PI).sin()));
                }
            }
            Tint::Plain | Tint::Harm | Tint::Monster => {
                for (turn, speed) in specks(cell) {
                    let thrown = Vec2::from_angle(turn * TAU) * (0.3 + 0.6 * speed) - Vec2::Y * 0.5;
                    let at = chest + (thrown * t.sqrt() + Vec2::Y * t * t) * size;
                    let colour = if tint == Tint::Monster { ICHOR } else { HP };
                    canvas.disc(at, size * (0.03 + 0.04 * speed) * (1.0 - t * t), colour, INK.with_alpha(1.0 - t), 1.0);
                }
            }
        }
    }

    fn motes(&self, canvas: &mut Canvas, cell: Cell, colour: Color, t: f32) {
        for (across, speed) in specks(cell) {
            let at = self.layout.centre(cell) + vec2(across - 0.5, -t * (0.5 + speed)) * self.layout.size;
            canvas.shine(at, vec2(0.07, 0.16) * self.layout.size, colour.with_alpha((t * PI).sin()));
        }
    }

    /// `radius` is in cells, once it has `grown` to 1.
    fn ring(&self, canvas: &mut Canvas, cell: Cell, radius: f32, grown: f32, colour: Color) {
        if grown > 0.0 {
            let rim = ellipse(self.layout.centre(cell), vec2(1.0, SQUASH) * self.layout.size * radius * grown.sqrt());
            canvas.outline(&rim, 12.0, colour.with_alpha(0.25 * (1.0 - grown)));
            canvas.outline(&rim, 3.5, colour.with_alpha(1.0 - grown * grown));
        }
    }

    /// `sag` is in cell widths.
    fn chain(&self, canvas: &mut Canvas, from: Vec2, to: Vec2, sag: f32) {
        let (link, bow) = (self.layout.size * 0.11, Vec2::Y * sag * self.layout.size);
        let links = (from.distance(to) / link).ceil().max(1.0);
        let point = |index: u16| {
            let t = f32::from(index) / links;
            from.lerp(to, t) + bow * 4.0 * t * (1.0 - t)
        };
        for index in 0..links as u16 {
            let (ends, width) = ([point(index), point(index + 1)], link * if index % 2 == 0 { 0.7 } else { 0.3 });
            canvas.line(&ends, width + 3.0, INK);
            canvas.line(&ends, width, Color::from_hex(0xc0_c4cc));
            if index % 2 == 0 {
                canvas.line(&[ends[0].lerp(ends[1], 0.25), ends[0].lerp(ends[1], 0.75)], width * 0.35, INK);
            }
        }
    }
}

/// Pairs of numbers from 0 to 1 that look random, and are the same in every frame.
fn specks(cell: Cell) -> impl Iterator<Item = (f32, f32)> {
    let bytes = (0..11).map(move |index| scatter(cell.offset(index, 99)).to_le_bytes());
    bytes.map(|[a, b, ..]| (f32::from(a) / 255.0, f32::from(b) / 255.0))
}
