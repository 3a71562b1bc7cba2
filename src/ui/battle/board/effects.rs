//! What the stage holds besides figures and words: decals, traces, particles, lights and the spotlight.

use std::f32::consts::PI;

use macroquad::color::Color;
use macroquad::math::{Vec2, vec2};

use super::Painter;
use super::figures::PlacedFigure;
use crate::grid::Terrain;
use crate::ui::battle::layout::SQUASH;
use crate::ui::battle::stage::{Matter, Stain, Trace};
use crate::ui::gfx::palette::{FIRE, INK, TEXT};
use crate::ui::gfx::{Canvas, Paint, ellipse};

impl Painter<'_> {
    pub(super) fn draw_bonds(&self, canvas: &mut Canvas, figures: &[PlacedFigure]) {
        let waist = |placed_figure: &PlacedFigure| placed_figure.feet - Vec2::Y * self.layout.size * 0.35;
        let figures: Vec<_> = figures.iter().filter(|figure| !figure.is_ghost).collect();
        for captive in &figures {
            let bond = self.view.unit(captive.actor.figure.unit).and_then(|unit| unit.bond);
            if let Some(captor) = figures.iter().find(|it| bond.is_some_and(|bond| bond.captor == it.actor.figure.unit))
            {
                self.chain(canvas, waist(captor), waist(captive), 0.15);
            }
        }
    }

    pub(super) fn draw_decals(&self, canvas: &mut Canvas) {
        let takes_marks = |cell| matches!(self.view.board.at(cell), Terrain::Floor | Terrain::Door(_));
        for placed in self.stage.decals.iter().filter(|it| takes_marks(it.what.cell)) {
            let (decal, at) = (placed.what, self.layout.place(placed.at));
            let lit = self.prop_paint(decal.cell).faded(placed.progress);
            let (name, paint, squash) = match decal.stain {
                Stain::Remains => {
                    canvas.sprite("props/remains", self.layout.upright(at, 2.0 * decal.radius, 0.82), lit);
                    continue;
                }
                Stain::Scorch => ("props/scorch", lit, 0.75),
                Stain::Splash(colour) => {
                    let tint = Color::from_vec(lit.tint.to_vec() * colour.to_vec());
                    ("props/splash", Paint { tint, ..lit }.dimmed(0.72).faded(0.9), 0.6)
                }
            };
            // Few sizes, since each is rasterised.
            let radius = (decal.radius * 10.0).round() / 10.0 * self.layout.size;
            let axes = [decal.way, decal.way.perp()].map(|axis| axis * vec2(1.0, squash) * radius);
            canvas.sprite_along(name, at, axes, paint);
        }
    }

    /// Darkens the ground, but for a pool of light at one figure's feet.
    pub(super) fn draw_spotlight(&self, canvas: &mut Canvas) {
        let Some((spotlight, strength)) = self.stage.spotlight else { return };
        canvas.rect(canvas.bounds(), INK.with_alpha(0.62 * strength));
        if let Some(actor) = self.stage.actors.iter().find(|actor| actor.figure.unit == spotlight.unit) {
            let (feet, size) = (self.layout.place(actor.at) + self.layout.foothold(), self.layout.size);
            canvas.shine(feet, vec2(1.8, 1.0) * size, spotlight.colour.with_alpha(0.5 * strength));
            canvas.shine(
                feet - Vec2::Y * size * 0.7,
                vec2(0.9, 1.7) * size,
                spotlight.colour.with_alpha(0.35 * strength),
            );
        }
    }

    /// The share of its light that whatever stands outside the spotlight keeps.
    pub(super) fn outside_spotlight(&self) -> f32 {
        self.stage.spotlight.map_or(1.0, |(_, strength)| 1.0 - 0.55 * strength)
    }

    /// The traces that lie under the figures.
    pub(super) fn draw_ground_traces(&self, canvas: &mut Canvas) {
        let size = self.layout.size;
        for &(trace, t) in &self.stage.traces {
            match trace {
                Trace::Sigil { at, colour } => {
                    let (centre, squash, alpha) =
                        (self.layout.place(at), vec2(1.0, 0.7), (2.0 * (t * PI).sin()).min(1.0));
                    let way = Vec2::from_angle(if self.comfort.motion { t * 1.5 } else { 0.0 }) * size * 0.7;
                    canvas.shine(centre, squash * size * 1.2, colour.with_alpha(0.4 * alpha));
                    let paint = Paint::from(colour).faded(alpha);
                    canvas.sprite_along("props/sigil", centre, [way * squash, way.perp() * squash], paint);
                }
                Trace::Ring { at, radius, colour } => {
                    let rim = ellipse(self.layout.place(at), vec2(1.0, 0.85 * SQUASH) * size * radius * t.sqrt());
                    canvas.outline(&rim, 12.0, colour.with_alpha(0.25 * (1.0 - t)));
                    canvas.outline(&rim, 3.5, colour.with_alpha(1.0 - t * t));
                }
                Trace::Flare { cell, colour } if self.light.is_known(cell) => {
                    let strength = if self.comfort.flashes { 1.0 - t * t } else { 0.6 * (t * PI).sin() };
                    canvas.shape(
                        &self.layout.corners(cell),
                        colour.with_alpha(0.55 * strength),
                        colour.with_alpha(strength),
                        2.5,
                    );
                }
                Trace::Flare { .. }
                | Trace::Beam { .. }
                | Trace::Slash { .. }
                | Trace::Shot { .. }
                | Trace::Chain { .. }
                | Trace::Bolt { .. }
                | Trace::Ripple { .. } => {}
            }
        }
    }

    pub(super) fn draw_effects(&self, canvas: &mut Canvas) {
        let size = self.layout.size;
        for light in &self.stage.lights {
            let colour = light.what.colour.with_alpha(0.55 * (1.0 - light.progress));
            canvas.shine(self.layout.place(light.at), Vec2::splat(light.what.radius * size), colour);
        }
        for &(trace, t) in &self.stage.traces {
            self.draw_trace(canvas, trace, t);
        }
        for particle in &self.stage.particles {
            let (at, t, colour) = (self.layout.place(particle.at), particle.progress, particle.what.colour);
            let radius = particle.what.radius * size;
            match particle.what.matter {
                Matter::Drop => canvas.disc(at, radius * (1.0 - t.powi(4)), colour, INK.with_alpha(1.0 - t), 1.0),
                Matter::Mote => canvas.shine(at, vec2(1.0, 2.0) * radius, colour.with_alpha((t * PI).sin())),
                Matter::Smoke => canvas.glow(at, Vec2::splat(radius * (0.6 + t)), colour.with_alpha(0.5 * (1.0 - t))),
            }
        }
    }

    fn draw_trace(&self, canvas: &mut Canvas, trace: Trace, t: f32) {
        let (size, place) = (self.layout.size, |at| self.layout.place(at));
        match trace {
            Trace::Slash { at, way } => {
                let across = vec2(way.x.signum(), 0.0) * size * 0.45;
                let at = place(at) + vec2(across.x, size) * 0.25 * (t - 0.5);
                canvas.sprite_along(
                    "props/slash",
                    at,
                    [across, Vec2::Y * size * 0.45],
                    Paint::from(TEXT).faded(1.0 - t * t),
                );
            }
            Trace::Shot { from, to } => {
                let (muzzle, end, way) = (place(from), place(to), (to - from).normalize_or(Vec2::X));
                if self.comfort.flashes {
                    let axes = [way, way.perp()].map(|axis| axis * size * 0.45);
                    canvas.sprite_along("props/flash", muzzle, axes, Paint::PLAIN.faded(1.0 - t * t));
                }
                let tracer = [muzzle.lerp(end, t * t), muzzle.lerp(end, (t * 1.7).min(1.0).sqrt())];
                canvas.line(&tracer, 6.0, FIRE.with_alpha(0.35));
                canvas.line(&tracer, 2.2, Color::from_hex(0xff_f0c8));
            }
            Trace::Chain { from, to } => self.chain(canvas, place(from), place(from.lerp(to, t)), -2.0 * (1.0 - t) * t),
            Trace::Bolt { from, to, colour } => {
                for lag in (0..7).map(|ember| ember as f32 / 7.0) {
                    let along = (t - 0.3 * lag).max(0.0);
                    let at = place(from.lerp(to, along) - Vec2::Y * (along * PI).sin() * 0.6);
                    canvas.shine(at, Vec2::splat(size * 0.3 * (1.0 - 0.6 * lag)), colour);
                }
            }
            Trace::Ripple { at, colour } => {
                let rim = ellipse(place(at), Vec2::splat(size * 0.5 * (1.0 - t)));
                canvas.outline(&rim, 2.5, colour.with_alpha((t * PI).sin()));
            }
            Trace::Beam { from, to, colour } => {
                let (ends, width) =
                    ([place(from), place(from.lerp(to, (t * 3.0).min(1.0)))], size * 0.2 * (1.0 - t * t));
                canvas.line(&ends, width, colour.with_alpha(0.55));
                canvas.line(&ends, width * 0.35, TEXT.with_alpha(0.9));
            }
            Trace::Ring { .. } | Trace::Sigil { .. } | Trace::Flare { .. } => {}
        }
    }

    /// `sag` is in cell widths.
    fn chain(&self, canvas: &mut Canvas, from: Vec2, to: Vec2, sag: f32) {
        let (link, bow) = (self.layout.size * 0.09, Vec2::Y * sag * self.layout.size);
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
