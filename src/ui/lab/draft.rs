//! Edits to a scene.

use crate::content::{Archetype, Hp, Objective, Placement, Ref, Sanity, Scene, Sign};
use crate::grid::{Cell, Grid, Terrain};

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    Paint(Cell, Terrain),
    Place(Ref<Archetype>, Cell),
    /// Units are named by their place in the scene's list.
    Move(usize, Cell),
    Remove(usize),
    Hp(usize, Hp),
    Sanity(usize, Sanity),
    Grid(Grid),
}

/// `None` if it is about something that is not there. Whether the result is sound is for the data's checks to say.
pub fn edited(scene: &Scene, edit: Edit) -> Option<Scene> {
    let mut scene = scene.clone();
    match edit {
        Edit::Paint(cell, terrain) => {
            let (row, column) = (scene.map.get_mut(usize::try_from(cell.y).ok()?)?, usize::try_from(cell.x).ok()?);
            row.get(column..=column)?;
            row.replace_range(column..=column, &terrain.mark().to_string());
            scene.lamps.retain(|&lamp| lamp != cell || terrain == Terrain::Cover);
        }
        Edit::Place(kind, at) => {
            let id = scene.fresh_id(&kind.name);
            scene.units.push(Placement::new(id, kind, at));
        }
        Edit::Move(unit, to) => scene.units.get_mut(unit)?.at = to,
        Edit::Remove(unit) => {
            let id = scene.units.get(unit)?.id.clone();
            scene.units.remove(unit);
            forget(&mut scene, &id);
        }
        Edit::Hp(unit, hp) => scene.units.get_mut(unit)?.hp = Some(hp),
        Edit::Sanity(unit, sanity) => scene.units.get_mut(unit)?.sanity = Some(sanity),
        Edit::Grid(grid) => scene.grid = grid,
    }
    Some(scene)
}

/// Drops whatever names a unit that has been removed.
fn forget(scene: &mut Scene, id: &str) {
    if scene.objective.is_to_slay(id) {
        scene.objective = Objective::DestroyAll;
    }
    scene.expect.retain(|expectation| expectation.unit != id && expectation.target.as_deref() != Some(id));
    let names_it = |sign: &Sign| matches!(sign, Sign::Sees(unit) | Sign::Gone(unit) if unit == id);
    scene.lessons.retain(|lesson| !lesson.when.iter().chain(&lesson.until).any(names_it));
}
