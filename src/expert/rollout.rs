//! Plays an imagined battle on by the brains.

use super::Expert;
use super::dice::SampleDice;
use super::options::Opening;
use crate::content::{Round, Side};
use crate::rules::{Battle, Command, Decider, Ending, Mission, UnitId, observe};
use crate::step::{carry_out, play_next};

impl Expert {
    /// Plays `opening`, and then on until the squad's turn in the round `until`. Gives the number of commands.
    pub(super) fn roll_out(
        &mut self,
        mission: &Mission,
        battle: &mut Battle,
        opening: &Opening,
        until: Round,
        mut dice: SampleDice,
    ) -> i32 {
        let mut unit = opening.first.unit();
        carry_out(mission, battle, opening.first.clone().into(), &mut dice);
        let (mut stays, mut commands) = (opening.stays, 1);
        loop {
            // The monsters that the squad knows of may not be all.
            if matches!(battle.turn.ending, Some(Ending::Cleared | Ending::Routed)) {
                battle.turn.ending = None;
            }
            match battle.decider() {
                Decider::Over(_) => return commands,
                Decider::Squad if battle.turn.round >= until || battle.is_travelling() => return commands,
                Decider::Squad => {
                    let stayer = unit.filter(|_| std::mem::take(&mut stays));
                    unit = next_to_act(battle, unit);
                    let command = match unit {
                        None => Command::EndTurn,
                        Some(unit) if stayer == Some(unit) => Command::Finish { unit, hiding: false },
                        Some(unit) => self.by_brain(mission, battle, unit),
                    };
                    carry_out(mission, battle, command.into(), &mut dice);
                }
                Decider::Brain(_) | Decider::Reaction(_) | Decider::Clock => {
                    play_next(mission, battle, &mut self.planners, &mut dice);
                }
            }
            commands += 1;
        }
    }

    fn by_brain(&self, mission: &Mission, battle: &Battle, id: UnitId) -> Command {
        let view = observe(mission, battle, Side::Squad);
        let decision = view.unit(id).and_then(|unit| self.planner_for(&view, unit).decide_for(&view, id));
        decision.map_or(Command::EndTurn, |mut decision| decision.options.swap_remove(0))
    }
}

/// Each plays its whole turn at once, which takes a third of the work of choosing among them for every order.
fn next_to_act(battle: &Battle, last: Option<UnitId>) -> Option<UnitId> {
    let mut able = battle.able(Side::Squad).map(|unit| unit.id);
    able.clone().find(|&id| Some(id) == last).or_else(|| able.next())
}
