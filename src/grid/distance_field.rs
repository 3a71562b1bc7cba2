//! Walking distances to the nearest of some goals. It finds the costs that a [`Flood`](super::Flood) would, in the
//! same order, but follows no leaps, and so is several times as fast.

use super::queue::Queue;
use super::terrain::Code;
use super::{Board, Cell, Frame, Grid, Prices, Terrain, Ways};

/// It works on its own copy of a frame. Rows of hexes are slanted, so that each neighbour is a fixed number of slots
/// away.
pub struct DistanceField {
    frame: Frame,
    is_slanted: bool,
    terrain: Vec<Code>,
    costs: Vec<i32>,
    /// The slot that each was reached from.
    parents: Vec<u32>,
    /// For each marked slot, what passing it adds, or `None` if it cannot be passed.
    delays: Vec<(usize, Option<i32>)>,
}

const UNREACHED: i32 = i32::MAX;
const BARRED: i32 = -1;

impl DistanceField {
    pub fn new(board: &Board, frame: Frame) -> Self {
        let slots = Self::stride(frame) * (frame.height as usize + 3);
        let (terrain, costs) = (vec![Code::of(Terrain::Wall); slots], vec![UNREACHED; slots]);
        let (is_slanted, parents) = (board.grid() == Grid::Hex, vec![0; slots]);
        let mut field = Self { frame, is_slanted, terrain, costs, parents, delays: Vec::new() };
        for start in (0..frame.height).map(|dy| frame.corner.offset(0, dy)) {
            if let Some((here, there)) = field.slot(start).zip(board.index(start)) {
                field.terrain[here..][..frame.width as usize]
                    .copy_from_slice(&board.terrain[there..][..frame.width as usize]);
            }
        }
        field
    }

    /// Makes a cell that is no goal cost more to pass, or with `None` lets no way through it.
    pub fn hinder(&mut self, cell: Cell, delay: Option<i32>) {
        if let Some(slot) = self.slot(cell) {
            self.terrain[slot] = self.terrain[slot].marked();
            self.delays.push((slot, delay));
        }
    }

    /// Spreads outwards from `goals` until it is `beyond` past `seeker`. Any higher cost is only an upper bound.
    pub fn spread(&mut self, goals: impl Iterator<Item = Cell>, prices: &Prices, seeker: Cell, beyond: i32) {
        let (stride, seeker) = (Self::stride(self.frame) as isize, self.slot(seeker));
        let mut queue = Queue::default();
        queue.clear();
        for goal in goals {
            if let Some(slot) = self.slot(goal).filter(|&slot| self.costs[slot] != 0) {
                self.costs[slot] = 0;
                queue.push(0, slot as u32);
            }
        }
        let (terrain, costs) = (self.terrain.as_slice(), self.costs.as_mut_slice());
        // In the order of `Grid::neighbours`.
        let steps = if self.is_slanted {
            [1, -1, stride, stride - 1, 1 - stride, -stride, 0, 0]
        } else {
            [1, -1, stride, -stride, stride + 1, stride - 1, 1 - stride, -1 - stride]
        };
        let mut budget = UNREACHED;
        while let Some((cost, slot)) = queue.pop(budget) {
            let (slot, code) = (slot as usize, terrain[slot as usize]);
            if costs[slot] != cost {
                continue;
            }
            if Some(slot) == seeker {
                budget = cost + beyond;
            }
            let delays = self.delays.iter().filter(|&&(at, _)| at == slot).map(|&(_, delay)| delay);
            let delay = if code.is_marked() && cost > 0 { delays.sum() } else { Some(0) };
            let onward = delay.map(|delay| cost + prices.of(code).unwrap_or(1) + delay);
            let Some(onward) = onward.filter(|&onward| onward <= budget) else { continue };
            let is_dearer = |known| known > onward;
            let ways = if self.is_slanted {
                Ways::slanted((costs, slot, stride as usize), is_dearer)
            } else {
                let (grid, any) = (Grid::Square, Cell::default());
                let open = Ways::around(grid, any, (terrain, slot, stride as usize), Code::is_walkable);
                Ways::around(grid, any, (costs, slot, stride as usize), is_dearer) & open.cutting_no_corner()
            };
            for way in ways.places() {
                let to = slot.wrapping_add_signed(steps[way]);
                let can_enter = prices.of(terrain[to]).is_some();
                costs[to] = if can_enter { onward } else { BARRED };
                if can_enter {
                    self.parents[to] = slot as u32;
                    queue.push(onward as usize, to as u32);
                }
            }
        }
    }

    #[inline]
    pub fn cost(&self, cell: Cell) -> Option<i32> {
        self.slot(cell).map(|slot| self.costs[slot]).filter(|cost| (0..UNREACHED).contains(cost))
    }

    /// The way from a cell that has been reached, beginning with it, and without the goal.
    pub fn way_from(&self, grid: Grid, start: Cell) -> impl Iterator<Item = Cell> {
        let next = move |&cell: &Cell| {
            let parent = self.parents[self.slot(cell)?] as usize;
            grid.neighbours(cell).find(|&next| self.slot(next) == Some(parent))
        };
        std::iter::successors(Some(start), next).take_while(|&cell| self.cost(cell).is_some_and(|cost| cost > 0))
    }

    /// With room for wall between one row's end and the next one's start.
    fn stride(frame: Frame) -> usize {
        frame.width as usize + 3
    }

    #[inline]
    fn slot(&self, cell: Cell) -> Option<usize> {
        let Cell { x, y } = self.frame.corner;
        let slant = if self.is_slanted { (cell.y >> 1) - (y >> 1) } else { 0 };
        let row = || (cell.y - y + 1) as usize * Self::stride(self.frame);
        self.frame.contains(cell).then(|| row() + (cell.x - x + 1) as usize - slant as usize)
    }
}
