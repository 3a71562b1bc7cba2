//! A journal on disk, as it is read.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use super::format::{BATTLE_ENDS, CHRONICLE_ENDS};
use super::limits;
use crate::files::{Decoded, decode};

/// More than the first two lines of a file, and than the last line of any chronicle.
const GLANCE_BYTES: u64 = 32 << 10;

pub fn read_text(path: &Path) -> io::Result<String> {
    Ok(read_decoded(path)?.text)
}

pub fn read_decoded(path: &Path) -> io::Result<Decoded> {
    Ok(decode(&read_bytes(&File::open(path)?)?))
}

pub(super) fn read_bytes(file: &File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if file.metadata()?.len() > limits::FILE_BYTES
        || file.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > limits::FILE_BYTES
    {
        let most = limits::FILE_BYTES >> 20;
        return Err(io::Error::other(format!("it is over the limit of {most} MiB for a recording")));
    }
    Ok(bytes)
}

/// Whether a file's last line ends its game, from its two ends alone. It may miss an end, and checks nothing.
pub fn looks_finished(path: &Path) -> io::Result<bool> {
    let file = File::open(path)?;
    let from = |start| {
        let mut bytes = Vec::new();
        (&file).seek(SeekFrom::Start(start))?;
        (&file).take(GLANCE_BYTES).read_to_end(&mut bytes)?;
        io::Result::Ok(decode(&bytes).text)
    };
    let (head, tail) = (from(0)?, from(file.metadata()?.len().saturating_sub(GLANCE_BYTES))?);
    let is_chronicle = head.lines().nth(1).is_some_and(|line| line.starts_with("Chronicle("));
    let end = if is_chronicle { CHRONICLE_ENDS } else { BATTLE_ENDS };
    Ok(tail.ends_with('\n') && tail.lines().next_back().is_some_and(|line| line.contains(end)))
}
