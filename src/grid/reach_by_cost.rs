//! Reach without routes: all the cells of one cost take their next step at once.

use super::board::GROUNDS;
use super::terrain::Code;
use super::{Board, Cell, CellMask, Prices};

impl Board {
    /// For each cost up to `budget`, the cells whose cheapest route from `start` costs just that. Nothing enters
    /// `barred`. Floor and water must have prices, and no route may be able to go farther than [`CellMask::RADIUS`].
    ///
    /// `jump` is given the cells of each cost but the last, with those that cost 1 more, 2 more and so on, and may add
    /// to them.
    pub fn reach_by_cost(
        &self,
        start: Cell,
        budget: i32,
        prices: &Prices,
        barred: &CellMask,
        mut jump: impl FnMut(&CellMask, &mut [CellMask]),
    ) -> Vec<CellMask> {
        let none = CellMask::empty(start);
        let mut by_cost = vec![none; budget as usize + 1];
        by_cost[0].insert(start);
        if budget == 0 {
            return by_cost;
        }
        let (mut grounds, mut walkable) = (Vec::with_capacity(GROUNDS.len()), none);
        for (cells, terrain) in self.grounds.iter().zip(GROUNDS) {
            if let Some(price) = prices.of(Code::of(terrain)).filter(|_| !cells.is_empty()) {
                let cells = cells.cut(start);
                if terrain.is_walkable() {
                    walkable = walkable | cells;
                }
                grounds.push((cells - *barred, price as usize));
            }
        }
        let mut reached = none;
        for cost in 0..by_cost.len() {
            let cells = by_cost[cost] - reached;
            (by_cost[cost], reached) = (cells, reached | cells);
            let later = &mut by_cost[cost + 1..];
            if later.is_empty() {
                break;
            }
            let next = cells.stepped(self.grid(), &walkable);
            for (ground, price) in &grounds {
                if let Some(dearer) = later.get_mut(price - 1) {
                    *dearer = *dearer | next & *ground;
                }
            }
            jump(&cells, later);
        }
        by_cost
    }
}
