//! Cheapest routes from one or more cells, by a bucket queue over a part of the board.

use super::{Board, Cell};

/// The rectangle that a flood keeps to, so that its cost follows its extent and not the board's.
#[derive(Clone, Copy, Debug, Default)]
pub struct Frame {
    corner: Cell,
    width: i16,
    height: i16,
}

impl Frame {
    /// The part of the board within `margin` columns and rows of the box around `cells`.
    pub fn around(board: &Board, cells: impl IntoIterator<Item = Cell>, margin: i32) -> Self {
        let margin = margin.min(Board::MAX_SIDE as i32) as i16;
        let (mut low, mut high) = (Cell::new(board.width(), board.height()), Cell::new(0, 0));
        for cell in cells {
            low = Cell::new(low.x.min(cell.x - margin).max(0), low.y.min(cell.y - margin).max(0));
            high = Cell::new(high.x.max(cell.x + margin), high.y.max(cell.y + margin));
        }
        let span = |low: i16, high: i16, side: i16| ((high + 1).min(side) - low).max(0);
        Self { corner: low, width: span(low.x, high.x, board.width()), height: span(low.y, high.y, board.height()) }
    }

    /// In reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.height).flat_map(move |dy| (0..self.width).map(move |dx| self.corner.offset(dx, dy)))
    }

    fn index(self, cell: Cell) -> Option<usize> {
        let (x, y) = (cell.x.wrapping_sub(self.corner.x) as u16, cell.y.wrapping_sub(self.corner.y) as u16);
        (x < self.width as u16 && y < self.height as u16).then(|| usize::from(y) * self.width as usize + usize::from(x))
    }
}

/// The price of an edge or a route. `unease` only breaks ties between routes of equal cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Toll {
    pub cost: i32,
    pub unease: i32,
}

impl Toll {
    pub fn of(cost: i32) -> Self {
        Self { cost, unease: 0 }
    }
}

/// A cell that a flood reached.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub cell: Cell,
    pub toll: Toll,
    /// A source is its own parent.
    parent: u32,
}

/// Reusable: each run forgets the last, and keeps its memory.
#[derive(Clone, Debug, Default)]
pub struct Flood {
    frame: Frame,
    budget: i32,
    slots: Vec<u32>,
    nodes: Vec<Node>,
    buckets: Vec<Vec<u32>>,
    expanding: u32,
}

const VACANT: u32 = u32::MAX;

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
        (self.frame, self.budget) = (frame, budget);
        self.slots.clear();
        self.slots.resize(frame.width as usize * frame.height as usize, VACANT);
        self.nodes.clear();
        self.buckets.iter_mut().for_each(Vec::clear);
        for (cell, cost) in sources {
            self.relax(cell, Toll::of(cost), VACANT);
        }
        let mut cost = 0;
        while cost < self.buckets.len() && (cost as i32) < self.budget {
            let mut next = 0;
            while let Some(&index) = self.buckets[cost].get(next) {
                next += 1;
                let node = self.nodes[index as usize];
                if node.toll.cost == cost as i32 {
                    self.expanding = index;
                    expand(self, node);
                }
            }
            cost += 1;
        }
    }

    /// An edge out of the cell being expanded.
    pub fn offer(&mut self, to: Cell, toll: Toll) {
        let so_far = self.nodes[self.expanding as usize].toll;
        self.relax(to, Toll { cost: so_far.cost + toll.cost, unease: so_far.unease + toll.unease }, self.expanding);
    }

    /// Ends the run early. Costs up to `budget` stay exact; any higher one is only an upper bound.
    pub fn limit(&mut self, budget: i32) {
        self.budget = self.budget.min(budget);
    }

    /// Sources first, then in the order found.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// Where `cell` stands in [`Flood::nodes`].
    pub fn index_of(&self, cell: Cell) -> Option<usize> {
        self.frame.index(cell).map(|slot| self.slots[slot]).filter(|&index| index != VACANT).map(|index| index as usize)
    }

    pub fn cost(&self, cell: Cell) -> Option<i32> {
        self.index_of(cell).map(|index| self.nodes[index].toll.cost)
    }

    /// The route to a node, backwards, without its source.
    pub fn route_back(&self, mut index: usize) -> impl Iterator<Item = Cell> {
        std::iter::from_fn(move || {
            let node = self.nodes[index];
            (std::mem::replace(&mut index, node.parent as usize) != index).then_some(node.cell)
        })
    }

    /// The route to a node, without its source.
    pub fn route(&self, index: usize) -> Vec<Cell> {
        let mut route: Vec<_> = self.route_back(index).collect();
        route.reverse();
        route
    }

    fn relax(&mut self, cell: Cell, toll: Toll, parent: u32) {
        let Some(slot) = self.frame.index(cell).filter(|_| toll.cost <= self.budget) else { return };
        let mut index = self.slots[slot];
        let known = self.nodes.get(index as usize).map(|node| node.toll);
        if known.is_some_and(|known| known <= toll) {
            return;
        }
        if known.is_none() {
            index = self.nodes.len() as u32;
            self.slots[slot] = index;
            self.nodes.push(Node { cell, toll, parent });
        }
        self.nodes[index as usize] = Node { cell, toll, parent: if parent == VACANT { index } else { parent } };
        if known.is_none_or(|known| known.cost != toll.cost) {
            if self.buckets.len() <= toll.cost as usize {
                self.buckets.resize_with(toll.cost as usize + 1, Vec::new);
            }
            self.buckets[toll.cost as usize].push(index);
        }
    }
}
