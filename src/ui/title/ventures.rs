//! What can be started from the title screen.

use std::sync::Arc;

use crate::content::{Content, Difficulty, Id, Scene};
use crate::dice::Seed;
use crate::game::Expedition;
use crate::grid::Grid;
use crate::journal::Setup;
use crate::rules::Mission;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Battle,
    Hunt,
}

pub struct Venture {
    pub name: String,
    pub text: String,
    pub grid: Grid,
    source: Source,
}

enum Source {
    Scene(Id<Scene>),
    /// A generator or a map to hunt on.
    Ground(String),
}

impl Venture {
    pub fn all(content: &Content, mode: Mode) -> Vec<Self> {
        let of =
            |name: &str, text: &str, grid, source| Self { name: name.to_owned(), text: text.to_owned(), grid, source };
        let (grounds, mut battles): (Vec<_>, Vec<_>) =
            content.scenes.iter().partition(|(_, scene)| content.is_hunting_ground(scene));
        if mode == Mode::Battle {
            battles.sort_by_key(|(_, scene)| scene.grid != Grid::Hex);
            return battles
                .into_iter()
                .map(|(id, scene)| of(&scene.name, &scene.text, scene.grid, Source::Scene(id)))
                .collect();
        }
        let generated =
            content.generators.iter().map(|(id, it)| (&it.name, &it.text, it.grid, content.generators.name(id)));
        let hand_made = grounds.into_iter().map(|(id, it)| (&it.name, &it.text, it.grid, content.scenes.name(id)));
        generated
            .chain(hand_made)
            .map(|(name, text, grid, id)| of(name, text, grid, Source::Ground(id.to_owned())))
            .collect()
    }

    /// The id of its scene, unless it is generated.
    pub fn scene<'a>(&'a self, content: &'a Content) -> Option<&'a str> {
        match &self.source {
            Source::Scene(id) => Some(content.scenes.name(*id)),
            Source::Ground(id) => content.scenes.find(id).map(|_| id.as_str()),
        }
    }

    pub fn setup(
        &self,
        content: Arc<Content>,
        grid: Grid,
        difficulty: Difficulty,
        seed: Seed,
    ) -> anyhow::Result<Setup> {
        match &self.source {
            Source::Scene(scene) => Ok(Setup::new(Mission { content, scene: *scene, grid, difficulty }, seed)),
            Source::Ground(map) => {
                Expedition { content, map: Some(map.clone()), grid: Some(grid), difficulty }.setup(seed)
            }
        }
    }
}
