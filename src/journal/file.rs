//! A journal on disk, as it is read.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use super::format::{BATTLE_ENDS, CHRONICLE_ENDS};
use super::limits;
use crate::content::decode;

/// More than the first two lines of a file, and than the last line of any chronicle.
const GLANCE_BYTES: u64 = 32 << 10;

pub fn read_text(path: &Path) -> io::Result<String> {
    text_of(read_bytes(&File::open(path)?)?)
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

pub(super) fn text_of(mut bytes: Vec<u8>) -> io::Result<String> {
    // A file cut short can end in the middle of a character.
    if let Some(error) = str::from_utf8(&bytes).err().filter(|error| error.error_len().is_none()) {
        bytes.truncate(error.valid_up_to());
    }
    decode(&bytes).map_err(io::Error::other)
}

/// Whether a file's last line ends its game, from its two ends alone. It may miss an end, and checks nothing.
pub fn looks_finished(path: &Path) -> io::Result<bool> {
    let file = File::open(path)?;
    let from = |start| {
        let mut bytes = Vec::new();
        (&file).seek(SeekFrom::Start(start))?;
        (&file).take(GLANCE_BYTES).read_to_end(&mut bytes)?;
        io::Result::Ok(String::from_utf8_lossy(&bytes).into_owned())
    };
    let (head, tail) = (from(0)?, from(file.metadata()?.len().saturating_sub(GLANCE_BYTES))?);
    let is_chronicle = head.lines().nth(1).is_some_and(|line| line.starts_with("Chronicle("));
    let end = if is_chronicle { CHRONICLE_ENDS } else { BATTLE_ENDS };
    Ok(tail.ends_with('\n') && tail.lines().next_back().is_some_and(|line| line.contains(end)))
}
