//! Simulated battles on another thread, so that the window goes on.

use std::thread::{self, JoinHandle};

use crate::journal::Setup;
use crate::sim::simulate;

pub const BATTLES: u64 = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub wins: u64,
    pub median_rounds: i32,
}

#[derive(Default)]
pub struct BackgroundSim {
    /// With whether anything has been edited since it began.
    running: Option<(JoinHandle<Option<Outcome>>, bool)>,
    pub latest: Option<Outcome>,
    /// From before the last edit.
    pub earlier: Option<Outcome>,
}

impl BackgroundSim {
    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// Always on the same seeds, so that two results differ only by the edit between them.
    pub fn start(&mut self, setup: &Setup) {
        let setup = setup.clone();
        let run = move || {
            let report =
                simulate(|seed| Ok(Setup { seed, ..setup.clone() }), &setup.mission.content, 0..=BATTLES - 1, 0, None)
                    .ok()?;
            Some(Outcome { wins: report.squad_wins, median_rounds: report.median_rounds().0 })
        };
        self.running.get_or_insert_with(|| (thread::spawn(run), false));
    }

    pub fn note_edit(&mut self) {
        self.earlier = self.latest.take().or(self.earlier);
        if let Some((_, is_stale)) = &mut self.running {
            *is_stale = true;
        }
    }

    /// Says whether a trial has just ended.
    pub fn poll(&mut self) -> bool {
        let Some((thread, is_stale)) = self.running.take_if(|(thread, _)| thread.is_finished()) else { return false };
        *(if is_stale { &mut self.earlier } else { &mut self.latest }) = thread.join().ok().flatten();
        true
    }
}
