//! A moment of a battle, to be studied under data that may have changed since.

use std::sync::Arc;

use anyhow::{Context, anyhow};

use super::DataLayers;
use crate::content::{Content, Objective, Placement, Scene, Sources, Variety};
use crate::journal::{self, Setup};
use crate::replay::BattleReplay;
use crate::rules::{self, Battle, Unit, UnitId};

#[derive(Clone)]
pub struct Position {
    pub setup: Setup,
    pub battle: Battle,
}

impl Position {
    pub fn start_of(setup: Setup) -> Self {
        Self { battle: rules::set_up(&setup.mission, &mut setup.dice()), setup }
    }

    /// Once so many steps have been played, with the unit that takes the next.
    pub fn in_replay(replay: &BattleReplay, steps: usize) -> (Self, Option<UnitId>) {
        (
            Self { setup: replay.setup.clone(), battle: replay.at(steps) },
            replay.step(steps).and_then(|next| next.command.unit()),
        )
    }

    /// The data that it was played with, beneath the mods and changes of `given`.
    pub fn layers(&self, given: &DataLayers) -> DataLayers {
        let (mission, built_in) = (&self.setup.mission, Sources::built_in());
        // A mod may patch a scene or a chronicle's file, which a battle's recording lacks.
        let shared: Vec<_> = built_in.for_scenes(&[]).map(|source| &source.path).collect();
        let mut base = Sources::of_save();
        for source in built_in.iter().filter(|it| !shared.contains(&&it.path)).chain(mission.content.sources.iter()) {
            base.insert(&source.path, &source.origin, source.text.clone());
        }
        base.insert(&format!("scenes/{}.ron", mission.scene_id()), "the recording's scene", mission.scene().to_ron());
        let origin = mission.hunt().map(|(layout, _)| layout.origin.clone());
        let recorded_scenes = [mission.scene_id().to_owned()].into_iter().chain(origin).collect();
        DataLayers { base: Some(Arc::new(base)), recorded_scenes, ..given.clone() }
    }

    /// The same moment, under content that has its scene.
    pub fn under(&self, content: Arc<Content>) -> anyhow::Result<Self> {
        let old = &self.setup.mission;
        let mission = old.under(content).context("its scene is not among the data")?;
        let battle = journal::translate(&self.battle, &old.content, &mission).map_err(|cause| anyhow!(cause))?;
        Ok(Self { setup: Setup { mission, ..self.setup.clone() }, battle })
    }

    /// As near as a scene can come to it: the ground, and each unit's cell, HP, sanity, ammunition and statuses.
    pub fn to_scene(&self) -> Scene {
        let (mission, battle) = (&self.setup.mission, &self.battle);
        let (content, scene) = (&mission.content, mission.scene());
        let place = |unit: &Unit| {
            let (label, kind) = (&*unit.identity.label, unit.identity.kind);
            let placed = scene.units.iter().find(|placed| placed.id == label).cloned();
            Placement {
                at: unit.at,
                hp: Some(unit.body.hp),
                sanity: unit.mind.map(|mind| mind.sanity),
                ammo: Some(unit.readiness.ammo).filter(|&ammo| ammo < content.archetypes[kind].clip),
                statuses: unit.statuses.iter().map(|active| content.statuses.reference(active.status)).collect(),
                patrol: unit.patrol.clone(),
                ..placed
                    .unwrap_or_else(|| Placement::new(label.to_owned(), content.archetypes.reference(kind), unit.at))
            }
        };
        let units: Vec<_> = battle.units.iter().filter(|unit| battle.board.is_walkable(unit.at)).map(place).collect();
        let is_slain = scene.objective.quarry().is_some_and(|id| units.iter().all(|unit| unit.id != id));
        Scene {
            grid: mission.grid,
            map: battle.board.to_rows(),
            objective: if is_slain { Objective::DestroyAll } else { scene.objective.clone() },
            units,
            clock: Vec::new(),
            waves: false,
            variety: Variety::default(),
            hunt: None,
            lessons: Vec::new(),
            expect: Vec::new(),
            ..scene.clone()
        }
    }
}
