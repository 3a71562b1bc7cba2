//! The movement graph: steps, doors and leaps are its edges.

use super::{Gait, Refusal, Unit, View};
use crate::content::{Ap, Doors, Movement};
use crate::grid::{Cell, Door, Flood, Frame, Terrain, Toll};

/// One edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stride {
    pub ap: Ap,
    pub gait: Gait,
    /// What the door or cover in the way becomes, and the part of `ap` that this takes.
    pub clears: Option<(Terrain, Ap)>,
}

/// How one unit gets about a view.
#[derive(Clone, Copy)]
pub struct Mover<'a> {
    view: &'a View<'a>,
    unit: &'a Unit,
    movement: Movement,
    dragging: bool,
}

/// Among routes of equal cost, the safest wins, and then the plainest.
const UNEASE_PER_HARM: i32 = 64;

impl<'a> Mover<'a> {
    pub fn new(view: &'a View<'a>, unit: &'a Unit) -> Self {
        let dragging = view.captive_of(unit.id).is_some();
        let mut movement = view.kind(unit).movement;
        movement.leap = movement.leap.filter(|_| !dragging);
        Self { view, unit, movement, dragging }
    }

    /// Finds every cell that `ap` can reach. Some can only be passed through: see [`Mover::can_stop`].
    pub fn reach(&self, ap: Ap, flood: &mut Flood) {
        let ap = if self.unit.bond.is_some() { 0 } else { ap.0 };
        let farthest = ap + self.movement.leap.map_or(0, |leap| ap / leap.ap.0 * leap.range);
        let frame = Frame::around(&self.view.board, [self.unit.at], farthest);
        flood.run(frame, [(self.unit.at, 0)], ap, |flood, node| {
            self.strides(node.cell, Ap(ap - node.toll.cost), |to, stride| {
                let harm = self.view.hazard_at(to).map_or(0, |hazard| hazard.harm.0 + hazard.dread.0);
                let oddness =
                    i32::from(node.cell.x != to.x && node.cell.y != to.y) + 2 * i32::from(stride.gait == Gait::Leap);
                flood.offer(to, Toll { cost: stride.ap.0, unease: harm * UNEASE_PER_HARM + oddness });
            });
        });
    }

    /// Every edge out of `from` that `ap` pays for.
    pub fn strides(&self, from: Cell, ap: Ap, mut each: impl FnMut(Cell, Stride)) {
        for to in self.view.board.grid().neighbours(from) {
            if let Some(stride) = self.step(from, to).filter(|stride| stride.ap <= ap) {
                each(to, stride);
            }
        }
        if let Some(leap) = self.movement.leap.filter(|leap| leap.ap <= ap && self.can_stop(from)) {
            for to in self.view.board.sight(from, leap.range).cells().filter(|&to| self.can_land(from, to)) {
                each(to, Stride { ap: leap.ap, gait: Gait::Leap, clears: None });
            }
        }
    }

    /// The edge from one cell to another, if there is one.
    pub fn stride(&self, from: Cell, to: Cell) -> Option<Stride> {
        let board = &self.view.board;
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
        let starts = std::iter::once(&self.unit.at).chain(path);
        let total = starts.zip(path).try_fold(Ap::ZERO, |total, (&from, &to)| Some(total + self.stride(from, to)?.ap));
        total.filter(|_| self.can_stop(end)).ok_or(Refusal::NoWay)
    }

    pub fn can_stop(&self, cell: Cell) -> bool {
        cell == self.unit.at || self.view.unit_at(cell).is_none()
    }

    /// What entering this terrain takes, whoever is there.
    pub fn entry(&self, terrain: Terrain) -> Option<Stride> {
        let tuning = &self.view.content().tuning;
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

    /// What it takes to make a door that `was` one way into `door`, if this unit can.
    pub fn door_ap(&self, was: Door, door: Door) -> Option<Ap> {
        let tuning = &self.view.content().tuning;
        match (was, door, self.movement.doors) {
            (.., Doors::Never) => None,
            (Door::Closed, Door::Open, _) => Some(tuning.open_ap),
            (Door::Open, Door::Closed, _) => Some(tuning.open_ap.max(Ap(1))),
            (Door::Locked, Door::Open, Doors::Unlocks) => Some(tuning.unlock_ap),
            (Door::Closed | Door::Locked, Door::Smashed, Doors::Smashes) => Some(tuning.smash_ap),
            _ => None,
        }
    }

    /// Finds every cell within `steps` of a dodge, which counts steps rather than AP and opens nothing.
    pub fn dodge_reach(&self, steps: i32, flood: &mut Flood) {
        let (board, at) = (&self.view.board, self.unit.at);
        flood.run(Frame::around(board, [at], steps), [(at, 0)], steps, |flood, node| {
            for to in board.grid().neighbours(node.cell).filter(|&to| self.can_dodge(node.cell, to)) {
                flood.offer(to, Toll::of(1));
            }
        });
    }

    /// As much of a dodge as can be made.
    pub fn dodge_along<'p>(&self, path: &'p [Cell]) -> &'p [Cell] {
        let starts = std::iter::once(&self.unit.at).chain(path);
        let open = starts.zip(path).take_while(|&(&from, &to)| self.can_dodge(from, to)).count();
        &path[..path[..open].iter().rposition(|&cell| self.can_stop(cell)).map_or(0, |last| last + 1)]
    }

    fn can_dodge(&self, from: Cell, to: Cell) -> bool {
        self.view.board.distance(from, to) == 1 && self.step(from, to).is_some_and(|stride| stride.clears.is_none())
    }

    pub fn movement(&self) -> Movement {
        self.movement
    }

    fn step(&self, from: Cell, to: Cell) -> Option<Stride> {
        let stride = self.entry(self.view.board.at(to))?;
        // A captive follows in its captor's steps, so each of those must be a cell where it could stand.
        let passable = self.view.unit_at(to).is_none_or(|other| {
            other.id == self.unit.id || !self.dragging && (other.side() == self.unit.side() || !other.stands())
        });
        (passable && self.view.board.rounds_corner(from, to)).then_some(stride)
    }

    fn can_land(&self, from: Cell, to: Cell) -> bool {
        let board = &self.view.board;
        let is_a_step = || board.distance(from, to) == 1 && board.rounds_corner(from, to);
        board.at(to).is_walkable() && to != from && self.can_stop(to) && !is_a_step()
    }
}
