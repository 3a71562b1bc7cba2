//! Looks over a Tiled file before the `tiled` crate reads it. The crate believes the sizes that a file states, and
//! follows nesting and compression without limit. It also refuses or misreads some files that Tiled opens, so it is
//! given a repaired copy.

use std::ops::Range;

use quick_xml::Reader;
use quick_xml::escape::escape;
use quick_xml::events::{BytesStart, Event};

use super::rewrite::Rewrite;
use super::tile_data::{Flaw, Format};
use crate::levels::import::{LineError, excerpt, side};

const MOST_DEPTH: usize = 64;
/// In all layers together: sixteen of the largest size.
const MOST_CELLS: i64 = 16 << 20;
/// The crate keeps an infinite layer in squares of this side, and sets aside each that a chunk touches.
const BLOCK: i64 = 16;
const MOST_TILES: i64 = 1 << 18;
const FARTHEST_CHUNK: u64 = 1 << 24;
/// Attributes that the crate insists on, and that neither Tiled nor an import needs.
const OPTIONAL: [(&str, &str); 5] =
    [("tileset", "tilecount"), ("tileset", "columns"), ("image", "source"), ("image", "width"), ("image", "height")];
/// Elements that an import never reads. They are emptied, since the crate refuses some of their values.
const UNUSED: [&str; 2] = ["properties", "wangsets"];

/// What a map and the files that it names have used of the limits.
#[derive(Default)]
pub struct Totals {
    cells: i64,
    tiles: i64,
}

/// The text to give the crate, with every line where it was.
pub fn validated(text: &str, totals: &mut Totals) -> Result<String, LineError> {
    let mut reader = Reader::from_str(text);
    let mut validator = Validator {
        text,
        rewrite: Rewrite::of(text),
        totals,
        root: String::new(),
        around: Vec::new(),
        infinite: false,
        format: Format::default(),
    };
    loop {
        let from = reader.buffer_position();
        let event = reader.read_event();
        let span = from..reader.buffer_position().min(text.len());
        let here = |cause| Flaw(span.end, cause);
        let verdict = match event {
            Ok(Event::Start(tag)) => validator.open(&tag, &span).map_err(here),
            Ok(Event::Empty(tag)) => validator.open(&tag, &span).map_err(here).and_then(|()| validator.close(span.end)),
            Ok(Event::End(_)) => validator.close(span.start),
            Ok(Event::Eof) => match validator.around.last() {
                Some(element) => Err(here(format!("the file ends inside `<{}>`", excerpt(&element.name)))),
                None if validator.root.is_empty() => Err(here("this is not a Tiled file: it holds no XML".to_owned())),
                None => return Ok(validator.rewrite.finish()),
            },
            Ok(_) => Ok(()),
            Err(error) => Err(here(format!("the XML is damaged: {error}"))),
        };
        let line = |at: usize| text.as_bytes()[..at].split(|&byte| byte == b'\n').count();
        verdict.map_err(|Flaw(at, cause)| LineError(line(at), cause))?;
    }
}

struct Element {
    name: String,
    /// Where its content begins.
    start: usize,
    /// How many tiles it must hold, itself or in its `<data>`.
    tiles: Option<usize>,
}

struct Validator<'a> {
    text: &'a str,
    rewrite: Rewrite<'a>,
    totals: &'a mut Totals,
    root: String,
    /// The elements around the reader.
    around: Vec<Element>,
    infinite: bool,
    format: Format,
}

