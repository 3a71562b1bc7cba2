//! Adding a run to the ladder without holding up the window.

use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};

use anyhow::Context;

use crate::content::Sources;
use crate::ladder::Ladder;
use crate::ui::saves::{NO_HOME, home};

/// A run that is being verified for the ladder.
pub struct Submission {
    work: Option<JoinHandle<anyhow::Result<(usize, usize)>>>,
    status: String,
}

impl Submission {
    pub fn of_own(save: &Path) -> Self {
        Self::new(save.to_owned(), "You".to_owned())
    }

    pub(super) fn new(file: PathBuf, name: String) -> Self {
        let work = thread::spawn(move || {
            let mut ladder = open()?;
            ladder.add(&file, &name, &Sources::built_in()).map(|place| ladder.rank(place))
        });
        Self { work: Some(work), status: "Verifying it for the ladder…".to_owned() }
    }

    pub(super) fn is_pending(&self) -> bool {
        self.work.is_some()
    }

    pub fn status(&self) -> &str {
        &self.status
    }

    /// Says whether it has just finished.
    pub fn poll(&mut self) -> bool {
        let Some(work) = self.work.take_if(|work| work.is_finished()) else { return false };
        self.status = match work.join().unwrap_or_else(|fault| std::panic::resume_unwind(fault)) {
            Ok((rank, among)) => format!("Verified: number {rank} of {among} on the ladder for this seed."),
            Err(why) => format!("Not on the ladder: {why:#}."),
        };
        true
    }
}

impl Drop for Submission {
    /// Closing the window must not cut a run off on its way to the ladder.
    fn drop(&mut self) {
        if let Some(work) = self.work.take() {
            let _ = work.join();
        }
    }
}

pub(super) fn open() -> anyhow::Result<Ladder> {
    Ladder::open(&home().context(NO_HOME)?)
}
