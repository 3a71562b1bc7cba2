//! What is playing, and how loudly.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::time::Duration;

use anyhow::anyhow;
use kira::backend::Backend;
use kira::effect::compressor::CompressorBuilder;
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle, StaticSoundSettings};
use kira::track::MainTrackBuilder;
use kira::{AudioManager, AudioManagerSettings, Capacities, Decibels, Tween};

use super::library::Library;
use super::recipe::Recipe;
use super::synth::{RATE, render};
use super::{Mood, Sound};

/// How long the bed takes to follow a change of mood.
const SWELL: Duration = Duration::from_secs(2);
/// A sound that comes again comes at the next of these speeds, so that footsteps do not tick like a clock.
const SPEEDS: [f64; 5] = [1.0, 0.96, 1.03, 0.98, 1.05];
/// The most that a sound is moved to one side.
const WIDTH: f32 = 0.55;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Volumes {
    pub effects: f32,
    pub ambience: f32,
    pub mood: Mood,
}

pub struct Mixer<B: Backend> {
    pub(super) manager: AudioManager<B>,
    library: Library,
    /// Each with how often it has been played.
    made: BTreeMap<Sound, (StaticSoundData, usize)>,
    /// Night, dread and combat, each from when it is first heard.
    beds: [Option<StaticSoundHandle>; 3],
    volumes: Volumes,
}

impl<B: Backend<Error: Display>> Mixer<B> {
    pub fn new(backend_settings: B::Settings) -> anyhow::Result<Self> {
        // A volley of sounds at once is turned down, rather than clipped.
        let limiter = CompressorBuilder::new().threshold(-9.0).ratio(20.0).attack_duration(Duration::from_micros(20));
        let settings = AudioManagerSettings {
            capacities: Capacities::default(),
            main_track_builder: MainTrackBuilder::new().sound_capacity(32).with_effect(limiter),
            internal_buffer_size: 256,
            backend_settings,
        };
        let manager = AudioManager::new(settings).map_err(|error| anyhow!("{error}"))?;
        let library = Library::built_in()?;
        Ok(Self { manager, library, made: BTreeMap::new(), beds: [None, None, None], volumes: Volumes::default() })
    }

    pub fn play(&mut self, sound: &Sound, pan: f32) {
        if !self.made.contains_key(sound) {
            self.made.extend(self.library.recipe(sound).map(|recipe| (sound.clone(), (data(&recipe), 0))));
        }
        let Some((data, times)) = self.made.get_mut(sound).filter(|_| self.volumes.effects > 0.0) else { return };
        let data = data.playback_rate(SPEEDS[*times % SPEEDS.len()]).panning(pan.clamp(-1.0, 1.0) * WIDTH);
        *times += 1;
        // With too many playing already, one more would not be missed.
        let _ = self.manager.play(data.volume(loudness(self.volumes.effects)));
    }

    pub fn set(&mut self, volumes: Volumes) {
        let is_same_mood = std::mem::replace(&mut self.volumes, volumes).mood == volumes.mood;
        let tween = Tween { duration: if is_same_mood { SWELL / 40 } else { SWELL }, ..Tween::default() };
        let (Mood { dread, combat }, beds) = (volumes.mood, &self.library.beds);
        let shares = [(&beds.night, 1.0 - 0.25 * combat), (&beds.dread, dread.sqrt()), (&beds.combat, combat)];
        for (bed, (recipe, share)) in self.beds.iter_mut().zip(shares) {
            let volume = loudness(share * volumes.ambience);
            if let Some(bed) = bed {
                bed.set_volume(volume, tween);
            } else if volume > Decibels::SILENCE {
                let rise = Tween { duration: SWELL, ..tween };
                *bed = self.manager.play(data(recipe).loop_region(..).volume(volume).fade_in_tween(rise)).ok();
            }
        }
    }
}

fn data(recipe: &Recipe) -> StaticSoundData {
    let settings = StaticSoundSettings::default();
    StaticSoundData { sample_rate: RATE, frames: render(recipe).into(), settings, slice: None }
}

/// Half way along a slider sounds about half as loud.
fn loudness(share: f32) -> Decibels {
    Decibels((33.0 * share.log10()).max(Decibels::SILENCE.0))
}
