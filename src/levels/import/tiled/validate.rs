//! Looks over a Tiled file before the `tiled` crate reads it. The crate believes the sizes that a file states, and
//! follows nesting and compression without limit; it also needs a C library for zstd, which is unpacked here instead.
//! It refuses some files that Tiled opens, so those are mended on the way.

use std::io::Read;
use std::ops::Range;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::read::{GzDecoder, ZlibDecoder};
use quick_xml::Reader;
use quick_xml::escape::escape;
use quick_xml::events::{BytesStart, Event};
use ruzstd::decoding::StreamingDecoder;

use crate::levels::import::{LineError, excerpt, side};

const MOST_DEPTH: usize = 64;
/// In all layers together: sixteen of the largest size.
const MOST_CELLS: i64 = 16 << 20;
/// The crate sets this much aside for any chunk, however small.
const LEAST_CHUNK: i64 = 256;
const MOST_TILES: i64 = 1 << 18;
const FARTHEST_CHUNK: i64 = 1 << 24;
/// Attributes that the crate insists on, and that neither Tiled nor an import needs.
const OPTIONAL: [(&str, &str); 5] =
    [("tileset", "tilecount"), ("tileset", "columns"), ("image", "source"), ("image", "width"), ("image", "height")];
/// Elements that an import never reads. They are emptied, since the crate refuses some of their values.
const UNUSED: [&str; 2] = ["properties", "wangsets"];

/// The text to give the crate, with every line where it was.
pub fn validated(text: &str) -> Result<String, LineError> {
    let mut reader = Reader::from_str(text);
    let mut validator = Validator::default();
    loop {
        let from = reader.buffer_position();
        let event = reader.read_event();
        let span = from..reader.buffer_position().min(text.len());
        let verdict = match event {
            Ok(Event::Start(tag)) => validator.open(&tag, span.clone(), text),
            Ok(Event::Empty(tag)) => {
                validator.open(&tag, span.clone(), text).and_then(|()| validator.close(span.end, text))
            }
            Ok(Event::End(_)) => validator.close(span.start, text),
            Ok(Event::Eof) => match validator.open.last() {
                Some((name, _)) => Err(format!("the file ends inside `<{}>`", excerpt(name))),
                None if validator.root.is_empty() => Err("this is not a Tiled file: it holds no XML".to_owned()),
                None => return Ok(validator.rewritten + &text[validator.copied..]),
            },
            Ok(_) => Ok(()),
            Err(error) => Err(format!("the XML is damaged: {error}")),
        };
        let line = |at: usize| text.as_bytes()[..at].split(|&byte| byte == b'\n').count();
        verdict.map_err(|cause| LineError(line(validator.blamed.unwrap_or(span.end)), cause))?;
    }
}

#[derive(Default)]
struct Validator {
    root: String,
    /// The elements around the reader, each with where its content begins.
    open: Vec<(String, usize)>,
    infinite: bool,
    encoding: String,
    compression: String,
    /// How many tiles the layer or chunk in hand must hold.
    expected: i64,
    cells: i64,
    tiles: i64,
    /// Where a flaw lies, if not at the reader.
    blamed: Option<usize>,
    /// The output for the text up to `copied`.
    rewritten: String,
    copied: usize,
}

impl Validator {
    fn open(&mut self, tag: &BytesStart, span: Range<usize>, text: &str) -> Result<(), String> {
        let name = String::from_utf8_lossy(tag.local_name().as_ref()).to_lowercase();
        let attribute = |key: &str| attribute(tag, key);
        let number = |key: &str| {
            let value = attribute(key).ok_or(format!("`<{name}>` has no `{key}`"))?;
            value.parse::<i64>().map_err(|_| format!("`{key}` is `{}`, not a whole number", excerpt(&value)))
        };
        if self.root.is_empty() {
            self.root.clone_from(&name);
        }
        self.mend(&name, tag, span.end, text);
        match name.as_str() {
            "map" => {
                self.infinite = attribute("infinite").is_some_and(|value| value == "1");
                if !self.infinite {
                    side("width", number("width")?).and(side("height", number("height")?))?;
                }
            }
            "layer" if self.infinite => {}
            "layer" | "chunk" => {
                self.expected =
                    i64::from(side("width", number("width")?)?) * i64::from(side("height", number("height")?)?);
                self.cells += self.expected.max(LEAST_CHUNK);
                if self.cells > MOST_CELLS {
                    return Err(format!("the layers are over the limit of {MOST_CELLS} cells in all"));
                }
                if name == "chunk"
                    && [number("x")?, number("y")?].iter().any(|at| at.unsigned_abs() > FARTHEST_CHUNK as u64)
                {
                    return Err(format!("this chunk is more than {FARTHEST_CHUNK} cells from the origin"));
                }
            }
            "data" => {
                self.encoding = attribute("encoding").unwrap_or_default();
                self.compression = attribute("compression").unwrap_or_default();
                if self.compression == "zstd" {
                    let breaks = "\n".repeat(text[span.clone()].matches('\n').count());
                    let end = if text[span.clone()].ends_with("/>") { "/>" } else { ">" };
                    let start = text[..span.end].rfind('<').unwrap_or(span.start);
                    self.replace(start..span.end, &format!("<data encoding=\"base64\"{breaks}{end}"), text);
                }
            }
            "tileset" => {
                self.tiles = self.tiles.saturating_add(number("tilecount").unwrap_or(0).max(0));
                if self.tiles > MOST_TILES {
                    return Err(format!("the tile sets are over the limit of {MOST_TILES} tiles"));
                }
            }
            "object" if self.root != "map" && attribute("template").is_some() => {
                return Err("only an object in a map can use a template".to_owned());
            }
            _ => {}
        }
        self.open.push((name, span.end));
        if self.open.len() > MOST_DEPTH { Err(format!("elements are nested over {MOST_DEPTH} deep")) } else { Ok(()) }
    }

