//! Turns a level into a whole hunt: a scene with a squad, a prey, a broken trail and points of interest.

use super::chance::{Chance, Topic};
use super::{Level, Sketch};
use crate::content::{Content, Dread, HuntLayout, HuntRules, Lies, Objective, Ref, Scene, Site, limits};
use crate::dice::Seed;
use crate::grid::{Cell, Terrain};

const PREY: &str = "prey";

/// `origin` names what the level was made from.
pub fn hunt_scene(content: &Content, rules: &HuntRules, level: &Level, origin: &str, seed: Seed) -> Scene {
    let chance = &mut Chance::new(seed, Topic::Hunt);
    let mut sketch =
        Sketch { start: None, lair: None, pois: Vec::new(), units: Vec::new(), ..Sketch::of_level(level, content) };
    for (kind, &at) in rules.squad.iter().zip(&level.start) {
        sketch.add_unit(&kind.name, kind.id, at);
    }
    if let Some(prey) = chance.pick(&rules.prey) {
        sketch.add_unit(PREY, prey.kind.id, level.lair);
    }
    for &(kind, at) in level.packs.iter().flat_map(|pack| &pack.members) {
        if sketch.units.len() < limits::UNITS && sketch.units.iter().all(|unit| unit.at != at) {
            sketch.add_unit(content.archetypes.name(kind), kind, at);
        }
    }

    let limit = rules.dread.limit.0 + rules.dread.limit_per_step.0 * level.trail.cells.len() as i32;
    let chase = HuntLayout {
        origin: origin.to_owned(),
        trail: stretches(level, rules.gap as usize),
        sites: sites(content, level, chance),
        dread_limit: Dread(limit.min(limits::DREAD)),
    };
    Scene { objective: Objective::Slay(PREY.to_owned()), hunt: Some(chase), ..sketch.to_scene(content) }
}

/// Water and doors hold no ichor, and it takes some steps to drip again.
fn stretches(level: &Level, gap: usize) -> Vec<Vec<Cell>> {
    let (mut stretches, mut dry) = (vec![Vec::new()], gap);
    for &cell in &level.trail.cells {
        dry = if level.board.at(cell) == Terrain::Floor { dry + 1 } else { 0 };
        match stretches.last_mut() {
            Some(stretch) if dry > gap || cell == level.lair => stretch.push(cell),
            _ => stretches.push(Vec::new()),
        }
    }
    // A lone splash would point nowhere.
    stretches.retain(|stretch| stretch.len() > 1 || stretch.last() == Some(&level.lair));
    stretches
}

/// No kind comes twice before every other of its sort has come once.
fn sites(content: &Content, level: &Level, chance: &mut Chance) -> Vec<(Ref<Site>, Cell)> {
    let mut chosen = Vec::new();
    for lies in [Lies::OnTrail, Lies::OffTrail] {
        let mut kinds = chance.shuffled(content.sites.iter().filter(|(_, site)| site.lies == lies));
        kinds.sort_by_key(|(_, site)| !site.always);
        let places = chance.shuffled(level.sites.iter().filter(|site| site.on_trail == (lies == Lies::OnTrail)));
        let places = places.into_iter().filter(|site| level.board.at(site.at).is_walkable());
        chosen.extend(
            kinds.iter().cycle().zip(places).map(|((kind, _), site)| (content.sites.reference(*kind), site.at)),
        );
    }
    chosen
}
