//! A scene as the text of its file.

use std::fmt::Write;

use super::{Happening, Objective, Placement, Scene};
use crate::grid::Cell;

impl Scene {
    pub fn to_ron(&self) -> String {
        let Scene { name, text, grid, map, units, objective, landmark, clock, theme, lamps, start, lair, pois, hunt } =
            self;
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
            format!(
                "(origin: {}, trail: {trail}, sites: {sites}, dread_limit: {})",
                quoted(&hunt.origin),
                hunt.dread_limit
            )
        });
        let fields = [
            ("name", Some(quoted(name))),
            ("text", (!text.is_empty()).then(|| quoted(text))),
            ("grid", Some(format!("{grid:?}"))),
            ("theme", theme.as_deref().map(quoted)),
            ("map", Some(block(map.iter().map(|row| quoted(row))))),
            ("lamps", cells(lamps)),
            ("start", start.as_ref().map(Cell::to_string)),
            ("lair", lair.as_ref().map(Cell::to_string)),
            ("pois", cells(pois)),
            ("units", Some(block(units.iter().map(placement)))),
            (
                "objective",
                if let Objective::Slay(id) = objective { Some(format!("Slay({})", quoted(id))) } else { None },
            ),
            ("landmark", landmark.as_ref().map(Cell::to_string)),
            ("clock", (!clock.is_empty()).then(|| block(ticks))),
            ("hunt", hunt),
        ];
        let lines = fields.into_iter().filter_map(|(name, value)| Some(format!("    {name}: {},\n", value?)));
        format!("Scene(\n{})\n", lines.collect::<String>())
    }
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
    match items.collect::<Vec<_>>().as_slice() {
        [] => "[]".to_owned(),
        lines => format!("[\n        {},\n    ]", lines.join(",\n        ")),
    }
}
