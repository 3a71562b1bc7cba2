//! The stated limits on a recording. Each is checked before any line is parsed, so a refusal is quick.

use super::Unreadable;
use super::lines::at;

pub const FILE_BYTES: u64 = 256 << 20;
pub const LINE_BYTES: usize = 32 << 20;
pub const LINES: usize = 1_000_000;

pub(super) fn check(text: &str) -> Result<(), Unreadable> {
    for (number, line) in (1..).zip(text.lines()) {
        if number > LINES {
            return Err(at(number)(format!("it is over the limit of {LINES} lines for a recording")));
        }
        if line.len() > LINE_BYTES {
            return Err(at(number)(format!("it is over the limit of {} MiB for a line", LINE_BYTES >> 20)));
        }
    }
    Ok(())
}
