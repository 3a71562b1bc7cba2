//! Sound. Each one is a recipe in `assets/sounds/`, synthesised when it is first needed and mixed by kira on a thread
//! of its own. With no device, all of this does nothing until there is one.

mod library;
mod mixer;
mod output;
#[cfg(target_os = "linux")]
mod pulse;
mod recipe;
mod synth;
#[cfg(test)]
mod tests;

use std::sync::mpsc::{Sender, channel};
use std::thread;

use serde::Deserialize;

use self::mixer::Volumes;
use self::output::{Silence, SystemDevice};
use super::settings::Settings;

/// A kind of thing that can be heard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Sfx {
    Click,
    Refuse,
    Undo,
    Step,
    Splash,
    Leap,
    Dodge,
    Drag,
    Shot,
    Blow,
    Shove,
    Chain,
    Spell,
    Dread,
    Summon,
    Heal,
    Soothe,
    Hazard,
    Reload,
    Watch,
    Ward,
    Struggle,
    Door,
    Smash,
    Hit,
    Miss,
    Shock,
    Break,
    Fall,
    Round,
    Bell,
    Alarm,
    Find,
    Victory,
    Defeat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cry {
    Threat,
    Pain,
    Death,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sound {
    Effect(Sfx),
    /// An ability with no recipe of its own sounds like its kind, at a pitch of its own.
    Ability {
        id: String,
        kind: Sfx,
    },
    /// A monster with no recipe of its own gets a voice made from its id, deeper the more HP it has.
    Voice {
        id: String,
        hp: i32,
        cry: Cry,
    },
}

impl From<Sfx> for Sound {
    fn from(effect: Sfx) -> Self {
        Self::Effect(effect)
    }
}

/// What the ambient bed follows. Each is from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mood {
    pub dread: f32,
    pub combat: f32,
}

enum Request {
    /// With its place, from -1 at the left to 1 at the right.
    Play(Sound, f32),
    Set(Volumes),
}

/// The default one is silent.
#[derive(Default)]
pub struct Speaker {
    requests: Option<Sender<Request>>,
    volumes: Option<Volumes>,
    silence: Silence,
}

impl Speaker {
    pub fn open() -> Self {
        let ((requests, inbox), silence) = (channel(), Silence::default());
        let report = silence.clone();
        thread::spawn(move || output::serve::<SystemDevice>(&inbox, &report));
        Self { requests: Some(requests), volumes: None, silence }
    }

    pub fn play(&self, sound: impl Into<Sound>) {
        self.play_at(sound.into(), 0.0);
    }

    /// `pan` is from -1 at the left to 1 at the right.
    pub fn play_at(&self, sound: Sound, pan: f32) {
        self.send(Request::Play(sound, pan));
    }

    pub fn follow(&mut self, settings: &Settings, mood: Mood) {
        let [effects, ambience] = [settings.effects, settings.ambience].map(|it| it.share() * settings.volume.share());
        let volumes = Volumes { effects, ambience, mood };
        if self.volumes.replace(volumes) != Some(volumes) {
            self.send(Request::Set(volumes));
        }
    }

    pub fn why_silent(&self) -> Option<String> {
        self.silence.cause()
    }

    fn send(&self, request: Request) {
        if let Some(requests) = &self.requests {
            // If the mixer's thread has failed, the game goes on without it.
            let _ = requests.send(request);
        }
    }
}
