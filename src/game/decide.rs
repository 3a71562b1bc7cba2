//! Asks the planner for whoever decides next, and carries out its answer.

use crate::ai::{self, Plan, Skill};
use crate::content::Side;
use crate::dice::Fate;
use crate::journal::{Author, Step};
use crate::rules::{self, Battle, Command, Decider, Mission, UnitId, View};

pub struct Played {
    pub step: Step,
    pub quarry: Option<UnitId>,
}

pub fn play_next(mission: &Mission, battle: &mut Battle, skills: [Skill; 2], fate: &mut dyn Fate) -> Option<Played> {
    let side = battle.turn().side;
    let plan = match battle.decider() {
        Decider::Over(_) => return None,
        Decider::Clock => None,
        Decider::Squad => ai::plan_squad(&View::of(mission, battle, Side::Squad), skills[side as usize]),
        Decider::Brain(unit) => plan_for(mission, battle, unit, skills[side as usize]),
    };
    Some(carry_out(mission, battle, plan, fate))
}

pub fn plan_for(mission: &Mission, battle: &Battle, unit: UnitId, skill: Skill) -> Option<Plan> {
    let view = View::of(mission, battle, battle.turn().side);
    view.unit(unit).map(|actor| ai::plan(&view, actor, skill))
}

/// With no plan, the turn ends.
pub fn carry_out(mission: &Mission, battle: &mut Battle, plan: Option<Plan>, fate: &mut dyn Fate) -> Played {
    let (mut command, mut events, quarry) = match plan {
        None => (Command::EndTurn, Vec::new(), None),
        Some(Plan { unit, mut options, quarry, .. }) => {
            let (choice, rolls) = if options.len() > 1 {
                rules::pick(mission, battle, unit, options.len(), fate)
            } else {
                (0, Vec::new())
            };
            (options.swap_remove(choice), rolls, quarry)
        }
    };
    let outcome = rules::execute(mission, battle, &command, fate).or_else(|refusal| {
        // A fault in the planner fails every test, but costs a player only one unit's turn.
        debug_assert!(false, "the planner's {command:?} was refused: {refusal}");
        command = match battle.decider() {
            Decider::Brain(unit) => Command::Finish { unit, hiding: false },
            _ => Command::EndTurn,
        };
        rules::execute(mission, battle, &command, fate)
    });
    events.extend(outcome.unwrap_or_default());
    Played { step: Step { by: Author::Computer, command, events }, quarry }
}
