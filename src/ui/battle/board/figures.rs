//! Units: their bases and their figures, as the stage holds them.

use std::f32::consts::{PI, TAU};

use macroquad::color::Color;
use macroquad::math::{Affine2, Rect, Vec2, vec2};

use super::Painter;
use crate::content::Side;
use crate::rules::Unit;
use crate::ui::battle::layout::Layout;
use crate::ui::battle::stage::{Actor, Leaving, Pose, Stance};
use crate::ui::gfx::palette::{FRAME, GOLD, INK, MONSTER};
use crate::ui::gfx::{Canvas, Paint, ellipse};

/// In cell widths.
const BASE: Vec2 = vec2(0.34, 0.15);
/// How far down a figure's picture its feet are.
const FEET: f32 = 146.0 / 160.0;
/// A large figure takes the first of these sizes that leaves its neighbours clear.
const LARGE: [f32; 6] = [1.65, 1.5, 1.35, 1.25, 1.15, 1.05];
/// The share of a neighbour's picture that it may cover.
const MOST_COVERED: f32 = 0.17;

/// An actor, placed on the canvas.
#[derive(Clone, Copy)]
pub(super) struct Standee {
    pub actor: Actor,
    pub feet: Vec2,
    /// Over an ordinary figure's size.
    pub scale: f32,
}

impl Standee {
    /// From the back of the board to the front.
    pub fn of_all(actors: &[Actor], layout: &Layout) -> Vec<Self> {
        let place = |actor: &Actor| {
            let scale = if actor.figure.is_large { room_for(actor, actors, layout) } else { 1.0 };
            Self { actor: *actor, feet: layout.place(actor.at) + layout.foothold(), scale }
        };
        actors.iter().map(place).collect()
    }
}

/// The picture of a figure `scale` times the ordinary size, standing at `feet`.
pub(super) fn frame(layout: &Layout, feet: Vec2, scale: f32) -> Rect {
    layout.upright(feet, layout.figure_width() * scale, FEET)
}

fn room_for(large: &Actor, all: &[Actor], layout: &Layout) -> f32 {
    let picture = |actor: &Actor, scale| frame(layout, layout.place(actor.figure.home), scale);
    let is_behind =
        |other: &&Actor| other.figure.unit != large.figure.unit && other.figure.home.y <= large.figure.home.y;
    let leaves_clear = |&scale: &f32| {
        all.iter().filter(is_behind).map(|other| picture(other, 1.0)).all(|other| {
            picture(large, scale)
                .intersect(other)
                .is_none_or(|both| both.w * both.h <= MOST_COVERED * other.w * other.h)
        })
    };
    LARGE.into_iter().find(leaves_clear).unwrap_or(1.0)
}

impl Painter<'_> {
    pub(super) fn figures(&self) -> Vec<Standee> {
        Standee::of_all(&self.stage.actors, &self.layout)
    }

    pub(super) fn draw_base(&self, canvas: &mut Canvas, &Standee { actor, feet, scale }: &Standee) {
        let radii = BASE * self.layout.size * scale.sqrt();
        let alpha = (1.0 - actor.pose.fade) * actor.leaving.map_or(1.0, |(_, t)| (1.0 - 3.0 * t).max(0.0));
        let inside = INK.with_alpha(0.8 * alpha);
        if actor.figure.side == Side::Monsters {
            let spike = |index: u8| {
                feet + Vec2::from_angle(TAU * f32::from(index) / 18.0) * radii * [1.22, 0.85][usize::from(index % 2)]
            };
            let rim: Vec<_> = (0..=18).map(spike).collect();
            canvas.fill(&[&[feet], &rim[..]].concat(), inside);
            canvas.outline(&rim[1..], 1.8, MONSTER.with_alpha(alpha));
        } else if self.selected == Some(actor.figure.unit) {
            canvas.glow(feet, radii * vec2(1.8, 2.6), GOLD.with_alpha(0.55));
            canvas.shape(&ellipse(feet, radii * 1.1), inside, Color::from_hex(0xff_eec2), 3.2);
        } else {
            let can_act = self.view.is_travelling() || self.view.unit(actor.figure.unit).is_some_and(Unit::can_act);
            canvas.shape(&ellipse(feet, radii), inside, if can_act { GOLD } else { FRAME }.with_alpha(alpha), 1.8);
        }
    }

    pub(super) fn draw_figure(&self, canvas: &mut Canvas, &Standee { actor, feet, scale }: &Standee) {
        let name = canvas.figure(self.view.content(), actor.figure.kind);
        let pose = actor.pose
            + match actor.leaving {
                None => Pose::REST,
                Some((Leaving::Dies, t)) => Pose {
                    topple: -1.4 * (t * t * 2.5).min(1.0),
                    grey: t,
                    fade: (3.0 * t - 2.0).max(0.0),
                    ..Pose::REST
                },
                Some((Leaving::Plummets, t)) => {
                    Pose { topple: t * PI, swell: Vec2::splat(-t), fade: t * t, ..Pose::REST }
                }
                Some((Leaving::Fades, t)) => Pose { grey: t, fade: t, ..Pose::REST },
            };
        let breathes = actor.figure.stance == Stance::Standing;
        let breath = if breathes { 0.014 * (self.time * 2.1 + actor.figure.unit.0 as f32 * 1.7).sin() } else { 0.0 };
        let paint = Paint { grey: pose.grey.clamp(0.0, 1.0), flash: pose.flash.clamp(0.0, 1.0), ..Paint::PLAIN };
        let is_lit = self.stage.spotlight.is_some_and(|(spotlight, _)| spotlight.unit == actor.figure.unit);
        let paint =
            paint.faded((1.0 - pose.fade).clamp(0.0, 1.0)).dimmed(if is_lit { 1.0 } else { self.outside_spotlight() });
        // A large figure is rasterised at its largest, whatever room it has.
        let drawn = if actor.figure.is_large { LARGE[0] } else { 1.0 };
        let facing = if actor.faces_left { -1.0 } else { 1.0 };
        let size =
            (Vec2::ONE + pose.swell + Vec2::Y * (breath - 0.25 * pose.kneel)) * vec2(facing, 1.0) * scale / drawn;
        let place = feet + (pose.shift - Vec2::Y * pose.lift) * self.layout.size;
        let root = Affine2::from_scale_angle_translation(size, (pose.topple + 0.6 * pose.lean) * facing, place);
        canvas.sprite_bent(&name, frame(&self.layout, Vec2::ZERO, drawn), root, paint);
    }

    /// The selected investigator, faint, where the proposed move would end.
    pub(super) fn draw_phantom(&self, canvas: &mut Canvas, figures: &[Standee]) {
        let Some(order) = self.outlook.order().filter(|order| !order.path.is_empty()) else { return };
        if let Some(standee) = figures.iter().find(|it| it.actor.figure.unit == order.unit) {
            let actor = Actor { pose: Pose { fade: 0.4, ..Pose::REST }, ..standee.actor };
            self.draw_figure(canvas, &Standee { actor, feet: self.layout.feet(order.end), ..*standee });
        }
    }
}
