//! The user's files: text out of their bytes, and writes that lose nothing.

#[cfg(test)]
mod tests;

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use tempfile::NamedTempFile;

const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

pub struct Decoded {
    /// Every line ends in a line feed. A byte that is not text has become U+FFFD, so it spoils only its own line.
    pub text: String,
    pub encoding: &'static Encoding,
    pub is_malformed: bool,
}

/// Reads UTF-8, or the UTF-16 that a byte-order mark names.
pub fn decode(bytes: &[u8]) -> Decoded {
    let (text, encoding, is_malformed) = UTF_8.decode(bytes);
    let text = text.replace('\r', if text.contains('\n') { "" } else { "\n" });
    Decoded { text, encoding, is_malformed }
}

/// Text with the byte-order mark, encoding and line ends of the file that it will replace.
pub fn encode_like(old: &[u8], text: &str) -> Vec<u8> {
    let (old_text, encoding, _) = UTF_8.decode(old);
    let line_end = ["\r\n", "\n", "\r"].into_iter().find(|end| old_text.contains(end)).unwrap_or("\n");
    let mark = if Encoding::for_bom(old).is_some() { "\u{feff}" } else { "" };
    encode(&(mark.to_owned() + &text.replace('\n', line_end)), encoding)
}

fn encode(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    if encoding == UTF_16LE {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    } else if encoding == UTF_16BE {
        text.encode_utf16().flat_map(u16::to_be_bytes).collect()
    } else {
        text.as_bytes().to_vec()
    }
}

/// What a command's output does to a file of the same name that holds something else.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Existing {
    Keep,
    Replace,
}

/// Writes a command's output. A file that holds only these bytes, or the first of them, loses nothing by it.
pub fn write_output(path: &Path, bytes: &[u8], existing: Existing) -> io::Result<()> {
    if !path.is_file() {
        return fs::write(path, bytes);
    }
    if existing == Existing::Keep && !bytes.starts_with(&first_bytes(path, bytes.len() + 1)?) {
        return Err(kept("it holds something else"));
    }
    replace(path, bytes)
}

/// Fails if a picture written there would replace anything but another picture.
pub fn check_picture_path(path: &Path, existing: Existing) -> io::Result<()> {
    if existing == Existing::Keep
        && path.is_file()
        && !PNG_SIGNATURE.starts_with(&first_bytes(path, PNG_SIGNATURE.len())?)
    {
        return Err(kept("it holds something other than a PNG picture"));
    }
    Ok(())
}

/// Writes a whole file and renames it into place, so that a failure or a power cut leaves the old file or the new.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A link stays a link, and the file behind it changes.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let draft = draft(&path, bytes)?;
    if let Ok(old) = fs::metadata(&path) {
        if old.permissions().readonly() {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
        }
        // Some file systems have no permissions, which is no reason not to write.
        let _ = draft.as_file().set_permissions(old.permissions());
    }
    draft.persist(&path)?;
    force_name_to_disk(&path);
    Ok(())
}

/// Like [`replace`], but fails with [`ErrorKind::AlreadyExists`] if the name is taken.
pub fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    draft(path, bytes)?.persist_noclobber(path)?;
    force_name_to_disk(path);
    Ok(())
}

/// A hidden file beside `path`, with a new file's usual permissions.
fn draft(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let mut draft = tempfile::Builder::new().make_in(folder_of(path), |name| File::create_new(name))?;
    draft.write_all(bytes)?;
    force_to_disk(draft.as_file())?;
    Ok(draft)
}

/// Adds a line in the file's own encoding. It starts a line of its own, whatever a killed write left before it.
pub fn append_line(path: &Path, line: &str) -> io::Result<()> {
    fs::create_dir_all(folder_of(path))?;
    let mut file = OpenOptions::new().create(true).append(true).open(path)?;
    let encoding = Encoding::for_bom(&first_bytes(path, 2)?).map_or(UTF_8, |(encoding, _)| encoding);
    let padding = if encoding == UTF_8 { 0 } else { file.metadata()?.len() % 2 };
    let bytes = [vec![0; padding as usize], encode(&format!("\n{line}\n"), encoding)].concat();
    file.write_all(&bytes)?;
    force_to_disk(&file)
}

pub fn force_to_disk(file: &File) -> io::Result<()> {
    match file.sync_data() {
        // Some file systems cannot be forced, which is no reason not to save.
        Err(error) if matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput) => Ok(()),
        result => result,
    }
}

/// Makes a new file's name outlast a power cut, on the systems that let a folder be opened.
pub fn force_name_to_disk(path: &Path) {
    let _ = File::open(folder_of(path)).and_then(|folder| folder.sync_all());
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn first_bytes(path: &Path, count: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(count as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn kept(reason: &str) -> io::Error {
    io::Error::new(ErrorKind::AlreadyExists, format!("{reason}, which is kept; --force replaces it"))
}