    /// Adds the attributes that the crate needs to a tag that ends at `end`.
    fn mend(&mut self, name: &str, tag: &BytesStart, end: usize, text: &str) {
        let mut added = String::new();
        for (element, key) in OPTIONAL {
            if element == name && attribute(tag, key).is_none() {
                added.extend([" ", key, "=\"0\""]);
            }
        }
        // The crate lets a template's `type` win over its instance's `class`.
        if let ("object", None, Some(class)) = (name, attribute(tag, "type"), attribute(tag, "class")) {
            added.extend([" type=\"", &escape(&class.replace('\n', " ")), "\""]);
        }
        if !added.is_empty() && !self.is_in_unused() {
            let at = end - if text[..end].ends_with("/>") { 2 } else { 1 };
            self.replace(at..at, &added, text);
        }
    }

    fn is_in_unused(&self) -> bool {
        self.open.iter().any(|(name, _)| UNUSED.contains(&name.as_str()))
    }

    fn close(&mut self, end: usize, text: &str) -> Result<(), String> {
        let Some((name, start)) = self.open.pop() else { return Ok(()) };
        if UNUSED.contains(&name.as_str()) && !self.is_in_unused() {
            let breaks = text.get(start..end).unwrap_or_default().matches('\n').count();
            self.replace(start..end, &"\n".repeat(breaks), text);
        }
        let in_layer = self.open.last().is_some_and(|(parent, _)| parent == "layer");
        if name == "chunk" || name == "data" && in_layer && !self.infinite {
            self.blamed = Some(start);
            self.tiles_in(start..end, text)?;
            self.blamed = None;
        }
        Ok(())
    }

    fn tiles_in(&mut self, span: Range<usize>, text: &str) -> Result<(), String> {
        let content = text.get(span.clone()).unwrap_or_default();
        let trimmed = content.trim();
        let data =
            trimmed.strip_prefix("<![CDATA[").and_then(|data| data.strip_suffix("]]>")).unwrap_or(trimmed).trim();
        let found = match self.encoding.as_str() {
            "csv" => {
                if let Some(bad) = data.split(',').map(str::trim).find(|tile| tile.parse::<u32>().is_err()) {
                    self.blamed = Some(bad.as_ptr().addr() - text.as_ptr().addr());
                    return Err(format!("`{}` is not a tile's number", excerpt(bad)));
                }
                data.split(',').count()
            }
            "base64" => {
                let bytes = self.unpack(data)?;
                if self.compression == "zstd" {
                    self.replace(span, &(STANDARD.encode(&bytes) + &"\n".repeat(content.matches('\n').count())), text);
                }
                bytes.len() / 4
            }
            _ => return Err("this layer format cannot be read; in Map Properties choose CSV or Base64".to_owned()),
        };
        match (found as i64).cmp(&self.expected) {
            std::cmp::Ordering::Less => {
                Err(format!("this layer has {found} tiles, but its size needs {}", self.expected))
            }
            std::cmp::Ordering::Greater => {
                Err(format!("this layer has more than the {} tiles of its size", self.expected))
            }
            std::cmp::Ordering::Equal => Ok(()),
        }
    }

    /// At most one tile more than is expected.
    fn unpack(&self, data: &str) -> Result<Vec<u8>, String> {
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
        stream.take((self.expected as u64 + 1) * 4).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
        Ok(bytes)
    }

    fn replace(&mut self, span: Range<usize>, with: &str, text: &str) {
        self.rewritten += text.get(self.copied..span.start).unwrap_or_default();
        self.rewritten += with;
        self.copied = span.end;
    }
}

fn attribute(tag: &BytesStart, key: &str) -> Option<String> {
    let mut attributes = tag.attributes();
    let found =
        attributes.with_checks(false).map_while(Result::ok).filter(|found| found.key.as_ref() == key.as_bytes());
    // As in the crate, the last of a repeated attribute counts.
    found.last().and_then(|found| found.unescape_value().ok()).map(Into::into)
}
