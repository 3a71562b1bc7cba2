//! Where the hunt begins and ends.

use super::Populator;
use crate::content::{Side, Span};
use crate::grid::{Cell, CellSet};
use crate::levels::LevelError;
use crate::levels::ground::{Reach, is_passable};
use crate::levels::random::RandomStream;

/// The roomiest of this many cells is taken.
const SAMPLES: usize = 12;
const ELBOW_ROOM: i32 = 3;

impl Populator<'_> {
    /// The start and the lair.
    pub(super) fn ends(&self, random: &mut RandomStream) -> Result<(Cell, Cell), LevelError> {
        let start = self.marked_map.start.or_else(|| self.units_of(Side::Squad).next().map(|leader| leader.at));
        Ok(match (start, self.marked_map.lair) {
            (Some(start), Some(lair)) => (start, lair),
            (Some(start), None) => (start, self.far_from(start, random)?),
            (None, Some(lair)) => (self.far_from(lair, random)?, lair),
            (None, None) => {
                let lair = self.far_from(self.somewhere(random)?, random)?;
                (self.far_from(lair, random)?, lair)
            }
        })
    }

    /// Cells for the squad, which are then taken.
    pub(super) fn squad(&self, from_start: &Reach, taken: &mut CellSet) -> Result<Vec<Cell>, LevelError> {
        let (board, size) = (&self.marked_map.board, self.settings.squad as usize);
        let leader = from_start.cells()[0];
        let free = |cell: &Cell| board.at(*cell).is_walkable() && !taken.contains(*cell);
        let mut cells: Vec<_> = from_start.cells().iter().copied().filter(free).take(3 * size).collect();
        cells.sort_by_key(|&cell| (cell != leader, !board.clear_between(leader, cell), !self.is_floor(cell)));
        cells.truncate(size);
        for &cell in &cells {
            taken.set(cell, true);
        }
        if cells.len() == size { Ok(cells) } else { Err(LevelError::Cramped) }
    }

    /// A cell among the marks if there are any, and else in the largest connected part of the map.
    fn somewhere(&self, random: &mut RandomStream) -> Result<Cell, LevelError> {
        if let Some(&poi) = random.pick(&self.marked_map.pois) {
            return Ok(poi);
        }
        let board = &self.marked_map.board;
        let (mut seen, mut reach, mut largest) = (board.empty_set(), Reach::new(&self.ground), Vec::new());
        for cell in board.cells().filter(|&cell| is_passable(board.at(cell))) {
            if !seen.contains(cell) {
                let part = reach.spread(&self.ground, &[cell], Reach::FAR).cells();
                for &cell in part {
                    seen.set(cell, true);
                }
                if part.len() > largest.len() {
                    largest = part.to_vec();
                }
            }
        }
        random.pick(&largest).copied().ok_or(LevelError::Cramped)
    }

    /// A roomy cell a good journey from `other`, and away from any monsters that the map places.
    fn far_from(&self, other: Cell, random: &mut RandomStream) -> Result<Cell, LevelError> {
        let mut reach = Reach::new(&self.ground);
        reach.spread(&self.ground, &[other], self.settings.longest_journey);
        let Span(least, most) = self.settings.journey;
        let wanted = reach.extent() * least / 100..=reach.extent() * most / 100;
        let vacant = |cell: Cell| {
            let marked =
                self.marked_map.pois.contains(&cell) || self.marked_map.units.iter().any(|unit| unit.at == cell);
            cell != other && !marked && self.marked_map.board.at(cell).is_walkable()
        };
        let mut cells: Vec<_> = reach.cells().iter().copied().filter(|&cell| vacant(cell)).collect();
        if cells.iter().any(|&cell| wanted.contains(&reach.steps(cell))) {
            cells.retain(|&cell| wanted.contains(&reach.steps(cell)));
        }
        let merit = |&cell: &Cell| {
            let monsters =
                self.units_of(Side::Monsters).map(|monster| self.marked_map.board.distance(monster.at, cell));
            let safety = monsters.fold(self.settings.safe_steps, i32::min);
            let room = reach.spread(&self.ground, &[cell], ELBOW_ROOM).cells();
            (safety, self.is_floor(cell), room.iter().filter(|&&near| self.is_floor(near)).count())
        };
        (0..SAMPLES).filter_map(|_| random.pick(&cells).copied()).max_by_key(merit).ok_or(LevelError::Cramped)
    }
}
