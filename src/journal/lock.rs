//! Keeps other writers off a save in play, and lets every reader in.

use std::fs::{File, OpenOptions};
use std::io::{self, ErrorKind};
use std::path::Path;

/// Opens a file to read and write. Fails with [`ErrorKind::ResourceBusy`] while another has it open this way.
#[cfg(not(windows))]
pub fn open_locked(options: &mut OpenOptions, path: &Path) -> io::Result<File> {
    use std::fs::TryLockError;

    let file = options.read(true).write(true).open(path)?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(busy("another copy of Ichor is playing it")),
        // Some file systems have no locks, which is no reason not to save.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(file),
    }
}

/// A lock on Windows would keep out readers too, so the file is opened without sharing the right to write.
#[cfg(windows)]
pub fn open_locked(options: &mut OpenOptions, path: &Path) -> io::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;

    use winsafe::co::{ERROR, FILE_SHARE};

    match options.read(true).write(true).share_mode((FILE_SHARE::READ | FILE_SHARE::DELETE).raw()).open(path) {
        Err(error) if error.raw_os_error() == Some(ERROR::SHARING_VIOLATION.raw().cast_signed()) => {
            Err(busy("another copy of Ichor is playing it, or some other program is using it"))
        }
        file => file,
    }
}

fn busy(cause: &str) -> io::Error {
    io::Error::new(ErrorKind::ResourceBusy, cause)
}
