//! From a recipe to samples.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use kira::Frame;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::recipe::{Filter, Layer, Recipe, Wave};

/// Samples a second.
pub const RATE: u32 = 32_000;
/// Seconds that a room rings for.
const ROOM_TAIL: f32 = 1.4;
/// Each with its strength.
const BELL_PARTIALS: [(f32, f32); 6] = [(0.5, 0.5), (1.0, 1.0), (1.19, 0.6), (1.5, 0.3), (2.01, 0.55), (2.74, 0.3)];

fn samples(seconds: f32) -> usize {
    (seconds * RATE as f32) as usize
}

pub fn render(recipe: &Recipe) -> Vec<Frame> {
    let ends = recipe.layers.iter().flat_map(|layer| layer.at.iter().map(|&at| samples(at) + samples(layer.length)));
    let mut dry = vec![0.0; ends.max().unwrap_or(0) + samples(if recipe.room > 0.0 { ROOM_TAIL } else { 0.02 })];
    let mut dice = ChaCha8Rng::seed_from_u64(0);
    for layer in &recipe.layers {
        for &at in &layer.at {
            add(layer, &mut dry[samples(at)..][..samples(layer.length)], &mut dice);
        }
    }
    let mut rumble = Resonator::default();
    for sample in &mut dry {
        *sample = rumble.step(*sample, 24.0, 0.7).high;
    }

    // The two ears hear slightly different rooms, which is all that makes it wide.
    let [left, right] = [0, 23].map(|spread| in_room(&dry, recipe.room, spread));
    let fade = |index: usize| ((dry.len() - 1 - index) as f32 / samples(0.02) as f32).min(1.0);
    let mut frames: Vec<_> = (0..dry.len()).map(|index| Frame::new(left[index], right[index]) * fade(index)).collect();
    if let Some(length) = recipe.loops_at.map(samples) {
        let mut round = vec![Frame::ZERO; length];
        frames.iter().enumerate().for_each(|(index, &frame)| round[index % length] += frame);
        frames = round;
    }
    let loudest = frames.iter().map(|frame| frame.left.abs().max(frame.right.abs())).fold(f32::EPSILON, f32::max);
    frames.into_iter().map(|frame| frame * (recipe.peak / loudest)).collect()
}

fn along(contour: &[f32], t: f32) -> f32 {
    let place = t * contour.len().saturating_sub(1) as f32;
    let [from, to] = [0, 1].map(|step| *contour.get(place as usize + step).or(contour.last()).unwrap_or(&1.0));
    from * (to / from).powf(place.fract())
}

/// Each layer is brought to the same peak before its gain, so that a narrow filter does not lose it in the mix.
fn add(layer: &Layer, out: &mut [f32], dice: &mut ChaCha8Rng) {
    let (mut turns, mut wander, mut filters) = (0.0_f64, 0.0, [Resonator::default(); 2]);
    let sample = |index: usize| {
        let (seconds, t) = (index as f32 / RATE as f32, index as f32 / out.len() as f32);
        let wobble = |(rate, depth): (f32, f32)| depth * (TAU * rate * seconds).sin();
        let step = along(&layer.pitch, t) * (1.0 + wobble(layer.vibrato) + wander) / RATE as f32;
        let (before, noise) = (turns, dice.random_range(-1.0..1.0_f32));
        turns += f64::from(step);
        let partial = |ratio: f32| (TAU * (turns * f64::from(ratio)).fract() as f32).sin();
        let raw = match layer.wave {
            Wave::Noise => noise,
            Wave::Sine => partial(1.0),
            Wave::Saw => saw(turns.fract() as f32, step),
            Wave::Throat => {
                if turns as u64 != before as u64 {
                    wander = 0.5 * wander + 0.06 * noise;
                }
                saw(turns.fract() as f32, step) + 0.3 * noise
            }
            Wave::Metal => BELL_PARTIALS.iter().map(|&(it, gain)| gain * partial(it) * (1.0 - t).powf(it)).sum(),
            Wave::Crackle => noise * f32::from(dice.random::<f32>() < step),
        };
        let [first, second] = &mut filters;
        let filtered = match &layer.filter {
            Filter::Open => raw,
            Filter::Low(cutoff) => first.step(raw, along(cutoff, t), 0.8).low,
            Filter::High(cutoff) => first.step(raw, along(cutoff, t), 0.8).high,
            Filter::Band(centre, sharpness) => first.step(raw, along(centre, t), *sharpness).band,
            Filter::Mouth(low, high) => {
                first.step(raw, along(low, t), 5.0).band + 0.6 * second.step(raw, along(high, t), 7.0).band
            }
        };
        let rise = ((seconds / layer.attack).min(1.0) * FRAC_PI_2).sin().powi(2);
        let fall = ((layer.length - seconds) / (layer.length - layer.attack)).clamp(0.0, 1.0).powf(layer.decay);
        (filtered, rise * fall * (1.0 - layer.flutter.1.abs() / 2.0 + wobble(layer.flutter) / 2.0))
    };
    let shaped: Vec<_> = (0..out.len()).map(sample).collect();
    let loudest = shaped.iter().map(|(wave, _)| wave.abs()).fold(f32::EPSILON, f32::max);
    for (out, (wave, envelope)) in out.iter_mut().zip(shaped) {
        let wave = if layer.drive > 0.0 { (wave / loudest * layer.drive).tanh() } else { wave / loudest };
        *out += wave * envelope * layer.gain;
    }
}

/// With its corner rounded off, which would otherwise alias.
fn saw(phase: f32, step: f32) -> f32 {
    let (after, before) = ((1.0 - phase / step).max(0.0), (1.0 - (1.0 - phase) / step).max(0.0));
    2.0 * phase - 1.0 + after * after - before * before
}

/// Schroeder's reverberator: damped combs side by side, then all-passes in a row.
fn in_room(dry: &[f32], amount: f32, spread: usize) -> Vec<f32> {
    let mut wet = vec![0.0; dry.len()];
    for delay in [1009, 1153, 1327, 1451, 1601].map(|delay| delay + spread) {
        let (mut line, mut damped) = (vec![0.0; delay], 0.0);
        for (index, (wet, dry)) in wet.iter_mut().zip(dry).enumerate() {
            let echo = line[index % delay];
            damped += 0.45 * (echo - damped);
            line[index % delay] = dry + 0.8 * damped;
            *wet += 0.2 * echo;
        }
    }
    for delay in [401, 163, 59].map(|delay| delay + spread) {
        let mut line = vec![0.0; delay];
        for (index, wet) in wet.iter_mut().enumerate() {
            let echo = line[index % delay];
            line[index % delay] = *wet + 0.6 * echo;
            *wet = echo - 0.6 * line[index % delay];
        }
    }
    dry.iter().zip(wet).map(|(dry, wet)| dry + amount * wet).collect()
}

/// A state-variable filter, which stays stable while its frequency moves.
#[derive(Clone, Copy, Default)]
struct Resonator(f32, f32);

struct Bands {
    low: f32,
    band: f32,
    high: f32,
}

impl Resonator {
    fn step(&mut self, input: f32, hertz: f32, sharpness: f32) -> Bands {
        let (tuning, damping) = ((PI * (hertz / RATE as f32).min(0.45)).tan(), 1.0 / sharpness);
        let band = (self.0 + tuning * (input - self.1)) / (1.0 + tuning * (tuning + damping));
        let low = self.1 + tuning * band;
        *self = Self(2.0 * band - self.0, 2.0 * low - self.1);
        Bands { low, band, high: input - damping * band - low }
    }
}
