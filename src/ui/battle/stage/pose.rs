//! How a figure is held. Poses add up, so that a figure can flinch while it walks.

use std::ops::{Add, Mul};

use macroquad::math::Vec2;

/// A departure from standing at rest. Lengths are in cell widths, and angles in radians towards the way it faces.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// Off its base, across the board.
    pub shift: Vec2,
    pub lift: f32,
    /// The body bends over its legs.
    pub lean: f32,
    /// The whole figure tips over its feet.
    pub topple: f32,
    /// The shares by which it is wider and taller.
    pub swell: Vec2,
    /// 1 is on its knees.
    pub kneel: f32,
    /// Negative is raised, or drawn back.
    pub arm: f32,
    pub head: f32,
    pub jaw: f32,
    /// From 0 to 1: washed to white, drained of colour, and gone.
    pub flash: f32,
    pub grey: f32,
    pub fade: f32,
}

/// What the player's settings allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Comfort {
    pub motion: bool,
    pub flashes: bool,
}

impl Pose {
    pub const REST: Self = Self {
        shift: Vec2::ZERO,
        lift: 0.0,
        lean: 0.0,
        topple: 0.0,
        swell: Vec2::ZERO,
        kneel: 0.0,
        arm: 0.0,
        head: 0.0,
        jaw: 0.0,
        flash: 0.0,
        grey: 0.0,
        fade: 0.0,
    };
    pub const DOWN: Self = Self { kneel: 1.0, lean: 0.5, head: 0.45, arm: 0.5, grey: 0.65, ..Self::REST };
    pub const REMEMBERED: Self = Self { grey: 1.0, fade: 0.6, ..Self::REST };

    /// Without whatever the player has turned off.
    pub fn within(self, comfort: Comfort) -> Self {
        let moving = if comfort.motion { self } else { Self { grey: self.grey, fade: self.fade, ..Self::REST } };
        Self { flash: if comfort.flashes { self.flash } else { 0.0 }, ..moving }
    }

    pub fn lerp(self, to: Self, t: f32) -> Self {
        self * (1.0 - t) + to * t
    }
}

impl Add for Pose {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            shift: self.shift + other.shift,
            lift: self.lift + other.lift,
            lean: self.lean + other.lean,
            topple: self.topple + other.topple,
            swell: self.swell + other.swell,
            kneel: self.kneel + other.kneel,
            arm: self.arm + other.arm,
            head: self.head + other.head,
            jaw: self.jaw + other.jaw,
            flash: self.flash + other.flash,
            grey: self.grey + other.grey,
            fade: self.fade + other.fade,
        }
    }
}

impl Mul<f32> for Pose {
    type Output = Self;

    fn mul(self, by: f32) -> Self {
        Self {
            shift: self.shift * by,
            lift: self.lift * by,
            lean: self.lean * by,
            topple: self.topple * by,
            swell: self.swell * by,
            kneel: self.kneel * by,
            arm: self.arm * by,
            head: self.head * by,
            jaw: self.jaw * by,
            flash: self.flash * by,
            grey: self.grey * by,
            fade: self.fade * by,
        }
    }
}
