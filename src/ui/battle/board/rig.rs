//! Where a pose puts each part of a figure, and the ways in which a figure leaves. Lengths are in fractions of the
//! picture's height, from its feet, for a figure that faces right.

use std::f32::consts::PI;

use macroquad::math::{Affine2, Vec2, vec2};

use crate::ui::battle::stage::{Leaving, Pose};
use crate::ui::gfx::{Death, Part, Puppet};

/// Where a figure's feet are, in fractions of its picture.
pub(super) const FEET: Vec2 = vec2(0.5, 146.0 / 160.0);
const ASPECT: Vec2 = vec2(0.8, 1.0);
/// How far kneeling lowers a figure, and the share of their length that its legs lose.
const KNEEL: f32 = 0.17;
const FOLD: f32 = 0.48;
/// A figure with shorter legs than this sways from its feet, since bending would lift its hem off the ground.
const SHORTEST_LEGS: f32 = 0.15;

pub(super) struct Rig<'a> {
    puppet: &'a Puppet,
    pub pose: Pose,
    /// How far the parts have dropped in a heap, and how far they have flown apart.
    heaped: f32,
    scattered: f32,
}

impl<'a> Rig<'a> {
    pub fn new(puppet: &'a Puppet, pose: Pose, leaving: Option<(Leaving, f32)>) -> Self {
        let mut rig = Self { puppet, pose, heaped: 0.0, scattered: 0.0 };
        match leaving {
            None => {}
            Some((Leaving::Dies, t)) => rig.die(t),
            Some((Leaving::Fades, t)) => rig.add(Pose { grey: t, fade: t, ..Pose::REST }),
            Some((Leaving::Plummets, t)) => {
                rig.add(Pose {
                    topple: -0.6 * t * PI,
                    swell: Vec2::splat(-t),
                    arm: -1.2 * t,
                    fade: t * t,
                    ..Pose::REST
                });
            }
        }
        rig
    }

    /// Whether its parts are as they were drawn, so that it can be drawn whole.
    pub fn is_in_one_piece(&self) -> bool {
        let Pose { lean, kneel, arm, head, jaw, .. } = self.pose;
        [lean, kneel, arm, head, jaw, self.heaped, self.scattered].iter().all(|amount| amount.abs() < 0.001)
    }

    pub fn place(&self, part: Part) -> Affine2 {
        let pose = self.pose;
        let jointed = match part {
            Part::Legs => Affine2::from_scale(vec2(1.0 + 0.15 * pose.kneel, 1.0 - FOLD * pose.kneel)),
            Part::Body => self.trunk(),
            Part::Head => self.trunk() * self.turn(Part::Head, pose.head),
            Part::Jaw => self.trunk() * self.turn(Part::Head, pose.head) * self.turn(Part::Jaw, pose.jaw),
            Part::Arm => self.trunk() * self.turn(Part::Arm, pose.arm),
            Part::Limb => self.trunk() * self.turn(Part::Limb, -0.45 * pose.arm),
        };
        self.loosen(part) * jointed
    }

    fn add(&mut self, pose: Pose) {
        self.pose = self.pose + pose;
    }

    fn die(&mut self, t: f32) {
        let during = |from: f32, to: f32| ((t - from) / (to - from)).clamp(0.0, 1.0);
        let throes = Pose { head: -0.45, jaw: 0.6, arm: -0.9, lean: -0.15, ..Pose::REST } * during(0.0, 0.2);
        self.add(Pose { fade: during(0.75, 1.0), grey: 0.8 * t, ..Pose::REST });
        match self.puppet.death {
            Death::Topple => {
                let (buckle, fall) = (during(0.1, 0.35) * (1.0 - self.pose.kneel).max(0.0), during(0.35, 0.62).powi(2));
                let slump = Pose { kneel: 0.7, lean: -0.1, ..Pose::REST };
                let bounce = 0.05 * (during(0.62, 0.75) * PI).sin();
                self.add(throes + slump * buckle + Pose { topple: -1.3 * fall, lift: bounce, ..Pose::REST });
            }
            Death::Crumble => {
                self.add(throes * 0.6);
                self.heaped = during(0.2, 0.6).powi(2);
            }
            Death::Burst => {
                let swell = Vec2::splat(0.2 * during(0.0, 0.4)) + vec2(0.04, -0.04) * (t * 60.0).sin();
                self.add(throes + Pose { swell, fade: during(0.45, 0.8), ..Pose::REST });
                self.scattered = during(0.4, 1.0).sqrt();
            }
            Death::Melt => {
                let sag = during(0.15, 0.8);
                self.add(throes * (1.0 - 1.6 * sag) + Pose { swell: vec2(0.4, -0.88) * sag, ..Pose::REST });
            }
            Death::Rise => {
                self.add(
                    throes + Pose { lift: 0.7 * t * t, swell: vec2(-0.7, 0.5) * t * t, fade: t * t, ..Pose::REST },
                );
            }
            Death::Sink => {
                let (thrash, depth) = ((t * 26.0).sin() * (1.0 - t), during(0.3, 0.95).powi(2));
                let writhing = Pose { lean: 0.22, arm: 0.6, head: 0.3, ..Pose::REST } * thrash;
                self.add(throes * 0.5 + writhing + Pose { swell: vec2(-0.4, -0.95) * depth, ..Pose::REST });
            }
        }
    }

