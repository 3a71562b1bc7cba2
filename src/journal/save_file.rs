//! A journal on disk, as it is written.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use encoding_rs::UTF_8;
use same_file::Handle;

use super::EXTENSION;
use super::file::read_bytes;
use super::format::BATTLE_ENDS;
use super::lock::open_locked;
use crate::files::{Decoded, decode, folder_of, force_name_to_disk, force_to_disk};

/// Waiting for the disk after every step would make play stutter. It is forced after a line that holds one of these:
/// one that ends a turn, that is played outside turns, or that marks the run.
const TURN_ENDS: [&str; 8] =
    ["TurnBegan(", BATTLE_ENDS, "Lull(", "Travel(", "Visit(", "Town(", "Mission(", "Counselled"];

/// A save that this process alone is writing. It remembers the whole game, so it can write again whatever a full disk
/// refused or another program took away.
pub struct SaveFile {
    path: PathBuf,
    /// Locked. `None` while the file cannot be opened for writing.
    file: Option<File>,
    /// The file's length and time as this process left it.
    stamp: Option<Metadata>,
    /// All that the file should hold.
    bytes: Vec<u8>,
    /// How many of them it does hold.
    written: usize,
    /// Whether a power cut could still lose lines that have been written.
    pub(super) is_at_risk: bool,
}

impl SaveFile {
    /// A new file in `folder`, named for `stem`. It never replaces another.
    pub fn create(folder: &Path, stem: &str) -> io::Result<Self> {
        let (path, file) = create_numbered(folder, stem)?;
        let stamp = Some(file.metadata()?);
        Ok(Self { path, file: Some(file), stamp, bytes: Vec::new(), written: 0, is_at_risk: false })
    }

    /// A new file that holds all of `text`, or else none at all.
    pub fn write_new(folder: &Path, stem: &str, text: &str) -> io::Result<PathBuf> {
        let mut save = Self::create(folder, stem)?;
        let (written, path) = (save.append(text), save.path.clone());
        drop(save);
        if let Err(error) = written {
            let _ = fs::remove_file(&path);
            return Err(error);
        }
        Ok(path)
    }

