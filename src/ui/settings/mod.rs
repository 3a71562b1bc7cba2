//! What the player has chosen about the window, and the screen on which to choose it.

mod file;
mod keys;
mod screen;
#[cfg(test)]
mod tests;

pub use keys::{Binding, Keys};
pub use screen::SettingsScreen;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    version: u32,
    pub volume: Percent,
    pub effects: Percent,
    pub ambience: Percent,
    pub full_screen: bool,
    pub interface_scale: Percent,
    pub speed: Speed,
    /// Nothing shakes, bobs or drifts, and the camera cuts.
    pub reduce_motion: bool,
    pub reduce_flashing: bool,
    pub keys: Keys,
    /// The names of those in the `mods` folder that are turned on, in order.
    pub mods: Vec<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: file::VERSION,
            volume: Percent(80),
            effects: Percent(100),
            ambience: Percent(70),
            full_screen: false,
            interface_scale: Percent(100),
            speed: Speed::Normal,
            reduce_motion: false,
            reduce_flashing: false,
            keys: Keys::default(),
            mods: Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Percent(pub u8);

impl Percent {
    pub fn share(self) -> f32 {
        f32::from(self.0) / 100.0
    }
}

const SCALES: [Percent; 5] = [Percent(70), Percent(85), Percent(100), Percent(110), Percent(120)];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Speed {
    Slow,
    Normal,
    Fast,
    Instant,
}

impl Speed {
    /// Seconds of animation to a second. `None` waits for nothing.
    pub fn rate(self) -> Option<f32> {
        match self {
            Self::Slow => Some(0.6),
            Self::Normal => Some(1.0),
            Self::Fast => Some(2.2),
            Self::Instant => None,
        }
    }
}
