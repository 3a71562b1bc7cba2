//! Units: their bases, figures, pips and badges.

use std::f32::consts::{PI, TAU};

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};

use super::Stage;
use crate::content::Side;
use crate::rules::{Consequence, Gait, MindState, Track, Unit, View};
use crate::ui::battle::playback::{Motion, Strike};
use crate::ui::gfx::palette::{FRAME, GOLD, HP, HURT, INK, MONSTER, MUTED, SANITY, TEXT};
use crate::ui::gfx::{Canvas, Paint, ellipse};
use crate::ui::widgets::{Gauge, centred};

/// In cell widths.
const WIDTH: f32 = 1.1;
const BASE: Vec2 = vec2(0.39, 0.23);
/// A unit fades less than scenery does, since it must still be told apart.
const FAINTEST: f32 = 0.68;
/// How far down a figure's picture its feet are.
const FEET: f32 = 146.0 / 160.0;

/// Where and how a unit is drawn in this frame.
pub(super) struct Pose<'a> {
    pub unit: &'a Unit,
    pub foot: Vec2,
    lift: f32,
    paint: Paint,
}

pub fn figure_of(canvas: &Canvas, view: &View, unit: &Unit) -> String {
    let figure = view.kind(unit).figure.as_deref().unwrap_or(view.content().archetypes.name(unit.identity.kind));
    canvas.or(format!("figures/{figure}"), "figures/stranger")
}

