//! Units: their bases and figures, and how they move.

use std::f32::consts::{PI, TAU};

use macroquad::color::Color;
use macroquad::math::{Affine2, Vec2, vec2};

use super::Stage;
use super::effects::LEAP_HEIGHT;
use crate::content::Side;
use crate::rules::{Gait, Track, Unit};
use crate::ui::battle::playback::{Motion, Strike};
use crate::ui::gfx::palette::{FRAME, GOLD, INK, MONSTER};
use crate::ui::gfx::{Canvas, Paint, ellipse};

/// In cell widths.
const WIDTH: f32 = 1.16;
const BASE: Vec2 = vec2(0.4, 0.23);
/// A unit fades less than scenery does, since it must still be told apart.
const FAINTEST: f32 = 0.68;
/// The lean of one who lies on the ground.
const FALLEN: f32 = -1.4;
/// How far down a figure's picture its feet are.
const FEET: f32 = 146.0 / 160.0;

/// Where and how a unit is drawn in this frame.
#[derive(Clone, Copy)]
pub(super) struct Pose<'a> {
    pub unit: &'a Unit,
    pub foot: Vec2,
    lift: f32,
    /// Radians forwards.
    lean: f32,
    /// Its height, over its usual height.
    stretch: f32,
    paint: Paint,
}

