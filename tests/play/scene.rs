//! Small scenes drawn as pictures, and one unit's turn in them.

use std::fmt::Write;

use serde_json::Value;
use tempfile::NamedTempFile;

use crate::{GRIDS, ichor};

const DESIGNS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/play/designs");

/// A letter in a picture is a unit of this kind, and its id. A second of the same letter is `x2`, and so on.
const CAST: [(char, &str); 24] = [
    ('A', "alienist"),
    ('B', "bootlegger"),
    ('D', "detective"),
    ('O', "occultist"),
    ('R', "reporter"),
    ('V', "veteran"),
    ('c', "creeper"),
    ('e', "deep_one"),
    ('g', "gunman"),
    ('l', "tendril"),
    ('m', "maniac"),
    ('n', "cantor"),
    ('p', "priestess"),
    ('s', "skitter"),
    ('u', "cultist"),
    ('w', "wisp"),
    ('z', "sleeper"),
    ('F', "firebrand"),
    ('b', "warlord"),
    ('h', "healer"),
    ('j', "pack_hunter"),
    ('t', "sentry"),
    ('x', "effigy"),
    ('y', "coward"),
];

pub type Cell = (i64, i64);

#[derive(Clone, Debug)]
struct Unit {
    id: String,
    kind: &'static str,
    at: Cell,
    fields: String,
}

#[derive(Clone, Debug)]
pub struct Scene {
    pub grid: &'static str,
    map: Vec<String>,
    units: Vec<Unit>,
    fields: String,
}

/// The picture on each grid. Everything outside it is wall.
pub fn scenes(picture: &[&str]) -> [Scene; 2] {
    let (mut map, mut units) = (vec![String::new(); picture.len()], Vec::<Unit>::new());
    for (y, row) in picture.iter().enumerate() {
        for (x, mark) in row.chars().enumerate() {
            let kind = CAST.iter().find(|(letter, _)| *letter == mark).map(|(_, kind)| *kind);
            map[y].push(if kind.is_some() { '.' } else { mark });
            if let Some(kind) = kind {
                let earlier = units.iter().filter(|unit| unit.kind == kind).count();
                let id = if earlier == 0 { mark.to_string() } else { format!("{mark}{}", earlier + 1) };
                units.push(Unit { id, kind, at: (x as i64, y as i64), fields: String::new() });
            }
        }
    }
    GRIDS.map(|grid| Scene { grid, map: map.clone(), units: units.clone(), fields: String::new() })
}

impl Scene {
    /// Sets a unit's fields, such as `hp: 3`.
    pub fn with(&self, id: &str, fields: &str) -> Self {
        let mut scene = self.clone();
        fields.clone_into(&mut scene.unit(id).fields);
        scene
    }

    pub fn moved(&self, id: &str, to: Cell) -> Self {
        let mut scene = self.clone();
        scene.unit(id).at = to;
        scene
    }

    /// Sets the scene's own fields, such as its clock.
    pub fn and(&self, fields: &str) -> Self {
        Self { fields: fields.to_owned(), ..self.clone() }
    }

    pub fn turn(&self, id: &str) -> Turn {
        self.seeded_turn(id, 0)
    }

    pub fn seeded_turn(&self, id: &str, seed: u64) -> Turn {
        let (file, seed) = (self.file(), seed.to_string());
        let path = file.path().to_str().unwrap();
        let answer = ichor(&["explain", path, "--unit", id, "--seed", &seed, "--grid", self.grid, "--data", DESIGNS]);
        Turn { grid: self.grid, actor: id.to_owned(), answer }
    }

    /// The whole battle, turn by turn.
    pub fn battle(&self) -> Vec<Vec<String>> {
        crate::turns(&[self.file().path().to_str().unwrap(), "--grid", self.grid, "--data", DESIGNS], 0)
    }

    fn unit(&mut self, id: &str) -> &mut Unit {
        self.units.iter_mut().find(|unit| unit.id == id).unwrap()
    }

    fn file(&self) -> NamedTempFile {
        let mut text = format!("(name: \"Test\", grid: Square, map: {:?}, units: [", self.map);
        for Unit { id, kind, at, fields } in &self.units {
            write!(text, "(id: {id:?}, kind: {kind:?}, at: {at:?}, {fields}),").unwrap();
        }
        let file = NamedTempFile::with_suffix(".ron").unwrap();
        std::fs::write(&file, format!("{text}], {})", self.fields)).unwrap();
        file
    }
}

pub struct Turn {
    grid: &'static str,
    actor: String,
    pub answer: Value,
}

impl Turn {
    /// Each ability used, with the unit that it was aimed at, if any: `bite O`, `roar`.
    pub fn ability_uses(&self) -> Vec<String> {
        let ability_use = |step: &Value| {
            let ability = step["ability"].as_str()?;
            Some(step["target"].as_str().map_or(ability.to_owned(), |target| format!("{ability} {target}")))
        };
        self.answer["turn"].as_array().unwrap().iter().filter_map(ability_use).collect()
    }

    pub fn did(&self, ability_use: &str) -> bool {
        self.ability_uses().iter().any(|done| done.starts_with(ability_use))
    }

    /// The first use of an ability, as in [`Turn::ability_uses`].
    #[track_caller]
    pub fn first(&self, ability: &str) -> String {
        self.ability_uses()
            .into_iter()
            .find(|ability_use| ability_use.starts_with(ability))
            .unwrap_or_else(|| panic!("{self}"))
    }

    /// Where the actor ended.
    pub fn end(&self) -> Cell {
        self.at(&self.actor)
    }

    #[track_caller]
    pub fn at(&self, id: &str) -> Cell {
        serde_json::from_value(self.answer["after"][id]["at"].clone()).unwrap_or_else(|_| panic!("{self}"))
    }

    /// Zero for the dead.
    pub fn hp(&self, id: &str) -> i64 {
        self.answer["after"][id]["hp"].as_i64().unwrap_or(0)
    }

    pub fn sanity(&self, id: &str) -> i64 {
        self.answer["after"][id]["sanity"].as_i64().unwrap()
    }

    /// The steps between two units afterwards, on an empty board.
    pub fn gap(&self, a: &str, b: &str) -> i64 {
        let ((ax, ay), (bx, by)) = (self.at(a), self.at(b));
        let (dx, dy) = (bx - ax, by - ay);
        let slant = dx - (by / 2 - ay / 2);
        if self.grid == "hex" { slant.abs().max(dy.abs()).max((slant + dy).abs()) } else { dx.abs().max(dy.abs()) }
    }
}

impl std::fmt::Display for Turn {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "on {}, {} played {}, leaving {}", self.grid, self.actor, self.answer["turn"], self.answer["after"])
    }
}
