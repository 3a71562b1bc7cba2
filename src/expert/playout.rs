//! Plays a battle to its end by the brains.

use crate::ai::Planner;
use crate::dice::RollSource;
use crate::rules::{Battle, Event, Mission};
use crate::step::play_next;

/// It stops at the round limit. Gives the number of commands.
pub fn play_out(
    mission: &Mission,
    battle: &mut Battle,
    planners: &mut [Planner; 2],
    dice: &mut dyn RollSource,
    mut hear: impl FnMut(&Event),
) -> usize {
    let mut commands = 0;
    while !mission.is_past_round_limit(battle.turn.round)
        && let Some(played) = play_next(mission, battle, planners, dice)
    {
        played.step.events.iter().for_each(&mut hear);
        commands += 1;
    }
    commands
}
