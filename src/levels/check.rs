//! The authoring check that needs a level to be made: whether a hand-made map can be hunted on.

use super::{Landmark, LevelError, Origin};
use crate::content::{Content, Id, Problems, Scene, Venue};
use crate::dice::Seed;
use crate::grid::Grid;

/// The scenes that a chronicle's cases hunt on.
pub fn case_maps(content: &Content) -> Vec<Id<Scene>> {
    let map = |venue: &Venue| match venue {
        Venue::Hunt { map, .. } => content.scenes.find(map),
        Venue::Scene(_) => None,
    };
    content.cases.iter().filter_map(|(_, case)| map(&case.mission)).collect()
}

/// An error for each of these scenes that no hunt can be laid on. Without a `grid`, each is tried on its own.
pub fn check_maps(content: &Content, maps: &[Id<Scene>], grid: Option<Grid>) -> Problems {
    let mut problems = Problems::default();
    for (id, scene) in content.scenes.iter().filter(|(id, _)| maps.contains(id)) {
        let Err(error) = Origin::Scene(id).level(content, grid, Seed::default()) else { continue };
        let (field, entry) = match error {
            LevelError::CutOff { landmark: Landmark::Poi, at, .. } => {
                ("pois", scene.pois.iter().position(|&poi| poi == at))
            }
            LevelError::CutOff { landmark: Landmark::Start, .. } if scene.start.is_some() => ("start", None),
            LevelError::CutOff { .. } if scene.lair.is_some() => ("lair", None),
            _ => ("map", None),
        };
        let cause = format!("no hunt can be laid on this map: {error}").replace("the goal", "the lair");
        problems.absorb(content.blame_scene(id, field, entry, cause));
    }
    problems
}