impl<'a> Stage<'a> {
    pub(super) fn poses(&self) -> Vec<Pose<'a>> {
        let mut poses: Vec<_> = self.view.units().iter().map(|unit| self.pose(unit)).collect();
        for cue in self.cues() {
            if let Motion::Vanish(unit) = &cue.motion {
                let paint = Paint { flash: 0.5, ..Paint::PLAIN }.faded(1.0 - cue.progress());
                poses.push(Pose { unit, foot: self.layout.centre(unit.at), lift: -0.15 * cue.progress(), paint });
            }
        }
        poses.sort_by(|a, b| a.foot.y.total_cmp(&b.foot.y));
        poses
    }

    fn pose(&self, unit: &'a Unit) -> Pose<'a> {
        let mut pose = Pose { unit, foot: self.layout.centre(unit.at), lift: 0.0, paint: Paint::PLAIN };
        if is_ghost(unit) {
            pose.paint = Paint { grey: 1.0, ..Paint::PLAIN }.faded(0.4);
        }
        for cue in self.cues() {
            let (t, swell) = (cue.progress(), (cue.progress() * PI).sin());
            match cue.motion {
                Motion::Move { unit: mover, from, to, gait } if mover == unit.id => {
                    pose.foot = self.layout.centre(from).lerp(self.layout.centre(to), t);
                    pose.lift = swell
                        * [(Gait::Leap, 0.9), (Gait::Walk, 0.06), (Gait::March, 0.04)]
                            .iter()
                            .find(|it| it.0 == gait)
                            .map_or(0.0, |it| it.1);
                }
                Motion::Strike { unit: user, from, to, style } if user == unit.id => {
                    let way =
                        (self.layout.centre(to) - self.layout.centre(from)).normalize_or_zero() * self.layout.size;
                    match style {
                        Strike::Lunge => pose.foot += way * 0.4 * swell,
                        Strike::Shot => pose.foot -= way * 0.1 * (1.0 - t),
                        _ => pose.lift = 0.1 * swell,
                    }
                }
                Motion::Flinch(victim) if victim == unit.id => {
                    pose.paint.flash = 0.8 * (1.0 - t);
                    pose.foot.x += (t * 3.0 * TAU).sin() * 0.05 * self.layout.size * (1.0 - t);
                }
                Motion::Appear(newcomer) if newcomer == unit.id => pose.paint = pose.paint.faded(t),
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
        let paint = pose.paint.faded(self.clarity(pose.foot).max(FAINTEST));
        let mut frame = self.layout.upright(pose.foot - Vec2::Y * (pose.lift - 0.06) * self.layout.size, width, FEET);
        let mut part = Rect::new(0.0, 0.0, 1.0, 1.0);
        if self.faces_left(pose.unit) {
            (frame.x, frame.w) = (frame.right(), -frame.w);
        }
        let name = figure_of(canvas, self.view, pose.unit);
        if pose.unit.stands() || pose.unit.side() == Side::Monsters {
            canvas.sprite_part(&name, frame, part, paint);
        } else {
            // Slumped: only head and shoulders, low on the base.
            (frame.y, frame.h, part.h) = (frame.y + frame.h * (FEET - 0.5), frame.h * 0.5, 0.5);
            canvas.sprite_part(&name, frame, part, Paint { grey: 0.8, gain: 0.8, ..paint });
        }
    }

    /// The selected investigator, faint, where the proposed move would end.
    pub(super) fn draw_phantom(&self, canvas: &mut Canvas) {
        let Some(order) = self.outlook.order().filter(|order| !order.path.is_empty()) else { return };
        if let Some(unit) = self.view.unit(order.unit) {
            self.draw_figure(
                canvas,
                &Pose { unit, foot: self.layout.centre(order.end), lift: 0.0, paint: Paint::PLAIN.faded(0.6) },
            );
        }
    }

    /// Drawn over all figures, so that a crowd hides nobody's numbers.
    pub(super) fn draw_pips(&self, canvas: &mut Canvas, pose: &Pose) {
        let (unit, size) = (pose.unit, self.layout.size);
        if is_ghost(unit) {
            return canvas.icon("unknown", pose.foot - Vec2::Y * size * 0.4, size * 0.36, MUTED);
        }
        let (losing_hp, losing_sanity) = self.losses(unit);
        let body = Gauge { now: unit.body.hp.0, most: unit.body.max.0, losing: losing_hp, colour: HP, round: false };
        let mind = unit.mind.map(|mind| Gauge {
            now: mind.sanity.0,
            most: mind.max.0,
            losing: losing_sanity,
            colour: SANITY,
            round: true,
        });
        let height = (size * 0.085).round();
        for (row, gauge) in [body].into_iter().chain(mind).enumerate() {
            let width = (gauge.most as f32 * height * 1.3).min(size * 0.86);
            let bar = centred(pose.foot + Vec2::Y * (size * 0.27 + row as f32 * (height + 1.0)), vec2(width, height));
            canvas.rect(centred(bar.center(), bar.size() + 2.5), INK);
            canvas.gauge(bar, gauge);
        }
        let radius = (size * 0.15).max(8.0);
        for (row, (icon, colour)) in self.badges(unit).into_iter().take(4).enumerate() {
            let at = pose.foot + vec2(size * 0.4, -radius * (0.3 + 2.0 * row as f32));
            canvas.disc(at, radius, INK, colour, 1.2);
            canvas.icon(&icon, at, radius * 1.45, colour);
        }
    }

    fn badges(&self, unit: &Unit) -> Vec<(String, Color)> {
        let state = unit.mind.map(|mind| if mind.afflicted.is_some() { MindState::Broken } else { mind.state() });
        let plain = [
            (!unit.stands(), "downed", HURT),
            (unit.bond.is_some(), "captive", HURT),
            (state == Some(MindState::Broken), "broken", SANITY),
            (state == Some(MindState::Touched), "touched", SANITY),
            (unit.readiness.unaware, "asleep", TEXT),
            (unit.readiness.watch.is_some(), "overwatch", GOLD),
        ];
        let lasting = unit.statuses.iter().map(|it| (self.view.content().status_icon_of(it.status), TEXT));
        let plain = plain.into_iter().filter(|(holds, ..)| *holds).map(|(_, icon, colour)| (icon, colour));
        plain.chain(lasting).map(|(icon, colour)| (icon.to_owned(), colour)).collect()
    }

    /// The HP and sanity that the proposed order could take.
    fn losses(&self, unit: &Unit) -> (i32, i32) {
        let consequences =
            self.outlook.order().and_then(|order| order.deed.as_ref()).map(|(_, forecast)| &forecast.consequences);
        consequences.into_iter().flatten().fold((0, 0), |(body, mind), consequence| match *consequence {
            Consequence::Harm { unit: id, hp, .. } if id == unit.id => (body + hp.0, mind),
            Consequence::Shot { unit: id, shot } if id == unit.id => (body + shot.hit.0, mind),
            Consequence::Fall { unit: id, .. } if id == unit.id => (unit.body.hp.0, mind),
            Consequence::Dread { unit: id, sanity } if id == unit.id => (body, mind + sanity.0),
            Consequence::Burn { unit: id, hp, sanity } if id == unit.id => (body + hp.0, mind + sanity.0),
            _ => (body, mind),
        })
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
fn is_ghost(unit: &Unit) -> bool {
    unit.side() == Side::Monsters && unit.track != Track::Seen
}
