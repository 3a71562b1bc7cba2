//! The movement graph: steps, doors and leaps are its edges.

use smallvec::SmallVec;

use super::{Battle, Gait, Mission, Refusal, Unit};
use crate::content::{Ap, Doors, Leap, Movement, limits};
use crate::grid::{Cell, CellMask, Door, Flood, Frame, Node, PathCost, Prices, Terrain};

/// One edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stride {
    pub ap: Ap,
    pub gait: Gait,
    /// What the door or cover in the way becomes, and the part of `ap` that this takes.
    pub clears: Option<(Terrain, Ap)>,
}

/// How one unit gets about a battle.
#[derive(Clone, Copy)]
pub struct Mover<'a> {
    mission: &'a Mission,
    battle: &'a Battle,
    unit: &'a Unit,
    movement: Movement,
    dragging: bool,
    prices: Prices,
}

/// Among routes of equal cost, the safest wins, and then the plainest.
const TIEBREAK_PER_HARM: i32 = 64;
const TIEBREAK_OF_A_LEAP: i32 = 2;

impl<'a> Mover<'a> {
    pub(super) fn new(mission: &'a Mission, battle: &'a Battle, unit: &'a Unit) -> Self {
        let dragging = battle.captive_of(unit.id).is_some();
        let mut movement = mission.kind(unit).movement;
        movement.leap = movement.leap.filter(|_| !dragging);
        let mover = Self { mission, battle, unit, movement, dragging, prices: Prices::new(|_| None) };
        Self { prices: Prices::new(|terrain| mover.entry(terrain).map(|stride| stride.ap.0)), ..mover }
    }

    /// Finds every cell that `ap` can reach. Some can only be passed through: see [`Mover::can_stop`].
    pub fn reach(&self, ap: Ap, flood: &mut Flood) {
        let (board, budget) = (&*self.battle.board, self.budget(ap));
        let frame = Frame::around(board, [self.unit.at], self.farthest(ap));
        let blockers = self.battle.units.iter().filter(|other| !self.can_get_past(other) && frame.contains(other.at));
        let barred: SmallVec<[Cell; 8]> = blockers.map(|other| other.at).filter(|&at| !self.can_pass(at)).collect();
        flood.run(frame, [(self.unit.at, 0)], budget, |flood, node| {
            let Node { cell: from, total, .. } = node;
            if flood.nodes().len() > limits::REACH {
                return;
            }
            let tiebreak = |to: Cell| {
                let harm = self.battle.hazard_at(to).map_or(0, |hazard| self.mission.hazard_cost(self.unit, hazard));
                harm * TIEBREAK_PER_HARM + i32::from(from.x != to.x && from.y != to.y)
            };
            for to in (board.ways(from, &self.prices) & flood.unsettled(board.grid(), node)).cells(board.grid(), from) {
                let least = PathCost::of(board.price(to, &self.prices).unwrap_or(0));
                if total.cost + least.cost <= budget && !barred.contains(&to) {
                    flood.offer(to, PathCost { tiebreak: tiebreak(to), ..least });
                }
            }
            if let Some(leap) = self.leap_from(from, Ap(budget - total.cost)) {
                let least = PathCost { cost: leap.ap.0, tiebreak: TIEBREAK_OF_A_LEAP };
                for to in board.sight(from, leap.range).cells() {
                    if flood.would_improve(to, least) && self.can_land(from, to) {
                        flood.offer(to, PathCost { tiebreak: least.tiebreak + tiebreak(to), ..least });
                    }
                }
            }
        });
    }

