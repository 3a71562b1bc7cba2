//! Ctrl-C, a request to end and a closed terminal all close the window in good order.

use std::ffi::c_int;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

pub struct Signals {
    is_pending: Arc<AtomicBool>,
}

impl Signals {
    pub fn listen() -> io::Result<Self> {
        let is_pending = Arc::new(AtomicBool::new(false));
        // A second Ctrl-C ends a window that is too busy to hear the first.
        let is_interrupted = Arc::new(AtomicBool::new(false));
        flag::register_conditional_default(SIGINT, Arc::clone(&is_interrupted))?;
        flag::register(SIGINT, is_interrupted)?;
        for signal in [SIGINT, SIGTERM].into_iter().chain(hang_up()) {
            flag::register(signal, Arc::clone(&is_pending))?;
        }
        Ok(Self { is_pending })
    }

    /// Whether one has come since the last call.
    pub fn take(&self) -> bool {
        self.is_pending.swap(false, Ordering::Relaxed)
    }
}

/// A game that was started with `nohup` goes on ignoring it, where the system tells which signals are ignored.
#[cfg(unix)]
fn hang_up() -> Option<c_int> {
    use signal_hook::consts::SIGHUP;

    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    (ignored.unwrap_or(0) & (1 << (SIGHUP - 1)) == 0).then_some(SIGHUP)
}

#[cfg(not(unix))]
fn hang_up() -> Option<c_int> {
    None
}
