//! Scenes drawn as rows of text, over the frozen data in `tests/data/base`.

use std::fmt::Write;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use super::TestBattle;
use crate::content::{Content, Difficulty, Sources};
use crate::dice::Seed;
use crate::game::Game;
use crate::grid::Grid;
use crate::journal::Setup;
use crate::rules::Mission;

/// A letter is a unit on floor, and is also its id. A letter's second unit is `x2`, its third `x3`.
const LEGEND: [(char, &str); 14] = [
    ('D', "detective"),
    ('V', "veteran"),
    ('O', "occultist"),
    ('A', "alienist"),
    ('c', "cultist"),
    ('g', "gunman"),
    ('r', "creeper"),
    ('e', "deep_one"),
    ('m', "maniac"),
    ('p', "priestess"),
    ('w', "wisp"),
    // Has a knife and no brain.
    ('x', "dummy"),
    // Whatever the test defines with `Sketch::subject` or `Sketch::hero`.
    ('s', "subject"),
    ('H', "hero"),
];

pub fn frozen() -> Sources {
    static FROZEN: LazyLock<Sources> = LazyLock::new(|| {
        let mut sources = Sources::default();
        sources.add_mod(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/base")).unwrap();
        sources.mods.clear();
        sources
    });
    FROZEN.clone()
}

#[derive(Clone)]
pub struct Sketch {
    grid: Grid,
    map: Vec<String>,
    /// Each unit's id, and the rest of its fields.
    units: Vec<(String, String)>,
    fields: String,
    pub sources: Sources,
    seed: Seed,
    difficulty: Difficulty,
}

pub fn sketch<S: AsRef<str>>(grid: Grid, rows: &[S]) -> Sketch {
    let (mut map, mut units) = (Vec::new(), Vec::<(String, String)>::new());
    for (y, row) in rows.iter().enumerate() {
        let ground = row.as_ref().chars().enumerate().map(|(x, mark)| {
            let Some((_, kind)) = LEGEND.iter().find(|(letter, _)| *letter == mark) else { return mark };
            let id = match units.iter().filter(|(id, _)| id.starts_with(mark)).count() {
                0 => mark.to_string(),
                earlier => format!("{mark}{}", earlier + 1),
            };
            units.push((id, format!("kind: {kind:?}, at: ({x}, {y})")));
            '.'
        });
        map.push(ground.collect());
    }
    Sketch { grid, map, units, fields: String::new(), sources: frozen(), seed: Seed(0), difficulty: Difficulty::Normal }
}

impl Sketch {
    /// Adds fields, such as `hp: 3`, to one unit's placement.
    pub fn with(mut self, id: &str, fields: &str) -> Self {
        let (_, placement) = self.units.iter_mut().find(|(known, _)| known == id).expect("no such unit");
        write!(placement, ", {fields}").unwrap();
        self
    }

    /// Adds fields, such as `clock`, to the scene.
    pub fn scene(mut self, fields: &str) -> Self {
        write!(self.fields, "{fields},").unwrap();
        self
    }

    pub fn file(mut self, path: &str, text: &str) -> Self {
        self.sources.insert(path, path, text.to_owned()).expect("not a data file's path");
        self
    }

    /// Defines the monster `s`.
    pub fn subject(self, fields: &str) -> Self {
        self.file("monsters/subject.ron", &format!("(name: \"Subject\", {fields})"))
    }

    /// Lays the example mod over the data, and makes the monster `s` one of its kinds.
    pub fn classic(mut self, kind: &str) -> Self {
        self.sources.add_mod(&Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/classics")).unwrap();
        self.subject(&format!("extends: {kind:?}"))
    }

    /// Makes one unit another kind.
    pub fn kind(mut self, id: &str, kind: &str) -> Self {
        let (_, placement) = self.units.iter_mut().find(|(known, _)| known == id).expect("no such unit");
        *placement = format!("kind: {kind:?}, {}", placement.split_once(", ").expect("a kind comes first").1);
        self
    }

    /// Defines an ability of 1 AP.
    pub fn ability(self, id: &str, fields: &str) -> Self {
        self.file(&format!("abilities/{id}.ron"), &format!("(name: {id:?}, ap: 1, {fields})"))
    }

    /// Defines the investigator `H`.
    pub fn hero(self, fields: &str) -> Self {
        self.file("investigators/hero.ron", &format!("(name: \"Hero\", {fields})"))
    }

    /// Leaves only the affliction with this id to be drawn.
    pub fn affliction(self, id: &str) -> Self {
        let mut sources = Sources::default();
        for file in self.sources.iter().filter(|file| !file.path.starts_with("afflictions/") || file.path.contains(id))
        {
            sources.insert(&file.path, &file.origin, file.text.clone());
        }
        Self { sources, ..self }
    }

    /// Stages the scene on the game's own data instead of the frozen set.
    pub fn shipped(self) -> Self {
        Self { sources: Sources::built_in(), ..self }
    }

    /// Gives it the frozen, and smaller, search of `tests/data/expert.ron`.
    pub fn with_expert_rules(self) -> Self {
        self.file("expert.ron", include_str!("../../tests/data/expert.ron"))
    }

    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Seed(seed), ..self }
    }

    pub fn difficulty(self, difficulty: Difficulty) -> Self {
        Self { difficulty, ..self }
    }

    /// The data, with this scene as `scenes/sketch.ron`.
    pub fn all_sources(&self) -> Sources {
        let Self { grid, map, fields, .. } = self;
        let units: Vec<_> = self.units.iter().map(|(id, fields)| format!("(id: {id:?}, {fields})")).collect();
        let text =
            format!("(name: \"Sketch\", grid: {grid:?}, map: {map:#?},\nunits: [{}], {fields})", units.join(",\n"));
        self.clone().file("scenes/sketch.ron", &text).sources
    }

    pub fn setup(&self) -> Setup {
        let content = Arc::new(Content::load(self.all_sources()).unwrap_or_else(|problems| panic!("{problems}")));
        let scene = content.scenes.find("sketch").unwrap();
        Setup::new(Mission { difficulty: self.difficulty, ..Mission::new(content, scene) }, self.seed)
    }

    pub fn begin(&self) -> TestBattle {
        TestBattle::from(Game::new(self.setup()))
    }

    pub fn record(&self) -> TestBattle {
        TestBattle::from(Game::recorded(self.setup()))
    }
}
