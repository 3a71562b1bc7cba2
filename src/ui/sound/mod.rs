//! Sound. Each one is a recipe in `assets/sounds/`, synthesised when it is first needed and mixed by kira on a thread
//! of its own. With no device, all of this does nothing.

mod library;
mod mixer;
#[cfg(not(any(windows, target_os = "macos")))]
mod pipe;
mod recipe;
mod synth;
#[cfg(test)]
mod tests;

use std::io::Write;
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, OnceLock};
use std::thread;

use serde::Deserialize;

use self::mixer::{Mixer, Volumes};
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

/// Why there is no sound, once that is known.
#[derive(Clone, Default)]
struct Silence(Arc<OnceLock<String>>);

impl Silence {
    fn fall(&self, why: &str) {
        if self.0.set(why.to_owned()).is_ok() {
            // With standard error closed, the settings screen still says it.
            let _ = writeln!(std::io::stderr(), "There is no sound: {why}.");
        }
    }
}

impl Speaker {
    pub fn open() -> Self {
        let ((requests, inbox), silence) = (channel(), Silence::default());
        let report = silence.clone();
        thread::spawn(move || {
            #[cfg(not(any(windows, target_os = "macos")))]
            let mixer = Mixer::<pipe::Pipe>::new(pipe::Players::usual(report.clone()));
            #[cfg(any(windows, target_os = "macos"))]
            let mixer = Mixer::<kira::DefaultBackend>::new(kira::backend::cpal::CpalBackendSettings::default());
            match mixer {
                Ok(mut mixer) => inbox.into_iter().for_each(|request| match request {
                    Request::Play(sound, pan) => mixer.play(&sound, pan),
                    Request::Set(volumes) => mixer.set(volumes),
                }),
                Err(error) => report.fall(&format!("{error:#}")),
            }
        });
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

    pub fn why_silent(&self) -> Option<&str> {
        self.silence.0.get().map(String::as_str)
    }

    fn send(&self, request: Request) {
        if let Some(requests) = self.requests.as_ref().filter(|_| self.why_silent().is_none()) {
            // The mixer has gone only if there is no device.
            let _ = requests.send(request);
        }
    }
}
