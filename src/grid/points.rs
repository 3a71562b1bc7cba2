use wide::i16x8;

use super::{Cell, Grid};

const LANES: usize = 8;
/// The row and column that fill the last block. No distance in the data reaches it, and none to it overflows.
const NOWHERE: i16 = 8_000;

/// A list of cells, laid out so that their distances from another are found eight at a time.
pub struct Points {
    grid: Grid,
    blocks: Vec<Block>,
}

/// Along the [straight axes](Grid::axial).
#[derive(Clone, Copy)]
struct Block {
    columns: [i16; LANES],
    rows: [i16; LANES],
}

impl Points {
    pub fn of<T>(grid: Grid, items: &[T], cell: impl Fn(&T) -> Cell) -> Self {
        let block = |items: &[T]| {
            let mut block = Block { columns: [NOWHERE; _], rows: [NOWHERE; _] };
            for (lane, item) in items.iter().enumerate() {
                (block.columns[lane % LANES], block.rows[lane % LANES]) = axial(grid, cell(item));
            }
            block
        };
        Self { grid, blocks: items.chunks(LANES).map(block).collect() }
    }

    pub fn set(&mut self, index: usize, cell: Cell) {
        let block = &mut self.blocks[index / LANES];
        (block.columns[index % LANES], block.rows[index % LANES]) = axial(self.grid, cell);
    }

    /// Visits, in order, the index and the distance of each point within `radius` of `centre`.
    #[inline]
    pub fn each_within(&self, centre: Cell, radius: i32, mut visit: impl FnMut(usize, i32)) {
        let too_far = i16x8::splat(radius.min(i32::from(NOWHERE / 2)) as i16 + 1);
        for (block, distances) in self.distances(centre).enumerate() {
            let mut near = distances.simd_lt(too_far).to_bitmask();
            while near != 0 {
                let lane = near.trailing_zeros() as usize % LANES;
                visit(block * LANES + lane, distances.as_array()[lane].into());
                near &= near - 1;
            }
        }
    }

    /// Sets each of `out` to its point's distance from the nearest of `others`, of which there must be one.
    pub fn nearest(&self, others: impl Iterator<Item = Cell>, out: &mut [i32]) {
        let mut least = vec![i16x8::MAX; self.blocks.len()];
        for other in others {
            least.iter_mut().zip(self.distances(other)).for_each(|(least, distances)| *least = least.min(distances));
        }
        for (out, least) in out.chunks_mut(LANES).zip(least) {
            out.iter_mut().zip(least.as_array()).for_each(|(out, &least)| *out = least.into());
        }
    }

    #[inline]
    fn distances(&self, to: Cell) -> impl Iterator<Item = i16x8> {
        let (column, row) = axial(self.grid, to);
        let [column, row, has_third_axis] = [column, row, -i16::from(self.grid == Grid::Hex)].map(i16x8::splat);
        self.blocks.iter().map(move |block| {
            let (across, down) = (i16x8::from_array(block.columns) - column, i16x8::from_array(block.rows) - row);
            let third = (across + down) & has_third_axis;
            across.max(down).max(third).max(-across.min(down).min(third))
        })
    }
}

#[inline]
fn axial(grid: Grid, cell: Cell) -> (i16, i16) {
    let (column, row) = grid.axial(Cell::default(), cell);
    (column as i16, row as i16)
}
