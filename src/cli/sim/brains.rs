//! What `sim --brains` adds to the report.

use serde_json::{Value, json};

use super::text::share;
use crate::cli::table::{heading, table};
use crate::workshop::BrainUse;

pub fn json(uses: &[BrainUse]) -> Value {
    let entry = |it: &BrainUse| {
        let idle: Vec<_> = it.idle_terms.iter().map(|(path, term)| json!({"path": path, "term": term})).collect();
        json!({"archetype": it.archetype, "mode": it.mode, "turns": it.turns, "idle_terms": idle})
    };
    uses.iter().map(entry).collect()
}

pub fn text(uses: &[BrainUse]) -> String {
    let modes = uses.chunk_by(|one, other| one.archetype == other.archetype).flat_map(|modes| {
        let turns = modes.iter().map(|mode| mode.turns).sum();
        modes.iter().map(move |it| {
            let remark = if it.turns == 0 { "no turn began in it" } else { "" };
            [
                it.archetype.clone(),
                it.mode.clone(),
                it.turns.to_string(),
                share(it.turns, turns).unwrap_or_default(),
                remark.to_owned(),
            ]
        })
    });
    let idle: Vec<_> = uses
        .iter()
        .flat_map(|it| it.idle_terms.iter().map(|(_, term)| [it.archetype.clone(), it.mode.clone(), term.clone()]))
        .collect();
    let idle = if idle.is_empty() {
        "Every term changed a decision.\n".to_owned()
    } else {
        heading("Terms that never changed a decision") + &table(["archetype", "mode", "term"], idle)
    };
    format!("\n{}\n{idle}", table(["archetype", "mode", "turns", "share", ""], modes))
}
