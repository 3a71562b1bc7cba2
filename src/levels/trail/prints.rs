//! From the cells that the prey crossed to the stretches that hold its prints.

use super::Junction;
use crate::content::{Branch, Fork};
use crate::grid::{Board, Cell, Terrain};
use crate::levels::random::RandomStream;

/// A prey that skips leaves this many prints between one gap and the next.
const BETWEEN_SKIPS: usize = 5;

pub struct Printer<'a> {
    pub board: &'a Board,
    /// How many cells stay bare after water or a door.
    pub gap: usize,
    /// How many cells the prey skips at a time.
    pub skips: usize,
}

impl Printer<'_> {
    /// The shared stretches, and the forks between them. Which branch is listed first gives nothing away.
    pub fn print(
        &self,
        cells: &[Cell],
        junctions: &[Junction],
        random: &mut RandomStream,
    ) -> (Vec<Vec<Cell>>, Vec<Fork>) {
        let (mut trail, mut forks, mut from) = (Vec::new(), Vec::new(), 0);
        for junction in junctions {
            trail.extend(self.stretches(&cells[from..=junction.from], true));
            let ways = [&cells[junction.bypassed()], &junction.cells];
            let branches = ways.map(|way| Branch { cells: way.to_vec(), trail: self.stretches(way, false) });
            forks.push(Fork { after: trail.len(), branches: random.shuffled(branches) });
            from = junction.to;
        }
        trail.extend(self.stretches(&cells[from..], true));
        (trail, forks)
    }

    /// Water and doors hold no ichor, and it takes some steps to drip again.
    fn stretches(&self, cells: &[Cell], marks_end: bool) -> Vec<Vec<Cell>> {
        let (mut stretches, mut dry) = (vec![Vec::new()], self.gap);
        let end = cells.last().filter(|_| marks_end);
        for (step, &cell) in cells.iter().enumerate() {
            dry = if self.board.at(cell) == Terrain::Floor { dry + 1 } else { 0 };
            let is_printed = dry > self.gap && step % (BETWEEN_SKIPS + self.skips) < BETWEEN_SKIPS;
            match stretches.last_mut() {
                Some(stretch) if is_printed || Some(&cell) == end => stretch.push(cell),
                _ => stretches.push(Vec::new()),
            }
        }
        // A lone splash would point nowhere.
        stretches.retain(|stretch| stretch.len() > 1 || !stretch.is_empty() && stretch.last() == end);
        stretches
    }
}
