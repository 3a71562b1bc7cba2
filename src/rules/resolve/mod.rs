//! Turns a command into events, applying each as it goes so that the next rule sees its result.

mod clock;
mod deeds;
mod injury;
mod perception;
mod setup;
mod turns;
mod walking;

pub use perception::without_secrets;
pub use setup::set_up;

use super::{Battle, Command, Decider, Deed, Ending, Event, Mission, Mover, Refusal, Unit, UnitId, View};
use crate::content::{Ap, Side};
use crate::dice::{Fate, Key, Purpose};
use crate::grid::Cell;

struct Resolver<'a> {
    mission: &'a Mission,
    battle: &'a mut Battle,
    fate: &'a mut dyn Fate,
    events: Vec<Event>,
    eyes: perception::Eyes,
}

/// Carries out a command. A refused one changes nothing, and is refused only for what its side knows.
pub fn execute(
    mission: &Mission,
    battle: &mut Battle,
    command: &Command,
    fate: &mut dyn Fate,
) -> Result<Vec<Event>, Refusal> {
    let decider = battle.decider();
    let in_turn = match (command, decider) {
        (Command::EndTurn, Decider::Squad | Decider::Clock) | (Command::Act { .. }, Decider::Squad) => true,
        (Command::Act { unit, .. } | Command::Finish { unit, .. }, Decider::Brain(next)) => *unit == next,
        _ => false,
    };
    if !in_turn {
        return Err(Refusal::OutOfTurn);
    }
    let mut resolver = Resolver::new(mission, battle, fate);
    match *command {
        Command::Act { unit, ref path, deed } => {
            View::of(mission, resolver.battle, resolver.battle.turn().side).check(unit, path, deed)?;
            resolver.act(unit, path, deed);
        }
        Command::Finish { unit, hiding } => resolver.finish(unit, hiding),
        Command::EndTurn => resolver.end_turn(),
    }
    Ok(resolver.events)
}

/// Rolls a brain's choice among `options` that are all good enough.
pub fn pick(
    mission: &Mission,
    battle: &mut Battle,
    unit: UnitId,
    options: usize,
    fate: &mut dyn Fate,
) -> (usize, Vec<Event>) {
    let mut resolver = Resolver::new(mission, battle, fate);
    let key = resolver.next_roll(unit, Purpose::Pick);
    (resolver.fate.choose(key, options), resolver.events)
}

/// Gives the turn to one unit alone, as if it began now.
pub fn begin_turn_of(mission: &Mission, battle: &mut Battle, unit: UnitId, fate: &mut dyn Fate) {
    Resolver::new(mission, battle, fate).single_out(unit);
}

impl View<'_> {
    /// Whether the side whose turn it is may give this order.
    pub fn check(&self, unit: UnitId, path: &[Cell], deed: Option<Deed>) -> Result<(), Refusal> {
        let in_turn = |actor: &&Unit| actor.side() == self.turn.side && actor.stands() && !actor.readiness.finished;
        let actor = self.unit(unit).filter(in_turn).ok_or(Refusal::OutOfTurn)?;
        if path.is_empty() && deed.is_none() {
            return Err(Refusal::Idle);
        }
        let mut cost = Mover::new(self, actor).cost(path)?;
        if let Some(deed) = deed {
            self.forecast(actor, path.last().copied().unwrap_or(actor.at), deed)?;
            cost += self.ability(deed.ability).ap;
        }
        if cost > actor.readiness.ap { Err(Refusal::NeedsAp(cost)) } else { Ok(()) }
    }
}

impl<'a> Resolver<'a> {
    fn new(mission: &'a Mission, battle: &'a mut Battle, fate: &'a mut dyn Fate) -> Self {
        Self { mission, battle, fate, events: Vec::new(), eyes: perception::Eyes::default() }
    }

    fn act(&mut self, unit: UnitId, path: &[Cell], deed: Option<Deed>) {
        let before = self.battle.unit(unit).map(|actor| actor.readiness.ap);
        let arrived = self.walk(unit, path, deed.is_some());
        let done = deed.filter(|_| arrived).is_some_and(|deed| self.perform(unit, deed));
        // The world was not as the side believed. Finding that out takes time, so that no turn is endless.
        if !done && self.battle.unit(unit).map(|actor| actor.readiness.ap) == before {
            self.spend(unit, Ap(1));
        }
        self.judge();
    }

    fn emit(&mut self, event: Event) {
        let applied = self.battle.apply(&event);
        debug_assert!(applied.is_some(), "{event:?} does not fit the battle");
        self.events.push(event);
    }

    fn truth(&self) -> View<'a> {
        View::whole(self.mission, self.battle)
    }

    fn standing(&self, id: UnitId) -> Option<Unit> {
        self.battle.unit(id).filter(Unit::stands)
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
        self.battle.turn().ending.is_some()
    }

    fn end(&mut self, ending: Ending) {
        if !self.is_over() {
            self.emit(Event::Ended(ending));
        }
    }

    /// Ends the battle if a side has just lost its last standing unit. A scene set up with one side alone can still
    /// play a turn.
    fn judge(&mut self) {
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
