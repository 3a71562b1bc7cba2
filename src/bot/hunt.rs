//! What a bot is told of a hunt.

use serde_json::{Value, json};

use crate::content::Passage;
use crate::narration::{outcomes_in_words, passage_in_words};
use crate::rules::{Command, Find, Observation, PreyPhase, Signs};

pub fn describe(view: &Observation, orders: &[Command]) -> Option<Value> {
    let (hunt, (layout, _)) = view.hunt.as_ref().zip(view.mission.hunt())?;
    let (content, ground) = (view.content(), view.waking_ground());
    let waking = view.board.cells().filter(|&cell| ground.contains(cell) && view.board.is_walkable(cell));
    let site = |find: Find| json!({"kind": content.sites.name(find.kind), "at": find.at});
    let passage = |it: &Passage| json!({"name": it.name, "text": passage_in_words(view, it)});
    let signs = |signs: &Signs| {
        json!({
            "towards": signs.towards,
            "steps": signs.steps,
            "dread": signs.dread.0,
            "passage": view.passage_along(signs).map(passage),
            "water": signs.has_water,
            "pack": signs.has_pack,
            "sites": signs.sites,
            "monster_kinds": signs.monsters.iter().map(|&kind| content.archetypes.name(kind)).collect::<Value>(),
            "site_kinds": signs.site_kinds.iter().map(|&kind| content.sites.name(kind)).collect::<Value>(),
        })
    };
    let prey = view.quarry(&view.mission).filter(|_| hunt.phase == Some(PreyPhase::Bolting));
    Some(json!({
        "dread": hunt.dread.0,
        "dread_limit": layout.dread_limit.0,
        "trail": view.marks().map(|mark| mark.at).collect::<Vec<_>>(),
        "sites": view.finds().filter(|find| !find.is_spent).map(site).collect::<Value>(),
        "waking": waking.collect::<Vec<_>>(),
        "fork": view.open_fork().map(|fork| fork.branches.iter().map(signs).collect::<Value>()),
        "prey": hunt.phase.map(phase_name),
        "steps_behind": view.steps_behind(),
        "mended": hunt.mended.0,
        "prices": view.is_travelling().then(|| orders.iter().map(|order| price(view, order)).collect::<Value>()),
        "way_out": prey.map(|prey| view.has_way_out(&view.mission, prey)),
    }))
}

/// What a journey would cost, or a choice would do.
fn price(view: &Observation, order: &Command) -> Option<Value> {
    match *order {
        Command::Travel(goal) => view.leg(goal).ok().map(|leg| json!({"dread": leg.dread.0, "wakes": leg.is_halted()})),
        Command::Visit { site, choice } => {
            let choice = &view.content().sites[view.can_visit(site).ok()?.kind].choices[choice];
            Some(json!({"text": outcomes_in_words(view, &choice.outcomes)}))
        }
        _ => None,
    }
}

fn phase_name(phase: PreyPhase) -> &'static str {
    match phase {
        PreyPhase::Ahead => "ahead",
        PreyPhase::Glimpsed => "glimpsed",
        PreyPhase::Heard => "heard",
        PreyPhase::Met => "met",
        PreyPhase::Bolting => "bolting",
        PreyPhase::Fled => "fled",
        PreyPhase::AtLair => "at_lair",
        PreyPhase::CutOff => "cut_off",
    }
}