impl Validator<'_> {
    fn open(&mut self, tag: &BytesStart, span: &Range<usize>) -> Result<(), String> {
        let name = String::from_utf8_lossy(tag.local_name().as_ref()).to_lowercase();
        if self.root.is_empty() {
            self.root.clone_from(&name);
        }
        let mut tiles = None;
        if !self.is_in_unused() {
            tiles = self.check(&name, tag)?;
            self.repair(&name, tag, span);
        }
        self.around.push(Element { name, start: span.end, tiles });
        if self.around.len() > MOST_DEPTH { Err(format!("elements are nested over {MOST_DEPTH} deep")) } else { Ok(()) }
    }

    /// Holds a tag to the limits, and gives the count of tiles that it must hold.
    fn check(&mut self, name: &str, tag: &BytesStart) -> Result<Option<usize>, String> {
        let attribute = |key: &str| attribute(tag, key);
        let number = |key: &str| {
            let value = attribute(key).ok_or(format!("`<{name}>` has no `{key}`"))?;
            value.parse::<i64>().map_err(|_| format!("`{key}` is `{}`, not a whole number", excerpt(&value)))
        };
        let length = |key| side(key, number(key)?).map(i64::from);
        match name {
            "map" if !self.around.is_empty() => return Err("a `<map>` cannot be inside another element".to_owned()),
            "map" => {
                self.infinite = attribute("infinite").is_some_and(|value| value == "1");
                if !self.infinite {
                    length("width").and(length("height"))?;
                }
            }
            "layer" if self.infinite => {}
            "layer" | "chunk" => {
                let (width, height) = (length("width")?, length("height")?);
                let (x, y) = if name == "chunk" { (number("x")?, number("y")?) } else { (0, 0) };
                if x.unsigned_abs().max(y.unsigned_abs()) > FARTHEST_CHUNK {
                    return Err(format!("this chunk is more than {FARTHEST_CHUNK} cells from the origin"));
                }
                let in_blocks = |from: i64, length: i64| (from.rem_euclid(BLOCK) + length + BLOCK - 1) / BLOCK * BLOCK;
                self.totals.cells += in_blocks(x, width) * in_blocks(y, height);
                if self.totals.cells > MOST_CELLS {
                    return Err(format!("the layers are over the limit of {MOST_CELLS} cells in all"));
                }
                return Ok(Some((width * height) as usize));
            }
            "data" => {
                let [encoding, compression] = ["encoding", "compression"].map(|key| attribute(key).unwrap_or_default());
                self.format = Format { encoding, compression };
                return Ok(self.around.last().and_then(|parent| parent.tiles));
            }
            "tileset" => {
                self.totals.tiles = self.totals.tiles.saturating_add(number("tilecount").unwrap_or(0).max(0));
                if self.totals.tiles > MOST_TILES {
                    return Err(format!("the tile sets are over the limit of {MOST_TILES} tiles"));
                }
            }
            "object" if self.root != "map" && attribute("template").is_some() => {
                return Err("only an object in a map can use a template".to_owned());
            }
            _ => {}
        }
        Ok(None)
    }

    /// Gives a tag the attributes that the crate needs.
    fn repair(&mut self, name: &str, tag: &BytesStart, span: &Range<usize>) {
        let end = span.end - if self.text[..span.end].ends_with("/>") { 2 } else { 1 };
        if name == "data" {
            let start = self.text[..end].rfind('<').unwrap_or(span.start);
            return self.rewrite.replace(start..end, "<data encoding=\"base64\"");
        }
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
        self.rewrite.replace(end..end, &added);
    }

    fn is_in_unused(&self) -> bool {
        self.around.iter().any(|element| UNUSED.contains(&element.name.as_str()))
    }

    fn close(&mut self, end: usize) -> Result<(), Flaw> {
        let Some(Element { name, start, tiles }) = self.around.pop() else { return Ok(()) };
        if UNUSED.contains(&name.as_str()) && !self.is_in_unused() {
            self.rewrite.replace(start..end, "");
        }
        if let Some(tiles) = tiles.filter(|_| name != "layer") {
            let plain = self.format.to_base64(self.text.get(start..end).unwrap_or_default(), tiles);
            self.rewrite.replace(start..end, &plain.map_err(|Flaw(at, cause)| Flaw(start + at, cause))?);
        }
        Ok(())
    }
}

fn attribute(tag: &BytesStart, key: &str) -> Option<String> {
    let mut attributes = tag.attributes();
    let all = attributes.with_checks(false).map_while(Result::ok);
    // As in the crate, a prefix is ignored, and the last of a repeated attribute counts.
    let found = all.filter(|found| found.key.local_name().as_ref() == key.as_bytes()).last();
    found.and_then(|found| found.unescape_value().ok()).map(Into::into)
}
