//! Whether a command may be given at all, judged only by what its side knows.

use crate::content::Ap;
use crate::grid::Cell;
use crate::rules::{AbilityUse, Battle, Command, Decider, DoorStep, Mover, Refusal, Unit, UnitId, View};

pub(super) fn check_turn(battle: &Battle, command: &Command) -> Result<(), Refusal> {
    let is_journey = matches!(command, Command::Travel(_) | Command::Visit { .. } | Command::Engage);
    let in_turn = match (command, battle.decider()) {
        (Command::Withdraw, decider) => decider == Decider::Squad,
        (Command::Finish { .. } | Command::React { .. }, Decider::Squad) => false,
        (_, Decider::Squad) if is_journey && battle.hunt.is_some() && !battle.is_travelling() => {
            return Err(Refusal::Fighting);
        }
        (_, Decider::Squad) if !is_journey && battle.is_travelling() => return Err(Refusal::Travelling),
        (_, Decider::Squad) => is_journey == battle.is_travelling(),
        (Command::EndTurn, Decider::Clock) => true,
        (
            Command::Act { unit, .. } | Command::Perform { unit, .. } | Command::Finish { unit, .. },
            Decider::Brain(next),
        )
        | (Command::React { unit, .. }, Decider::Reaction(next)) => *unit == next,
        _ => false,
    };
    if in_turn { Ok(()) } else { Err(Refusal::OutOfTurn) }
}

impl View<'_> {
    /// Whether the side whose turn it is may give this order.
    pub fn check(&self, unit: UnitId, path: &[Cell], ability_use: Option<AbilityUse>) -> Result<(), Refusal> {
        let actor = self.actor(unit)?;
        if path.is_empty() && ability_use.is_none() {
            return Err(Refusal::Idle);
        }
        let mut cost = Mover::new(self, actor).cost(path)?;
        if let Some(ability_use) = ability_use {
            self.forecast(actor, path.last().copied().unwrap_or(actor.at), ability_use)?;
            cost += self.ability(ability_use.ability).ap;
        }
        if cost > actor.readiness.ap { Err(Refusal::NeedsAp(cost)) } else { Ok(()) }
    }

    /// Each chore is checked as its time comes, since the ones before it change the board.
    pub(super) fn check_door_steps(&self, unit: UnitId, door_steps: &[DoorStep]) -> Result<(), Refusal> {
        match self.actor(unit)? {
            actor if actor.bond.is_some() => Err(Refusal::Captive),
            actor if !actor.can_act() => Err(Refusal::NeedsAp(Ap(1))),
            _ if door_steps.is_empty() => Err(Refusal::Idle),
            _ => Ok(()),
        }
    }

    fn actor(&self, unit: UnitId) -> Result<&Unit, Refusal> {
        let in_turn = |actor: &&Unit| actor.side() == self.turn.side && actor.stands() && !actor.readiness.finished;
        self.unit(unit).filter(in_turn).ok_or(Refusal::OutOfTurn)
    }
}
