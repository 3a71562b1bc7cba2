//! The one interpreter. It turns a command into events, and applies each as it goes so that the next rule sees its
//! result. Abilities, hazards, statuses, the clock and a hunt's outcomes all change units through `injury`, and all
//! end in [`Interpreter::settle`]. A forecast is the same code, run on an overlay.

mod abilities;
mod bargain;
mod clock;
mod delayed;
mod effects;
mod force;
mod hunt;
mod injury;
mod objectives;
mod perception;
mod routines;
mod setup;
mod spawning;
mod trace;
mod triggers;
mod turns;
mod walking;
mod wounds;

pub use setup::set_up;
pub(super) use trace::Trace;
pub use trace::{Dependence, SharingKey, Vantage};
pub use wounds::Shot;

use super::{Battle, Command, Decider, Ending, Event, Exit, Mission, Refusal, Unit, UnitId, UnitIds, observe};
use crate::content::{Ap, Outcome, Side};
use crate::dice::{Key, Purpose, RollSource};

/// Room for what most commands cause.
const USUAL_EVENTS: usize = 16;

pub(super) struct Interpreter<'a> {
    mission: &'a Mission,
    battle: &'a mut Battle,
    dice: &'a mut dyn RollSource,
    events: &'a mut Vec<Event>,
    /// It is given only in a forecast, where nobody learns anything and a delayed attack lands at once.
    pub trace: Option<&'a mut Trace>,
    unperceived: perception::Unperceived,
    /// Those whose death or fall is still to be settled.
    falling: Vec<injury::Fall>,
    queue: triggers::Queue<'a>,
    /// Those who have left the board in this command. They can still be the source of an effect.
    departed: Vec<(Unit, Option<Exit>)>,
}

/// Carries out a command. A refused one changes nothing, and is refused only for what its side knows.
pub fn execute(
    mission: &Mission,
    battle: &mut Battle,
    command: &Command,
    dice: &mut dyn RollSource,
) -> Result<Vec<Event>, Refusal> {
    check_turn(battle, command)?;
    let is_plain = match command {
        Command::Finish { .. } => battle.decider() != Decider::Squad,
        _ => *command == Command::EndTurn,
    };
    if !is_plain {
        observe(mission, battle, battle.deciding_side()).check(command)?;
    }
    Ok(interpret(mission, battle, command, dice))
}

/// The same for a command that a planner has made from the side's [`Choices`](super::Choices). A move or an ability
/// has been judged by those already, so only a debug build judges it again.
pub fn execute_planned(
    mission: &Mission,
    battle: &mut Battle,
    command: &Command,
    dice: &mut dyn RollSource,
) -> Result<Vec<Event>, Refusal> {
    if cfg!(debug_assertions) || !matches!(command, Command::Act { .. } | Command::Finish { .. }) {
        return execute(mission, battle, command, dice);
    }
    check_turn(battle, command)?;
    Ok(interpret(mission, battle, command, dice))
}

fn interpret(mission: &Mission, battle: &mut Battle, command: &Command, dice: &mut dyn RollSource) -> Vec<Event> {
    let mut events = Vec::with_capacity(USUAL_EVENTS);
    Interpreter::new(mission, battle, dice, &mut events).carry_out(command);
    events
}

/// Rolls a brain's choice among `options` that are all good enough.
pub fn pick(
    mission: &Mission,
    battle: &mut Battle,
    unit: UnitId,
    options: usize,
    dice: &mut dyn RollSource,
) -> (usize, Vec<Event>) {
    let mut events = Vec::new();
    let key = Interpreter::new(mission, battle, dice, &mut events).next_roll(unit, Purpose::Pick);
    (dice.choose(key, options), events)
}

/// What a choice at a point of interest would do, on an imagined battle.
pub fn try_outcomes(mission: &Mission, battle: &mut Battle, outcomes: &[Outcome], dice: &mut dyn RollSource) {
    Interpreter::new(mission, battle, dice, &mut Vec::new()).apply_outcomes(outcomes);
}

/// Gives the turn to one unit alone, as if it began now.
pub fn begin_turn_of(mission: &Mission, battle: &mut Battle, unit: UnitId, dice: &mut dyn RollSource) -> Vec<Event> {
    let mut events = Vec::new();
    Interpreter::new(mission, battle, dice, &mut events).single_out(unit);
    events
}

