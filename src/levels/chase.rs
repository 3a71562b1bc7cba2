//! Turns a level into a whole hunt: a scene with a squad, a prey, a broken trail and points of interest.

use super::chance::{Chance, Topic};
use super::{Level, Sketch};
use crate::content::{Content, Hunting, Lies, limits};
use crate::dice::Seed;
use crate::grid::{Cell, Terrain};

const PREY: &str = "prey";

/// The text of the scene's file. `origin` names what the level was made from.
pub fn hunt_scene(content: &Content, rules: &Hunting, level: &Level, origin: &str, seed: Seed) -> String {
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

    let quoted = |text: &str| ron::to_string(text).unwrap_or_default();
    let list = |items: Vec<String>| format!("[{}]", items.join(", "));
    let stretches =
        stretches(level, rules.gap as usize).into_iter().map(|cells| list(cells.iter().map(Cell::to_string).collect()));
    let sites = sites(content, level, chance).into_iter().map(|(name, at)| format!("({}, {at})", quoted(name)));
    let limit =
        (rules.dread.limit.0 + rules.dread.limit_per_step.0 * level.trail.cells.len() as i32).min(limits::DREAD);
    let (origin, trail, sites) = (quoted(origin), list(stretches.collect()), list(sites.collect()));
    let hunt = format!("(origin: {origin}, trail: {trail}, sites: {sites}, dread_limit: {limit})");
    sketch.to_ron_with(content, [("objective", format!("Slay({PREY:?})")), ("hunt", hunt)])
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
fn sites<'c>(content: &'c Content, level: &Level, chance: &mut Chance) -> Vec<(&'c str, Cell)> {
    let mut chosen = Vec::new();
    for lies in [Lies::OnTrail, Lies::OffTrail] {
        let mut kinds = chance.shuffled(content.sites.iter().filter(|(_, site)| site.lies == lies));
        kinds.sort_by_key(|(_, site)| !site.always);
        let places = chance.shuffled(level.sites.iter().filter(|site| site.on_trail == (lies == Lies::OnTrail)));
        let places = places.into_iter().filter(|site| level.board.at(site.at).is_walkable());
        chosen.extend(kinds.iter().cycle().zip(places).map(|((kind, _), site)| (content.sites.name(*kind), site.at)));
    }
    chosen
}