    /// For each number of AP up to `ap`, the cells where a walk of just that cost can stop. It is far quicker than
    /// [`Mover::reach`], but finds no routes, and gives `None` if one might leave what a mask can hold.
    pub fn by_cost(&self, ap: Ap) -> Option<Vec<CellMask>> {
        let (board, at) = (&*self.battle.board, self.unit.at);
        if self.farthest(ap) > CellMask::RADIUS {
            return None;
        }
        let (mut taken, mut barred) = (CellMask::empty(at), CellMask::empty(at));
        let is_near = |other: &&Unit| (1..=CellMask::RADIUS).contains(&board.distance(at, other.at));
        for other in self.battle.units.iter().filter(is_near) {
            taken.insert(other.at);
            // Someone remembered may seem to share a cell with another.
            if !self.can_get_past(other) && !self.can_pass(other.at) {
                barred.insert(other.at);
            }
        }
        let mut by_cost = board.reach_by_cost(at, self.budget(ap), &self.prices, &barred, |cells, later| {
            let Some(leap) = self.movement.leap else { return };
            let Some(landings) = later.get_mut(leap.ap.0 as usize - 1) else { return };
            let mut seen = CellMask::empty(at);
            for from in (*cells - taken).cells() {
                let mut sight = board.sight(from, leap.range);
                for step in board.grid().neighbours(from).filter(|&to| board.rounds_corner(from, to)) {
                    sight.remove(step);
                }
                seen.merge(&sight);
            }
            *landings = *landings | (board.walkable(&seen) - taken);
        });
        for cells in &mut by_cost {
            *cells = *cells - taken;
        }
        Some(by_cost)
    }

    /// No walk of `ap` ends farther off than this.
    pub fn farthest(&self, ap: Ap) -> i32 {
        Self::farthest_with(self.movement.leap, Ap(self.budget(ap)))
    }

    pub fn farthest_with(leap: Option<Leap>, Ap(ap): Ap) -> i32 {
        leap.map_or(ap, |leap| ap.max(ap / leap.ap.0 * leap.range + ap % leap.ap.0))
    }

    /// Every edge out of `from` that `ap` pays for, with its cost.
    pub fn strides(&self, from: Cell, ap: Ap, mut each: impl FnMut(Cell, Ap)) {
        let board = &*self.battle.board;
        for to in board.ways(from, &self.prices).cells(board.grid(), from).filter(|&to| self.can_pass(to)) {
            if let Some(price) = board.price(to, &self.prices).filter(|&price| price <= ap.0) {
                each(to, Ap(price));
            }
        }
        if let Some(leap) = self.leap_from(from, ap) {
            board
                .sight(from, leap.range)
                .cells()
                .filter(|&to| self.can_land(from, to))
                .for_each(|to| each(to, leap.ap));
        }
    }

    /// The edge from one cell to another, if there is one.
    pub fn stride(&self, from: Cell, to: Cell) -> Option<Stride> {
        let board = &self.battle.board;
        let distance = board.distance(from, to);
        let step = (distance == 1).then(|| self.step(from, to)).flatten();
        step.or_else(|| {
            let leap = self.movement.leap.filter(|leap| distance <= leap.range && self.can_stop(from))?;
            (self.can_land(from, to) && board.clear_between(from, to)).then_some(Stride {
                ap: leap.ap,
                gait: Gait::Leap,
                clears: None,
            })
        })
    }

    /// The AP that a whole path takes.
    pub fn cost(&self, path: &[Cell]) -> Result<Ap, Refusal> {
        let Some(&end) = path.last() else { return Ok(Ap::ZERO) };
        if self.unit.bond.is_some() {
            return Err(Refusal::Captive);
        }
        if self.mission.is_immobile(self.unit) {
            return Err(Refusal::Immobile);
        }
        let starts = std::iter::once(&self.unit.at).chain(path);
        let total = starts.zip(path).try_fold(Ap::ZERO, |total, (&from, &to)| Some(total + self.stride(from, to)?.ap));
        total.filter(|_| self.can_stop(end)).ok_or(Refusal::NoWay)
    }

    #[inline]
    pub fn can_stop(&self, cell: Cell) -> bool {
        cell == self.unit.at || self.battle.unit_at(cell).is_none_or(|other| other.id == self.unit.id)
    }

    /// What entering this terrain takes, whoever is there.
    #[inline]
    pub fn entry(&self, terrain: Terrain) -> Option<Stride> {
        let tuning = &self.mission.content.tuning;
        let door = |was, door| self.door_ap(was, door).map(|ap| (Terrain::Door(door), ap));
        let clears = match terrain {
            Terrain::Water if !self.movement.swims => {
                return Some(Stride { ap: tuning.water_ap, gait: Gait::Walk, clears: None });
            }
            _ if terrain.is_walkable() => None,
            Terrain::Door(was) => Some(door(was, Door::Open).or_else(|| door(was, Door::Smashed))?),
            Terrain::Cover if self.movement.crushes => Some((Terrain::Floor, tuning.smash_ap)),
            _ => return None,
        };
        Some(Stride { ap: Ap(1) + clears.map_or(Ap::ZERO, |(_, ap)| ap), gait: Gait::Walk, clears })
    }

