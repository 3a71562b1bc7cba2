//! Which recordings are told only as the squad saw them.

use super::{Replay, ReplayPart};
use crate::journal::Author;
use crate::rules::Decider;

impl Replay {
    /// Whether a person may yet play on. A game that the computer alone has played hides nothing.
    pub fn has_secrets(&self) -> bool {
        let mut authors = Vec::new();
        for part in &self.parts {
            let ReplayPart::Battle(battle_replay) = part else { continue };
            let mut steps =
                (0..battle_replay.steps()).filter_map(|moment| Some((moment, battle_replay.step(moment)?.by)));
            authors.extend(steps.clone().map(|(_, by)| by).filter(|&by| by == Author::Player));
            authors.extend(
                steps.find(|&(moment, _)| battle_replay.at(moment).decider() == Decider::Squad).map(|(_, by)| by),
            );
        }
        let is_simulated = !authors.is_empty() && !authors.contains(&Author::Player) && !self.summary.is_branched;
        !self.is_over() && !is_simulated
    }
}