    fn pivot(&self, part: Part) -> Option<Vec2> {
        self.puppet.joint(part).map(|joint| (joint.pivot - FEET) * ASPECT)
    }

    fn turn(&self, part: Part, angle: f32) -> Affine2 {
        let swing = self.puppet.joint(part).map_or(0.0, |joint| joint.swing);
        about(self.pivot(part).unwrap_or_default(), Affine2::from_angle(angle * swing))
    }

    /// All that is above the legs. What they cannot give to a kneel, it gives by slumping.
    fn trunk(&self) -> Affine2 {
        let hip = self.pivot(Part::Legs).unwrap_or_default();
        let (legs, Pose { lean, kneel, .. }) = (-hip.y, self.pose);
        let slump =
            Affine2::from_scale(vec2(1.0, 1.0 - kneel * (KNEEL - FOLD * legs).max(0.0) / (FEET.y - legs).max(KNEEL)));
        let bend = if legs < SHORTEST_LEGS {
            Affine2::from_cols(Vec2::X, vec2(-0.55 * lean, 1.0), Vec2::ZERO)
        } else {
            Affine2::from_angle(lean)
        };
        Affine2::from_translation(Vec2::Y * FOLD * legs * kneel) * about(hip, bend * slump)
    }

    /// Each part goes its own way, and tumbles as it goes.
    fn loosen(&self, part: Part) -> Affine2 {
        let (way, spin) = match part {
            Part::Body => (vec2(-0.3, -0.3), -1.1),
            Part::Legs => (vec2(0.0, 0.0), 0.0),
            Part::Head => (vec2(0.8, -1.0), 1.7),
            Part::Jaw => (vec2(1.0, 0.1), 0.9),
            Part::Arm => (vec2(0.9, -0.4), 1.2),
            Part::Limb => (vec2(-1.0, -0.5), -0.9),
        };
        let centre = self.pivot(part).filter(|_| part != Part::Legs).unwrap_or(vec2(0.0, -0.35));
        let fall = vec2(0.25 * way.x, -0.1 - centre.y) * self.heaped + 0.55 * way * self.scattered;
        let size =
            vec2(1.0, 1.0 - self.heaped * if part == Part::Legs { 0.6 } else { 0.0 }) * (1.0 - 0.35 * self.scattered);
        let tumble = Affine2::from_scale_angle_translation(size, spin * (self.heaped + self.scattered), Vec2::ZERO);
        Affine2::from_translation(fall) * about(centre, tumble)
    }
}

fn about(point: Vec2, change: Affine2) -> Affine2 {
    Affine2::from_translation(point) * change * Affine2::from_translation(-point)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::{Content, Sources};
    use crate::ui::gfx::Art;

    fn shipped() -> Vec<(String, Puppet)> {
        let (art, content) = (Art::load(&[]).unwrap(), Content::load(Sources::built_in()).unwrap());
        let kinds = content.archetypes.iter();
        let names = kinds.map(|(id, kind)| kind.figure.as_deref().unwrap_or(content.archetypes.name(id)));
        names.map(|name| (name.to_owned(), art.puppet(&format!("figures/{name}")).unwrap())).collect()
    }

    #[test]
    fn every_shipped_figure_is_cut_and_stays_joined_whatever_its_pose() {
        let pose = Pose { lean: 0.3, kneel: 0.6, arm: -1.0, head: 0.4, ..Pose::REST };
        for (name, puppet) in shipped() {
            assert!(puppet.joints.len() >= 2, "{name}");
            let rig = Rig::new(&puppet, pose, None);
            for joint in &puppet.joints {
                let pivot = rig.pivot(joint.part).unwrap();
                let parent = if joint.part == Part::Jaw { Part::Head } else { Part::Body };
                let [own, parents] = [joint.part, parent].map(|part| rig.place(part).transform_point2(pivot));
                assert!(own.distance(parents) < 0.02, "{name} comes apart at its {:?}", joint.part);
            }
        }
    }

    #[test]
    fn every_figure_even_an_uncut_one_is_lower_on_its_knees_and_is_gone_once_it_has_died() {
        for (name, puppet) in shipped().into_iter().chain([("uncut".to_owned(), Puppet::default())]) {
            let crown = vec2(0.0, -0.85);
            let knelt = Rig::new(&puppet, Pose::DOWN, None).place(Part::Body).transform_point2(crown);
            assert!(knelt.y > crown.y + 0.12, "{name}");
            assert!(Rig::new(&puppet, Pose::REST, Some((Leaving::Dies, 1.0))).pose.fade >= 1.0, "{name}");
        }
    }
}
