//! The ways in which a seed may change a set scene.

use serde::Deserialize;

use super::{Happening, Objective, Scene};
use crate::grid::{Board, Cell, Door, Flood, Frame, Grid, Terrain};

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Variety {
    /// From each list the seed takes one variant, or none.
    pub choices: Vec<Vec<Variant>>,
    /// The odds in percent that each piece of low cover is a step from where it is written.
    pub drift: i32,
    /// Whether it may be turned over, from left to right and from top to bottom.
    pub mirrors: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Variant {
    /// Where the first mark of `map` goes.
    pub at: Cell,
    /// Laid over the scene's own. A space leaves the cell as it is.
    pub map: Vec<String>,
    /// Whatever the scene places on the first cell goes to the second.
    pub moves: Vec<(Cell, Cell)>,
}

impl Scene {
    pub fn with_variant(&self, variant: &Variant) -> Self {
        let (mut scene, mut board) = (self.clone(), Board::from_rows(self.grid, &self.map));
        for (y, row) in (0..).zip(&variant.map) {
            for (x, mark) in (0..).zip(row.chars()) {
                if let Some(terrain) = Terrain::from_mark(mark) {
                    board.set(variant.at.offset(x, y), terrain);
                }
            }
        }
        scene.map = board.to_rows();
        scene.lamps.retain(|&lamp| board.at(lamp) == Terrain::Cover);
        for place in scene.places_mut() {
            if let Some(&(_, to)) = variant.moves.iter().find(|(from, _)| from == place) {
                *place = to;
            }
        }
        scene
    }

    /// Every cell that someone is to stand on: of units and patrols, of the objective, and of arrivals.
    pub fn places_mut(&mut self) -> Vec<&mut Cell> {
        let mut places = Vec::new();
        for unit in &mut self.units {
            places.push(&mut unit.at);
            places.extend(&mut unit.patrol);
        }
        match &mut self.objective {
            Objective::DestroyAll | Objective::Slay(_) => {}
            Objective::Ritual(sigils) | Objective::Bind { sigils, .. } => places.extend(sigils),
            Objective::Rescue { at, exit, .. } => places.extend([at, exit]),
            Objective::Escape(exit) => places.push(exit),
        }
        for happening in self.clock.iter_mut().flat_map(|tick| &mut tick.happens) {
            if let Happening::Arrive(_, at) = happening {
                places.push(at);
            }
        }
        places.extend(self.landmark.iter_mut().chain(&mut self.start).chain(&mut self.lair).chain(&mut self.pois));
        places
    }

    pub fn places(&self) -> Vec<Cell> {
        self.clone().places_mut().into_iter().map(|place| *place).collect()
    }

    /// Why this variation of `written` could not be played on `grid`, if it could not.
    pub fn flaw(&self, written: &Self, grid: Grid) -> Option<String> {
        let (board, places) = (Board::from_rows(grid, &self.map), self.places());
        if let Some(place) = places.iter().find(|&&place| !board.is_walkable(place)) {
            return Some(format!("something is placed on {place}, where nobody could stand"));
        }
        for (index, unit) in self.units.iter().enumerate() {
            if let Some(other) = self.units[..index].iter().find(|other| other.at == unit.at) {
                return Some(format!("`{}` and `{}` would both stand on {}", other.id, unit.id, unit.at));
            }
        }
        let were_joined = joined(&Board::from_rows(grid, &written.map), &written.places());
        let are_joined = joined(&board, &places);
        let lost = (0..places.len()).find(|&index| were_joined[index] && !are_joined[index])?;
        Some(format!("there would be no way from {} to {}", places[0], places[lost]))
    }
}

/// For each place, whether someone with no key could walk to it from the first.
fn joined(board: &Board, places: &[Cell]) -> Vec<bool> {
    let (mut flood, first) = (Flood::default(), places.first().copied());
    let frame = Frame::around(board, first, Board::MAX_SIDE as i32);
    flood.run(frame, first.map(|cell| (cell, 0)), i32::from(i16::MAX), |flood, node| {
        let is_open = |to| board.is_walkable(to) || board.at(to) == Terrain::Door(Door::Closed);
        flood.offer_steps(board.grid(), |to| is_open(to) && board.rounds_corner(node.cell, to));
    });
    places.iter().map(|&place| flood.cost(place).is_some()).collect()
}
