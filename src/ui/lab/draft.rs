//! Edits to a scene, and the scene as the text of a file.

use std::fmt::Write;

use crate::content::{Archetype, Happening, Hp, Objective, Placement, Ref, Sanity, Scene};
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
            let mut ids =
                (1..).map(|number| if number == 1 { kind.name.clone() } else { format!("{}_{number}", kind.name) });
            let id = ids.find(|id| scene.units.iter().all(|unit| unit.id != *id))?;
            scene.units.push(Placement { id, kind, at, hp: None, sanity: None, ammo: None });
        }
        Edit::Move(unit, to) => scene.units.get_mut(unit)?.at = to,
        Edit::Remove(unit) => {
            if scene.objective == Objective::Slay(scene.units.get(unit)?.id.clone()) {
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

pub fn to_ron(scene: &Scene) -> String {
    let Scene { name, text, grid, map, units, objective, landmark, clock, theme, lamps, start, lair, pois, hunt } =
        scene;
    let cells = |cells: &[Cell]| (!cells.is_empty()).then(|| inline(cells.iter().map(Cell::to_string)));
    let ticks = clock.iter().map(|tick| {
        format!(
            "(round: {}, text: {}, happens: {})",
            tick.round,
            quoted(&tick.text),
            inline(tick.happens.iter().map(happening))
        )
    });
    let hunt = hunt.as_ref().map(|hunt| {
        let trail = inline(hunt.trail.iter().map(|stretch| inline(stretch.iter().map(Cell::to_string))));
        let sites = inline(hunt.sites.iter().map(|(site, at)| format!("({}, {at})", quoted(&site.name))));
        format!("(origin: {}, trail: {trail}, sites: {sites}, dread_limit: {})", quoted(&hunt.origin), hunt.dread_limit)
    });
    let fields = [
        ("name", Some(quoted(name))),
        ("text", (!text.is_empty()).then(|| quoted(text))),
        ("grid", Some(format!("{grid:?}"))),
        ("theme", theme.as_deref().map(quoted)),
        ("map", Some(block(map.iter().map(|row| quoted(row))))),
        ("lamps", cells(lamps)),
        ("units", Some(block(units.iter().map(placement)))),
        ("objective", if let Objective::Slay(id) = objective { Some(format!("Slay({})", quoted(id))) } else { None }),
        ("landmark", landmark.as_ref().map(Cell::to_string)),
        ("clock", (!clock.is_empty()).then(|| block(ticks))),
        ("start", start.as_ref().map(Cell::to_string)),
        ("lair", lair.as_ref().map(Cell::to_string)),
        ("pois", cells(pois)),
        ("hunt", hunt),
    ];
    let lines = fields.into_iter().filter_map(|(name, value)| Some(format!("    {name}: {},\n", value?)));
    format!("Scene(\n{})\n", lines.collect::<String>())
}

fn placement(Placement { id, kind, at, hp, sanity, ammo }: &Placement) -> String {
    let mut text = format!("(id: {}, kind: {}, at: {at}", quoted(id), quoted(&kind.name));
    for (name, value) in [("hp", hp.map(i32::from)), ("sanity", sanity.map(i32::from)), ("ammo", *ammo)] {
        if let Some(value) = value {
            let _ = write!(text, ", {name}: {value}");
        }
    }
    text + ")"
}

fn happening(happening: &Happening) -> String {
    match happening {
        Happening::Arrive(kind, at) => format!("Arrive({}, {at})", quoted(&kind.name)),
        Happening::Hazard(kind, at, rounds) => format!("Hazard({}, {at}, {rounds})", quoted(&kind.name)),
        Happening::Dread(sanity) => format!("Dread({sanity})"),
        Happening::Flood | Happening::Defeat => format!("{happening:?}"),
    }
}

fn quoted(text: &str) -> String {
    ron::to_string(text).unwrap_or_default()
}

fn inline(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(", "))
}

fn block(items: impl Iterator<Item = String>) -> String {
    items.fold("[\n".to_owned(), |text, item| text + "        " + &item + ",\n") + "    ]"
}