fn check_turn(battle: &Battle, command: &Command) -> Result<(), Refusal> {
    let is_journey = matches!(command, Command::Travel(_) | Command::Visit { .. } | Command::Engage);
    let in_turn = match (command, battle.decider()) {
        (Command::Withdraw | Command::Bargain(_), decider) => decider == Decider::Squad,
        (Command::React { .. }, Decider::Squad) => false,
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

impl<'a> Interpreter<'a> {
    pub(super) fn new(
        mission: &'a Mission,
        battle: &'a mut Battle,
        dice: &'a mut dyn RollSource,
        events: &'a mut Vec<Event>,
    ) -> Self {
        Self {
            mission,
            battle,
            dice,
            events,
            trace: None,
            unperceived: perception::Unperceived::Nothing,
            falling: Vec::new(),
            queue: triggers::Queue::default(),
            departed: Vec::new(),
        }
    }

    fn carry_out(&mut self, command: &Command) {
        match *command {
            Command::Act { unit, ref path, ability_use } => {
                let has_arrived = self.walk(unit, path, ability_use.is_some());
                if let Some(ability_use) = ability_use.filter(|_| has_arrived) {
                    self.perform(unit, ability_use);
                }
                self.charge_for_nothing(unit);
            }
            Command::Perform { unit, ref door_steps } => {
                self.do_door_steps(unit, door_steps);
                self.charge_for_nothing(unit);
            }
            Command::React { unit, ref path } => self.dodge(unit, path),
            Command::Finish { unit, hiding } => self.finish(unit, hiding),
            Command::EndTurn => {
                self.answer_bargain(None);
                self.end_turn();
            }
            Command::Bargain(gift) => self.answer_bargain(gift),
            Command::Travel(goal) => self.travel(goal),
            Command::Visit { site, choice } => self.visit(site, choice),
            Command::Engage => self.engage(),
            Command::Withdraw => self.end(Ending::Withdrew),
        }
        self.settle();
        self.perceive();
        self.judge();
        self.attend_to_hunt();
        self.startle();
        self.offer_bargain();
    }

    /// The world was not as the side believed. Finding that out takes time, so that no turn is endless.
    fn charge_for_nothing(&mut self, unit: UnitId) {
        if !self.events.iter().any(|event| matches!(event, Event::Spent { unit: spender, .. } if *spender == unit)) {
            self.spend(unit, Ap(1));
        }
    }

    #[inline]
    fn emit(&mut self, event: Event) {
        if self.trace.is_none() {
            self.unperceived = self.unperceived.and(self.battle, &event);
        }
        let applied = self.battle.apply(&event);
        debug_assert!(applied.is_some(), "{event:?} does not fit the battle");
        self.events.push(event);
    }

    /// A unit that effects can still act on.
    #[inline]
    fn standing(&self, id: UnitId) -> Option<&Unit> {
        self.battle.unit(id).filter(|unit| unit.stands() && !self.is_falling(id))
    }

    /// A unit as it is, or as it was when it left the board.
    fn source(&self, id: UnitId) -> Option<&Unit> {
        self.battle.unit(id).or_else(|| self.departed.iter().map(|(unit, _)| unit).find(|unit| unit.id == id))
    }

    /// Those who now fight for a side, in unit order.
    fn members(&self, side: Side) -> UnitIds {
        self.battle.units.iter().filter(|unit| unit.side() == side).map(|unit| unit.id).collect()
    }

    fn spend(&mut self, unit: UnitId, ap: Ap) {
        if let Some(actor) = self.battle.unit(unit).filter(|actor| actor.readiness.ap.min(ap) > Ap::ZERO) {
            self.emit(Event::Spent { unit, left: actor.readiness.ap.saturating_sub(ap) });
        }
    }

    fn spend_all(&mut self, unit: UnitId) {
        self.spend(unit, Ap(i32::MAX));
    }

    fn next_roll(&mut self, unit: UnitId, purpose: Purpose) -> Key {
        let count = self.source(unit).map_or(0, |actor| actor.rolls.0[purpose as usize]);
        if let Some((gone, _)) = self.departed.iter_mut().find(|(gone, _)| gone.id == unit) {
            gone.rolls.0[purpose as usize] = count.wrapping_add(1);
        } else {
            self.emit(Event::Rolled { unit, purpose, count: count.wrapping_add(1) });
        }
        Key { purpose, actor: unit.0, count }
    }

    fn is_over(&self) -> bool {
        self.battle.turn.ending.is_some()
    }

    fn end(&mut self, ending: Ending) {
        if !self.is_over() {
            self.end_enthralment(|_| true);
            self.perceive();
            self.emit(Event::Ended(ending));
        }
    }
}
