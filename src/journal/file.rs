//! A journal on disk.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::EXTENSION;
use crate::content::decode;

const MOST_BYTES: u64 = 256 << 20;

pub fn read_text(path: &Path) -> io::Result<String> {
    let too_large = || io::Error::other(format!("it is over the limit of {} MiB for a recording", MOST_BYTES >> 20));
    let file = File::open(path)?;
    if file.metadata()?.len() > MOST_BYTES {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    if file.take(MOST_BYTES + 1).read_to_end(&mut bytes)? as u64 > MOST_BYTES {
        return Err(too_large());
    }
    // A file cut short can end in the middle of a character.
    if let Some(error) = str::from_utf8(&bytes).err().filter(|error| error.error_len().is_none()) {
        bytes.truncate(error.valid_up_to());
    }
    decode(&bytes).map_err(io::Error::other)
}

/// A save that this process alone is writing. Lines that cannot be written are kept, and tried again with the next.
pub struct SaveFile {
    path: PathBuf,
    file: File,
    /// The length up to the end of the last whole line.
    whole: u64,
    unwritten: String,
}

impl SaveFile {
    /// A new file in `folder`, named for `stem`. It never replaces another.
    pub fn create(folder: &Path, stem: &str) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let mut number = 1;
        loop {
            let suffix = if number == 1 { String::new() } else { format!("-{number}") };
            let path = folder.join(format!("{stem}{suffix}.{EXTENSION}"));
            match File::create_new(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
                file => return Self::lock(path, file?),
            }
        }
    }

    /// Goes on with a file that has been read, writing over its last line if that was `unfinished`.
    pub fn reopen(path: &Path, unfinished: bool) -> io::Result<Self> {
        let mut save = Self::lock(path.to_owned(), OpenOptions::new().read(true).write(true).open(path)?)?;
        let mut bytes = Vec::new();
        save.file.read_to_end(&mut bytes)?;
        let last_line = bytes.iter().rposition(|&byte| byte == b'\n').filter(|_| !bytes.contains(&0));
        let last_line = last_line.ok_or_else(|| io::Error::other("it is no longer plain UTF-8 lines"))? + 1;
        save.whole = if unfinished { last_line } else { bytes.len() } as u64;
        if !unfinished && last_line < bytes.len() {
            save.unwritten.push('\n');
        }
        Ok(save)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn append(&mut self, lines: &str) -> io::Result<()> {
        self.unwritten.push_str(lines);
        if self.unwritten.is_empty() {
            return Ok(());
        }
        // Cuts off whatever a failed or killed write left behind.
        self.file.set_len(self.whole)?;
        self.file.seek(SeekFrom::Start(self.whole))?;
        self.file.write_all(self.unwritten.as_bytes())?;
        self.whole += self.unwritten.len() as u64;
        self.unwritten.clear();
        Ok(())
    }

    fn lock(path: PathBuf, file: File) -> io::Result<Self> {
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => Err(io::Error::other("another copy of Ichor is playing it")),
            // Some file systems have no locks, which is no reason not to save.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(Self { path, file, whole: 0, unwritten: String::new() }),
        }
    }
}
