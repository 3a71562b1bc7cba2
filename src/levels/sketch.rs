//! A map with whatever its maker marked on it, and its form as a scene file.

use super::Level;
use crate::content::{Archetype, Content, Id, Scene};
use crate::grid::{Board, Cell, Grid};

#[derive(Clone, Debug)]
pub struct Sketch {
    pub name: String,
    pub text: String,
    pub theme: Option<String>,
    pub board: Board,
    pub lamps: Vec<Cell>,
    pub start: Option<Cell>,
    pub lair: Option<Cell>,
    pub pois: Vec<Cell>,
    pub units: Vec<Figure>,
}

#[derive(Clone, Debug)]
pub struct Figure {
    pub id: String,
    pub kind: Id<Archetype>,
    pub at: Cell,
}

impl Sketch {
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
        let units = scene.units.iter().map(|unit| Figure { id: unit.id.clone(), kind: unit.kind.id, at: unit.at });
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
        let mut sketch = Self {
            text: level.text.clone(),
            theme: level.theme.clone(),
            lamps: level.lamps.clone(),
            start: level.start.first().copied(),
            lair: Some(level.lair),
            pois: level.sites.iter().map(|site| site.at).collect(),
            ..Self::bare(&level.name, level.board.clone())
        };
        for &(kind, at) in level.packs.iter().flat_map(|pack| &pack.members) {
            sketch.add_unit(content.archetypes.name(kind), kind, at);
        }
        sketch
    }

    /// Its id is `name`, with a number if that is taken.
    pub fn add_unit(&mut self, name: &str, kind: Id<Archetype>, at: Cell) {
        let (mut id, mut number) = (name.to_owned(), 1);
        while self.units.iter().any(|unit| unit.id == id) {
            number += 1;
            id = format!("{name}_{number}");
        }
        self.units.push(Figure { id, kind, at });
    }

    /// The text of a scene file.
    pub fn to_ron(&self, content: &Content) -> String {
        self.to_ron_with(content, [])
    }

    /// With more fields, each given as RON.
    pub(super) fn to_ron_with(
        &self,
        content: &Content,
        more: impl IntoIterator<Item = (&'static str, String)>,
    ) -> String {
        let quoted = |text: &str| ron::to_string(text).unwrap_or_default();
        let cells = |cells: &[Cell]| {
            let listed: Vec<_> = cells.iter().map(Cell::to_string).collect();
            (!cells.is_empty()).then(|| format!("[{}]", listed.join(", ")))
        };
        let lines = |lines: Vec<String>| match lines.as_slice() {
            [] => "[]".to_owned(),
            _ => format!("[\n        {},\n    ]", lines.join(",\n        ")),
        };
        let unit = |Figure { id, kind, at }: &Figure| {
            format!("(id: {}, kind: {}, at: {at})", quoted(id), quoted(content.archetypes.name(*kind)))
        };
        let fields = [
            ("name", Some(quoted(&self.name))),
            ("text", (!self.text.is_empty()).then(|| quoted(&self.text))),
            ("grid", Some(format!("{:?}", self.board.grid()))),
            ("theme", self.theme.as_deref().map(quoted)),
            ("map", Some(lines(self.board.to_rows().iter().map(|row| quoted(row)).collect()))),
            ("lamps", cells(&self.lamps)),
            ("start", self.start.as_ref().map(Cell::to_string)),
            ("lair", self.lair.as_ref().map(Cell::to_string)),
            ("pois", cells(&self.pois)),
            ("units", Some(lines(self.units.iter().map(unit).collect()))),
        ];
        let fields = fields.into_iter().chain(more.into_iter().map(|(name, value)| (name, Some(value))));
        let fields = fields.filter_map(|(name, value)| Some(format!("    {name}: {},\n", value?)));
        format!("Scene(\n{})\n", fields.collect::<String>())
    }
}
