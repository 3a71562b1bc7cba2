//! Edits to a scene.

use crate::content::{Archetype, Hp, Objective, Placement, Ref, Sanity, Scene};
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
            if scene.objective.is_to_slay(&scene.units.get(unit)?.id) {
                scene.objective = Objective::DestroyAll;
            }
            scene.units.remove(unit);
        }
        Edit::Hp(unit, hp) => scene.units.get_mut(unit)?.hp = Some(hp),
        Edit::Sanity(unit, sanity) => scene.units.get_mut(unit)?.sanity = Some(sanity),
        Edit::Grid(grid) => scene.grid = grid,
    }
    Some(scene)
}
