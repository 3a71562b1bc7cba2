//! Which recordings are told only as the squad saw them.

use super::{BattleReplay, Replay, ReplayPart};
use crate::journal::Author;
use crate::rules::Decider;

impl Replay {
    /// Whether a person may yet play on. A game that the computer alone has played hides nothing.
    pub fn has_secrets(&self) -> bool {
        !self.is_over() && !self.is_simulated()
    }

    /// Whether the squad has been given orders, and none of them by a person.
    fn is_simulated(&self) -> bool {
        let mut battles = self.parts.iter().filter_map(|part| match part {
            ReplayPart::Battle(battle_replay) => Some(&**battle_replay),
            ReplayPart::Town(_) => None,
        });
        !self.summary.is_branched && !battles.clone().any(has_players_order) && battles.any(has_squads_order)
    }
}

fn has_players_order(replay: &BattleReplay) -> bool {
    (0..replay.steps()).any(|moment| replay.step(moment).is_some_and(|step| step.by == Author::Player))
}

fn has_squads_order(replay: &BattleReplay) -> bool {
    (0..replay.steps()).any(|moment| replay.at(moment).decider() == Decider::Squad)
}
