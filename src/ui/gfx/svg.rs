//! Parses SVG, and refuses whatever the renderer would leave out in silence.

use std::sync::{Arc, OnceLock};

use anyhow::{Context, bail, ensure};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::roxmltree::{Document, Node, ParsingOptions};
use resvg::usvg::{ImageHrefResolver, ImageKind, Options, Resolvers, Tree};

use crate::content::{ZERO_BYTES, decode, printable};

/// Of an embedded picture, in pixels.
const LONGEST_SIDE: f32 = 4096.0;
/// Of SVG embedded in SVG.
const MOST_DEPTH: usize = 4;

pub fn parse(svg: &str) -> anyhow::Result<Tree> {
    parse_nested(svg, 0)
}

fn parse_nested(svg: &str, depth: usize) -> anyhow::Result<Tree> {
    ensure!(!svg.contains('\0'), ZERO_BYTES);
    let document = Document::parse_with_options(svg, ParsingOptions { allow_dtd: true, ..ParsingOptions::default() })?;
    if let Some(text) = document.descendants().find(is_lettering) {
        let (line, tag) = (document.text_pos_at(text.range().start).row, text.tag_name().name());
        bail!("line {line} has `<{tag}>`, and no fonts are loaded; convert the text to paths");
    }
    let fault = OnceLock::new();
    let refuse = |cause: anyhow::Error| {
        fault.get_or_init(|| cause);
        None
    };
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(|_, data, _, _| embedded(data, depth).map_or_else(refuse, Some)),
        // The default would let a mod's picture read any file on the disk.
        resolve_string: Box::new(|link, _, _| {
            let link: String = printable(link).chars().take(200).collect();
            refuse(anyhow::anyhow!("it links to `{link}`, and no other file is opened; embed the picture"))
        }),
    };
    let tree = Tree::from_xmltree(&document, &Options::default(), &Resolvers { image_href })?;
    fault.into_inner().map_or(Ok(tree), Err)
}

fn is_lettering(node: &Node) -> bool {
    let has_letters = |part: Node| part.is_text() && part.text().is_some_and(|text| !text.trim().is_empty());
    ["text", "flowRoot", "foreignObject"].contains(&node.tag_name().name()) && node.descendants().any(has_letters)
}

/// The format is told from the bytes, since editors often state the wrong one.
fn embedded(data: Arc<Vec<u8>>, depth: usize) -> anyhow::Result<ImageKind> {
    let picture = match data[..] {
        [0x89, b'P', b'N', b'G', ..] => ImageKind::PNG(data),
        [0xFF, 0xD8, ..] => ImageKind::JPEG(data),
        [b'G', b'I', b'F', ..] => ImageKind::GIF(data),
        [b'R', b'I', b'F', b'F', ..] => ImageKind::WEBP(data),
        _ => {
            let svg = decode(&data).ok().filter(|text| text.contains("<svg"));
            let svg = svg.context("a picture in it is not a PNG, JPEG, GIF, WebP or SVG")?;
            ensure!(depth < MOST_DEPTH, "its pictures are nested over {MOST_DEPTH} deep");
            return Ok(ImageKind::SVG(parse_nested(&svg, depth + 1).context("in a picture embedded in it")?));
        }
    };
    try_out(&picture)?;
    Ok(picture)
}

/// Draws a bitmap by itself, since the renderer does not say when it cannot decode one.
fn try_out(picture: &ImageKind) -> anyhow::Result<()> {
    const SIDE: u32 = 128;
    const DAMAGED: &str = "a picture in it is damaged or blank";
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| None),
        resolve_string: Box::new(|_, _, _| Some(picture.clone())),
    };
    // With no size of its own, this takes the bitmap's.
    let frame = r#"<svg xmlns="http://www.w3.org/2000/svg"><image href="it"/></svg>"#;
    let tree = Tree::from_str(frame, &Options::default(), &Resolvers { image_href })?;
    let (width, height) = (tree.size().width(), tree.size().height());
    ensure!(width.max(height) <= LONGEST_SIDE, "a picture in it is over the limit of {LONGEST_SIDE} pixels a side");
    let mut pixels = Pixmap::new(SIDE, SIDE).context(DAMAGED)?;
    resvg::render(&tree, Transform::from_scale(SIDE as f32 / width, SIDE as f32 / height), &mut pixels.as_mut());
    ensure!(pixels.pixels().iter().any(|pixel| pixel.alpha() > 0), DAMAGED);
    Ok(())
}
