//! Asks the planner for whoever decides next, and carries out its answer.

use crate::ai::{self, Plan, Skill};
use crate::content::Side;
use crate::dice::RollSource;
use crate::journal::{Author, Step};
use crate::rules::{self, Battle, Command, Decider, Event, Mission, UnitId, View};

pub struct Played {
    pub step: Step,
    pub quarry: Option<UnitId>,
}

pub fn play_next(
    mission: &Mission,
    battle: &mut Battle,
    skills: [Skill; 2],
    dice: &mut dyn RollSource,
) -> Option<Played> {
    let side = battle.turn.side;
    let plan = match battle.decider() {
        Decider::Over(_) => return None,
        Decider::Clock => None,
        Decider::Reaction(unit) => {
            let view = View::of(mission, battle, side.other());
            return Some(obey(mission, battle, ai::react(&view, view.unit(unit)?), Vec::new(), dice));
        }
        Decider::Squad if battle.is_travelling() => {
            let command = ai::plan_travel(&View::of(mission, battle, side), skills[side as usize]);
            return Some(obey(mission, battle, command, Vec::new(), dice));
        }
        Decider::Squad => ai::plan_squad(&View::of(mission, battle, Side::Squad), skills[side as usize]),
        Decider::Brain(unit) => plan_for(mission, battle, unit, skills[side as usize]),
    };
    Some(carry_out(mission, battle, plan, dice))
}

pub fn plan_for(mission: &Mission, battle: &Battle, unit: UnitId, skill: Skill) -> Option<Plan> {
    let view = View::of(mission, battle, battle.turn.side);
    view.unit(unit).map(|actor| ai::plan(&view, actor, skill))
}

/// With no plan, the turn ends.
pub fn carry_out(mission: &Mission, battle: &mut Battle, plan: Option<Plan>, dice: &mut dyn RollSource) -> Played {
    let (command, rolls, quarry) = match plan {
        None => (Command::EndTurn, Vec::new(), None),
        Some(Plan { unit, mut options, quarry, .. }) => {
            let (choice, rolls) = if options.len() > 1 {
                rules::pick(mission, battle, unit, options.len(), dice)
            } else {
                (0, Vec::new())
            };
            (options.swap_remove(choice), rolls, quarry)
        }
    };
    Played { quarry, ..obey(mission, battle, command, rolls, dice) }
}

/// Lets everyone who has been startled react.
pub fn play_reactions(mission: &Mission, battle: &mut Battle, dice: &mut dyn RollSource) {
    while matches!(battle.decider(), Decider::Reaction(_))
        && play_next(mission, battle, [Skill::Skilled; 2], dice).is_some()
    {}
}

fn obey(
    mission: &Mission,
    battle: &mut Battle,
    mut command: Command,
    mut events: Vec<Event>,
    dice: &mut dyn RollSource,
) -> Played {
    let outcome = rules::execute(mission, battle, &command, dice).or_else(|refusal| {
        // A fault in the planner fails every test, but costs a player only one unit's turn.
        debug_assert!(false, "the planner's {command:?} was refused: {refusal}");
        command = match battle.decider() {
            Decider::Brain(unit) => Command::Finish { unit, hiding: false },
            Decider::Reaction(unit) => Command::React { unit, path: Vec::new() },
            _ if battle.is_travelling() => Command::Engage,
            _ => Command::EndTurn,
        };
        rules::execute(mission, battle, &command, dice)
    });
    events.extend(outcome.unwrap_or_default());
    Played { step: Step { by: Author::Computer, command, events }, quarry: None }
}
