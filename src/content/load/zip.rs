//! Unpacks a zip in memory. It comes from a stranger, so no size that it states is trusted.

use std::io::Read;

use flate2::bufread::DeflateDecoder;
use rawzip::{CompressionMethod, ZipArchive};

use crate::content::limits::{MOD_ENTRIES, ZIP_BYTES};

pub struct Entry {
    /// Its folders, and then its name.
    pub place: Vec<String>,
    pub bytes: Vec<u8>,
}

/// Leaves out every file whose name, or whose folder's, `is_hidden`.
pub fn unpack(bytes: &[u8], is_hidden: impl Fn(&str) -> bool) -> Result<Vec<Entry>, String> {
    let archive = ZipArchive::from_slice(bytes).map_err(|_| "a mod is a folder or a zip, and this is no whole zip")?;
    let too_large = || format!("it unpacks to more than {} MiB, which is the limit for a zip", ZIP_BYTES >> 20);
    let (mut entries, mut unpacked_room, mut packed_room) = (Vec::new(), ZIP_BYTES, bytes.len());
    for (count, header) in archive.entries().enumerate() {
        if count == MOD_ENTRIES {
            return Err(format!("it holds more than {MOD_ENTRIES} files, which is the limit for a mod"));
        }
        let header = header.map_err(|error| format!("the zip is damaged: {error}"))?;
        let path = header.file_path();
        let name = String::from_utf8_lossy(path.as_ref());
        // Some Windows tools write backslashes.
        let place: Vec<_> =
            name.split(['/', '\\']).filter(|part| !["", "."].contains(part)).map(String::from).collect();
        if place.iter().any(|part| part == "..") {
            return Err(format!("`{name}` leads out of the zip"));
        }
        if name.ends_with(['/', '\\']) || place.iter().any(|part| is_hidden(part)) {
            continue;
        }
        if header.uncompressed_size_hint() > unpacked_room {
            return Err(too_large());
        }
        let damaged = |cause: String| format!("`{name}` in it is damaged, or has a password: {cause}");
        let file = archive.get_entry(header.wayfinder()).map_err(|error| damaged(error.to_string()))?;
        // Files that share their bytes could cost any time to unpack.
        packed_room = packed_room.checked_sub(file.data().len()).ok_or("the zip is damaged: its files overlap")?;
        let reader: Box<dyn Read> = match header.compression_method() {
            CompressionMethod::STORE => Box::new(file.data()),
            CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(file.data())),
            _ => return Err(format!("`{name}` is packed in an unusual way; zip it with Deflate, and no password")),
        };
        let (mut reader, mut bytes) = (file.verifying_reader(reader).take(unpacked_room + 1), Vec::new());
        reader.read_to_end(&mut bytes).map_err(|error| damaged(error.to_string()))?;
        unpacked_room = unpacked_room.checked_sub(bytes.len() as u64).ok_or_else(too_large)?;
        entries.push(Entry { place, bytes });
    }
    Ok(entries)
}