    /// What each terrain takes to enter, with ground that nobody has seen hoped to be floor.
    pub fn hoped_prices(&self) -> Prices {
        let hoped = |terrain| if terrain == Terrain::Uncharted { Terrain::Floor } else { terrain };
        Prices::new(|terrain| self.entry(hoped(terrain)).map(|stride| stride.ap.0))
    }

    /// What it takes to make a door that `was` one way into `door`, if this unit can.
    pub fn door_ap(&self, was: Door, door: Door) -> Option<Ap> {
        let tuning = &self.mission.content.tuning;
        match (was, door, self.movement.doors) {
            (.., Doors::Never) => None,
            (Door::Closed, Door::Open, _) => Some(tuning.open_ap),
            (Door::Open, Door::Closed, _) => Some(tuning.open_ap.max(Ap(1))),
            (Door::Locked, Door::Open, Doors::Unlocks) => Some(tuning.unlock_ap),
            (Door::Closed | Door::Locked, Door::Smashed, Doors::Smashes) => Some(tuning.smash_ap),
            _ => None,
        }
    }

    /// What it takes from `from` to make the door at `at`, which `was` one way, into `door`, if this unit can.
    pub fn door_step_ap(&self, from: Cell, at: Cell, (was, door): (Door, Door)) -> Option<Ap> {
        let battle = self.battle;
        let is_beside = battle.board.distance(from, at) == 1 && battle.board.rounds_corner(from, at);
        let is_free = battle.unit_at(at).is_none_or(|other| other.id == self.unit.id) && !self.dragging;
        let ap = self.door_ap(was, door).filter(|_| is_beside)?;
        (door != Door::Closed || is_free && !battle.turn.opened.contains(&at)).then_some(ap)
    }

    /// Finds every cell within `steps` of a dodge, which counts steps rather than AP and opens nothing.
    pub fn dodge_reach(&self, steps: i32, flood: &mut Flood) {
        let (board, at) = (&self.battle.board, self.unit.at);
        flood.run(Frame::around(board, [at], steps), [(at, 0)], steps, |flood, node| {
            flood.offer_steps(board.grid(), |to| self.can_dodge(node.cell, to));
        });
    }

    /// As much of a dodge as can be made.
    pub fn dodge_along<'p>(&self, path: &'p [Cell]) -> &'p [Cell] {
        let starts = std::iter::once(&self.unit.at).chain(path);
        let open = starts.zip(path).take_while(|&(&from, &to)| self.can_dodge(from, to)).count();
        &path[..path[..open].iter().rposition(|&cell| self.can_stop(cell)).map_or(0, |last| last + 1)]
    }

    fn can_dodge(&self, from: Cell, to: Cell) -> bool {
        self.battle.board.distance(from, to) == 1 && self.step(from, to).is_some_and(|stride| stride.clears.is_none())
    }

    pub fn movement(&self) -> Movement {
        self.movement
    }

    fn budget(&self, ap: Ap) -> i32 {
        if self.unit.bond.is_some() || self.mission.is_immobile(self.unit) { 0 } else { ap.0 }
    }

    fn leap_from(&self, from: Cell, ap: Ap) -> Option<Leap> {
        self.movement.leap.filter(|leap| leap.ap <= ap && self.can_stop(from))
    }

    fn step(&self, from: Cell, to: Cell) -> Option<Stride> {
        self.entry(self.battle.board.at(to)).filter(|_| self.can_pass(to) && self.battle.board.rounds_corner(from, to))
    }

    #[inline]
    pub fn can_pass(&self, cell: Cell) -> bool {
        self.battle.unit_at(cell).is_none_or(|other| self.can_get_past(other))
    }

    /// A captive follows in its captor's steps, so each of those must be a cell where it could stand.
    fn can_get_past(&self, other: &Unit) -> bool {
        other.id == self.unit.id || !self.dragging && (other.side() == self.unit.side() || !other.stands())
    }

    fn can_land(&self, from: Cell, to: Cell) -> bool {
        let board = &self.battle.board;
        let is_a_step = || board.distance(from, to) == 1 && board.rounds_corner(from, to);
        board.is_walkable(to) && to != from && self.can_stop(to) && !is_a_step()
    }
}
