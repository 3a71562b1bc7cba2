//! What the library has read before, kept beside the saves so that it need not read them again. It is only a cache:
//! one that is damaged or from another version is passed over.

use std::fs::File;
use std::io::{self, BufReader, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;

use super::save_list::SaveInfo;
use crate::files;
use crate::replay::Summary;

const VERSION: &str = env!("CARGO_PKG_VERSION");

fn place(folder: &Path) -> PathBuf {
    folder.with_extension("cache")
}

pub fn load(folder: &Path) -> Vec<(SaveInfo, Summary)> {
    let read = |file| serde_json::from_reader::<_, (String, _)>(BufReader::new(GzDecoder::new(file))).ok();
    let cache = File::open(place(folder)).ok().and_then(read).filter(|(version, _)| version == VERSION);
    cache.map(|(_, summaries)| summaries).unwrap_or_default()
}

/// It is JSON in gzip, whose checksum keeps a changed byte from passing for another game's summary.
pub fn save<'a>(folder: &Path, summaries: impl Iterator<Item = (&'a SaveInfo, &'a Summary)>) -> io::Result<()> {
    // JSON cannot hold a name that is not Unicode.
    let summaries: Vec<_> = summaries.filter(|(info, _)| info.path.to_str().is_some()).collect();
    let mut packed = GzEncoder::new(Vec::new(), Compression::fast());
    packed.write_all(&serde_json::to_vec(&(VERSION, summaries))?)?;
    files::replace(&place(folder), &packed.finish()?)
}
