//! Moves a scene's units a little for each seed, so that a win rate does not rest on one arrangement.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::content::unused_id;
use crate::dice::Seed;
use crate::grid::{Board, Cell, Terrain};
use crate::rules::Mission;

/// Each unit starts on a free cell within `steps` of its own, over plain floor or ground like its own.
pub fn jittered(mission: &Mission, steps: u8, seed: Seed) -> Mission {
    if steps == 0 {
        return mission.clone();
    }
    let mut scene = mission.scene().clone();
    let board = Board::from_rows(mission.grid, &scene.map);
    for index in 0..scene.units.len() {
        let mut cells = near(&board, scene.units[index].at, steps);
        cells.retain(|&cell| scene.units.iter().enumerate().all(|(other, unit)| other == index || unit.at != cell));
        let roll = xxh3_64_with_seed(&(index as u64).to_le_bytes(), seed.0);
        scene.units[index].at = cells[(roll % cells.len() as u64) as usize];
    }
    // A recording carries a scene that is not in the data.
    let id = unused_id(mission.scene_id(), |id| mission.content.scenes.find(id).is_some());
    Mission {
        grid: mission.grid,
        difficulty: mission.difficulty,
        ..Mission::of_scene(mission.content.clone(), id, scene)
    }
}

fn near(board: &Board, start: Cell, steps: u8) -> Vec<Cell> {
    let is_alike = |cell| [Terrain::Floor, board.at(start)].contains(&board.at(cell));
    let mut cells = vec![start];
    for _ in 0..steps {
        for from in cells.clone() {
            for to in board.grid().neighbours(from) {
                if board.contains(to) && is_alike(to) && board.rounds_corner(from, to) && !cells.contains(&to) {
                    cells.push(to);
                }
            }
        }
    }
    cells
}
