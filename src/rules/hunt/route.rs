//! The way that a travelling squad takes, worked out from its own chart.

use std::collections::BTreeMap;

use super::{BranchId, Goal, Mark};
use crate::content::{Doors, Dread, DreadRates};
use crate::grid::{Board, Cell, CellSet, Door, Flood, Frame, PathCost, Prices, Terrain};
use crate::rules::{Battle, Mission, Observation, Refusal};

/// A locked door is forced only to save this many steps, since smashing one is loud.
const LOCK_DETOUR: i32 = 12;
/// In casting about, a step away from where the trail was heading counts as this many steps walked.
const HEADING_WEIGHT: i32 = 3;
/// A route goes this many steps out of its way to keep off each cell that would wake something.
const WAKING_DETOUR: i32 = 12;
/// In following the trail, a step on a branch that was not chosen counts as this many on bare ground.
const DECLINED_DETOUR: i32 = 3;
/// A trail that comes back onto waking ground within this many marks has not got past it.
const SAME_PACK: usize = 10;

/// As much of a journey as can be planned from what is known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Leg {
    pub from: Cell,
    pub path: Vec<Cell>,
    pub dread: Dread,
    /// No more of the trail is known, so this only makes for unseen ground near its end.
    pub is_casting: bool,
    /// The place in `path` of the first step that would wake a known pack.
    pub wakes_at: Option<usize>,
}

impl Leg {
    /// Whether the squad stands at the very edge of ground that would wake something.
    pub fn is_halted(&self) -> bool {
        self.wakes_at == Some(0)
    }
}

struct Scout<'a> {
    view: &'a Observation,
    from: Cell,
    rates: DreadRates,
    goal: Goal,
    /// Those that the squad follows, in order.
    marks: Vec<Mark>,
    /// The cells of every known mark, on either branch of a fork.
    marked: CellSet,
    /// Those of the branches that it has not chosen, which are no short cut for one who follows the trail.
    declined: CellSet,
    waking: CellSet,
    flood: Flood,
}

impl Observation {
    /// The route is the one that raises least dread. It stops beside a point of interest. At a fork, the trail goes on
    /// by the first branch.
    pub fn leg(&self, goal: Goal) -> Result<Leg, Refusal> {
        let ((_, rules), hunt) = self.mission.hunt().zip(self.hunt.as_ref()).ok_or(Refusal::OutOfTurn)?;
        let from = self.column().next().ok_or(Refusal::OutOfTurn)?.at;
        let way = if let Goal::Branch(way) = goal { way } else { 0 };
        let branch =
            self.open_fork().filter(|fork| way < fork.branches.len()).map(|fork| BranchId { fork: fork.index, way });
        let is_followed = |mark: &Mark| hunt.follows(mark) || mark.branch == branch;
        let marks = self.marks().filter(is_followed).collect();
        let (mut marked, mut declined) = (self.board.empty_set(), self.board.empty_set());
        for mark in self.marks() {
            marked.set(mark.at, true);
            declined.set(mark.at, matches!(goal, Goal::Trail | Goal::Branch(_)) && !is_followed(&mark));
        }
        let (rates, waking) = (rules.dread, self.waking_ground());
        let mut scout =
            Scout { view: self, from, rates, goal, marks, marked, declined, waking, flood: Flood::default() };
        let (path, is_casting) = match goal {
            Goal::Cell(cell) => (scout.way_to_cell(cell).filter(|path| !path.is_empty()).ok_or(Refusal::NoWay)?, false),
            Goal::Branch(_) if branch.is_none() => return Err(Refusal::NoFork),
            Goal::Trail | Goal::Branch(_) => match scout.along_trail(hunt.passed).or_else(|| scout.way_to_prey()) {
                Some(path) => (path, false),
                None => (scout.cast_about(hunt.passed).unwrap_or_default(), true),
            },
            Goal::Round if self.open_fork().is_some() || !self.leg(Goal::Trail)?.is_halted() => {
                return Err(Refusal::NothingAsleep);
            }
            Goal::Round => (scout.way_round(hunt.passed).ok_or(Refusal::NoWay)?, false),
        };
        let dread = path.iter().fold(Dread::ZERO, |sum, &cell| sum + scout.dread_at(cell));
        let wakes_at = path.iter().position(|&cell| scout.waking.contains(cell));
        Ok(Leg { from, path, dread, is_casting, wakes_at })
    }

