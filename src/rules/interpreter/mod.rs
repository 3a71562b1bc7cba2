//! Turns a command into events, applying each as it goes so that the next rule sees its result.

mod abilities;
mod admission;
mod clock;
mod hunt;
mod injury;
mod objectives;
mod perception;
mod routines;
mod setup;
mod turns;
mod walking;

pub use perception::without_secrets;
pub use setup::set_up;

use super::{Battle, Command, Ending, Event, Mission, Refusal, Unit, UnitId, View};
use crate::content::{Ap, Side};
use crate::dice::{Key, Purpose, RollSource};

/// Room for the events of most commands.
const USUAL_EVENTS: usize = 12;

struct Interpreter<'a> {
    mission: &'a Mission,
    battle: &'a mut Battle,
    dice: &'a mut dyn RollSource,
    events: Vec<Event>,
    unperceived: perception::Unperceived,
}

/// Carries out a command. A refused one changes nothing, and is refused only for what its side knows.
pub fn execute(
    mission: &Mission,
    battle: &mut Battle,
    command: &Command,
    dice: &mut dyn RollSource,
) -> Result<Vec<Event>, Refusal> {
    admission::check_turn(battle, command)?;
    let mut interpreter = Interpreter::new(mission, battle, dice);
    let view = |battle: &Battle| View::of(mission, battle, battle.turn.side);
    match *command {
        Command::Act { unit, ref path, ability_use } => {
            view(interpreter.battle).check(unit, path, ability_use)?;
            interpreter.act(unit, |rules| {
                let arrived = rules.walk(unit, path, ability_use.is_some());
                ability_use.filter(|_| arrived).is_some_and(|ability_use| rules.perform(unit, ability_use))
            });
        }
        Command::Perform { unit, ref door_steps } => {
            view(interpreter.battle).check_door_steps(unit, door_steps)?;
            interpreter.act(unit, |rules| {
                rules.do_door_steps(unit, door_steps);
                false
            });
        }
        Command::React { unit, ref path } => {
            View::of(mission, interpreter.battle, interpreter.battle.turn.side.other()).check_dodge(unit, path)?;
            interpreter.dodge(unit, path);
        }
        Command::Finish { unit, hiding } => interpreter.finish(unit, hiding),
        Command::EndTurn => interpreter.end_turn(),
        Command::Travel(goal) => {
            view(interpreter.battle).leg(goal)?;
            interpreter.travel(goal);
        }
        Command::Visit { site, choice } => {
            let find = view(interpreter.battle).can_visit(site)?;
            mission.content.sites[find.kind].choices.get(choice).ok_or(Refusal::WrongTarget)?;
            interpreter.visit(site, choice);
        }
        Command::Engage => interpreter.engage(),
        Command::Withdraw => interpreter.end(Ending::Withdrew),
    }
    Ok(interpreter.events)
}

/// Rolls a brain's choice among `options` that are all good enough.
pub fn pick(
    mission: &Mission,
    battle: &mut Battle,
    unit: UnitId,
    options: usize,
    dice: &mut dyn RollSource,
) -> (usize, Vec<Event>) {
    let mut interpreter = Interpreter::new(mission, battle, dice);
    let key = interpreter.next_roll(unit, Purpose::Pick);
    (interpreter.dice.choose(key, options), interpreter.events)
}

/// Gives the turn to one unit alone, as if it began now.
pub fn begin_turn_of(mission: &Mission, battle: &mut Battle, unit: UnitId, dice: &mut dyn RollSource) {
    Interpreter::new(mission, battle, dice).single_out(unit);
}

impl<'a> Interpreter<'a> {
    fn new(mission: &'a Mission, battle: &'a mut Battle, dice: &'a mut dyn RollSource) -> Self {
        Self {
            mission,
            battle,
            dice,
            events: Vec::with_capacity(USUAL_EVENTS),
            unperceived: perception::Unperceived::Nothing,
        }
    }

    /// `ability_use` says whether an ability was used.
    fn act(&mut self, unit: UnitId, ability_use: impl FnOnce(&mut Self) -> bool) {
        let before = self.battle.unit(unit).map(|actor| actor.readiness.ap);
        let done = ability_use(self);
        // The world was not as the side believed. Finding that out takes time, so that no turn is endless.
        if !done && self.battle.unit(unit).map(|actor| actor.readiness.ap) == before {
            self.spend(unit, Ap(1));
        }
        self.judge();
        self.startle();
    }

    fn emit(&mut self, event: Event) {
        self.unperceived = self.unperceived.and(self.battle, &event);
        let applied = self.battle.apply(&event);
        debug_assert!(applied.is_some(), "{event:?} does not fit the battle");
        self.events.push(event);
    }

    fn truth(&self) -> View<'a> {
        View::whole(self.mission, self.battle)
    }

    fn standing(&self, id: UnitId) -> Option<Unit> {
        self.battle.unit(id).filter(|unit| unit.stands()).cloned()
    }

    fn spend(&mut self, unit: UnitId, ap: Ap) {
        if let Some(actor) = self.battle.unit(unit).filter(|actor| actor.readiness.ap.min(ap) > Ap::ZERO) {
            self.emit(Event::Spent { unit, left: actor.readiness.ap - ap });
        }
    }

    fn spend_all(&mut self, unit: UnitId) {
        self.spend(unit, Ap(i32::MAX));
    }

    fn next_roll(&mut self, unit: UnitId, purpose: Purpose) -> Key {
        let count = self.battle.unit(unit).map_or(0, |actor| actor.rolls.0[purpose as usize]);
        self.emit(Event::Rolled { unit, purpose, count: count.wrapping_add(1) });
        Key { purpose, actor: unit.0, count }
    }

    fn is_over(&self) -> bool {
        self.battle.turn.ending.is_some()
    }

    fn end(&mut self, ending: Ending) {
        if !self.is_over() {
            self.emit(Event::Ended(ending));
        }
    }

    /// Ends the battle if a side has just lost its last standing unit. A scene set up with one side alone can still
    /// play a turn.
    fn judge(&mut self) {
        self.judge_objective();
        let changed =
            |event: &Event| matches!(event, Event::Removed { .. } | Event::Bleeding { .. } | Event::TurnBegan { .. });
        if !self.events.iter().any(changed) {
            return;
        }
        if !self.battle.anyone_stands(Side::Squad) {
            self.end(Ending::SquadFell);
        } else if !self.battle.anyone_stands(Side::Monsters) {
            self.end(Ending::Cleared);
        }
    }
}
