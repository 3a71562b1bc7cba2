//! The SVG files under `assets/`, and those that mods bring.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use include_dir::{Dir, include_dir};
use macroquad::math::UVec2;
use macroquad::miniquad::conf::Icon;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{ImageHrefResolver, Options, Resolvers, Tree};

use crate::content::{decode, limits};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

/// Pictures by name, such as `figures/detective`. A name is never a path that is opened.
pub struct Art {
    modded: BTreeMap<String, Tree>,
}

impl Art {
    /// Reads each mod's `figures/*.svg` now, so that a broken one is named before any window opens.
    pub fn load(mods: &[PathBuf]) -> anyhow::Result<Self> {
        let mut modded = BTreeMap::new();
        for path in mods.iter().flat_map(|root| figures(root)) {
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            modded.insert(format!("figures/{stem}"), read(&path).with_context(|| path.display().to_string())?);
        }
        Ok(Self { modded })
    }

    /// Each of a mod's figures that [`Self::load`] would refuse.
    pub fn faults(root: &Path) -> impl Iterator<Item = (PathBuf, anyhow::Error)> {
        figures(root).into_iter().filter_map(|path| read(&path).err().map(|cause| (path, cause)))
    }

    pub fn has(&self, name: &str) -> bool {
        self.modded.contains_key(name) || BUILT_IN.get_file(format!("{name}.svg")).is_some()
    }

    /// The picture stretched to `size`, with premultiplied alpha.
    pub fn render(&self, name: &str, size: UVec2) -> Option<Pixmap> {
        let draw = |tree: &Tree| {
            let mut pixels = Pixmap::new(size.x, size.y)?;
            let stretch =
                Transform::from_scale(size.x as f32 / tree.size().width(), size.y as f32 / tree.size().height());
            resvg::render(tree, stretch, &mut pixels.as_mut());
            Some(pixels)
        };
        match self.modded.get(name) {
            Some(tree) => draw(tree),
            None => draw(&parse(BUILT_IN.get_file(format!("{name}.svg"))?.contents_utf8()?).ok()?),
        }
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

fn figures(root: &Path) -> Vec<PathBuf> {
    let entries = |folder: &Path| fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries(root)
        .filter(|entry| entry.file_name().eq_ignore_ascii_case("figures"))
        .flat_map(|folder| entries(&folder.path()))
        .filter(|entry| !entry.file_name().to_string_lossy().starts_with(['.', '#', '~']))
        .map(|entry| entry.path())
        .filter(|path| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("svg")))
        .collect();
    paths.sort();
    paths
}

fn read(path: &Path) -> anyhow::Result<Tree> {
    ensure!(fs::metadata(path)?.len() <= limits::FILE_BYTES, "it is over the limit for a data file");
    parse(&decode(&fs::read(path)?).map_err(anyhow::Error::msg)?)
}

fn parse(svg: &str) -> anyhow::Result<Tree> {
    // The default would let a mod's picture read any file on the disk.
    let no_images =
        ImageHrefResolver { resolve_data: Box::new(|_, _, _, _| None), resolve_string: Box::new(|_, _, _| None) };
    Ok(Tree::from_str(svg, &Options::default(), &Resolvers { image_href: no_images })?)
}

#[cfg(test)]
mod tests {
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

    #[test]
    fn a_mod_brings_figures_and_a_broken_one_is_named() {
        let folder = tempfile::tempdir().unwrap();
        let (mods, file) = ([folder.path().to_owned()], folder.path().join("figures/eel.svg"));
        fs::create_dir(folder.path().join("figures")).unwrap();
        fs::write(&file, r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><rect width="1" height="1" fill="red"/></svg>"#).unwrap();
        assert_eq!(Art::load(&mods).unwrap().render("figures/eel", UVec2::ONE).unwrap().data(), [255, 0, 0, 255]);
        fs::write(&file, "<svg").unwrap();
        assert!(format!("{:#}", Art::load(&mods).err().unwrap()).contains("eel.svg"));
    }
}
