//! The tiles of a layer or a chunk, in each of the ways that Tiled writes them.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use crate::levels::import::excerpt;

/// Tiled sets this bit on a hex that is turned by 120 degrees. The crate would take it for part of the tile's number.
const TURNED: u32 = 1 << 28;

/// The attributes of a `<data>`.
#[derive(Default)]
pub struct Format {
    pub encoding: String,
    pub compression: String,
}

/// A cause, and how many bytes into the element's content it lies.
pub struct Flaw(pub usize, pub String);

impl Format {
    /// The same tiles as uncompressed Base64, if there are as many as `expected`.
    pub fn to_base64(&self, content: &str, expected: usize) -> Result<String, Flaw> {
        let trimmed = content.trim();
        let data = trimmed.strip_prefix("<![CDATA[").and_then(|it| it.strip_suffix("]]>")).unwrap_or(trimmed).trim();
        let whole = |cause: String| Flaw(0, cause);
        let number = |tile: &str| {
            let at = tile.as_ptr().addr() - content.as_ptr().addr();
            tile.parse().map_err(|_| Flaw(at, format!("`{}` is not a tile's number", excerpt(tile))))
        };
        let tiles: Vec<u32> = match self.encoding.as_str() {
            "csv" => data.split(',').map(str::trim).map(number).collect::<Result<_, _>>()?,
            "base64" => self.unpack(data, expected + 1).map_err(whole)?,
            _ => {
                return Err(whole(
                    "this layer format cannot be read; in Map Properties choose CSV or Base64".to_owned(),
                ));
            }
        };
        if tiles.len() < expected {
            return Err(whole(format!("this layer has {} tiles, but its size needs {expected}", tiles.len())));
        }
        if tiles.len() > expected {
            return Err(whole(format!("this layer has more than the {expected} tiles of its size")));
        }
        Ok(STANDARD.encode(tiles.iter().flat_map(|tile| (tile & !TURNED).to_le_bytes()).collect::<Vec<_>>()))
    }

    fn unpack(&self, data: &str, most_tiles: usize) -> Result<Vec<u32>, String> {
        let packed = STANDARD.decode(data).map_err(|error| format!("the Base64 data is damaged: {error}"))?;
        let damaged = |error: &dyn std::fmt::Display| format!("the {} data is damaged: {error}", self.compression);
        let stream: Box<dyn Read> = match self.compression.as_str() {
            "" => Box::new(packed.as_slice()),
            "zlib" => Box::new(ZlibDecoder::new(packed.as_slice())),
            "gzip" => Box::new(GzDecoder::new(packed.as_slice())),
            "zstd" => Box::new(StreamingDecoder::new(packed.as_slice()).map_err(|error| damaged(&error))?),
            other => return Err(format!("`{}` is not a compression; use zlib, gzip or zstd", excerpt(other))),
        };
        let mut bytes = Vec::new();
        stream.take(most_tiles as u64 * 4).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
        Ok(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
    }
}
