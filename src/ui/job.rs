//! Long work on another thread, so that the window goes on.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::thread::{self, JoinHandle};

use crate::workshop::Tick;

/// Dropping it stops the work.
pub struct Job<T> {
    thread: Option<JoinHandle<anyhow::Result<T>>>,
    shared: Arc<Shared>,
}

#[derive(Default)]
struct Shared {
    ticks: AtomicU64,
    is_dropped: AtomicBool,
}

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl FnOnce(Tick) -> anyhow::Result<T> + Send + 'static) -> Self {
        let shared = Arc::new(Shared::default());
        let theirs = shared.clone();
        let tick = move || {
            theirs.ticks.fetch_add(1, Ordering::Relaxed);
            !theirs.is_dropped.load(Ordering::Relaxed)
        };
        Self { thread: Some(thread::spawn(move || work(&tick))), shared }
    }

    pub fn ticks(&self) -> u64 {
        self.shared.ticks.load(Ordering::Relaxed)
    }

    /// Its result, the first time that it is asked once the work is done.
    pub fn finish(&mut self) -> Option<Result<T, String>> {
        let joined = self.thread.take_if(|thread| thread.is_finished())?.join();
        Some(joined.map_or_else(|_| Err("it failed".to_owned()), |result| result.map_err(|error| headline(&error))))
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.shared.is_dropped.store(true, Ordering::Relaxed);
    }
}

/// The cause alone, since the designer never wrote the text that it was found in.
pub fn headline(error: &anyhow::Error) -> String {
    error.to_string().lines().next().unwrap_or_default().trim_start_matches("error: ").to_owned()
}
