//! A scene as the text of its file.

use std::fmt::Write;

use super::{
    BargainOffer, Expectation, Fork, Happening, HuntLayout, Lesson, Objective, Placement, Scene, Sign, Variant, Variety,
};
use crate::grid::Cell;

impl Scene {
    pub fn to_ron(&self) -> String {
        let Scene {
            name,
            text,
            grid,
            map,
            units,
            objective,
            landmark,
            clock,
            waves,
            variety,
            theme,
            lamps,
            start,
            lair,
            pois,
            hunt,
            lessons,
            expect,
            listed,
            bargain,
        } = self;
        let cells = |cells: &[Cell]| (!cells.is_empty()).then(|| inline(cells.iter().map(Cell::to_string)));
        let ticks = clock.iter().map(|tick| {
            format!(
                "(round: {}, text: {}, happens: {})",
                tick.round,
                quoted(&tick.text),
                inline(tick.happens.iter().map(happening))
            )
        });
        let hunt = hunt.as_ref().map(hunt_layout);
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
            ("objective", goal(objective)),
            ("landmark", landmark.as_ref().map(Cell::to_string)),
            ("clock", (!clock.is_empty()).then(|| block(ticks))),
            ("waves", waves.then(|| "true".to_owned())),
            ("variety", (*variety != Variety::default()).then(|| variety_text(variety))),
            ("hunt", hunt),
            ("lessons", (!lessons.is_empty()).then(|| block(lessons.iter().map(lesson)))),
            ("expect", (!expect.is_empty()).then(|| block(expect.iter().map(expectation)))),
            ("listed", (!listed).then(|| "false".to_owned())),
            ("bargain", bargain.as_ref().map(bargain_offer)),
        ];
        let lines = fields.into_iter().filter_map(|(name, value)| Some(format!("    {name}: {},\n", value?)));
        format!("Scene(\n{})\n", lines.collect::<String>())
    }
}

fn bargain_offer(BargainOffer { speaker, text, gifts, later_missions, mark_price }: &BargainOffer) -> String {
    let (speaker, text, gifts) = (quoted(speaker), quoted(text), inline(gifts.iter().map(|gift| quoted(&gift.name))));
    format!(
        "(speaker: {speaker}, text: {text}, gifts: {gifts}, later_missions: {later_missions}, mark_price: {mark_price})"
    )
}

fn placement(
    Placement { id, kind, at, hp, sanity, ammo, statuses, patrol, name, marks, turned }: &Placement,
) -> String {
    let mut text = format!("(id: {}, kind: {}, at: {at}", quoted(id), quoted(&kind.name));
    for (name, value) in [("hp", hp.map(i32::from)), ("sanity", sanity.map(i32::from)), ("ammo", *ammo)] {
        if let Some(value) = value {
            let _ = write!(text, ", {name}: {value}");
        }
    }
    if !statuses.is_empty() {
        let _ = write!(text, ", statuses: {}", inline(statuses.iter().map(|status| quoted(&status.name))));
    }
    if !patrol.is_empty() {
        let _ = write!(text, ", patrol: {}", inline(patrol.iter().map(Cell::to_string)));
    }
    if let Some(name) = name {
        let _ = write!(text, ", name: {}", quoted(name));
    }
    if *marks > 0 {
        let _ = write!(text, ", marks: {marks}");
    }
    if *turned {
        text += ", turned: true";
    }
    text + ")"
}

fn variety_text(Variety { choices, drift, mirrors }: &Variety) -> String {
    let variant = |Variant { at, map, moves }: &Variant| {
        let map = inline(map.iter().map(|row| quoted(row)));
        format!("(at: {at}, map: {map}, moves: {})", inline(moves.iter().map(|(from, to)| format!("({from}, {to})"))))
    };
    let choices = block(choices.iter().map(|variants| inline(variants.iter().map(variant))));
    format!("(choices: {choices}, drift: {drift}, mirrors: {mirrors})")
}

fn hunt_layout(layout: &HuntLayout) -> String {
    let HuntLayout { origin, trail, forks, sites, dread_limit, haunt, lair, gear, stealth } = layout;
    let sites = sites.iter().map(|(site, at)| format!("({}, {at})", quoted(&site.name)));
    let fields = [
        ("origin", Some(quoted(origin))),
        ("trail", Some(stretches(trail))),
        ("forks", (!forks.is_empty()).then(|| inline(forks.iter().map(fork)))),
        ("sites", Some(inline(sites))),
        ("dread_limit", Some(dread_limit.to_string())),
        ("haunt", haunt.as_ref().map(Cell::to_string)),
        ("lair", lair.as_ref().map(Cell::to_string)),
        ("gear", (!gear.is_empty()).then(|| inline(gear.iter().map(|status| quoted(&status.name))))),
        ("stealth", stealth.then(|| "true".to_owned())),
    ];
    let given: Vec<_> = fields.into_iter().filter_map(|(name, value)| Some(format!("{name}: {}", value?))).collect();
    format!("({})", given.join(", "))
}

fn fork(Fork { after, branches }: &Fork) -> String {
    let branches = branches.iter().map(|branch| {
        format!("(cells: {}, trail: {})", inline(branch.cells.iter().map(Cell::to_string)), stretches(&branch.trail))
    });
    format!("(after: {after}, branches: {})", inline(branches))
}

fn stretches(trail: &[Vec<Cell>]) -> String {
    inline(trail.iter().map(|stretch| inline(stretch.iter().map(Cell::to_string))))
}

fn expectation(Expectation { unit, ability, target, target_cell, from, acts }: &Expectation) -> String {
    let fields = [
        ("ability", ability.as_ref().map(|ability| quoted(&ability.name))),
        ("target", target.as_deref().map(quoted)),
        ("target_cell", target_cell.as_ref().map(Cell::to_string)),
        ("from", from.as_ref().map(Cell::to_string)),
        ("acts", acts.as_ref().map(bool::to_string)),
    ];
    let given = fields.into_iter().filter_map(|(name, value)| Some(format!(", {name}: {}", value?)));
    format!("(unit: {}{})", quoted(unit), given.collect::<String>())
}

fn lesson(Lesson { title, text, when, until, at }: &Lesson) -> String {
    let sign = |sign: &Sign| match sign {
        Sign::Sees(id) => format!("Sees({})", quoted(id)),
        Sign::Gone(id) => format!("Gone({})", quoted(id)),
        Sign::Reached(cell) => format!("Reached({cell})"),
        Sign::Left(cell) => format!("Left({cell})"),
        _ => format!("{sign:?}"),
    };
    let [when, until] = [when, until].map(|signs| inline(signs.iter().map(sign)));
    let at = at.map(|at| format!(", at: {at}")).unwrap_or_default();
    format!("(title: {}, text: {}, when: {when}, until: {until}{at})", quoted(title), quoted(text))
}

fn goal(objective: &Objective) -> Option<String> {
    Some(match objective {
        Objective::DestroyAll => return None,
        Objective::Slay(id) => format!("Slay({})", quoted(id)),
        Objective::Ritual(sigils) => format!("Ritual({})", inline(sigils.iter().map(Cell::to_string))),
        Objective::Rescue { kind, at, exit } => format!("Rescue(kind: {}, at: {at}, exit: {exit})", quoted(&kind.name)),
        Objective::Escape(exit) => format!("Escape({exit})"),
        Objective::Bind { monster, sigils } => {
            format!("Bind(monster: {}, sigils: {})", quoted(monster), inline(sigils.iter().map(Cell::to_string)))
        }
    })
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
