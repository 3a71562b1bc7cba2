use std::sync::Arc;

use super::Unit;
use crate::content::{Ability, Archetype, Content, Difficulty, Id, Ref, Scene};
use crate::grid::Grid;

/// What stays the same for a whole battle. It holds no seed, so nothing that reads it can see the dice.
#[derive(Clone, Debug)]
pub struct Mission {
    pub content: Arc<Content>,
    pub scene: Id<Scene>,
    pub grid: Grid,
    pub difficulty: Difficulty,
}

impl Mission {
    /// The scene as it is written.
    pub fn new(content: Arc<Content>, scene: Id<Scene>) -> Self {
        let grid = content.scenes[scene].grid;
        Self { content, scene, grid, difficulty: Difficulty::Normal }
    }

    pub fn scene(&self) -> &Scene {
        &self.content.scenes[self.scene]
    }

    pub fn scene_id(&self) -> &str {
        self.content.scenes.name(self.scene)
    }

    pub fn kind(&self, unit: &Unit) -> &Archetype {
        &self.content.archetypes[unit.identity.kind]
    }

    /// An affliction's abilities replace the unit's own while it plays.
    pub fn abilities(&self, unit: &Unit) -> &[Ref<Ability>] {
        match unit.possessed_by() {
            Some(affliction) => &self.content.afflictions[affliction].abilities,
            None => &self.kind(unit).abilities,
        }
    }
}
