//! Which recipe a sound is made from.

use std::collections::BTreeMap;

use anyhow::Context;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::recipe::{Filter, Layer, Recipe, Wave};
use super::{Cry, Sfx, Sound};

pub struct Library {
    pub effects: BTreeMap<Sfx, Recipe>,
    pub abilities: BTreeMap<String, Recipe>,
    pub voices: BTreeMap<String, Recipe>,
    pub beds: Beds,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Beds {
    pub night: Recipe,
    pub dread: Recipe,
    pub combat: Recipe,
}

impl Library {
    pub fn built_in() -> anyhow::Result<Self> {
        fn parse<T: DeserializeOwned>(name: &str, text: &str) -> anyhow::Result<T> {
            ron::from_str(text).with_context(|| format!("assets/sounds/{name}"))
        }
        macro_rules! file {
            ($name:literal) => {
                parse($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/sounds/", $name)))?
            };
        }
        Ok(Self {
            effects: file!("effects.ron"),
            abilities: file!("abilities.ron"),
            voices: file!("voices.ron"),
            beds: file!("beds.ron"),
        })
    }

    pub fn recipe(&self, sound: &Sound) -> Option<Recipe> {
        match sound {
            Sound::Effect(effect) => self.effects.get(effect).cloned(),
            Sound::Ability { id, kind } => {
                let usual = || Some(bent(self.effects.get(kind)?.clone(), between(id, 0, 0.8, 1.25), 1.0));
                self.abilities.get(id).cloned().or_else(usual)
            }
            Sound::Voice { id, hp, cry } => {
                let voice = self.voices.get(id).cloned().unwrap_or_else(|| invented_voice(id, *hp));
                Some(match cry {
                    Cry::Threat => voice,
                    Cry::Pain => bent(Recipe { peak: voice.peak * 0.7, ..voice }, 1.25, 0.45),
                    Cry::Death => sinking(bent(voice, 1.0, 1.4)),
                })
            }
        }
    }
}

/// A number that is always the same for one id and one `trait_number`.
fn between(id: &str, trait_number: u64, least: f32, most: f32) -> f32 {
    least + (most - least) * (xxh3_64_with_seed(id.as_bytes(), trait_number) % 1000) as f32 / 1000.0
}

fn invented_voice(id: &str, hp: i32) -> Recipe {
    let pick = |number, least, most| between(id, number, least, most);
    let bulk = (hp.clamp(1, 100) as f32).sqrt();
    let (pitch, length, mouth) = (pick(1, 380.0, 620.0) / bulk, pick(2, 0.35, 0.6) + 0.08 * bulk, 1.15 - 0.05 * bulk);
    let formant = |first: u64, least, most| (first..first + 3).map(|it| pick(it, least, most) * mouth).collect();
    let throat = Layer {
        wave: Wave::Throat,
        pitch: vec![pitch * pick(3, 0.7, 1.2), pitch * pick(4, 1.0, 1.5), pitch * pick(5, 0.6, 1.1)],
        filter: Filter::Mouth(formant(10, 300.0, 900.0), formant(20, 1000.0, 2600.0)),
        length,
        attack: length * pick(6, 0.05, 0.4),
        decay: 1.2,
        vibrato: (pick(7, 4.0, 14.0), pick(8, 0.0, 0.08)),
        flutter: (pick(9, 9.0, 45.0), 0.7),
        drive: pick(30, 1.0, 4.0),
        ..Layer::default()
    };
    let second = throat.pitch.iter().map(|pitch| pitch * pick(31, 0.5, 1.5)).collect();
    Recipe {
        peak: 0.45,
        room: 0.35,
        loops_at: None,
        layers: vec![Layer { pitch: second, gain: 0.5, ..throat.clone() }, throat],
    }
}

/// Higher by `pitch`, and longer by `time`.
fn bent(mut recipe: Recipe, pitch: f32, time: f32) -> Recipe {
    for layer in &mut recipe.layers {
        let tuned = match &mut layer.filter {
            Filter::Low(hertz) | Filter::High(hertz) | Filter::Band(hertz, _) => hertz.as_mut_slice(),
            Filter::Open | Filter::Mouth(..) => &mut [],
        };
        layer.pitch.iter_mut().chain(tuned).for_each(|hertz| *hertz *= pitch);
        layer.at.iter_mut().chain([&mut layer.length, &mut layer.attack]).for_each(|seconds| *seconds *= time);
    }
    recipe
}

fn sinking(mut recipe: Recipe) -> Recipe {
    for layer in &mut recipe.layers {
        layer.pitch.extend(layer.pitch.last().map(|last| last * 0.45));
    }
    recipe
}