    /// Whether the way leads down a branch that has not been chosen, while its passage could still befall.
    pub fn strays(&self, leg: &Leg) -> bool {
        let Some(hunt) = &self.hunt else { return false };
        let is_open = |mark: &Mark| mark.branch.is_some_and(|it| !hunt.crossed.contains(&it.fork));
        self.marks().any(|mark| is_open(&mark) && !hunt.follows(&mark) && leg.path.contains(&mark.at))
    }
}

impl Battle {
    /// What a door becomes as the squad goes through it, if it can.
    pub(in crate::rules) fn forced(&self, mission: &Mission, door: Door) -> Option<Door> {
        let anyone = |skill| self.column().any(|unit| mission.kind(unit).movement.doors == skill);
        match door {
            Door::Closed => Some(Door::Open),
            Door::Locked if anyone(Doors::Unlocks) => Some(Door::Open),
            Door::Locked => anyone(Doors::Smashes).then_some(Door::Smashed),
            Door::Open | Door::Smashed => Some(door),
        }
    }

    pub(in crate::rules) fn can_march(&self, mission: &Mission, from: Cell, to: Cell) -> bool {
        let is_step = self.board.distance(from, to) == 1 && self.board.rounds_corner(from, to);
        is_step && self.can_force(mission, self.board.at(to)) && self.is_clear(to)
    }

    fn can_force(&self, mission: &Mission, terrain: Terrain) -> bool {
        if let Terrain::Door(door) = terrain { self.forced(mission, door).is_some() } else { terrain.is_walkable() }
    }

    fn is_clear(&self, cell: Cell) -> bool {
        self.unit_at(cell).is_none_or(|unit| unit.mind.is_some() && unit.stands())
    }
}

