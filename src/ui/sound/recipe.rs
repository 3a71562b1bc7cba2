//! How a sound is written down. A list of numbers is a contour, spread evenly over its layer's length.

use serde::Deserialize;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    /// Its loudest sample, from 0 to 1.
    pub peak: f32,
    /// How much of a stone room is heard after it, from 0 to 1.
    #[serde(default)]
    pub room: f32,
    /// In seconds. Whatever sounds past this comes round to the start.
    #[serde(default)]
    pub loops_at: Option<f32>,
    pub layers: Vec<Layer>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Layer {
    pub wave: Wave,
    /// In hertz.
    pub pitch: Vec<f32>,
    pub filter: Filter,
    /// It sounds once from each of these seconds.
    pub at: Vec<f32>,
    pub length: f32,
    /// Seconds to full strength.
    pub attack: f32,
    /// How sharply it dies away: 1 is evenly.
    pub decay: f32,
    pub gain: f32,
    /// Hertz and depth, of the pitch.
    pub vibrato: (f32, f32),
    /// Hertz and depth, of the loudness.
    pub flutter: (f32, f32),
    /// Above 0, it distorts.
    pub drive: f32,
}

impl Default for Layer {
    fn default() -> Self {
        Self {
            wave: Wave::Noise,
            pitch: vec![220.0],
            filter: Filter::Open,
            at: vec![0.0],
            length: 0.2,
            attack: 0.003,
            decay: 3.0,
            gain: 1.0,
            vibrato: (0.0, 0.0),
            flutter: (0.0, 0.0),
            drive: 0.0,
        }
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub enum Wave {
    Noise,
    Sine,
    Saw,
    /// A saw whose pitch wanders from beat to beat, with breath in it.
    Throat,
    /// A bell's partials, of which the high ones die first.
    Metal,
    /// Random clicks, `pitch` of them a second.
    Crackle,
}

#[derive(Clone, Debug, Deserialize)]
pub enum Filter {
    Open,
    Low(Vec<f32>),
    High(Vec<f32>),
    /// With its sharpness.
    Band(Vec<f32>, f32),
    /// A vowel's two formants.
    Mouth(Vec<f32>, Vec<f32>),
}
