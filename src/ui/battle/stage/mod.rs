//! The stage: everything on the board that moves, as entities. It knows no rules and draws nothing.
//!
//! [`Stage::play`] turns an [`Animation`] into entities, `systems` moves them, and `snapshot` reads them for drawing.

mod animation;
mod components;
mod pose;
mod snapshot;
mod systems;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use hecs::{Entity, EntityBuilder, World};
use macroquad::math::{Vec2, vec2};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use self::animation::Timed;
pub use self::animation::{Animation, Burst, Piece};
use self::components::{Caption, Facing, Flight, Focus, Particle, Position, Shake, Target, Timer};
pub use self::components::{
    Decal, Ease, Figure, Gesture, Leaving, Light, Matter, Serial, Slide, Spotlight, Stain, Stance, Trace, Word,
};
pub use self::pose::{Comfort, Pose};
pub use self::snapshot::{Actor, Snapshot};
use crate::rules::UnitId;

/// Past this many, the oldest splashes and scorches go, so that a long fight is no slower to draw.
pub const MOST_STAINS: usize = 40;

pub struct Stage {
    world: World,
    figures: BTreeMap<UnitId, Entity>,
    next_serial: Serial,
    /// Scatters particles. It is seeded, so that a screenshot is the same each time.
    rng: ChaCha8Rng,
}

impl Stage {
    pub fn new(figures: impl IntoIterator<Item = Figure>) -> Self {
        let rng = ChaCha8Rng::seed_from_u64(0);
        let mut stage = Self { world: World::new(), figures: BTreeMap::new(), next_serial: Serial(0), rng };
        stage.set_figures(figures);
        stage
    }

    /// Makes these the figures on the stage, besides any that are leaving it.
    pub fn set_figures(&mut self, figures: impl IntoIterator<Item = Figure>) {
        let mut gone = self.figures.clone();
        for figure in figures {
            gone.remove(&figure.unit);
            let entity = self.entity_of(figure.unit);
            self.world.insert(entity, (figure, Position(figure.home), Pose::REST)).ok();
        }
        for (unit, entity) in gone {
            self.figures.remove(&unit);
            self.world.despawn(entity).ok();
        }
        systems::watch_foes(&mut self.world);
        self.advance(0.0);
    }

    pub fn play(&mut self, animation: Animation) {
        for Timed { start, seconds, piece } in animation.pieces {
            self.spawn(piece, Timer { age: -start, seconds });
        }
    }

    pub fn advance(&mut self, seconds: f32) {
        systems::age(&mut self.world, seconds);
        systems::expire(&mut self.world);
        systems::rest(&mut self.world);
        systems::slide(&mut self.world);
        systems::gesture(&mut self.world);
        systems::fly(&mut self.world);
    }

    /// Ends every animation. The marks that they would have left are still left.
    pub fn skip(&mut self) {
        self.advance(f32::INFINITY);
    }

    /// Ends every animation but the words, which there must be time to read.
    pub fn skip_to_words(&mut self) {
        for timer in self.world.query_mut::<&mut Timer>().without::<&Word>().without::<&Caption>() {
            timer.age = timer.seconds;
        }
        self.advance(0.0);
    }

    pub fn is_moving(&self) -> bool {
        self.world.query::<&Timer>().iter().next().is_some()
    }

    /// The present, for [`Self::wipe_since`].
    pub fn now(&self) -> Serial {
        self.next_serial
    }

    /// Takes away the decals that have been left since then.
    pub fn wipe_since(&mut self, then: Serial) {
        let decals = self.world.query_mut::<(Entity, &Serial)>().with::<&Decal>();
        let later: Vec<_> = decals.into_iter().filter(|(_, made)| **made >= then).map(|(entity, _)| entity).collect();
        for entity in later {
            self.world.despawn(entity).ok();
        }
    }

    /// A unit can be animated as it appears, before its figure has been set.
    fn entity_of(&mut self, unit: UnitId) -> Entity {
        *self.figures.entry(unit).or_insert_with(|| self.world.spawn((Facing::default(),)))
    }

    fn spawn(&mut self, piece: Piece, timer: Timer) {
        let mut entity = EntityBuilder::new();
        match piece {
            Piece::Turn(unit, way) => return self.turn(unit, way),
            Piece::Burst(burst) => return self.burst(burst, timer),
            Piece::Leave(figure, leaving) => {
                let old = self.entity_of(figure.unit);
                self.figures.remove(&figure.unit);
                self.world.insert(old, (figure, Position(figure.home), Pose::REST, leaving, timer)).ok();
                return;
            }
            Piece::Slide(unit, slide) => entity.add(Target(self.entity_of(unit))).add(slide),
            Piece::Gesture(unit, gesture) => entity.add(Target(self.entity_of(unit))).add(gesture),
            Piece::Light(at, light) => entity.add(Position(at)).add(light),
            Piece::Decal(at, decal) => {
                self.make_room_for_a_stain();
                entity.add(Position(at)).add(decal)
            }
            Piece::Word(at, word) => entity.add(Position(at)).add(word),
            Piece::Trace(trace) => entity.add(trace),
            Piece::Caption(text) => entity.add(Caption(text)),
            Piece::Shake(strength) => entity.add(Shake(strength)),
            Piece::Focus(cell) => entity.add(Focus(cell)),
            Piece::Spotlight(spotlight) => entity.add(spotlight),
        };
        self.world.spawn(entity.add(timer).add(self.next_serial).build());
        self.next_serial.0 += 1;
    }

    /// Straight up or down the board leaves it facing as it was.
    fn turn(&mut self, unit: UnitId, way: Vec2) {
        if way.x.abs() > 0.01 {
            let entity = self.entity_of(unit);
            self.world.insert_one(entity, Facing { is_left: way.x < 0.0, has_turned: true }).ok();
        }
    }

    fn burst(&mut self, Burst { matter, colour, count, at, height, push }: Burst, timer: Timer) {
        for _ in 0..count {
            let [turn, speed, size, depth]: [f32; 4] = self.rng.random();
            let (spread, from) = (Vec2::from_angle(turn * TAU) * (0.3 + speed), at - Vec2::Y * height);
            let (from, velocity, gravity, radius) = match matter {
                Matter::Drop => (from, spread - Vec2::Y * 1.2, 7.0, 0.018 + 0.03 * size),
                Matter::Mote => (from + spread * vec2(0.3, 0.12), Vec2::NEG_Y * (0.5 + size), 0.0, 0.05 + 0.05 * size),
                Matter::Smoke => (from, spread * vec2(0.5, 0.15), -0.5, 0.12 + 0.12 * size),
            };
            let flight = Flight { from, velocity: velocity + push, gravity, floor: at.y + 0.3 * depth };
            let timer = Timer { seconds: timer.seconds * (0.6 + 0.4 * depth), ..timer };
            self.world.spawn((Particle { matter, colour, radius }, Position(from), flight, timer));
        }
    }

    fn make_room_for_a_stain(&mut self) {
        let decals = self.world.query_mut::<(Entity, &Serial, &Decal)>().into_iter();
        let stains: Vec<_> = decals.filter(|it| it.2.stain != Stain::Remains).map(|it| (*it.1, it.0)).collect();
        if let Some(&(_, oldest)) = stains.iter().min().filter(|_| stains.len() >= MOST_STAINS) {
            self.world.despawn(oldest).ok();
        }
    }
}
