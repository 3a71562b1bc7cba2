use super::{Checker, Key};
use crate::content::limits::VARIANTS;
use crate::content::{Scene, Variant};
use crate::grid::{Board, Grid, Terrain};

impl Checker<'_> {
    /// The rest of the scene must be sound.
    pub(super) fn variety(&mut self, board: &Board, scene: &Scene) {
        let mut variety = scene.variety.clone();
        self.hard_range("drift", variety.drift, 0..=100);
        self.each_of_at_most(VARIANTS, "choices", &mut variety.choices, |checker, variants| {
            if variants.len() > VARIANTS {
                return checker.hard_report(&format!("there can be at most {VARIANTS} variants to choose from"));
            }
            for (index, variant) in variants.iter_mut().enumerate() {
                checker.at(index, |checker| checker.variant(board, scene, variant));
            }
        });
    }

    fn variant(&mut self, board: &Board, scene: &Scene, variant: &mut Variant) {
        let (errors, at, places) = (self.errors(), variant.at, scene.places());
        self.at("at", |checker| checker.hard_cell(Some(board), at, false));
        let room = |side: i16, start: i16| (i32::from(side) - i32::from(start)).max(0) as usize;
        let (columns, rows) = (room(board.width(), at.x), room(board.height(), at.y));
        let fits = variant.map.len() <= rows && variant.map.iter().all(|row| row.chars().count() <= columns);
        self.hard_require("map", fits, &format!("laid at {at}, this runs off the scene's map"));
        self.each_of_at_most(Board::MAX_SIDE, "map", &mut variant.map, |checker, row| {
            let is_strange = |&(_, mark): &(usize, char)| mark != ' ' && Terrain::from_mark(mark).is_none();
            if let Some((column, mark)) = row.chars().enumerate().find(is_strange) {
                let cause = format!("`{mark}` is not a terrain; use one of . # o ~ : + * / _ or a space");
                checker.hard_require(Key::Letter(column), false, &cause);
            }
        });
        self.each("moves", &mut variant.moves, |checker, &mut (from, to)| {
            if !places.contains(&from) {
                checker.warn(0, &format!("this moves nothing, since the scene places nothing on {from}"));
            }
            checker.at(1, |checker| checker.hard_cell(Some(board), to, false));
        });
        if self.errors() > errors {
            return;
        }
        let varied = scene.with_variant(variant);
        for (grid, name) in [(Grid::Hex, "hexes"), (Grid::Square, "squares")] {
            if let Some(flaw) = varied.flaw(scene, grid) {
                return self.warn("map", &format!("this variant is never used on {name}, since {flaw}"));
            }
        }
    }
}
