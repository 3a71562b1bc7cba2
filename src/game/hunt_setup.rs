//! From a map and a seed to a hunt that is ready to play.

use std::sync::Arc;

use anyhow::Context;

use crate::content::{Content, Difficulty, unused_id};
use crate::dice::Seed;
use crate::grid::Grid;
use crate::journal::Setup;
use crate::levels::{Level, Origin, hunt_scene};
use crate::rules::Mission;

/// The id of the scene that a hunt is written as. Its recording carries that scene, so it outlives the generator.
const SCENE: &str = "hunt";

/// All that a hunt follows from, but for its seed.
#[derive(Clone, Debug)]
pub struct HuntSetup {
    pub content: Arc<Content>,
    /// A generator or a scene. Without one, the seed picks a generator.
    pub map: Option<String>,
    pub grid: Option<Grid>,
    pub difficulty: Difficulty,
}

impl HuntSetup {
    /// For another hunt like this one, if it is one that was made from a map.
    pub fn like(mission: &Mission) -> Option<Self> {
        let map =
            Some(mission.hunt()?.0.origin.clone()).filter(|name| Origin::find(&mission.content, name).is_some())?;
        Some(Self {
            content: mission.content.clone(),
            map: Some(map),
            grid: Some(mission.grid),
            difficulty: mission.difficulty,
        })
    }

    pub fn level(&self, seed: Seed) -> anyhow::Result<Level> {
        Ok(Origin::named(&self.content, self.map_name(seed)?)?.level(&self.content, self.grid, seed)?)
    }

    pub fn setup(&self, seed: Seed) -> anyhow::Result<Setup> {
        let rules = self.content.hunt_rules.as_ref().context("the data has no hunt.ron")?;
        let text = hunt_scene(&self.content, rules, &self.level(seed)?, self.map_name(seed)?, seed).to_ron();
        // A map that is itself called "hunt" must stay, to make the level again.
        let id = unused_id(SCENE, |id| self.content.scenes.find(id).is_some());
        let mission = Mission::of_scene(self.content.clone(), id, self.content.read_scene("the hunt", &text)?);
        Ok(Setup::new(Mission { difficulty: self.difficulty, ..mission }, seed))
    }

    fn map_name(&self, seed: Seed) -> anyhow::Result<&str> {
        let mut generators = self.content.generators.names();
        let count = self.content.generators.iter().len().max(1) as u64;
        self.map.as_deref().or_else(|| generators.nth((seed.0 % count) as usize)).context("the data has no generator")
    }
}
