use std::sync::Arc;

use super::{Turn, Unit, UnitId};
use crate::content::{Ability, Archetype, Content, Difficulty, Id, Objective, Placement, Ref, Scene};
use crate::grid::{Cell, Grid};

const EXIT_RADIUS: i32 = 2;

/// What stays the same for a whole battle. It holds no seed, so nothing that reads it can see the dice.
#[derive(Clone, Debug)]
pub struct Mission {
    pub content: Arc<Content>,
    pub prepared: Arc<PreparedScene>,
    pub grid: Grid,
    pub difficulty: Difficulty,
}

/// A scene, ready to be played.
#[derive(Debug)]
pub struct PreparedScene {
    id: String,
    scene: Scene,
    /// By unit: the archetypes that a placement's statuses have changed.
    outfitted: Vec<Option<Archetype>>,
}

impl Mission {
    /// The scene as it is written.
    pub fn new(content: Arc<Content>, scene: Id<Scene>) -> Self {
        let (id, scene) = (content.scenes.name(scene).to_owned(), content.scenes[scene].clone());
        Self::of_scene(content, id, scene)
    }

    /// A scene that has been checked against `content`, but need not be part of it.
    pub fn of_scene(content: Arc<Content>, id: String, scene: Scene) -> Self {
        let outfit = |unit: &Placement| {
            content.archetypes[unit.kind.id].outfitted(unit.statuses.iter().map(|it| &content.statuses[it.id]))
        };
        let (grid, outfitted) = (scene.grid, scene.units.iter().map(outfit).collect());
        Self {
            content,
            prepared: Arc::new(PreparedScene { id, scene, outfitted }),
            grid,
            difficulty: Difficulty::Normal,
        }
    }

    pub fn scene(&self) -> &Scene {
        &self.prepared.scene
    }

    pub fn scene_id(&self) -> &str {
        &self.prepared.id
    }

    /// Two units of one kind may differ, by the statuses that they were placed with.
    pub fn kind(&self, unit: &Unit) -> &Archetype {
        self.kind_of(unit.id, unit.identity.kind)
    }

    pub(super) fn kind_of(&self, unit: UnitId, kind: Id<Archetype>) -> &Archetype {
        let outfitted = self.prepared.outfitted.get(unit.0 as usize).and_then(Option::as_ref);
        outfitted.unwrap_or_else(|| &self.content.archetypes[kind])
    }

    /// An affliction's abilities replace the unit's own while it plays.
    pub fn abilities(&self, unit: &Unit) -> &[Ref<Ability>] {
        match unit.possessed_by() {
            Some(affliction) => &self.content.afflictions[affliction].abilities,
            None => &self.kind(unit).abilities,
        }
    }

    /// Where the objective still sends the squad.
    pub fn objective_cells(&self, turn: &Turn) -> Vec<Cell> {
        match self.scene().objective {
            Objective::DestroyAll | Objective::Slay(_) => Vec::new(),
            Objective::Ritual(ref sigils) => sigils.iter().copied().filter(|it| !turn.reached.contains(it)).collect(),
            Objective::Rescue { at, .. } if turn.reached.is_empty() => vec![at],
            Objective::Rescue { exit, .. } | Objective::Escape(exit) => vec![exit],
        }
    }

    /// How near to one of those, and in sight of it, an investigator must stop.
    pub fn objective_radius(&self, turn: &Turn) -> i32 {
        match self.scene().objective {
            Objective::Rescue { .. } if turn.reached.is_empty() => 1,
            Objective::Rescue { .. } | Objective::Escape(_) => EXIT_RADIUS,
            _ => 0,
        }
    }

    /// Whether this is the one whom the squad came to slay.
    pub fn is_quarry(&self, unit: &Unit) -> bool {
        self.scene().objective.is_to_slay(&unit.identity.label)
    }

    /// Whether this is the one whom the squad came to rescue.
    pub fn is_ward(&self, unit: &Unit) -> bool {
        let is_placed = (unit.id.0 as usize) < self.scene().units.len();
        matches!(&self.scene().objective, Objective::Rescue { kind, .. } if kind.id == unit.identity.kind && !is_placed)
    }
}
