//! Turns a level into a whole hunt: a scene with a squad, a prey, a broken trail and points of interest.

use super::random::{RandomStream, Topic};
use super::trail::Printer;
use super::{Level, MarkedMap};
use crate::content::{Content, Dread, HuntLayout, HuntRules, Lies, Objective, Ref, Scene, Site, limits};
use crate::dice::Seed;
use crate::grid::Cell;

const PREY: &str = "prey";

/// `origin` names what the level was made from.
pub fn hunt_scene(content: &Content, rules: &HuntRules, level: &Level, origin: &str, seed: Seed) -> Scene {
    let random = &mut RandomStream::new(seed, Topic::Hunt);
    let mut marked_map = MarkedMap {
        start: None,
        lair: None,
        pois: Vec::new(),
        units: Vec::new(),
        ..MarkedMap::of_level(level, content)
    };
    for (kind, &at) in rules.squad.iter().zip(&level.start) {
        marked_map.add_unit(&kind.name, kind.id, at);
    }
    let (cells, chase) = (&level.trail.cells, level.chase.as_ref());
    if let Some(prey) = random.pick(&rules.prey) {
        marked_map.add_unit(PREY, prey.kind.id, chase.map_or(level.lair, |it| cells[it.perch]));
    }
    for &(kind, at) in level.packs.iter().flat_map(|pack| &pack.members) {
        if marked_map.units.len() < limits::UNITS && marked_map.units.iter().all(|unit| unit.at != at) {
            marked_map.add_unit(content.archetypes.name(kind), kind, at);
        }
    }

    let limit = rules.dread.limit.0 + rules.dread.limit_per_step.0 * level.trail.cells.len() as i32;
    let sites = sites(content, level, random);
    let printer = Printer { board: &level.board, gap: rules.gap as usize, skips: 0 };
    let (trail, forks) = match chase {
        Some(chase) => printer.print(&cells[..=chase.haunt], &chase.junctions, random),
        None => printer.print(cells, &[], random),
    };
    let hunt_layout = HuntLayout {
        origin: origin.to_owned(),
        trail,
        forks,
        sites,
        dread_limit: Dread(limit.min(limits::DREAD)),
        haunt: chase.map(|it| cells[it.haunt]),
        lair: rules.chase.as_ref().map(|_| level.lair),
        gear: rules.gear.clone(),
        stealth: rules.stealth.is_some(),
    };
    Scene { objective: Objective::Slay(PREY.to_owned()), hunt: Some(hunt_layout), ..marked_map.to_scene(content) }
}

/// No kind comes twice before every other of its sort has come once.
fn sites(content: &Content, level: &Level, random: &mut RandomStream) -> Vec<(Ref<Site>, Cell)> {
    let mut chosen = Vec::new();
    for lies in [Lies::OnTrail, Lies::OffTrail] {
        let mut kinds = random.shuffled(content.sites.iter().filter(|(_, site)| site.lies == lies));
        kinds.sort_by_key(|(_, site)| !site.always);
        let places = random.shuffled(level.sites.iter().filter(|site| site.is_prize == (lies == Lies::OffTrail)));
        let places = places.into_iter().filter(|site| level.board.at(site.at).is_walkable());
        chosen.extend(
            kinds.iter().cycle().zip(places).map(|((kind, _), site)| (content.sites.reference(*kind), site.at)),
        );
    }
    chosen
}
