//! Simulated battles on another thread, so that the window goes on.

use crate::journal::Setup;
use crate::sim::simulate;
use crate::ui::job::Job;
use crate::workshop::{Tick, carry_on};

pub const BATTLES: u64 = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub wins: u64,
    pub median_rounds: i32,
}

#[derive(Default)]
pub struct BackgroundSim {
    /// With whether anything has been edited since it began.
    running: Option<(Job<Outcome>, bool)>,
    pub latest: Option<Outcome>,
    /// From before the last edit.
    pub earlier: Option<Outcome>,
}

impl BackgroundSim {
    /// How many battles it has begun, while it runs.
    pub fn progress(&self) -> Option<u64> {
        self.running.as_ref().map(|(job, _)| job.ticks())
    }

    /// Always on the same seeds, so that two results differ only by the edit between them.
    pub fn start(&mut self, setup: &Setup) {
        let setup = setup.clone();
        let run = move |tick: Tick| {
            let seeded = |seed| carry_on(tick).map(|()| Setup { seed, ..setup.clone() });
            let report = simulate(seeded, &setup.mission.content, 0..=BATTLES - 1, 0, None)?;
            Ok(Outcome { wins: report.squad_wins, median_rounds: report.median_rounds().0 })
        };
        self.running.get_or_insert_with(|| (Job::start(run), false));
    }

    pub fn note_edit(&mut self) {
        self.earlier = self.latest.take().or(self.earlier);
        if let Some((_, is_stale)) = &mut self.running {
            *is_stale = true;
        }
    }

    /// Says whether a run of games has just ended.
    pub fn poll(&mut self) -> bool {
        let Some((job, is_stale)) = &mut self.running else { return false };
        let Some(outcome) = job.finish() else { return false };
        *(if *is_stale { &mut self.earlier } else { &mut self.latest }) = outcome.ok();
        self.running = None;
        true
    }
}
