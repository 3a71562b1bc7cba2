//! What `benches/peers` times, as plain values in and out.

mod scenes;

use std::cell::RefCell;
use std::hint::black_box;
use std::rc::Rc;

pub use scenes::Scenes;

use crate::ai::{self, Planner, Player, Skill};
use crate::analysis::foresee;
use crate::content::{Ap, Side};
use crate::dice::Seed;
use crate::game::Game;
use crate::grid::{Cell, CellMask, Flood, Grid};
use crate::journal::Setup;
use crate::rules::{Battle, Command, Decider, Mission, Observation, Track, Unit, UnitId, observe};

/// A battle at a moment when a planner decides.
pub struct Position {
    mission: Mission,
    battle: Battle,
    /// The positions of one game share a planner, as they would in play.
    planner: Rc<RefCell<Planner>>,
}

#[derive(Debug, PartialEq)]
pub struct PlannedCommand(ai::Decision);

impl Position {
    /// Every such moment of one game, computer against computer.
    fn all_of(mission: &Mission, seed: u64) -> Vec<Self> {
        let (mut game, mut positions) = (Game::new(Setup::new(mission.clone(), Seed(seed))), Vec::new());
        let planner = Rc::default();
        loop {
            let battle = game.battle();
            if matches!(battle.decider(), Decider::Squad | Decider::Brain(_)) && !battle.is_travelling() {
                positions.push(Self { mission: mission.clone(), battle: battle.clone(), planner: Rc::clone(&planner) });
            }
            if game.advance().is_none() || game.battle().turn.round > mission.content.tuning.round_limit {
                return positions;
            }
        }
    }

    #[must_use]
    pub fn decide(&self) -> PlannedCommand {
        PlannedCommand(self.planner.borrow_mut().decide(&observe(&self.mission, &self.battle, self.battle.turn.side)))
    }

    /// The first unit that could act now, if it walks freely and does not leap.
    #[must_use]
    pub fn actor(&self) -> Option<Actor> {
        let view = observe(&self.mission, &self.battle, self.battle.turn.side);
        let able = view.able(view.turn.side).next();
        let free = able.filter(|unit| unit.bond.is_none() && !view.mission.is_immobile(unit));
        let id = free.filter(|unit| view.kind(unit).movement.leap.is_none())?.id;
        Some(Actor { view, id })
    }

    /// If it is the squad's turn and it sees just this many monsters: a job that plans all their omens, as they
    /// would be after the order that the computer would give.
    #[must_use]
    pub fn omens(&self, monsters: usize) -> Option<impl Fn() -> usize> {
        let is_seen = |unit: &&Unit| unit.side() == Side::Monsters && unit.track == Track::Seen;
        let suits =
            self.battle.decider() == Decider::Squad && self.battle.units.iter().filter(is_seen).count() == monsters;
        let order = suits.then(|| self.decide().0)?.options.swap_remove(0);
        Some(move || {
            foresee(&observe(&self.mission, &self.battle, Side::Squad), Skill::Skilled, Some(&order)).omens.len()
        })
    }
}

/// A game at the start of the monsters' first turn.
pub struct MonstersTurn(Game);

impl MonstersTurn {
    fn of(mission: Mission) -> Self {
        let mut game = Game::new(Setup::new(mission, Seed(0)));
        drop(game.order(Command::EndTurn));
        Self(game)
    }

    /// Gives the number of commands.
    #[must_use]
    pub fn play(&mut self) -> usize {
        let game = &mut self.0;
        std::iter::from_fn(|| (game.battle().turn.side == Side::Monsters).then(|| game.advance())?).count()
    }
}

/// One unit, with what its side knows.
pub struct Actor {
    view: Observation,
    id: UnitId,
}

/// One cell as a unit finds it, for a peer to work from.
#[derive(Clone, Copy, Default)]
pub struct Tile {
    pub is_walkable: bool,
    /// The AP to enter it, if the unit can.
    pub price: Option<i32>,
    pub can_stop: bool,
}

/// Memory that is used again from one search to the next.
#[derive(Default)]
pub struct Scratch(Flood);

impl Actor {
    #[must_use]
    pub fn is_on_hexes(&self) -> bool {
        self.view.board.grid() == Grid::Hex
    }

    /// Its column and row.
    #[must_use]
    pub fn at(&self) -> (i16, i16) {
        self.unit().at.into()
    }

    /// The tile at a column and row, which may be off the board.
    pub fn tiles(&self) -> impl Fn(i16, i16) -> Tile {
        let mover = self.view.mover(self.unit());
        move |x, y| {
            let (cell, terrain) = (Cell::new(x, y), self.view.board.at(Cell::new(x, y)));
            let price = mover.entry(terrain).filter(|_| mover.can_pass(cell)).map(|stride| stride.ap.0);
            Tile { is_walkable: terrain.is_walkable(), price, can_stop: mover.can_stop(cell) }
        }
    }

    /// For each number of AP, how many cells it can stop on at just that cost. `count` is false when timing.
    #[must_use]
    pub fn reach(&self, ap: i32, count: bool) -> Vec<usize> {
        let by_cost = black_box(self.view.mover(self.unit()).by_cost(Ap(ap)));
        by_cost.iter().flatten().filter(|_| count).map(CellMask::len).collect()
    }

    /// Finds the safest of the cheapest routes to each cell, and says how many there are.
    #[must_use]
    pub fn routes(&self, ap: i32, Scratch(flood): &mut Scratch) -> usize {
        self.view.mover(self.unit()).reach(Ap(ap), flood);
        flood.nodes().len()
    }

    fn unit(&self) -> &Unit {
        self.view.unit(self.id).expect("it was found in this view")
    }
}
