//! A battle that a test gives orders in, by the ids and names of its sketch.

use super::sketch;
use crate::content::{Ap, Side, limits};
use crate::dice::{Key, RollSource};
use crate::game::Game;
use crate::grid::{Cell, Flood, Grid};
use crate::journal::Step;
use crate::rules::{
    self, AbilityUse, Battle, Command, Decider, Ending, Event, Forecast, Observation, Refusal, Target, Unit, UnitId,
};

pub fn test_battle(grid: Grid, rows: &[&str]) -> TestBattle {
    sketch(grid, rows).begin()
}

pub struct TestBattle {
    pub game: Game,
    /// Makes every shot hit, or every shot miss. Orders then bypass undo and the journal.
    pub luck: Option<bool>,
}

impl From<Game> for TestBattle {
    fn from(game: Game) -> Self {
        Self { game, luck: None }
    }
}

/// A unit's id, a cell, or `()` for the user itself.
pub trait Aim {
    fn target(self, scenario: &TestBattle) -> Target;
}

impl Aim for &str {
    fn target(self, scenario: &TestBattle) -> Target {
        Target::Unit(scenario.id(self))
    }
}

impl Aim for (i16, i16) {
    fn target(self, _: &TestBattle) -> Target {
        Target::Cell(self.into())
    }
}

impl Aim for () {
    fn target(self, _: &TestBattle) -> Target {
        Target::User
    }
}

struct Loaded(bool);

impl RollSource for Loaded {
    fn happens(&mut self, _: Key, _: i32) -> bool {
        self.0
    }

    fn choose(&mut self, _: Key, _: usize) -> usize {
        0
    }
}

/// Looking.
impl TestBattle {
    pub fn find(&self, id: &str) -> Option<Unit> {
        self.game.battle().units.iter().find(|unit| *unit.identity.label == *id).cloned()
    }

    pub fn unit(&self, id: &str) -> Unit {
        self.find(id).unwrap_or_else(|| panic!("`{id}` is not on the board"))
    }

    pub fn id(&self, id: &str) -> UnitId {
        self.unit(id).id
    }

    pub fn at(&self, id: &str) -> (i16, i16) {
        self.unit(id).at.into()
    }

    pub fn hp(&self, id: &str) -> i32 {
        self.unit(id).body.hp.0
    }

    pub fn sanity(&self, id: &str) -> i32 {
        self.unit(id).sanity().0
    }

    pub fn ap(&self, id: &str) -> i32 {
        self.unit(id).readiness.ap.0
    }

    pub fn terrain(&self, cell: (i16, i16)) -> char {
        self.game.battle().board.at(cell.into()).mark()
    }

    pub fn ending(&self) -> Option<Ending> {
        self.game.battle().turn.ending
    }

    pub fn battle(&self) -> &Battle {
        self.game.battle()
    }

    /// What this unit's side knows.
    pub fn view(&self, id: &str) -> Observation {
        self.game.view(self.unit(id).side())
    }

    /// The AP that it would take to end a move there, however many the unit has.
    pub fn cost(&self, id: &str, to: (i16, i16)) -> Option<i32> {
        let path = self.path(id, to)?;
        self.view(id).mover(&self.unit(id)).cost(&path).ok().map(i32::from)
    }

    pub fn path(&self, id: &str, to: (i16, i16)) -> Option<Vec<Cell>> {
        let mut reach = Flood::default();
        self.view(id).mover(&self.unit(id)).reach(Ap(limits::AP), &mut reach);
        reach.index_of(to.into()).map(|index| reach.route(index))
    }

    pub fn ability_use(&self, ability: &str, aim: impl Aim) -> AbilityUse {
        AbilityUse { ability: self.game.mission().content.abilities.find(ability).unwrap(), target: aim.target(self) }
    }

    pub fn forecast(&self, id: &str, ability: &str, aim: impl Aim) -> Result<Forecast, Refusal> {
        let actor = self.unit(id);
        self.view(id).forecast(&actor, actor.at, self.ability_use(ability, aim))
    }

    /// With no route, the order is to go straight there.
    pub fn move_order(&self, id: &str, to: (i16, i16), ability_use: Option<AbilityUse>) -> Command {
        Command::Act { unit: self.id(id), path: self.path(id, to).unwrap_or(vec![to.into()]), ability_use }
    }
}

/// Acting. A monster's order waits for the monsters before it, which do nothing.
impl TestBattle {
    pub fn try_go(&mut self, id: &str, to: (i16, i16)) -> Result<Vec<Event>, Refusal> {
        self.give(self.move_order(id, to, None))
    }

    #[track_caller]
    pub fn go(&mut self, id: &str, to: (i16, i16)) -> Vec<Event> {
        self.try_go(id, to).unwrap()
    }

    pub fn try_cast(&mut self, id: &str, ability: &str, aim: impl Aim) -> Result<Vec<Event>, Refusal> {
        self.give(Command::Act {
            unit: self.id(id),
            path: Vec::new(),
            ability_use: Some(self.ability_use(ability, aim)),
        })
    }

    #[track_caller]
    pub fn cast(&mut self, id: &str, ability: &str, aim: impl Aim) -> Vec<Event> {
        self.try_cast(id, ability, aim).unwrap()
    }

    pub fn give(&mut self, command: Command) -> Result<Vec<Event>, Refusal> {
        while let (Decider::Brain(next), Command::Act { unit, .. }) = (self.game.battle().decider(), &command)
            && next < *unit
        {
            self.execute(Command::Finish { unit: next, hiding: false })?;
        }
        self.execute(command)
    }

    /// Ends the turn, with nobody doing any more in it.
    pub fn pass(&mut self) -> Vec<Event> {
        while let Decider::Brain(unit) = self.game.battle().decider() {
            self.execute(Command::Finish { unit, hiding: false }).unwrap();
        }
        self.execute(Command::EndTurn).unwrap()
    }

    /// Passes until the squad's next turn.
    pub fn next_round(&mut self) {
        self.pass();
        if self.game.battle().turn.side == Side::Monsters && self.ending().is_none() {
            self.pass();
        }
    }

    /// Lets brains play until it is the player's move, or the battle is over.
    pub fn let_brains_play(&mut self) -> Vec<Step> {
        std::iter::from_fn(|| (self.game.battle().decider() != Decider::Squad).then(|| self.game.advance())?).collect()
    }

    /// Ends the squad's turn and lets the monsters play theirs.
    pub fn monsters_play(&mut self) -> Vec<Event> {
        self.pass();
        self.let_brains_play().into_iter().flat_map(|step| step.events).collect()
    }

    fn execute(&mut self, command: Command) -> Result<Vec<Event>, Refusal> {
        let (mission, mut dice) = (self.game.mission().clone(), self.game.setup().dice());
        match (self.luck, self.game.battle().decider()) {
            (Some(hits), _) => rules::execute(&mission, self.game.battle_mut(), &command, &mut Loaded(hits)),
            (None, Decider::Squad) => self.game.order(command).map(|step| step.events),
            (None, _) => rules::execute(&mission, self.game.battle_mut(), &command, &mut dice),
        }
    }
}
