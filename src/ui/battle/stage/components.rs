//! What the stage's entities are made of. Places are in cell widths from the first cell's centre.

use std::f32::consts::PI;

use hecs::Entity;
use macroquad::color::Color;
use macroquad::math::Vec2;

use super::Pose;
use crate::content::{Archetype, Id, Side};
use crate::grid::Cell;
use crate::rules::UnitId;

/// An entity lasts until its timer runs out. One that is waiting its turn in a sequence has a negative age.
#[derive(Clone, Copy)]
pub(super) struct Timer {
    pub age: f32,
    pub seconds: f32,
}

impl Timer {
    /// From 0 to 1, once it has begun.
    pub fn progress(self) -> Option<f32> {
        (self.age >= 0.0).then(|| (self.age / self.seconds).min(1.0))
    }
}

/// The order in which entities were made, which the world itself does not keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Serial(pub(super) u64);

#[derive(Clone, Copy)]
pub(super) struct Position(pub Vec2);

/// A unit, as much of it as its picture depends on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figure {
    pub unit: UnitId,
    pub kind: Id<Archetype>,
    pub side: Side,
    pub is_large: bool,
    /// Where it stands when nothing is moving it.
    pub home: Vec2,
    pub stance: Stance,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stance {
    Standing,
    Down,
    /// A monster, where it was last seen.
    Remembered,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Facing {
    pub is_left: bool,
    /// Until it has gone or struck some way, it watches its nearest foe.
    pub has_turned: bool,
}

/// On a figure whose unit is gone, with a timer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leaving {
    /// In whatever way its art says.
    Dies,
    Plummets,
    Fades,
}

/// The figure that a tween moves.
pub(super) struct Target(pub Entity);

/// A tween that carries a figure, base and all.
#[derive(Clone, Copy)]
pub struct Slide {
    pub from: Vec2,
    pub to: Vec2,
    pub ease: Ease,
}

/// A tween that adds to a figure's pose.
#[derive(Clone, Copy)]
pub struct Gesture {
    pub from: Pose,
    pub to: Pose,
    pub ease: Ease,
}

#[derive(Clone, Copy)]
pub enum Ease {
    Linear,
    /// Gathers speed.
    In,
    /// Loses speed.
    Out,
    /// Gets there half way through, and comes back.
    ThereAndBack,
}

impl Ease {
    pub fn at(self, t: f32) -> f32 {
        match self {
            Self::Linear => t,
            Self::In => t * t,
            Self::Out => 1.0 - (1.0 - t).powi(3),
            Self::ThereAndBack => (t * PI).sin(),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Particle {
    pub matter: Matter,
    pub colour: Color,
    pub radius: f32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Matter {
    /// Is thrown, and falls.
    Drop,
    /// Shines, and rises.
    Mote,
    /// Spreads, and thins.
    Smoke,
}

/// The path of whatever is thrown. It never falls below `floor`.
pub(super) struct Flight {
    pub from: Vec2,
    pub velocity: Vec2,
    pub gravity: f32,
    pub floor: f32,
}

/// A flash that lights what is round it, and dies away.
#[derive(Clone, Copy)]
pub struct Light {
    pub colour: Color,
    pub radius: f32,
}

/// A mark on the ground. It has a timer only until it has spread.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Decal {
    pub cell: Cell,
    pub stain: Stain,
    pub radius: f32,
    /// The way that it was flung.
    pub way: Vec2,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stain {
    Splash(Color),
    Scorch,
    Remains,
}

/// A word or a number that floats up.
#[derive(Clone, Debug, PartialEq)]
pub struct Word {
    pub text: String,
    pub colour: Color,
    pub is_number: bool,
}

/// The shape of a blow or a spell.
#[derive(Clone, Copy)]
pub enum Trace {
    Slash {
        at: Vec2,
        way: Vec2,
    },
    Shot {
        from: Vec2,
        to: Vec2,
    },
    Chain {
        from: Vec2,
        to: Vec2,
    },
    Bolt {
        from: Vec2,
        to: Vec2,
        colour: Color,
    },
    /// Spreads over the ground.
    Ring {
        at: Vec2,
        radius: f32,
        colour: Color,
    },
    /// Closes on a head.
    Ripple {
        at: Vec2,
        colour: Color,
    },
    /// Lights one cell of an area that is struck.
    Flare {
        cell: Cell,
        colour: Color,
    },
    /// A straight band that shoots out, and thins away.
    Beam {
        from: Vec2,
        to: Vec2,
        colour: Color,
    },
    /// Turns on the ground, under the figures.
    Sigil {
        at: Vec2,
        colour: Color,
    },
}

/// Words across the screen.
pub(super) struct Caption(pub String);

/// Knocks the whole board by this many of the canvas's units.
pub(super) struct Shake(pub f32);

/// Where the camera should be looking.
pub(super) struct Focus(pub Cell);

/// Darkens everything but one figure.
#[derive(Clone, Copy)]
pub struct Spotlight {
    pub unit: UnitId,
    pub colour: Color,
}
