//! Which recordings are told only as the squad saw them.

use crate::journal::Author;
use crate::replay::{Replay, ReplayPart};
use crate::rules::Decider;

/// Whether a person may yet play on. A game that the computer alone has played hides nothing.
pub fn has_secrets(replay: &Replay) -> bool {
    let mut authors = Vec::new();
    for part in &replay.parts {
        let ReplayPart::Battle(battle_replay) = part else { continue };
        let mut steps = (0..battle_replay.steps()).filter_map(|moment| Some((moment, battle_replay.step(moment)?.by)));
        authors.extend(steps.clone().map(|(_, by)| by).filter(|&by| by == Author::Player));
        authors
            .extend(steps.find(|&(moment, _)| battle_replay.at(moment).decider() == Decider::Squad).map(|(_, by)| by));
    }
    let is_simulated = !authors.is_empty() && !authors.contains(&Author::Player) && !replay.summary.is_branched;
    !replay.is_over() && !is_simulated
}