impl<'a> Stage<'a> {
    pub(super) fn poses(&self) -> Vec<Pose<'a>> {
        let mut poses: Vec<_> = self.view.units.iter().map(|unit| self.pose(unit)).collect();
        poses.extend(self.playback.iter().flat_map(|playback| playback.lost_sight_of()).map(|unit| self.pose(unit)));
        for cue in self.cues() {
            if let Motion::Vanish(unit) = &cue.motion {
                let (t, pose) = (cue.progress(), self.at_rest(unit));
                let paint = Paint { flash: 0.6 * (1.0 - t).powi(3) * self.flash, grey: t, ..Paint::PLAIN };
                let lean = pose.lean.min(FALLEN * (t * t * 2.5).min(1.0));
                poses.push(Pose { lean, paint: paint.faded((3.0 * (1.0 - t)).min(1.0)), ..pose });
            }
        }
        poses.sort_by(|a, b| a.foot.y.total_cmp(&b.foot.y));
        poses
    }

    fn at_rest(&self, unit: &'a Unit) -> Pose<'a> {
        let (foot, is_down) = (self.layout.centre(unit.at), !unit.stands() && unit.side() == Side::Squad);
        let breath = (self.time * 2.1 + unit.id.0 as f32 * 1.7).sin() * f32::from(!is_down && !is_ghost(unit));
        let paint = if is_down { Paint { grey: 0.7, gain: 0.85, ..Paint::PLAIN } } else { Paint::PLAIN };
        Pose { unit, foot, lift: 0.0, lean: FALLEN * f32::from(is_down), stretch: 1.0 + 0.014 * breath, paint }
    }

    fn pose(&self, unit: &'a Unit) -> Pose<'a> {
        let mut pose = self.at_rest(unit);
        if is_ghost(unit) {
            pose.paint = Paint { grey: 1.0, ..Paint::PLAIN }.faded(0.4);
        }
        for cue in self.cues() {
            let (t, swell) = (cue.progress(), (cue.progress() * PI).sin());
            match cue.motion {
                Motion::Move { unit: mover, from, to, gait } if mover == unit.id => {
                    pose.foot = self.layout.centre(from).lerp(self.layout.centre(to), t);
                    let stride = if (to.x + to.y) % 2 == 0 { 1.0 } else { -1.0 };
                    (pose.lift, pose.lean) = match gait {
                        Gait::Leap => (LEAP_HEIGHT * 4.0 * t * (1.0 - t), 0.7 * (t - 0.5) * swell),
                        Gait::Walk | Gait::March => {
                            (0.07 * swell * self.shake, 0.05 + 0.05 * stride * swell * self.shake)
                        }
                        Gait::Dodge => (0.1, 0.3),
                        Gait::Pushed | Gait::Pulled | Gait::Dragged => (0.0, pose.lean.min(-0.3)),
                    };
                }
                Motion::Strike { unit: user, from, to, style } if user == unit.id => {
                    let way =
                        (self.layout.centre(to) - self.layout.centre(from)).normalize_or_zero() * self.layout.size;
                    match style {
                        Strike::Lunge => {
                            // It draws back, and then springs.
                            let spring = (t * t * PI).sin() - 0.35 * (t * 2.5 * PI).min(PI).sin();
                            (pose.foot, pose.lean) = (pose.foot + way * 0.45 * spring, 0.25 * spring);
                        }
                        Strike::Shot => (pose.foot, pose.lean) = (pose.foot - way * 0.1 * (1.0 - t), -0.12 * (1.0 - t)),
                        _ => pose.stretch += 0.1 * swell,
                    }
                }
                Motion::Flinch(victim) if victim == unit.id => {
                    pose.paint.flash = 0.8 * (1.0 - t) * self.flash;
                    pose.foot.x += (t * 3.0 * TAU).sin() * 0.05 * self.layout.size * (1.0 - t) * self.shake;
                }
                Motion::Appear(newcomer) if newcomer == unit.id => {
                    pose.paint = pose.paint.faded(t);
                    pose.stretch *= 1.0 - 0.5 * (1.0 - t).powi(2) * self.shake;
                }
                _ => {}
            }
        }
        pose
    }

    pub(super) fn draw_base(&self, canvas: &mut Canvas, pose: &Pose) {
        let (radii, alpha) = (BASE * self.layout.size, pose.paint.tint.a);
        let inside = INK.with_alpha(0.85 * alpha);
        if pose.unit.side() == Side::Monsters {
            let spike = |index: u8| {
                pose.foot
                    + Vec2::from_angle(TAU * f32::from(index) / 18.0) * radii * [1.15, 0.85][usize::from(index % 2)]
            };
            let rim: Vec<_> = (0..=18).map(spike).collect();
            canvas.fill(&[&[pose.foot], &rim[..]].concat(), inside);
            canvas.outline(&rim[1..], 1.8, MONSTER.with_alpha(alpha));
        } else if self.selected == Some(pose.unit.id) {
            canvas.glow(pose.foot, radii * 2.1, GOLD.with_alpha(0.55));
            canvas.shape(&ellipse(pose.foot, radii * 1.1), inside, Color::from_hex(0xff_eec2), 3.2);
        } else {
            canvas.shape(
                &ellipse(pose.foot, radii),
                inside,
                if pose.unit.can_act() || self.view.is_travelling() { GOLD } else { FRAME }.with_alpha(alpha),
                1.8,
            );
        }
    }

    pub(super) fn draw_figure(&self, canvas: &mut Canvas, pose: &Pose) {
        let width = if self.view.kind(pose.unit).large { 1.5 * WIDTH } else { WIDTH };
        let is_behind = |other: &Unit| {
            let offset = (pose.foot - self.layout.centre(other.at)) / self.layout.size;
            offset.x.abs() < 0.8 && (0.3..1.2).contains(&offset.y)
        };
        // A large figure would hide the whole of anyone just behind it.
        let hides = self.view.kind(pose.unit).large && self.view.units.iter().any(is_behind);
        let paint = pose.paint.faded(if hides { FAINTEST } else { self.clarity(pose.foot).max(FAINTEST) });
        let (name, frame) =
            (canvas.figure(self.view.content(), pose.unit.identity.kind), self.layout.upright(Vec2::ZERO, width, FEET));
        let facing = if self.faces_left(pose.unit) { -1.0 } else { 1.0 };
        // One who falls slides as well, so as to lie across their own cell.
        let fallen = (pose.lean / FALLEN).max(0.0).powi(2);
        let place = pose.foot + vec2(0.45 * fallen * facing, 0.06 - pose.lift - 0.1 * fallen) * self.layout.size;
        let size = vec2(facing, pose.stretch) * (1.0 - 0.2 * fallen);
        let bend = |at| Affine2::from_scale_angle_translation(size, pose.lean * facing, at);
        for cue in self.cues() {
            if let Motion::Move { unit, from, to, gait: Gait::Dodge } = cue.motion
                && unit == pose.unit.id
            {
                let back = self.layout.centre(from) - self.layout.centre(to);
                for lag in [0.9, 0.45] {
                    canvas.sprite_bent(
                        &name,
                        frame,
                        bend(place + back * lag),
                        Paint::from(MONSTER).faded(0.6 - 0.4 * lag),
                    );
                }
            }
        }
        canvas.sprite_bent(&name, frame, bend(place), paint);
    }

    /// The selected investigator, faint, where the proposed move would end.
    pub(super) fn draw_phantom(&self, canvas: &mut Canvas) {
        let Some(order) = self.outlook.order().filter(|order| !order.path.is_empty()) else { return };
        if let Some(unit) = self.view.unit(order.unit) {
            self.draw_figure(
                canvas,
                &Pose { foot: self.layout.centre(order.end), paint: Paint::PLAIN.faded(0.6), ..self.at_rest(unit) },
            );
        }
    }

    /// It faces the way it last went or struck, and until then its nearest foe.
    fn faces_left(&self, unit: &Unit) -> bool {
        let nearest =
            || self.view.foes(unit.side()).map(|foe| foe.at).min_by_key(|&at| self.view.board.distance(unit.at, at));
        let turn =
            self.playback.and_then(|playback| playback.last_turn(unit.id)).or_else(|| Some((unit.at, nearest()?)));
        turn.is_some_and(|(from, to)| self.layout.centre(to).x < self.layout.centre(from).x)
    }
}

/// A monster that is shown where it was last seen.
pub(super) fn is_ghost(unit: &Unit) -> bool {
    unit.side() == Side::Monsters && unit.track != Track::Seen
}
