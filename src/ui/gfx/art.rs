//! The SVG files under `assets/`, and those that mods bring.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Context;
use macroquad::math::{UVec2, Vec2, vec2};
use macroquad::miniquad::conf::Icon;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Size, Tree};

use super::puppet::Puppet;
use super::svg;
use crate::content::{ModFile, Package, Problems, assets};

/// The frame that figures are drawn in, and how far down it their feet are.
const FIGURE: Vec2 = vec2(128.0, 160.0);
const FEET: f32 = 148.0;

/// Pictures by name, such as `figures/detective`. A name is never a path that is opened.
pub struct Art {
    /// The mods' figures, by their files' stems.
    modded: BTreeMap<String, Modded>,
}

struct Modded {
    text: String,
    tree: Tree,
    puppet: Puppet,
}

impl Art {
    /// Reads each mod's `figures/*.svg` now, so that a broken one is named before any window opens.
    pub fn load(mods: &[PathBuf]) -> anyhow::Result<Self> {
        let mut modded = BTreeMap::new();
        for package in mods.iter().map(|root| Package::open(root, &mut Problems::default())) {
            for (name, file) in package.figures() {
                modded.insert(name.to_owned(), read(file).with_context(|| file.path.display().to_string())?);
            }
        }
        Ok(Self { modded })
    }

    /// Each of a mod's figures that [`Self::load`] would refuse.
    pub fn faults(root: &Path) -> Problems {
        let mut problems = Problems::default();
        for (_, file) in Package::open(root, &mut Problems::default()).figures() {
            if let Err(cause) = read(file) {
                problems.in_file(&file.path.to_string_lossy(), &format!("it cannot be drawn: {cause:#}"));
            }
        }
        problems
    }

    pub fn has(&self, name: &str) -> bool {
        self.modded(name).is_some() || assets::picture(name).is_some()
    }

    /// The picture stretched to `size`, with premultiplied alpha.
    pub fn render(&self, name: &str, size: UVec2) -> Option<Pixmap> {
        match self.modded(name) {
            Some(modded) => self.draw(name, &modded.tree, size),
            None => self.draw(name, &svg::parse(assets::picture(name)?).ok()?, size),
        }
    }

    pub fn puppet(&self, name: &str) -> Option<Puppet> {
        match self.modded(name) {
            Some(modded) => Some(modded.puppet.clone()),
            None => Puppet::of(assets::picture(name)?).ok(),
        }
    }

    /// Like [`Self::render`], for one layer of the picture's puppet.
    pub fn render_layer(&self, name: &str, puppet: &Puppet, layer: usize, size: UVec2) -> Option<Pixmap> {
        let text = self.modded(name).map(|modded| modded.text.as_str()).or(assets::picture(name))?;
        self.draw(name, &svg::parse(&puppet.isolate(text, layer)).ok()?, size)
    }

    fn draw(&self, name: &str, tree: &Tree, size: UVec2) -> Option<Pixmap> {
        let stretch = |width: f32, height: f32| Transform::from_scale(size.x as f32 / width, size.y as f32 / height);
        let transform = match self.modded(name) {
            Some(_) => stretch(FIGURE.x, FIGURE.y).pre_concat(fitted(tree.size())),
            None => stretch(tree.size().width(), tree.size().height()),
        };
        let mut pixels = Pixmap::new(size.x, size.y)?;
        resvg::render(tree, transform, &mut pixels.as_mut());
        Some(pixels)
    }

    /// A mod has one folder of art, so its figures also serve the points of interest that have no picture.
    fn modded(&self, name: &str) -> Option<&Modded> {
        let of_site = || name.strip_prefix("sites/").filter(|_| assets::picture(name).is_none());
        self.modded.get(name.strip_prefix("figures/").or_else(of_site)?)
    }

    pub fn window_icon(&self) -> Option<Icon> {
        let pixels = |side| self.render("pictures/icon", UVec2::splat(side)).map(Pixmap::take);
        Some(Icon {
            small: pixels(16)?.try_into().ok()?,
            medium: pixels(32)?.try_into().ok()?,
            big: pixels(64)?.try_into().ok()?,
        })
    }
}

fn read(file: &ModFile) -> anyhow::Result<Modded> {
    let text = file.read().map_err(anyhow::Error::msg)?;
    let (tree, mut puppet) = (svg::parse(&text)?, Puppet::of(&text)?);
    let fit = fitted(tree.size());
    for joint in &mut puppet.joints {
        let drawn = joint.pivot * vec2(tree.size().width(), tree.size().height());
        joint.pivot = (drawn * fit.sx + vec2(fit.tx, fit.ty)) / FIGURE;
    }
    Ok(Modded { text, tree, puppet })
}

