//! A map with whatever its maker marked on it.

use super::Level;
use crate::content::{Archetype, Content, Id, Objective, Placement, Scene, Variety, unused_id};
use crate::grid::{Board, Cell, Grid};

#[derive(Clone, Debug)]
pub struct MarkedMap {
    pub name: String,
    pub text: String,
    pub theme: Option<String>,
    pub board: Board,
    pub lamps: Vec<Cell>,
    pub start: Option<Cell>,
    pub lair: Option<Cell>,
    pub pois: Vec<Cell>,
    pub units: Vec<MarkedUnit>,
}

#[derive(Clone, Debug)]
pub struct MarkedUnit {
    pub id: String,
    pub kind: Id<Archetype>,
    pub at: Cell,
}

impl MarkedMap {
    pub fn bare(name: &str, board: Board) -> Self {
        Self {
            name: name.to_owned(),
            text: String::new(),
            theme: None,
            board,
            lamps: Vec::new(),
            start: None,
            lair: None,
            pois: Vec::new(),
            units: Vec::new(),
        }
    }

    pub fn of_scene(scene: &Scene, grid: Grid) -> Self {
        let units = scene.units.iter().map(|unit| MarkedUnit { id: unit.id.clone(), kind: unit.kind.id, at: unit.at });
        Self {
            text: scene.text.clone(),
            theme: scene.theme.clone(),
            lamps: scene.lamps.clone(),
            start: scene.start,
            lair: scene.lair,
            pois: scene.pois.clone(),
            units: units.collect(),
            ..Self::bare(&scene.name, Board::from_rows(grid, &scene.map))
        }
    }

    pub fn of_level(level: &Level, content: &Content) -> Self {
        let mut marked_map = Self {
            text: level.text.clone(),
            theme: level.theme.clone(),
            lamps: level.lamps.clone(),
            start: level.start.first().copied(),
            lair: Some(level.lair),
            pois: level.sites.iter().map(|site| site.at).collect(),
            ..Self::bare(&level.name, level.board.clone())
        };
        for &(kind, at) in level.packs.iter().flat_map(|pack| &pack.members) {
            marked_map.add_unit(content.archetypes.name(kind), kind, at);
        }
        marked_map
    }

    /// Its id is `name`, with a number if that is taken.
    pub fn add_unit(&mut self, name: &str, kind: Id<Archetype>, at: Cell) {
        let id = unused_id(name, |id| self.units.iter().any(|unit| unit.id == id));
        self.units.push(MarkedUnit { id, kind, at });
    }

    pub fn to_scene(&self, content: &Content) -> Scene {
        let Self { name, text, theme, board, lamps, start, lair, pois, units } = self.clone();
        let place = |MarkedUnit { id, kind, at }| Placement::new(id, content.archetypes.reference(kind), at);
        Scene {
            name,
            text,
            grid: board.grid(),
            map: board.to_rows(),
            units: units.into_iter().map(place).collect(),
            objective: Objective::DestroyAll,
            landmark: None,
            clock: Vec::new(),
            waves: false,
            variety: Variety::default(),
            theme,
            lamps,
            start,
            lair,
            pois,
            hunt: None,
            lessons: Vec::new(),
            expect: Vec::new(),
            listed: true,
            bargain: None,
        }
    }
}
