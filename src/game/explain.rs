//! One unit's turn, played alone, with the scores behind its first decision.

use super::decide::{carry_out, plan_for, play_reactions};
use crate::ai::{self, Explanation, Skill};
use crate::grid::Cell;
use crate::journal::Setup;
use crate::rules::{self, AbilityUse, Battle, Command, Event, UnitId, View};

pub struct ExplainedTurn {
    pub before: Battle,
    pub explanation: Explanation,
    pub moves: Vec<Move>,
    pub after: Battle,
}

/// What one command came to.
#[derive(Clone, Copy, Debug)]
pub struct Move {
    /// The cell that the unit moved to.
    pub from: Cell,
    /// `None` for a plain move, and for a deed that was cut short.
    pub ability_use: Option<AbilityUse>,
}

/// `None` if no unit in the scene has this label.
pub fn explain_turn(setup: &Setup, label: &str) -> Option<ExplainedTurn> {
    let (mission, mut dice) = (&setup.mission, setup.dice());
    let mut battle = rules::set_up(mission, &mut dice);
    let unit = battle.units.iter().find(|unit| *unit.identity.label == *label)?.id;
    rules::begin_turn_of(mission, &mut battle, unit, &mut dice);
    let before = battle.clone();
    let view = View::of(mission, &battle, battle.turn.side);
    let actor = view.unit(unit)?;
    let explanation = ai::explain(&view, actor);

    let (mut moves, mut from) = (Vec::new(), actor.at);
    while can_go_on(&battle, unit) {
        let plan = plan_for(mission, &battle, unit, Skill::Skilled)
            .filter(|plan| !matches!(plan.options[0], Command::Finish { .. }));
        if plan.is_none() {
            break;
        }
        let step = carry_out(mission, &mut battle, plan, &mut dice).step;
        play_reactions(mission, &mut battle, &mut dice);
        let ability_use = match step.command {
            Command::Act { ability_use, .. } => ability_use,
            Command::Perform { .. } => None,
            _ => break,
        };
        let mut carried_out = false;
        for event in &step.events {
            match *event {
                Event::Moved { unit: walker, to, .. } if walker == unit => from = to,
                Event::Used { unit: user, .. } if user == unit => carried_out = true,
                _ => {}
            }
        }
        moves.push(Move { from, ability_use: ability_use.filter(|_| carried_out) });
    }
    Some(ExplainedTurn { before, explanation, moves, after: battle.clone() })
}

fn can_go_on(battle: &Battle, unit: UnitId) -> bool {
    battle.turn.ending.is_none() && battle.unit(unit).is_some_and(crate::rules::Unit::can_act)
}
