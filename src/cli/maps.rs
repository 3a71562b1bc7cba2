//! Finds what a SCENE or MAP argument names.

use std::path::Path;
use std::sync::Arc;

use super::args::Options;
use crate::content::{Content, Sources};
use crate::game::Expedition;
use crate::levels::Origin;
use crate::levels::import::Format;

impl Options {
    /// The data in force, and the id that `map` stands for in it. `map` is a file if there is one there or if it is
    /// written like a path, and else a name. Another program's map becomes a scene, so a recording holds it too.
    pub fn sources_with(&self, map: &Path) -> anyhow::Result<(Sources, String)> {
        let mut sources = self.sources()?;
        let name = if let Some(format) = Format::of(map) {
            let content = Content::load(sources.clone())?;
            let text = format.read(map, self.grid, &content)?.to_scene(&content).to_ron();
            let id = map.file_stem().unwrap_or_default().to_string_lossy().replace(|c: char| !c.is_alphanumeric(), "_");
            sources.insert(&format!("scenes/{id}.ron"), &map.to_string_lossy(), text);
            id
        } else if map.is_file() || map.extension().is_some() || map.components().count() > 1 {
            sources.add_scene(map)?
        } else {
            map.to_string_lossy().into_owned()
        };
        Ok((sources, name))
    }

    /// A generator, a scene, or a `.ron`, `.tmx` or `.map` file.
    pub fn map(&self, map: &Path) -> anyhow::Result<(Content, Origin)> {
        let (sources, name) = self.sources_with(map)?;
        let content = Content::load(sources)?;
        let origin = Origin::named(&content, &name)?;
        Ok((content, origin))
    }

    /// Hunts on this map, or with none on generated levels.
    pub fn expedition(&self, map: Option<&Path>) -> anyhow::Result<Expedition> {
        let (sources, map) = match map {
            Some(map) => self.sources_with(map).map(|(sources, name)| (sources, Some(name)))?,
            None => (self.sources()?, None),
        };
        Ok(Expedition { content: Arc::new(Content::load(sources)?), map, grid: self.grid, difficulty: self.difficulty })
    }

    /// The hunts that a SCENE argument stands for: the word `hunt`, a generator, or a map with no squad of its own.
    pub fn expedition_for(&self, scene: &Path) -> anyhow::Result<Option<Expedition>> {
        if scene == Path::new("hunt") && !scene.is_file() {
            return self.expedition(None).map(Some);
        }
        let expedition = self.expedition(Some(scene))?;
        let content = &*expedition.content;
        let is_hunt = match expedition.map.as_deref().and_then(|name| Origin::find(content, name)) {
            Some(Origin::Scene(id)) => !content.has_squad(&content.scenes[id]),
            origin => origin.is_some(),
        };
        Ok(is_hunt.then_some(expedition))
    }
}
