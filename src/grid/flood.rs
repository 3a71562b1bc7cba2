//! Cheapest routes from one or more cells, by a bucket queue over a part of the board.

use super::queue::Queue;
use super::{Cell, Frame, Grid, Ways};

/// The price of an edge or a route. Neither part is negative, and `tiebreak` only breaks ties between routes of equal
/// cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct PathCost {
    pub cost: i32,
    pub tiebreak: i32,
}

impl PathCost {
    pub fn of(cost: i32) -> Self {
        Self { cost, tiebreak: 0 }
    }

    /// One number that orders and adds as costs do.
    fn key(self) -> u64 {
        u64::from(self.cost as u32) << 32 | u64::from(self.tiebreak as u32)
    }

    fn from_key(key: u64) -> Self {
        Self { cost: (key >> 32) as i32, tiebreak: key as i32 }
    }
}

/// A cell that a flood reached.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub cell: Cell,
    pub total: PathCost,
    /// Its number, as in [`Flood::slots`]. A source has none.
    parent: u32,
}

/// Reusable: each run forgets the last, and keeps its memory.
#[derive(Clone, Debug, Default)]
pub struct Flood {
    frame: Frame,
    budget: i32,
    /// Each cell's node, numbered from 1.
    slots: Vec<u32>,
    /// By number. The first stands for every cell not yet reached, and is beaten by anything.
    nodes: Vec<Node>,
    queue: Queue,
    expanding: u32,
}

const NONE: u32 = 0;

/// Room for most floods, so that they seldom have to grow.
const USUAL_NODES: usize = 64;

impl Flood {
    /// Spreads from `sources`, each at its own starting cost, up to `budget`. `expand` is called once for each
    /// cell reached, cheapest first, and calls [`Flood::offer`] for each edge out of it. Edges cost at least 1.
    pub fn run(
        &mut self,
        frame: Frame,
        sources: impl IntoIterator<Item = (Cell, i32)>,
        budget: i32,
        mut expand: impl FnMut(&mut Self, Node),
    ) {
        self.reset(frame, budget);
        for (cell, cost) in sources {
            self.relax(cell, PathCost::of(cost).key());
        }
        while let Some((cost, number)) = self.queue.pop(self.budget) {
            let node = self.nodes[number as usize];
            if node.total.cost == cost {
                self.expanding = number;
                expand(self, node);
            }
        }
    }

    /// An edge out of the cell being expanded.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "it is the innermost work of every flood")]
    pub fn offer(&mut self, to: Cell, total: PathCost) {
        self.relax(to, self.nodes[self.expanding as usize].total.key() + total.key());
    }

    /// Offers a step of cost 1 to each `allowed` neighbour of the cell being expanded.
    pub fn offer_steps(&mut self, grid: Grid, allowed: impl Fn(Cell) -> bool) {
        for to in grid.neighbours(self.nodes[self.expanding as usize].cell).filter(|&to| allowed(to)) {
            self.offer(to, PathCost::of(1));
        }
    }

    /// Whether an edge out of the cell being expanded would be the best way yet to `to`.
    #[inline]
    pub fn would_improve(&self, to: Cell, total: PathCost) -> bool {
        let key = self.nodes[self.expanding as usize].total.key() + total.key();
        self.frame.slot(to).is_some_and(|slot| key < self.nodes[self.slots[slot] as usize].total.key())
    }

    /// The neighbours of the cell being expanded that cost more than it does, or have not been reached. No other can be
    /// improved on.
    #[inline]
    pub fn unsettled(&self, grid: Grid, node: Node) -> Ways {
        let table = (self.slots.as_slice(), self.frame.slot(node.cell).unwrap_or_default(), self.frame.stride());
        Ways::around(grid, node.cell, table, |number| self.nodes[number as usize].total.cost > node.total.cost)
    }

    /// Whether an edge of this cost, out of the cell being expanded, is within the budget.
    pub fn affords(&self, cost: i32) -> bool {
        self.nodes[self.expanding as usize].total.cost.saturating_add(cost) <= self.budget
    }

    /// Ends the run early. Costs up to `budget` stay exact; any higher one is only an upper bound.
    pub fn limit(&mut self, budget: i32) {
        self.budget = self.budget.min(budget);
    }

    /// Sources first, then in the order found.
    pub fn nodes(&self) -> &[Node] {
        self.nodes.get(1..).unwrap_or_default()
    }

    /// Where `cell` stands in [`Flood::nodes`].
    #[inline]
    pub fn index_of(&self, cell: Cell) -> Option<usize> {
        (self.slots[self.frame.slot(cell)?] as usize).checked_sub(1)
    }

    pub fn cost(&self, cell: Cell) -> Option<i32> {
        self.index_of(cell).map(|index| self.nodes[index + 1].total.cost)
    }

    /// The route to a node, backwards, without its source.
    pub fn route_back(&self, mut index: usize) -> impl Iterator<Item = Cell> {
        std::iter::from_fn(move || {
            let node = self.nodes[index + 1];
            index = (node.parent as usize).checked_sub(1)?;
            Some(node.cell)
        })
    }

    /// The route to a node, without its source.
    pub fn route(&self, index: usize) -> Vec<Cell> {
        let mut route: Vec<_> = self.route_back(index).collect();
        route.reverse();
        route
    }

    fn reset(&mut self, frame: Frame, budget: i32) {
        (self.frame, self.budget, self.expanding) = (frame, budget, NONE);
        self.slots.clear();
        self.slots.resize(frame.slots(), NONE);
        self.nodes.clear();
        self.nodes.reserve_exact(USUAL_NODES);
        self.nodes.push(Node { cell: Cell::default(), total: PathCost::of(i32::MAX), parent: NONE });
        self.queue.clear();
    }

    #[inline(always)]
    #[expect(clippy::inline_always, reason = "it is the innermost work of every flood")]
    fn relax(&mut self, cell: Cell, key: u64) {
        let total = PathCost::from_key(key);
        let Some(slot) = self.frame.slot(cell).filter(|_| total.cost <= self.budget) else { return };
        let (node, mut number) = (Node { cell, total, parent: self.expanding }, self.slots[slot]);
        let known = self.nodes[number as usize].total;
        if known.key() <= key {
            return;
        }
        if number == NONE {
            number = self.nodes.len() as u32;
            self.slots[slot] = number;
            self.nodes.push(node);
        } else {
            self.nodes[number as usize] = node;
        }
        if known.cost != total.cost && total.cost < self.budget {
            self.queue.push(total.cost as usize, number);
        }
    }
}
