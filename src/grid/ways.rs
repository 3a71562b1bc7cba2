//! A cell's neighbours as bits, so that a flood can rule most of them out without a branch.

use std::ops::BitAnd;

use super::terrain::Code;
use super::{Board, Cell, Door, Grid, Terrain};

/// Some of one cell's neighbours, in the order of [`Grid::neighbours`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ways(u8);

impl Ways {
    /// The neighbours that pass `test`, in a table by cell that has rows of `stride` and a ring of padding.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "it is the innermost work of every flood")]
    pub(super) fn around<T: Copy>(
        grid: Grid,
        cell: Cell,
        (table, index, stride): (&[T], usize, usize),
        test: impl Fn(T) -> bool,
    ) -> Self {
        let row = |middle: usize| &table[middle - 1..][..3];
        let (above, level, below) = (row(index - stride), row(index), row(index + stride));
        let bit = |way: u8, entry: T| u8::from(test(entry)) << way;
        let sideways = bit(0, level[2]) | bit(1, level[0]);
        Self(match grid {
            Grid::Hex => {
                let left = usize::from(cell.y & 1 == 1);
                sideways | bit(2, below[left + 1]) | bit(3, below[left]) | bit(4, above[left + 1]) | bit(5, above[left])
            }
            Grid::Square => {
                let diagonal = bit(4, below[2]) | bit(5, below[0]) | bit(6, above[2]) | bit(7, above[0]);
                sideways | bit(2, below[1]) | bit(3, above[1]) | diagonal
            }
        })
    }

    /// The same for hexes whose rows are slanted, so that odd and even ones are alike.
    #[inline]
    pub(super) fn slanted<T: Copy>((table, index, stride): (&[T], usize, usize), test: impl Fn(T) -> bool) -> Self {
        let (above, level, below) =
            (&table[index - stride..][..2], &table[index - 1..][..3], &table[index + stride - 1..][..2]);
        let bit = |way: u8, entry: T| u8::from(test(entry)) << way;
        Self(
            bit(0, level[2])
                | bit(1, level[0])
                | bit(2, below[1])
                | bit(3, below[0])
                | bit(4, above[1])
                | bit(5, above[0]),
        )
    }

    /// The neighbours of `origin` that lie less than 45 degrees from `far`. Exactly 45 counts for a square's side
    /// neighbour, since it then shields the whole side.
    fn facing(grid: Grid, origin: Cell, far: Cell) -> Self {
        let (x, y) = grid.axial(origin, far);
        let (x, y) = (i64::from(x), i64::from(y));
        // One of two opposite neighbours, by how far `far` lies along the line through them.
        let either = |is_in_arc: bool, along: i64, ahead: u8, behind: u8| {
            u8::from(is_in_arc && along != 0) << if along > 0 { ahead } else { behind }
        };
        Self(match grid {
            Grid::Hex => {
                let axis = |along: i64, across: i64, ahead, behind| {
                    either(along * along > 3 * across * across, along, ahead, behind)
                };
                axis(2 * x + y, y, 0, 1) | axis(x + 2 * y, x, 2, 5) | axis(y - x, x + y, 3, 4)
            }
            Grid::Square => {
                let sides = either(y.abs() <= x.abs(), x, 0, 1) | either(x.abs() <= y.abs(), y, 2, 3);
                sides | either(y > 0, x, 4, 5) | either(y < 0, x, 6, 7)
            }
        })
    }

    /// Of a square whose open neighbours are these, every way but the diagonals that lack an open cell on either side.
    #[inline]
    pub(super) fn cutting_no_corner(self) -> Self {
        let across = self.0 & 0b11;
        Self(0b1111 | (u8::from(self.has(2)) * across) << 4 | (u8::from(self.has(3)) * across) << 6)
    }

    /// Where each stands among the neighbours.
    #[inline]
    pub(super) fn places(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let place = (self.0 != 0).then(|| self.0.trailing_zeros() as usize)?;
            self.0 &= self.0 - 1;
            Some(place)
        })
    }

    #[inline]
    pub fn cells(mut self, grid: Grid, from: Cell) -> impl Iterator<Item = Cell> {
        let offsets = grid.offsets(from);
        std::iter::from_fn(move || {
            let &(dx, dy) = offsets.get(self.0.trailing_zeros() as usize)?;
            self.0 &= self.0 - 1;
            Some(from.offset(dx, dy))
        })
    }

    fn has(self, way: u8) -> bool {
        self.0 >> way & 1 == 1
    }
}

impl BitAnd for Ways {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

/// What it costs someone to enter each terrain.
#[derive(Clone, Copy, Debug)]
pub struct Prices([u8; Code::TERRAINS.len()]);

impl Prices {
    /// A price is at least 1. Terrain without one cannot be entered, nor can walls and pits.
    #[inline]
    pub fn new(price: impl Fn(Terrain) -> Option<i32>) -> Self {
        let mut prices = Self([0; _]);
        let mut set = |terrain| prices.0[Code::of(terrain).index()] = price(terrain).unwrap_or(0) as u8;
        // One call for each, so that the compiler can work most of them out.
        set(Terrain::Floor);
        set(Terrain::Water);
        set(Terrain::Cover);
        set(Terrain::Uncharted);
        set(Terrain::Door(Door::Open));
        set(Terrain::Door(Door::Closed));
        set(Terrain::Door(Door::Locked));
        set(Terrain::Door(Door::Smashed));
        prices
    }

    pub fn dearest(&self) -> i32 {
        self.0.iter().copied().max().unwrap_or(0).into()
    }

    #[inline]
    pub(super) fn of(&self, code: Code) -> Option<i32> {
        Some(i32::from(self.0[code.index()])).filter(|&price| price > 0)
    }
}

impl Board {
    #[inline]
    pub fn price(&self, cell: Cell, prices: &Prices) -> Option<i32> {
        prices.of(self.code(cell))
    }

    /// The steps from a cell of the board that have a price and cut no corner.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "it is the innermost work of every flood")]
    pub fn ways(&self, from: Cell, prices: &Prices) -> Ways {
        let ways = self.around(from, |code| prices.of(code).is_some());
        if self.grid() == Grid::Hex {
            return ways;
        }
        ways & self.around(from, Code::is_walkable).cutting_no_corner()
    }

    /// Whether low cover beside `target` lies across a shot from `shooter`.
    #[inline]
    pub fn shields(&self, target: Cell, shooter: Cell) -> bool {
        let cover = self.around(target, |code| code == Code::of(Terrain::Cover));
        cover != Ways(0)
            && cover & Ways::facing(self.grid(), target, shooter) != Ways(0)
            && self.distance(target, shooter) > 1
    }

    pub fn is_by_cover(&self, cell: Cell) -> bool {
        self.around(cell, |code| code == Code::of(Terrain::Cover)) != Ways(0)
    }

    /// Whether a cell has walls on two opposite sides.
    pub fn is_gap(&self, cell: Cell) -> bool {
        let walls = self.around(cell, |code| code == Code::of(Terrain::Wall));
        let both = |one, other| walls.has(one) && walls.has(other);
        both(0, 1) || if self.grid() == Grid::Hex { both(2, 5) || both(3, 4) } else { both(2, 3) }
    }

    /// The neighbours whose terrain passes `test`. A cell off the board has none.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "it is the innermost work of every flood")]
    fn around(&self, cell: Cell, test: impl Fn(Code) -> bool) -> Ways {
        let Some(index) = self.index(cell) else { return Ways(0) };
        Ways::around(self.grid(), cell, (&self.terrain, index, self.stride()), test)
    }
}
