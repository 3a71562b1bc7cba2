//! New ground: a set scene as one seed has it.

use super::RandomStream;
use crate::content::{Happening, Scene, Variety};
use crate::grid::{Board, Cell, Grid, Terrain};

/// It is varied for its own `grid`. A change that those before it have made unplayable is left out.
pub fn varied(written: &Scene, random: &mut RandomStream) -> Scene {
    let Variety { choices, drift, mirrors } = &written.variety;
    let sound = |changed: Scene, was: Scene| if changed.flaw(written, written.grid).is_none() { changed } else { was };
    let mut scene = Scene { variety: Variety::default(), ..written.clone() };
    for variants in choices {
        if let Some(variant) = variants.get(random.below(variants.len() + 1)) {
            scene = sound(scene.with_variant(variant), scene);
        }
    }
    if *drift > 0 {
        scene = sound(with_cover_moved(&scene, *drift, random), scene);
    }
    for mirror in [Mirror::LeftToRight, Mirror::TopToBottom] {
        if *mirrors && random.percent(50) {
            mirror.turn(&mut scene);
        }
    }
    scene
}

/// Cover moves only onto open floor, so that it stops up no door or passage.
fn with_cover_moved(scene: &Scene, odds: i32, random: &mut RandomStream) -> Scene {
    let (mut scene, mut board, places) = (scene.clone(), Board::from_rows(scene.grid, &scene.map), scene.places());
    let pieces: Vec<_> = board.cells().filter(|&cell| board.at(cell) == Terrain::Cover).collect();
    for from in pieces {
        let is_open = |&to: &Cell| {
            let is_clear = |next| next == from || matches!(board.at(next), Terrain::Floor | Terrain::Water);
            board.at(to) == Terrain::Floor && !places.contains(&to) && scene.grid.neighbours(to).all(is_clear)
        };
        let open: Vec<_> = scene.grid.neighbours(from).filter(is_open).collect();
        if random.percent(odds)
            && let Some(&to) = random.pick(&open)
        {
            board.set(from, Terrain::Floor);
            board.set(to, Terrain::Cover);
            for lamp in scene.lamps.iter_mut().filter(|lamp| **lamp == from) {
                *lamp = to;
            }
        }
    }
    scene.map = board.to_rows();
    scene
}

#[derive(Clone, Copy)]
enum Mirror {
    LeftToRight,
    TopToBottom,
}

impl Mirror {
    /// Odd rows of hexes sit half a cell to the right, so a true mirror may need one more column or row.
    fn turn(self, scene: &mut Scene) {
        let board = Board::from_rows(scene.grid, &scene.map);
        let (is_hex, width, height) = (scene.grid == Grid::Hex, board.width(), board.height());
        let (wide, high) = match self {
            Self::LeftToRight => (width + i16::from(is_hex), height),
            Self::TopToBottom => (width, height + i16::from(is_hex && height % 2 == 0)),
        };
        if wide.max(high) as usize > Board::MAX_SIDE {
            return;
        }
        let image = |Cell { x, y }| match self {
            Self::LeftToRight => Cell::new(wide - 1 - x - i16::from(is_hex && y % 2 == 1), y),
            Self::TopToBottom => Cell::new(x, high - 1 - y),
        };
        let mut turned = Board::filled(scene.grid, wide, high, Terrain::Wall);
        for cell in turned.cells() {
            let source = image(cell);
            let edge = Cell::new(source.x.clamp(0, width - 1), source.y.min(height - 1));
            if source == edge || board.at(edge) == Terrain::Water {
                turned.set(cell, board.at(edge));
            }
        }
        scene.map = turned.to_rows();
        for place in scene.places_mut() {
            *place = image(*place);
        }
        for lamp in &mut scene.lamps {
            *lamp = image(*lamp);
        }
        for happening in scene.clock.iter_mut().flat_map(|tick| &mut tick.happens) {
            if let Happening::Hazard(_, centre, _) = happening {
                *centre = image(*centre);
            }
        }
    }
}
