//! Cuts a figure's SVG into the parts that it names, so that they can be moved apart. docs/data.md has the attributes.

use std::ops::Range;

use anyhow::{Context, bail, ensure};
use macroquad::math::{Vec2, vec2};
use resvg::usvg::roxmltree::{Document, Node, ParsingOptions};

use crate::content::unknown;

/// Each layer is rasterised by itself.
const MOST_LAYERS: usize = 16;
const MOST_SWING: f32 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// Whatever is in no other part.
    Body,
    Legs,
    Head,
    Jaw,
    /// The one that strikes.
    Arm,
    /// Swings against the arm.
    Limb,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Death {
    #[default]
    Topple,
    Crumble,
    Burst,
    Melt,
    Rise,
    Sink,
}

const PARTS: [(&str, Part); 5] =
    [("legs", Part::Legs), ("head", Part::Head), ("jaw", Part::Jaw), ("arm", Part::Arm), ("limb", Part::Limb)];
const DEATHS: [(&str, Death); 6] = [
    ("topple", Death::Topple),
    ("crumble", Death::Crumble),
    ("burst", Death::Burst),
    ("melt", Death::Melt),
    ("rise", Death::Rise),
    ("sink", Death::Sink),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Joint {
    pub part: Part,
    /// In fractions of the picture.
    pub pivot: Vec2,
    /// How far it turns, over the usual.
    pub swing: f32,
}

/// How a figure is put together. An uncut one is all body.
#[derive(Clone, Debug, Default)]
pub struct Puppet {
    pub death: Death,
    pub joints: Vec<Joint>,
    /// From back to front, each with the stretches of the SVG that are its own.
    layers: Vec<(Part, Vec<Range<usize>>)>,
}

impl Puppet {
    pub(super) fn of(svg: &str) -> anyhow::Result<Self> {
        let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
        let document = Document::parse_with_options(svg, options)?;
        let root = document.root_element();
        let mut puppet = Self::default();
        if let Some(name) = root.attribute("data-death") {
            puppet.death = find("death", name, &DEATHS).with_context(|| line_of(root))?;
        }
        puppet.cut(root)?;
        ensure!(puppet.layers.len() <= MOST_LAYERS, "its parts make more than the limit of {MOST_LAYERS} layers");
        Ok(puppet)
    }

    /// The part that each layer belongs to.
    pub fn layers(&self) -> impl Iterator<Item = Part> {
        self.layers.iter().map(|(part, _)| *part)
    }

    pub fn joint(&self, part: Part) -> Option<Joint> {
        self.joints.iter().copied().find(|joint| joint.part == part)
    }

    /// The SVG with every other layer hidden. They are not removed, since this one may refer to them.
    pub(super) fn isolate(&self, svg: &str, layer: usize) -> String {
        let others = self.layers.iter().enumerate().filter(|(index, _)| *index != layer);
        let (mut text, mut done) = (String::new(), 0);
        for range in others.flat_map(|(_, (_, ranges))| ranges) {
            text.extend([&svg[done..range.start], "<g display='none'>", &svg[range.clone()], "</g>"]);
            done = range.end;
        }
        text + &svg[done..]
    }

    fn cut(&mut self, parent: Node) -> anyhow::Result<()> {
        const DRAWN: [&str; 12] =
            ["g", "a", "svg", "use", "image", "path", "rect", "circle", "ellipse", "line", "polyline", "polygon"];
        // An element that an entity brings in is written somewhere else.
        let is_in_place = |node: &Node| parent.range().contains(&node.range().start);
        for node in parent.children().filter(|node| DRAWN.contains(&node.tag_name().name())).filter(is_in_place) {
            let part = match node.attribute("data-part") {
                Some(name) => self.join(node, name).with_context(|| line_of(node))?,
                None if node.descendants().any(|inner| inner.has_attribute("data-part")) => {
                    self.cut(node)?;
                    continue;
                }
                None => Part::Body,
            };
            match self.layers.last_mut() {
                Some((last, ranges)) if *last == part => ranges.push(node.range()),
                _ => self.layers.push((part, std::iter::once(node.range()).collect())),
            }
        }
        Ok(())
    }

    /// The first element of a part says how it is jointed.
    fn join(&mut self, node: Node, name: &str) -> anyhow::Result<Part> {
        let part = find("part", name, &PARTS)?;
        ensure!(!node.descendants().skip(1).any(|it| it.has_attribute("data-part")), "`{name}` has a part inside it");
        if self.joint(part).is_none() {
            let Some([x, y]) = node.attribute("data-pivot").and_then(numbers) else {
                bail!("the first `{name}` needs the point that it turns on, such as `data-pivot=\"64 50\"`");
            };
            let Some([left, top, width, height]) =
                node.document().root_element().attribute("viewBox").and_then(numbers)
            else {
                bail!("a figure with parts needs a `viewBox`");
            };
            let Some([swing @ 0.0..=MOST_SWING]) = node.attribute("data-swing").map_or(Some([1.0]), numbers) else {
                bail!("`data-swing` must be a number from 0 to {MOST_SWING}");
            };
            let pivot = vec2(x - left, y - top) / vec2(width, height);
            ensure!(
                pivot.cmpge(Vec2::ZERO).all() && pivot.cmple(Vec2::ONE).all(),
                "the pivot is outside the `viewBox`"
            );
            self.joints.push(Joint { part, pivot, swing });
        }
        Ok(part)
    }
}

fn find<T: Copy>(what: &str, name: &str, known: &[(&'static str, T)]) -> anyhow::Result<T> {
    let found = known.iter().find(|(known, _)| *known == name).map(|(_, it)| *it);
    found.with_context(|| unknown(what, name, known.iter().map(|(name, _)| *name)))
}

fn numbers<const N: usize>(text: &str) -> Option<[f32; N]> {
    let words = text.split(|mark: char| mark == ',' || mark.is_whitespace()).filter(|word| !word.is_empty());
    words.map(|word| word.parse().ok()).collect::<Option<Vec<f32>>>()?.try_into().ok()
}

fn line_of(node: Node) -> String {
    format!("line {}", node.document().text_pos_at(node.range().start).row)
}

#[cfg(test)]
mod tests {
    use resvg::tiny_skia::{Pixmap, Transform};

    use super::*;
    use crate::ui::gfx::svg;

    fn figure(attributes: &str, body: &str) -> String {
        format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 4 1' {attributes}>\n{body}</svg>")
    }

    fn dot(x: u8, attributes: &str) -> String {
        format!("<rect x='{x}' width='1' height='1' {attributes}/>")
    }

    #[test]
    fn parts_keep_their_order_and_each_layer_shows_only_its_own() {
        let (first, arm) = (dot(0, "id='dot'"), dot(1, "data-part='arm' data-pivot='1, 0.5'"));
        let text = figure("data-death='melt'", &format!("{first}<g>{arm}{}</g><use href='#dot' x='3'/>", dot(2, "")));
        let puppet = Puppet::of(&text).unwrap();
        assert!(puppet.layers().eq([Part::Body, Part::Arm, Part::Body]));
        assert_eq!((puppet.death, puppet.joint(Part::Arm).unwrap().pivot), (Death::Melt, vec2(0.25, 0.5)));
        let shown = [0, 1, 2].map(|layer| {
            let (tree, mut pixels) = (svg::parse(&puppet.isolate(&text, layer)).unwrap(), Pixmap::new(4, 1).unwrap());
            resvg::render(&tree, Transform::identity(), &mut pixels.as_mut());
            pixels.pixels().iter().map(|pixel| if pixel.alpha() > 0 { '#' } else { '.' }).collect::<String>()
        });
        assert_eq!(shown, ["#...", ".#..", "..##"]);
    }

    #[test]
    fn an_uncut_figure_is_one_part() {
        let text = figure("", &(dot(0, "") + &dot(1, "")));
        let puppet = Puppet::of(&text).unwrap();
        assert!(puppet.layers().eq([Part::Body]) && puppet.isolate(&text, 0) == text);
    }

    #[test]
    fn a_mistake_in_the_parts_is_named_with_its_line() {
        let arm = |more: &str| dot(0, &format!("data-part='arm' {more}"));
        for (text, line, cause) in [
            (figure("data-death='mlet'", ""), "line 1", "melt"),
            (figure("", &dot(0, "data-part='haed'")), "line 2", "head"),
            (figure("", &arm("")), "line 2", "data-pivot"),
            (figure("", &arm("data-pivot='NaN 0'")), "line 2", "outside"),
            (figure("", &arm("data-pivot='1 1' data-swing='9'")), "line 2", "data-swing"),
            (figure("", &format!("<g data-part='head'>{}</g>", arm(""))), "line 2", "inside"),
            (figure("", &(arm("data-pivot='1 1'") + &dot(0, "")).repeat(9)), "", "16 layers"),
        ] {
            let said = format!("{:#}", Puppet::of(&text).unwrap_err());
            assert!(said.starts_with(line) && said.contains(cause), "{said}");
        }
    }
}
