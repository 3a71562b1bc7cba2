//! Animations: small pieces, put one after another with [`Animation::then`] or side by side with [`Animation::with`].

use macroquad::color::Color;
use macroquad::math::Vec2;

use super::components::{Decal, Figure, Gesture, Leaving, Light, Matter, Slide, Spotlight, Trace, Word};
use crate::grid::Cell;
use crate::rules::UnitId;

/// Each becomes an entity, or for a burst several.
pub enum Piece {
    Slide(UnitId, Slide),
    Gesture(UnitId, Gesture),
    /// Faces a figure along a direction, as soon as the animation is played.
    Turn(UnitId, Vec2),
    Leave(Figure, Leaving),
    Burst(Burst),
    Light(Vec2, Light),
    Decal(Vec2, Decal),
    Word(Vec2, Word),
    Trace(Trace),
    Caption(String),
    Shake(f32),
    Focus(Cell),
    Spotlight(Spotlight),
}

#[derive(Clone, Copy)]
pub struct Burst {
    pub matter: Matter,
    pub colour: Color,
    pub count: usize,
    /// The ground under it, and how far above that it starts.
    pub at: Vec2,
    pub height: f32,
    /// Added to each particle's own velocity.
    pub push: Vec2,
}

pub(super) struct Timed {
    pub start: f32,
    pub seconds: f32,
    pub piece: Piece,
}

#[derive(Default)]
#[must_use]
pub struct Animation {
    pub(super) pieces: Vec<Timed>,
    seconds: f32,
}

impl Piece {
    pub fn lasting(self, seconds: f32) -> Animation {
        Animation { pieces: vec![Timed { start: 0.0, seconds, piece: self }], seconds }
    }
}

impl Animation {
    pub fn pause(seconds: f32) -> Self {
        Self { pieces: Vec::new(), seconds }
    }

    /// How long whatever comes next must wait.
    pub fn seconds(&self) -> f32 {
        self.seconds
    }

    pub fn then(mut self, next: Self) -> Self {
        let delay = self.seconds;
        self.pieces.extend(next.pieces.into_iter().map(|timed| Timed { start: timed.start + delay, ..timed }));
        Self { seconds: delay + next.seconds, ..self }
    }

    pub fn with(mut self, other: Self) -> Self {
        self.pieces.extend(other.pieces);
        Self { seconds: self.seconds.max(other.seconds), ..self }
    }

    /// Plays to its end, but holds nothing up.
    pub fn in_background(self) -> Self {
        Self { seconds: 0.0, ..self }
    }
}
