//! Share codes: a short text that starts the same game for someone else.

mod offer;
mod spelling;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use anyhow::{Context, bail, ensure};
pub use offer::ShareOffer;

use self::spelling::MapWord;
use crate::chronicle::ChronicleSetup;
use crate::content::{Content, Difficulty};
use crate::dice::Seed;
use crate::game::HuntSetup;
use crate::grid::Grid;
use crate::replay::Mode;
use crate::rules::Mission;

/// It is written by `Display`, and read by [`ShareCode::read`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShareCode {
    pub mode: Mode,
    map: MapWord,
    /// `None` plays each map on its own.
    pub grid: Option<Grid>,
    pub difficulty: Difficulty,
    pub seed: Seed,
    pub is_modded: bool,
}

/// What a code names in some data.
pub enum SharedGame {
    Battle(Mission),
    Hunt(HuntSetup),
    Chronicle(ChronicleSetup),
}

impl ShareCode {
    pub fn game(&self, content: Arc<Content>) -> anyhow::Result<SharedGame> {
        ensure!(
            !self.is_modded || !content.sources.mods.is_empty(),
            "this code is for a game with mods, and none is on; ask its sender which, and turn them on"
        );
        let Self { grid, difficulty, .. } = *self;
        Ok(match self.mode {
            Mode::Battle => {
                let battles = content.scenes.iter().filter(|(_, scene)| !content.is_hunt_map(scene));
                let name = self.map_among(battles.map(|(id, _)| content.scenes.name(id)))?;
                let scene = content.scenes.find(name).context("the scene is missing")?;
                let mission = Mission::new(content, scene);
                SharedGame::Battle(mission.played_on(grid, difficulty))
            }
            Mode::Hunt => {
                let map = Some(self.map_among(content.scenes.names().chain(content.generators.names()))?.to_owned());
                SharedGame::Hunt(HuntSetup { content, map, grid, difficulty })
            }
            Mode::Chronicle => {
                let mut setup = ChronicleSetup::new(content, self.seed)?;
                (setup.grid, setup.difficulty) = (grid, difficulty);
                let words: Vec<_> = (0..=setup.rules().tiers.len()).map(tier_word).collect();
                let tier = words.iter().position(|word| MapWord::of(word) == self.map);
                SharedGame::Chronicle(
                    setup.at_tier(tier.with_context(|| format!("this code's tier, {}, is not here", self.map))?)?,
                )
            }
        })
    }

    /// What to tell a player whose data may make another game of it.
    pub fn warning(&self, content: &Content) -> Option<String> {
        let mods = &content.sources.mods;
        (!self.is_modded && !mods.is_empty()).then(|| {
            format!("This code was made without mods, so it may be another game with yours: {}.", mods.join(", "))
        })
    }

    fn map_among<'a>(&self, names: impl Iterator<Item = &'a str>) -> anyhow::Result<&'a str> {
        let mut found: Vec<_> = names.filter(|name| MapWord::of(name) == self.map).collect();
        found.dedup();
        match found[..] {
            [name] => Ok(name),
            [] => bail!("this code's map, {}, is not here; it may be a mod's, or another version's", self.map),
            [first, second, ..] => bail!("this code could mean `{first}` or `{second}`; rename one of them"),
        }
    }
}

/// A chronicle has no one map, so its code has its tier in that place.
fn tier_word(tier: usize) -> String {
    if tier == 0 { Mode::Chronicle.name().to_owned() } else { format!("tier{tier}") }
}
