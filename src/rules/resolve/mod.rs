//! Turns a command into events, applying each as it goes so that the next rule sees its result.

mod admission;
mod clock;
mod deeds;
mod errands;
mod hunt;
mod injury;
mod perception;
mod routines;
mod setup;
mod turns;
mod walking;

pub use perception::without_secrets;
pub use setup::set_up;

use super::{Battle, Command, Ending, Event, Mission, Refusal, Unit, UnitId, View};
use crate::content::{Ap, Side};
use crate::dice::{Fate, Key, Purpose};

/// Room for the events of most commands.
const USUAL_EVENTS: usize = 12;

struct Resolver<'a> {
    mission: &'a Mission,
    battle: &'a mut Battle,
    fate: &'a mut dyn Fate,
    events: Vec<Event>,
}

/// Carries out a command. A refused one changes nothing, and is refused only for what its side knows.
pub fn execute(
    mission: &Mission,
    battle: &mut Battle,
    command: &Command,
    fate: &mut dyn Fate,
) -> Result<Vec<Event>, Refusal> {
    admission::check_turn(battle, command)?;
    let mut resolver = Resolver::new(mission, battle, fate);
    let view = |battle: &Battle| View::of(mission, battle, battle.turn().side);
    match *command {
        Command::Act { unit, ref path, deed } => {
            view(resolver.battle).check(unit, path, deed)?;
            resolver.act(unit, |rules| {
                let arrived = rules.walk(unit, path, deed.is_some());
                deed.filter(|_| arrived).is_some_and(|deed| rules.perform(unit, deed))
            });
        }
        Command::Perform { unit, ref chores } => {
            view(resolver.battle).check_chores(unit, chores)?;
            resolver.act(unit, |rules| {
                rules.do_chores(unit, chores);
                false
            });
        }
        Command::React { unit, ref path } => {
            View::of(mission, resolver.battle, resolver.battle.turn().side.other()).check_dodge(unit, path)?;
            resolver.dodge(unit, path);
        }
        Command::Finish { unit, hiding } => resolver.finish(unit, hiding),
        Command::EndTurn => resolver.end_turn(),
        Command::Travel(goal) => {
            view(resolver.battle).leg(goal)?;
            resolver.travel(goal);
        }
        Command::Visit { site, choice } => {
            let find = view(resolver.battle).can_visit(site)?;
            mission.content.sites[find.kind].choices.get(choice).ok_or(Refusal::WrongTarget)?;
            resolver.visit(site, choice);
        }
        Command::Engage => resolver.engage(),
        Command::Withdraw => resolver.end(Ending::Withdrew),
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

impl<'a> Resolver<'a> {
    fn new(mission: &'a Mission, battle: &'a mut Battle, fate: &'a mut dyn Fate) -> Self {
        Self { mission, battle, fate, events: Vec::with_capacity(USUAL_EVENTS) }
    }

    /// `deed` says whether an ability was used.
    fn act(&mut self, unit: UnitId, deed: impl FnOnce(&mut Self) -> bool) {
        let before = self.battle.peek(unit).map(|actor| actor.readiness.ap);
        let done = deed(self);
        // The world was not as the side believed. Finding that out takes time, so that no turn is endless.
        if !done && self.battle.peek(unit).map(|actor| actor.readiness.ap) == before {
            self.spend(unit, Ap(1));
        }
        self.judge();
        self.startle();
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
        if let Some(actor) = self.battle.peek(unit).filter(|actor| actor.readiness.ap.min(ap) > Ap::ZERO) {
            self.emit(Event::Spent { unit, left: actor.readiness.ap - ap });
        }
    }

    fn spend_all(&mut self, unit: UnitId) {
        self.spend(unit, Ap(i32::MAX));
    }

    fn next_roll(&mut self, unit: UnitId, purpose: Purpose) -> Key {
        let count = self.battle.peek(unit).map_or(0, |actor| actor.rolls.0[purpose as usize]);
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
        self.run_errands();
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