    /// Goes on with a file that has been read, writing over its last line if that was `unfinished`.
    pub fn reopen(path: &Path, unfinished: bool) -> io::Result<Self> {
        match open_locked(&mut OpenOptions::new(), path) {
            Err(error) if matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem) => {
                Self::going_on(path, None, unfinished)
            }
            file => Self::going_on(path, Some(file?), unfinished),
        }
    }

    /// Deletes a save, unless it is being played.
    pub fn delete(path: &Path) -> io::Result<()> {
        match open_locked(&mut OpenOptions::new(), path).map(drop) {
            Err(error) if error.kind() == ErrorKind::ResourceBusy => Err(error),
            _ => fs::remove_file(path),
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// All that the file should hold.
    pub fn text(&self) -> String {
        decode(&self.bytes).text
    }

    /// Brings the file up to date with these lines and all before them. With no lines, it only tries that again.
    pub fn append(&mut self, lines: &str) -> io::Result<()> {
        self.bytes.extend(lines.as_bytes());
        let is_behind = self.written < self.bytes.len();
        if !self.is_as_left() || is_behind && self.file.is_none() {
            self.stamp = None;
            self.rejoin()?;
        }
        let Some(mut file) = self.file.as_ref() else { return Ok(()) };
        let rest = &self.bytes[self.written..];
        if !rest.is_empty() {
            // Cuts off whatever a failed or killed write left behind.
            file.set_len(self.written as u64)?;
            file.seek(SeekFrom::Start(self.written as u64))?;
            file.write_all(rest)?;
            let text = decode(rest).text;
            self.is_at_risk = self.written > 0 && !TURN_ENDS.iter().any(|mark| text.contains(mark));
            if !self.is_at_risk {
                force_to_disk(file)?;
            }
            self.written = self.bytes.len();
        }
        self.stamp = Some(file.metadata()?);
        Ok(())
    }

    /// Without a `file`, it could only be read, and each `append` tries again to open it.
    pub(super) fn going_on(path: &Path, file: Option<File>, unfinished: bool) -> io::Result<Self> {
        let stamp = Some(fs::metadata(path)?);
        let mut bytes = match &file {
            Some(file) => read_bytes(file)?,
            None => read_bytes(&File::open(path)?)?,
        };
        let Decoded { text, encoding, .. } = decode(&bytes);
        let Some(end) = bytes.iter().rposition(|&byte| byte == b'\n').filter(|_| encoding == UTF_8) else {
            // A save is only written as UTF-8 with line feeds, so play goes on in a plain copy.
            let whole = if unfinished { &text[..text.rfind('\n').unwrap_or(0)] } else { text.trim_end() };
            let mut copy = Self::create(folder_of(path), &stem_of(path))?;
            copy.bytes = format!("{whole}\n").into();
            return Ok(copy);
        };
        if unfinished {
            bytes.truncate(end + 1);
        }
        let written = bytes.len();
        if !bytes.ends_with(b"\n") {
            bytes.push(b'\n');
        }
        Ok(Self { path: path.to_owned(), file, stamp, bytes, written, is_at_risk: false })
    }

    /// Whether nothing has replaced, removed or changed the file since the last write.
    fn is_as_left(&self) -> bool {
        let (Some(left), Ok(now)) = (&self.stamp, fs::metadata(&self.path)) else { return false };
        (left.len(), left.modified().ok()) == (now.len(), now.modified().ok())
            && self.file.as_ref().is_none_or(|file| is_named(file, &self.path))
    }

    /// Takes up the file that is now at the path, if that is missing or holds an earlier state of this game. Any other
    /// is left as it is, and the game goes on in a new file beside it.
    fn rejoin(&mut self) -> io::Result<()> {
        self.file.take_if(|file| !is_named(file, &self.path));
        if self.file.is_none() {
            fs::create_dir_all(folder_of(&self.path))?;
            self.file = match open_locked(OpenOptions::new().create(true), &self.path) {
                Err(error) if error.kind() == ErrorKind::ResourceBusy => None,
                file => Some(file?),
            };
            force_name_to_disk(&self.path);
        }
        if let Some(mut file) = self.file.as_ref() {
            file.rewind()?;
            if let Some(shared) = shared_length(&read_bytes(file)?, &self.bytes) {
                self.written = self.written.min(shared);
                return Ok(());
            }
        }
        let (path, file) = create_numbered(folder_of(&self.path), &stem_of(&self.path))?;
        (self.path, self.file, self.written) = (path, Some(file), 0);
        Ok(())
    }
}

impl Drop for SaveFile {
    fn drop(&mut self) {
        // Nobody is left to tell if this fails.
        if let (Some(file), true) = (&self.file, self.is_at_risk) {
            let _ = force_to_disk(file);
        }
    }
}

/// How much of `game` a file begins with. `None` if it holds anything else but an unfinished last line.
fn shared_length(found: &[u8], game: &[u8]) -> Option<usize> {
    if game.starts_with(found) {
        return Some(found.len());
    }
    let whole = found.iter().rposition(|&byte| byte == b'\n')? + 1;
    game.starts_with(&found[..whole]).then_some(whole)
}

fn create_numbered(folder: &Path, stem: &str) -> io::Result<(PathBuf, File)> {
    fs::create_dir_all(folder)?;
    let mut number = 1;
    loop {
        let suffix = if number == 1 { String::new() } else { format!("-{number}") };
        let path = folder.join(format!("{stem}{suffix}.{EXTENSION}"));
        match open_locked(OpenOptions::new().create_new(true), &path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            file => {
                let file = file?;
                force_name_to_disk(&path);
                return Ok((path, file));
            }
        }
    }
}

fn stem_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn is_named(file: &File, path: &Path) -> bool {
    let open = file.try_clone().and_then(Handle::from_file);
    matches!((open, Handle::from_path(path)), (Ok(open), Ok(named)) if open == named)
}
