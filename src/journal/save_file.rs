//! A journal on disk, as it is written.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::EXTENSION;
use super::file::{read_bytes, text_of};
use super::format::BATTLE_ENDS;

/// A save that this process alone is writing. Lines that cannot be written are kept, and tried again with the next.
///
/// Waiting for the disk after every step would make play stutter, so it is forced only as the file begins, as a mission
/// ends and as the file is closed.
pub struct SaveFile {
    path: PathBuf,
    handle: Handle,
    /// The length up to the end of the last whole line.
    whole: u64,
    unwritten: String,
    /// Whether a power cut could still lose lines that have been written.
    pub(super) is_at_risk: bool,
}

enum Handle {
    Locked(File),
    /// It could only be read, and had this length.
    Barred(u64),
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
                file => {
                    let handle = Handle::Locked(lock(file?)?);
                    // The name must outlast a power cut too. Not every system lets a folder be opened.
                    let _ = File::open(folder).and_then(|folder| folder.sync_all());
                    return Ok(Self { path, handle, whole: 0, unwritten: String::new(), is_at_risk: false });
                }
            }
        }
    }

    /// A new file that holds all of `text`, or else none at all.
    pub fn write_new(folder: &Path, stem: &str, text: &str) -> io::Result<PathBuf> {
        let mut save = Self::create(folder, stem)?;
        let (written, path) = (save.append(text), save.path.clone());
        drop(save);
        written.inspect_err(|_| drop(fs::remove_file(&path)))?;
        Ok(path)
    }

    /// Goes on with a file that has been read, writing over its last line if that was `unfinished`.
    pub fn reopen(path: &Path, unfinished: bool) -> io::Result<Self> {
        match lock_to_write(path) {
            Err(error) if matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem) => {
                Self::barred(path, unfinished)
            }
            file => {
                let file = file?;
                let bytes = read_bytes(&file)?;
                Self::going_on(path, Handle::Locked(file), bytes, unfinished)
            }
        }
    }

    /// Deletes a save, unless it is being played.
    pub fn delete(path: &Path) -> io::Result<()> {
        if let Ok(file) = File::open(path) {
            lock(file)?;
        }
        fs::remove_file(path)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn append(&mut self, lines: &str) -> io::Result<()> {
        self.unwritten.push_str(lines);
        if self.unwritten.is_empty() {
            return Ok(());
        }
        match &mut self.handle {
            Handle::Locked(file) => {
                // Cuts off whatever a failed or killed write left behind.
                file.set_len(self.whole)?;
                file.seek(SeekFrom::Start(self.whole))?;
                file.write_all(self.unwritten.as_bytes())?;
                let is_milestone = self.whole == 0 || self.unwritten.contains(BATTLE_ENDS);
                if is_milestone {
                    force_to_disk(file)?;
                }
                self.is_at_risk = !is_milestone;
                self.whole += self.unwritten.len() as u64;
                self.unwritten.clear();
                Ok(())
            }
            Handle::Barred(length) => {
                let file = lock_to_write(&self.path)?;
                if file.metadata()?.len() != *length {
                    return Err(io::Error::other("it has been changed since it was opened"));
                }
                self.handle = Handle::Locked(file);
                self.append("")
            }
        }
    }

    /// One that cannot be written just now. Each `append` tries again.
    pub(super) fn barred(path: &Path, unfinished: bool) -> io::Result<Self> {
        let bytes = read_bytes(&File::open(path)?)?;
        Self::going_on(path, Handle::Barred(bytes.len() as u64), bytes, unfinished)
    }

    fn going_on(path: &Path, handle: Handle, bytes: Vec<u8>, unfinished: bool) -> io::Result<Self> {
        let Some(end) = bytes.iter().rposition(|&byte| byte == b'\n').filter(|&end| !bytes[..end].contains(&0)) else {
            // Nothing can be added to UTF-16, or to lines ended by carriage returns, so play goes on in a plain copy.
            let text = text_of(bytes)?;
            let whole = if unfinished { &text[..text.rfind('\n').unwrap_or(0)] } else { text.trim_end() };
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            let mut copy = Self::create(path.parent().unwrap_or(Path::new(".")), &stem)?;
            copy.unwritten = format!("{whole}\n");
            return Ok(copy);
        };
        let whole = if unfinished { end + 1 } else { bytes.len() };
        let unwritten = if whole > end + 1 { "\n" } else { "" }.to_owned();
        Ok(Self { path: path.to_owned(), handle, whole: whole as u64, unwritten, is_at_risk: false })
    }
}

impl Drop for SaveFile {
    fn drop(&mut self) {
        // Nobody is left to tell if this fails.
        if let (Handle::Locked(file), true) = (&self.handle, self.is_at_risk) {
            let _ = force_to_disk(file);
        }
    }
}

fn force_to_disk(file: &File) -> io::Result<()> {
    match file.sync_data() {
        // Some file systems cannot be forced, which is no reason not to save.
        Err(error) if matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput) => Ok(()),
        result => result,
    }
}

fn lock_to_write(path: &Path) -> io::Result<File> {
    lock(OpenOptions::new().read(true).write(true).open(path)?)
}

fn lock(file: File) -> io::Result<File> {
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(io::Error::other("another copy of Ichor is playing it")),
        // Some file systems have no locks, which is no reason not to save.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(file),
    }
}
