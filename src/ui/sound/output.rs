//! Keeps a mixer playing on the system's device, and opens that again whenever it is missing or lost.

use std::io::Write;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use kira::backend::Backend;

use super::Request;
use super::mixer::{Mixer, Volumes};

#[cfg(target_os = "linux")]
pub type SystemDevice = super::pulse::Pulse;
#[cfg(not(target_os = "linux"))]
pub type SystemDevice = kira::DefaultBackend;

const CHECK_EVERY: Duration = Duration::from_secs(1);

pub trait Device: Backend<Settings: Default, Error: std::fmt::Display> {
    fn is_lost(&mut self) -> bool;
}

/// kira looks for another device only once, at the moment that it loses one.
#[cfg(not(target_os = "linux"))]
impl Device for SystemDevice {
    fn is_lost(&mut self) -> bool {
        use kira::backend::cpal::cpal::ErrorKind::{DeviceNotAvailable, StreamInvalidated};

        std::iter::from_fn(|| self.pop_error()).any(|it| matches!(it.kind(), DeviceNotAvailable | StreamInvalidated))
    }
}

/// Why there is no sound, while there is none.
#[derive(Clone, Default)]
pub struct Silence(Arc<Mutex<Option<String>>>);

impl Silence {
    pub fn cause(&self) -> Option<String> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn set(&self, cause: Option<String>) {
        if let (None, Some(cause)) = (self.cause(), &cause) {
            // With standard error closed, the settings screen still says it.
            let _ = writeln!(std::io::stderr(), "There is no sound: {cause}.");
        }
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = cause;
    }
}

/// Runs until the speaker is dropped. A sound that comes while there is no device is not kept for later.
pub fn serve<D: Device>(inbox: &Receiver<Request>, silence: &Silence) {
    let (mut mixer, mut volumes, mut next_check) = (None::<Mixer<D>>, Volumes::default(), Instant::now());
    loop {
        if Instant::now() >= next_check {
            mixer.take_if(|mixer| mixer.manager.backend_mut().is_lost());
            if mixer.is_none() {
                match Mixer::new(D::Settings::default()) {
                    Ok(opened) => {
                        mixer.insert(opened).set(volumes);
                        silence.set(None);
                    }
                    Err(error) => silence.set(Some(format!("{error:#}"))),
                }
            }
            next_check = Instant::now() + CHECK_EVERY;
        }
        match (inbox.recv_timeout(next_check.saturating_duration_since(Instant::now())), &mut mixer) {
            (Ok(Request::Set(wanted)), mixer) => {
                volumes = wanted;
                if let Some(mixer) = mixer {
                    mixer.set(volumes);
                }
            }
            (Ok(Request::Play(sound, pan)), Some(mixer)) => mixer.play(&sound, pan),
            (Ok(Request::Play(..)), None) | (Err(RecvTimeoutError::Timeout), _) => {}
            (Err(RecvTimeoutError::Disconnected), _) => return,
        }
    }
}
