//! The stage at one instant, as plain values in drawing order. Reduced motion and flashing take effect here.

use hecs::Component;
use macroquad::math::Vec2;

use super::components::{Caption, Facing, Focus, Particle, Position, Shake, Timer};
use super::{Comfort, Decal, Figure, Leaving, Light, Pose, Serial, Spotlight, Stage, Stance, Trace, Word};
use crate::grid::Cell;

/// A figure, where and how it is now.
#[derive(Clone, Copy, Debug)]
pub struct Actor {
    pub figure: Figure,
    pub at: Vec2,
    pub pose: Pose,
    pub faces_left: bool,
    /// How it is leaving, and how far through that it is.
    pub leaving: Option<(Leaving, f32)>,
}

/// Something at a place, `progress` of the way from 0 to 1 through its time.
pub struct Placed<T> {
    pub what: T,
    pub at: Vec2,
    pub progress: f32,
}

pub struct Snapshot {
    /// From the back of the board to the front.
    pub actors: Vec<Actor>,
    pub decals: Vec<Placed<Decal>>,
    pub particles: Vec<Placed<Particle>>,
    pub lights: Vec<Placed<Light>>,
    /// The oldest first.
    pub words: Vec<Placed<Word>>,
    pub traces: Vec<(Trace, f32)>,
    /// With how far it has faded in.
    pub spotlight: Option<(Spotlight, f32)>,
    /// How far the whole board is knocked, in the canvas's units.
    pub shake: Vec2,
}

impl Stage {
    pub fn snapshot(&self, comfort: Comfort) -> Snapshot {
        let mut shake = Vec2::ZERO;
        for (timer, strength) in &mut self.world.query::<(&Timer, &Shake)>() {
            if let Some(t) = timer.progress().filter(|_| comfort.motion) {
                shake += Vec2::from_angle(timer.age * 55.0) * strength.0 * (1.0 - t).powi(2);
            }
        }
        let mut traces = self.world.query::<(&Timer, &Trace)>();
        Snapshot {
            actors: self.actors(comfort),
            decals: self.placed(),
            particles: if comfort.motion { self.placed() } else { Vec::new() },
            lights: if comfort.flashes { self.placed() } else { Vec::new() },
            words: self.placed(),
            traces: traces.iter().filter_map(|(timer, trace)| Some((*trace, timer.progress()?))).collect(),
            spotlight: self.latest(|spotlight: &Spotlight, t| (*spotlight, in_and_out(t))),
            shake,
        }
    }

    /// The words that are across the screen, and how far they have faded in.
    pub fn caption(&self) -> Option<(String, f32)> {
        self.latest(|caption: &Caption, t| (caption.0.clone(), in_and_out(t)))
    }

    /// Where the latest action is.
    pub fn focus(&self) -> Option<Cell> {
        self.latest(|focus: &Focus, _| focus.0)
    }

    fn actors(&self, comfort: Comfort) -> Vec<Actor> {
        let mut actors = Vec::new();
        let mut query = self.world.query::<(&Figure, &Position, &Pose, &Facing, Option<(&Leaving, &Timer)>)>();
        for (&figure, position, gestures, facing, leaving) in &mut query {
            let stance = match figure.stance {
                Stance::Standing => Pose::REST,
                Stance::Down => Pose::DOWN,
                Stance::Remembered => Pose::REMEMBERED,
            };
            let leaving = leaving.map(|(&how, timer)| {
                (if comfort.motion { how } else { Leaving::Fades }, timer.progress().unwrap_or(0.0))
            });
            let pose = stance + gestures.within(comfort);
            actors.push(Actor { figure, at: position.0, pose, faces_left: facing.is_left, leaving });
        }
        actors.sort_by(|a, b| a.at.y.total_cmp(&b.at.y).then(a.figure.unit.cmp(&b.figure.unit)));
        actors
    }

    /// All of one kind that have begun, the oldest first.
    fn placed<T: Component + Clone>(&self) -> Vec<Placed<T>> {
        let mut found = Vec::new();
        for (what, at, timer, serial) in &mut self.world.query::<(&T, &Position, Option<&Timer>, Option<&Serial>)>() {
            if let Some(progress) = timer.map_or(Some(1.0), |timer| timer.progress()) {
                found.push((serial.copied(), Placed { what: what.clone(), at: at.0, progress }));
            }
        }
        found.sort_by_key(|(serial, _)| *serial);
        found.into_iter().map(|(_, placed)| placed).collect()
    }

    /// Reads the newest of one kind that has begun, with its progress.
    fn latest<T: Component, R>(&self, read: impl Fn(&T, f32) -> R) -> Option<R> {
        let mut query = self.world.query::<(&T, &Timer, &Serial)>();
        let begun = query.iter().filter_map(|(what, timer, serial)| Some((serial, what, timer.progress()?)));
        begun.max_by_key(|(serial, ..)| **serial).map(|(_, what, progress)| read(what, progress))
    }
}

fn in_and_out(progress: f32) -> f32 {
    (6.0 * progress.min(1.0 - progress)).min(1.0)
}
