//! Asks a player for whoever decides next, and carries out its answer.

use crate::ai::{Decision, Player};
use crate::dice::RollSource;
use crate::journal::{Author, Step};
use crate::rules::{self, Battle, Command, Decider, Mission, UnitId, observe};

pub struct Played {
    pub step: Step,
    pub sought: Option<UnitId>,
}

/// `None` once the battle is over.
pub fn play_next(
    mission: &Mission,
    battle: &mut Battle,
    player: &mut dyn Player,
    dice: &mut dyn RollSource,
) -> Option<Played> {
    let decision = match battle.decider() {
        Decider::Over(_) => return None,
        Decider::Clock => Command::EndTurn.into(),
        Decider::Squad | Decider::Brain(_) | Decider::Reaction(_) => {
            player.decide(&observe(mission, battle, battle.deciding_side()))
        }
    };
    Some(carry_out(mission, battle, decision, dice))
}

pub fn carry_out(mission: &Mission, battle: &mut Battle, decision: Decision, dice: &mut dyn RollSource) -> Played {
    let Decision { mut options, sought } = decision;
    let (choice, picking) = match options[0].unit().filter(|_| options.len() > 1) {
        Some(unit) => rules::pick(mission, battle, unit, options.len(), dice),
        None => (0, Vec::new()),
    };
    let mut command = options.swap_remove(choice);
    let outcome = rules::execute_planned(mission, battle, &command, dice).or_else(|refusal| {
        // A fault in the planner fails every test, but costs a player only one unit's turn.
        debug_assert!(false, "the planner's {command:?} was refused: {refusal}");
        let mut legal = observe(mission, battle, battle.deciding_side()).legal_commands();
        command = legal.pop().unwrap_or(Command::EndTurn);
        rules::execute(mission, battle, &command, dice)
    });
    let mut events = outcome.unwrap_or_default();
    events.splice(..0, picking);
    Played { step: Step { by: Author::Computer, command, events }, sought }
}

/// Lets everyone who has been startled react, and gives the steps.
pub fn play_reactions(
    mission: &Mission,
    battle: &mut Battle,
    player: &mut dyn Player,
    dice: &mut dyn RollSource,
) -> Vec<Step> {
    let mut steps = Vec::new();
    while matches!(battle.decider(), Decider::Reaction(_))
        && let Some(played) = play_next(mission, battle, player, dice)
    {
        steps.push(played.step);
    }
    steps
}
