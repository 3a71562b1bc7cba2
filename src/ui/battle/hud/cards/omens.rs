//! A monster's intent, and its reasons, in words.

use crate::ai::{Explanation, TermValue};
use crate::analysis::Omen;
use crate::rules::{Observation, Target, Unit, UnitId};
use crate::ui::battle::play::Preview;
use crate::ui::battle::wording::hurt_in_words;
use crate::ui::gfx::palette::{GOLD, MUTED, OMEN, TEXT};
use crate::ui::widgets::Row;

const OPTIONS_LISTED: usize = 4;
const TERMS_LISTED: usize = 4;

/// What it will do as things stand, and on a line of its own what it would do after the proposed order.
pub fn intents(view: &Observation, monster: &Unit, preview: &Preview) -> Vec<Row> {
    let has_turns = view.kind(monster).has_turns();
    let Some(now) = preview.now.omens.iter().find(|omen| has_turns && omen.unit == monster.id) else {
        return Vec::new();
    };
    let mut rows = vec![Row::Noted("threat".to_owned(), intent(view, now), OMEN)];
    let gist =
        |omen: &Omen| (omen.abilities().next(), omen.targets.clone(), omen.hurt, omen.dies, omen.actions.is_empty());
    let after = preview.after.iter().flat_map(|after| &after.omens).find(|omen| omen.unit == monster.id);
    if let Some((after, order)) = after.zip(preview.order()).filter(|(after, _)| gist(after) != gist(now)) {
        let attacks = order.ability_use.as_ref().is_some_and(|(it, _)| view.ability(it.ability).is_attack());
        let label = if attacks { "If you attack" } else { "After this order" };
        rows.push(Row::Noted("step_on".to_owned(), format!("{label}: it {}", lowered(&intent(view, after))), GOLD));
    }
    rows
}

fn intent(view: &Observation, omen: &Omen) -> String {
    let (will, whom) = (if omen.is_certain() { "Will" } else { "May" }, listed(view, &omen.targets));
    let harm = if omen.hurt.is_nothing() { String::new() } else { format!(": {}", hurt_in_words(omen.hurt)) };
    let or = if omen.others.is_empty() { String::new() } else { format!(", or on {}", listed(view, &omen.others)) };
    match (omen.attack(view.content()), omen.abilities().next()) {
        (Some(id), _) if !whom.is_empty() && view.ability(id).delay.0 > 0 => {
            format!("{will} mark the ground under {whom}, for {}.", view.ability(id).name)
        }
        (Some(id), _) if !whom.is_empty() => format!("{will} use {} on {whom}{or}{harm}.", view.ability(id).name),
        (_, Some(id)) => format!("{will} use {}{harm}.", view.ability(id).name),
        _ if omen.dies => format!("{will} die before it strikes."),
        _ if omen.actions.is_empty() && view.is_bolting(omen.unit) => format!("{will} flee to its lair."),
        _ if omen.actions.is_empty() => format!("{will} stay where it is."),
        _ if view.captive_of(omen.unit).is_some() => format!("{will} drag its captive away."),
        _ if whom.is_empty() => format!("{will} move."),
        _ => format!("{will} make for {whom}."),
    }
}

/// "the Veteran, the Detective and the Alienist".
fn listed(view: &Observation, units: &[UnitId]) -> String {
    let names: Vec<_> = units.iter().filter_map(|&id| Some(view.mission.the(view.unit(id)?))).collect();
    match names.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => names.concat(),
    }
}

fn lowered(sentence: &str) -> String {
    let mut letters = sentence.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}

/// The best total for each ability and target, and the terms of the best of all. They name no cell, so they show
/// nothing that only the Touched may see.
pub fn scores(view: &Observation, explanation: &Explanation) -> Vec<Row> {
    let (mut rows, mut listed) = (Vec::new(), Vec::new());
    for option in &explanation.candidates {
        let victim = if let Target::Unit(id) = option.ability_use.target { view.unit(id) } else { None };
        let on = victim.map(|unit| format!(" on {}", view.kind(unit).name)).unwrap_or_default();
        let name = format!("{}{on}", view.ability(option.ability_use.ability).name);
        if listed.len() < OPTIONS_LISTED && !listed.contains(&name) {
            let (total, colour) = if option.is_preferred {
                (option.total.to_string(), TEXT)
            } else {
                (format!("({})", option.total), MUTED)
            };
            rows.push(Row::Pair(name.clone(), total, colour));
            listed.push(name);
        }
    }
    rows.push(Row::Pair("Only moving".to_owned(), explanation.by_moving.to_string(), TEXT));
    let best = explanation.candidates.first().map(|it| &it.terms).or(explanation.stands.first().map(|it| &it.terms));
    let mut terms: Vec<_> =
        TermValue::opened(best.map_or(&[], |terms| terms)).into_iter().map(|(_, term)| term).collect();
    terms.retain(|term| term.points != 0 && term.parts.is_empty());
    terms.sort_by_key(|term| -term.points.abs());
    rows.extend((!terms.is_empty()).then_some(Row::Rule));
    rows.extend(
        terms.iter().take(TERMS_LISTED).map(|term| Row::Pair(term.term.clone(), format!("{:+}", term.points), MUTED)),
    );
    rows
}
