//! Straight lines between cell centres, in whole numbers.

use std::cmp::Ordering;

use super::{Cell, Grid};

/// Which way a line falls where it runs exactly between two cells. The two leans from A to B are the two from B
/// to A, so any test that accepts either is symmetric.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lean {
    Up,
    Down,
}

impl Lean {
    pub const BOTH: [Self; 2] = [Self::Up, Self::Down];

    fn sign(self) -> i32 {
        if self == Self::Up { -1 } else { 1 }
    }
}

/// Fine enough that a nudge of up to three parts settles every tie and crosses no border.
const PARTS: i32 = 16;

impl Grid {
    /// One cell for each step from `a` to `b`, without either end.
    pub fn steps_between(self, a: Cell, b: Cell, lean: Lean) -> impl Iterator<Item = Cell> {
        let (steps, (dq, dy)) = (self.distance(a, b), self.axial(a, b));
        (1..steps).map(move |step| {
            let whole = PARTS * steps;
            let round = |parts: i32| (2 * parts + whole).div_euclid(2 * whole);
            let exact = [PARTS * dq * step + lean.sign(), PARTS * dy * step + 2 * lean.sign()];
            let (mut q, mut y) = (round(exact[0]), round(exact[1]));
            if self == Self::Square {
                return a.offset(q as i16, y as i16);
            }
            let third = -exact[0] - exact[1];
            let slant = round(third);
            let [off_q, off_y, off_s] =
                [q * whole - exact[0], y * whole - exact[1], slant * whole - third].map(i32::abs);
            if off_q > off_y && off_q > off_s {
                q = -y - slant;
            } else if off_y > off_s {
                y = -q - slant;
            }
            let row = a.y + y as i16;
            Cell::new(a.x - (a.y >> 1) + q as i16 + (row >> 1), row)
        })
    }

    /// Every cell that the line from `a` to `b` passes through, without either end. On squares it never slips
    /// between two cells that meet at a corner.
    pub fn crossed_between(self, a: Cell, b: Cell, lean: Lean) -> Vec<Cell> {
        if self == Self::Hex {
            return self.steps_between(a, b, lean).collect();
        }
        let (dx, dy) = (b.x - a.x, b.y - a.y);
        let (mut across, mut down, mut cells) = (0, 0, Vec::new());
        while across + down + 1 < dx.abs() + dy.abs() {
            let column_first = match ((2 * across + 1) * dy.abs()).cmp(&((2 * down + 1) * dx.abs())) {
                Ordering::Equal => (dy > 0) == (lean == Lean::Up),
                order => order == Ordering::Less,
            };
            *(if column_first { &mut across } else { &mut down }) += 1;
            cells.push(a.offset(across * dx.signum(), down * dy.signum()));
        }
        cells
    }
}