impl Scout<'_> {
    fn dread_at(&self, cell: Cell) -> Dread {
        if self.marked.contains(cell) { self.rates.trail_step } else { self.rates.step }
    }

    /// An unaware monster's own cell can be made for, since the squad halts well before it.
    fn may_enter(&self, cell: Cell) -> bool {
        match self.goal {
            Goal::Round if self.waking.contains(cell) => false,
            Goal::Cell(goal) if cell == goal && self.waking.contains(cell) => true,
            Goal::Trail | Goal::Cell(_) | Goal::Branch(_) | Goal::Round => self.view.is_clear(cell),
        }
    }

    /// One who follows the trail keeps to it, so that leaving it is the player's own choice.
    fn wariness(&self, cell: Cell) -> i32 {
        let keeps_to_trail = !matches!(self.goal, Goal::Cell(_)) && self.marked.contains(cell);
        if self.waking.contains(cell) && !keeps_to_trail { WAKING_DETOUR * self.rates.step.0 } else { 0 }
    }

    /// To the nearest mark beyond those that would wake the first pack.
    fn way_round(&mut self, passed: usize) -> Option<Vec<Cell>> {
        let ahead = || self.marks.iter().filter(|mark| mark.index >= passed);
        let waking = ahead().filter(|mark| self.waking.contains(mark.at)).map(|mark| mark.index);
        let blocked = waking.reduce(|last, next| if next <= last + SAME_PACK { next } else { last }).unwrap_or(passed);
        let beyond: Vec<_> = ahead().filter(|mark| mark.index >= blocked).map(|mark| mark.at).collect();
        self.spread(|cell| beyond.contains(&cell))
    }

    /// Spreads until it reaches a cell that is wanted, and gives the way there.
    fn spread(&mut self, is_wanted: impl Fn(Cell) -> bool) -> Option<Vec<Cell>> {
        let (board, mut flood, mut found) = (&self.view.board, std::mem::take(&mut self.flood), None);
        let open = Prices::new(|terrain| self.view.can_force(&self.view.mission, terrain).then_some(1));

        flood.run(
            Frame::around(board, [self.from], Board::MAX_SIDE as i32),
            [(self.from, 0)],
            i32::MAX,
            |flood, node| {
                if found.is_none() && node.cell != self.from && is_wanted(node.cell) {
                    found = Some(node.cell);
                    flood.limit(0);
                }
                for to in board.ways(node.cell, &open).cells(board.grid(), node.cell).filter(|&to| self.may_enter(to)) {
                    let lock =
                        if board.at(to) == Terrain::Door(Door::Locked) { LOCK_DETOUR * self.rates.step.0 } else { 0 };
                    let tiebreak = i32::from(node.cell.x != to.x && node.cell.y != to.y)
                        + 3 * i32::from(board.at(to) == Terrain::Water);
                    let step = if self.declined.contains(to) {
                        DECLINED_DETOUR * self.rates.step.0
                    } else {
                        self.dread_at(to).0
                    };
                    flood.offer(to, PathCost { cost: step + lock + self.wariness(to), tiebreak });
                }
            },
        );
        self.flood = flood;
        self.route_to(found?)
    }

    fn route_to(&self, cell: Cell) -> Option<Vec<Cell>> {
        self.flood.index_of(cell).map(|index| self.flood.route(index))
    }

    fn way_to_cell(&mut self, goal: Cell) -> Option<Vec<Cell>> {
        let mut path = self.spread(|cell| cell == goal)?;
        if self.view.finds().any(|find| find.at == goal && !find.is_spent) {
            path.pop();
        }
        Some(path)
    }

    /// To the nearest mark that has not been passed, and on for as long as the marks are known and unbroken.
    fn along_trail(&mut self, passed: usize) -> Option<Vec<Cell>> {
        let ahead: BTreeMap<_, _> =
            self.marks.iter().filter(|mark| mark.index >= passed).map(|mark| (mark.at, mark.index)).collect();
        ahead.first_key_value()?;
        let mut path = self.spread(|cell| ahead.contains_key(&cell))?;
        let (mut at, first) = (*path.last()?, ahead[path.last()?]);
        for mark in self.marks.iter().filter(|mark| mark.index > first) {
            if !self.view.can_march(&self.view.mission, at, mark.at) {
                break;
            }
            path.push(mark.at);
            at = mark.at;
        }
        Some(path)
    }

    /// Once the trail has run out, to where the prey was last seen.
    fn way_to_prey(&mut self) -> Option<Vec<Cell>> {
        let (board, prey) = (&self.view.board, self.view.quarry(&self.view.mission)?);
        self.spread(|cell| board.distance(cell, prey.at) == 1 && board.clear_between(cell, prey.at))
    }

    fn cast_about(&mut self, passed: usize) -> Option<Vec<Cell>> {
        let board = &self.view.board;
        let last = self.marks.iter().filter(|mark| mark.index < passed).max_by_key(|mark| mark.index);
        let likely =
            last.map_or(self.from, |Mark { at, heading: (a, b), .. }| at.offset(2 * (b.x - a.x), 2 * (b.y - a.y)));
        self.spread(|_| false);
        let hides_more = |cell: Cell| board.grid().neighbours(cell).any(|next| board.at(next) == Terrain::Uncharted);
        let edges = self.flood.nodes().iter().skip(1).filter(|node| hides_more(node.cell));
        let best = edges.min_by_key(|node| {
            (node.total.cost + HEADING_WEIGHT * self.rates.step.0 * board.distance(node.cell, likely), node.cell)
        });
        self.route_to(best?.cell)
    }
}
