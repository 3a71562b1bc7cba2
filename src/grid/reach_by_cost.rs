//! Reach without routes: every cell of a ring takes its next step at once.

use std::array;
use std::ops::{BitAnd, BitOr, Sub};

use super::board::GROUNDS;
use super::terrain::Code;
use super::{Board, Cell, CellMask32, CellSet, Grid, Prices};

/// A set of cells around a centre, as bits.
pub trait CellMask: Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Sub<Output = Self> {
    const RADIUS: i32;

    fn empty(centre: Cell) -> Self;

    /// Out of reach, nothing changes.
    fn insert(&mut self, centre: Cell, cell: Cell);

    fn mask(self, centre: Cell) -> CellMask32;

    /// As much of a window as it can hold.
    fn of(mask: &CellMask32) -> Self;

    fn cut(set: &CellSet, centre: Cell) -> Self;

    /// The neighbours of these cells, none of which may be at the edge. A diagonal needs both cells beside it `open`.
    fn neighbours(self, grid: Grid, centre: Cell, open: Self) -> Self;
}

impl CellMask for CellMask32 {
    const RADIUS: i32 = Self::RADIUS;

    fn empty(centre: Cell) -> Self {
        Self::empty(centre)
    }

    fn insert(&mut self, centre: Cell, cell: Cell) {
        if let Some((row, bit)) = Self::place(centre, cell) {
            self.rows[row] |= 1 << bit;
        }
    }

    fn mask(self, _: Cell) -> CellMask32 {
        self
    }

    fn of(mask: &CellMask32) -> Self {
        *mask
    }

    fn cut(set: &CellSet, centre: Cell) -> Self {
        set.cut(centre)
    }

    fn neighbours(self, grid: Grid, _: Cell, open: Self) -> Self {
        if grid == Grid::Hex {
            return self.grown(grid);
        }
        let (rows, open, sideways) = (self.padded(), open.padded(), |row: u32| row << 1 | row >> 1);
        let rows = array::from_fn(|index| {
            let from = |other: usize| rows[other] | sideways(rows[other] & open[index + 1]) & open[other];
            sideways(rows[index + 1]) | from(index) | from(index + 2)
        });
        Self { rows, ..self }
    }
}

impl Board {
    /// For each cost up to `budget`, the cells whose cheapest route from `start` costs just that. Nothing enters
    /// `barred`. Floor and water must have prices, and no route may be able to go farther than [`CellMask::RADIUS`].
    ///
    /// `jump` is given each ring but the last, with the rings that cost 1 more, 2 more and so on, and may add to them.
    pub fn reach_by_cost<R: CellMask>(
        &self,
        start: Cell,
        budget: i32,
        prices: &Prices,
        barred: R,
        mut jump: impl FnMut(R, &mut [R]),
    ) -> Vec<R> {
        let mut cuts = [(R::empty(start), 0); GROUNDS.len()];
        for ((cut, ground), terrain) in cuts.iter_mut().zip(&self.grounds).zip(GROUNDS) {
            if let Some(price) = prices.of(Code::of(terrain)).filter(|_| !ground.is_empty()) {
                *cut = (R::cut(ground, start), price as usize);
            }
        }
        let (walkable, mut reached) = (cuts[0].0 | cuts[1].0, R::empty(start));
        let mut by_cost = Vec::with_capacity(budget as usize + 1);
        by_cost.resize(budget as usize + 1, R::empty(start));
        by_cost[0].insert(start, start);
        for cost in 0..by_cost.len() {
            let ring = by_cost[cost] - reached;
            (by_cost[cost], reached) = (ring, reached | ring);
            let later = &mut by_cost[cost + 1..];
            if later.is_empty() {
                break;
            }
            let next = ring.neighbours(self.grid(), start, walkable) - barred;
            for (cut, price) in cuts {
                if let Some(ring) = later.get_mut(price.wrapping_sub(1)) {
                    *ring = *ring | next & cut;
                }
            }
            jump(ring, later);
        }
        by_cost
    }
}