/// Scales a figure of any shape to lie within the usual frame, in the middle and with its feet on the ground.
fn fitted(size: Size) -> Transform {
    let scale = (FIGURE.x / size.width()).min(FIGURE.y / size.height());
    let spare = FIGURE - vec2(size.width(), size.height()) * scale;
    Transform::from_scale(scale, scale).post_translate(spare.x / 2.0, spare.y * FEET / FIGURE.y)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use base64::Engine;
    use base64::engine::general_purpose::STANDARD;

    use super::*;
    use crate::content::{Content, Sources};

    #[test]
    fn everything_in_the_data_has_its_own_picture() {
        let (art, content) = (Art::load(&[]).unwrap(), Content::load(Sources::built_in()).unwrap());
        let named =
            |folder: &str, chosen: Option<&String>, id: &str| format!("{folder}/{}", chosen.map_or(id, String::as_str));
        let figures = content
            .archetypes
            .iter()
            .map(|(id, kind)| named("figures", kind.figure.as_ref(), content.archetypes.name(id)));
        let abilities =
            content.abilities.iter().map(|(id, it)| named("icons", it.icon.as_ref(), content.abilities.name(id)));
        let statuses =
            content.statuses.iter().map(|(id, it)| named("icons", it.icon.as_ref(), content.statuses.name(id)));
        let hazards =
            content.hazards.iter().map(|(id, it)| named("props", it.figure.as_ref(), content.hazards.name(id)) + "_1");
        for name in figures.chain(abilities).chain(statuses).chain(hazards) {
            let picture = art.render(&name, UVec2::splat(24)).unwrap_or_else(|| panic!("there is no {name}"));
            assert!(picture.pixels().iter().any(|pixel| pixel.alpha() > 0), "{name} is blank");
        }
    }

    /// A mod whose figure `eel` has this size and body.
    fn eel(width: u32, height: u32, body: &str) -> Result<Art, String> {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("figures")).unwrap();
        fs::write(folder.path().join("figures/red.png"), red_png(1)).unwrap();
        let body = body.replace("FOLDER", &folder.path().to_string_lossy());
        let svg = format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {width} {height}'>\n{body}</svg>");
        fs::write(folder.path().join("figures/eel.svg"), svg).unwrap();
        Art::load(&[folder.path().to_owned()]).map_err(|error| format!("{error:#}"))
    }

    fn red_png(width: u32) -> Vec<u8> {
        let mut pixels = Pixmap::new(width, 1).unwrap();
        pixels.fill(resvg::tiny_skia::Color::from_rgba8(255, 0, 0, 255));
        pixels.encode_png().unwrap()
    }

    fn embedded(mime: &str, bytes: &[u8]) -> String {
        let data = STANDARD.encode(bytes);
        format!("<image width='128' height='160' preserveAspectRatio='none' href='data:{mime};base64,{data}'/>")
    }

    /// The first and last columns and rows that are red.
    fn red_bounds(art: &Art, name: &str) -> [usize; 4] {
        let picture = art.render(name, UVec2::new(128, 160)).unwrap();
        let red: Vec<_> = (0..128 * 160).filter(|&at| picture.pixels()[at].red() > 127).collect();
        [red[0] % 128, red[red.len() - 1] % 128, red[0] / 128, red[red.len() - 1] / 128]
    }

    #[test]
    fn a_figure_of_any_size_keeps_its_shape_and_stands_on_the_ground() {
        let bounds = |width, height| {
            red_bounds(&eel(width, height, "<rect width='100%' height='100%' fill='red'/>").unwrap(), "figures/eel")
        };
        assert_eq!([bounds(128, 160), bounds(4, 5)], [[0, 127, 0, 159]; 2]);
        assert_eq!(bounds(512, 512), [0, 127, 30, 157]);
        assert_eq!(bounds(10, 40), [44, 83, 0, 159]);
    }

    #[test]
    fn an_embedded_picture_is_drawn_for_a_unit_or_a_point_of_interest() {
        for mime in ["image/png", "application/octet-stream", "image/jpeg"] {
            let art = eel(128, 160, &(embedded(mime, &red_png(2)) + "<text> </text>")).unwrap();
            assert_eq!(["figures/eel", "sites/eel"].map(|name| red_bounds(&art, name)), [[0, 127, 0, 159]; 2]);
        }
    }

    #[test]
    fn whatever_cannot_be_drawn_is_named() {
        let nested = |body: &str| {
            embedded("image/svg+xml", format!("<svg xmlns='http://www.w3.org/2000/svg'>{body}</svg>").as_bytes())
        };
        let on_disk = "<image width='9' height='9' href='FOLDER/figures/red.png'/>";
        for (body, cause) in [
            ("<g", "eel.svg: "),
            ("<text><tspan>E</tspan></text>", "line 2 has `<text>`"),
            (&nested("<text>E</text>"), "`<text>`"),
            (on_disk, "red.png`, and no other file is opened; embed"),
            (&nested("<image href='red.png'/>"), "no other file is opened"),
            (&embedded("image/png", &red_png(2)[..40]), "damaged"),
            (&embedded("image/bmp", b"BM"), "not a PNG"),
            (&embedded("image/png", &red_png(5000)), "4096"),
        ] {
            let said = eel(128, 160, body).err().unwrap_or_else(|| panic!("{body} was accepted"));
            assert!(said.contains(cause), "{said}");
        }
    }
}
