//! Hunts drawn as rows of text, under the rules in `tests/data/hunt.ron`.

use super::{Sketch, TestBattle, sketch};
use crate::grid::{Cell, Grid};
use crate::rules::{Command, Event, Goal, Hunt};

/// As in [`sketch`], and `=` is trail, which runs left to right; `!` is a point of interest with these `outcomes`;
/// and `x` is the prey. Dread's limit is 200.
pub fn hunt_sketch<S: AsRef<str>>(grid: Grid, rows: &[S], outcomes: &str) -> Sketch {
    let marked = |wanted: char| {
        let marks =
            rows.iter().zip(0..).flat_map(|(row, y)| row.as_ref().chars().zip(0..).map(move |(mark, x)| (mark, x, y)));
        let mut cells: Vec<_> = marks.filter(|(mark, ..)| *mark == wanted).map(|(_, x, y)| Cell::new(x, y)).collect();
        cells.sort_by_key(|cell| cell.x);
        cells
    };
    let list = |items: Vec<String>| format!("[{}]", items.join(", "));
    let marks = marked('=');
    let stretches = marks.chunk_by(|&a, &b| grid.distance(a, b) == 1);
    let trail = list(stretches.map(|cells| list(cells.iter().map(Cell::to_string).collect())).collect());
    let sites = list(marked('!').iter().map(|at| format!("(\"spot\", {at})")).collect());
    let plain: Vec<_> = rows.iter().map(|row| row.as_ref().replace(['=', '!'], ".")).collect();
    let site = format!(r#"(name: "Spot", text: "", lies: OnTrail, choices: [(label: "Try", outcomes: [{outcomes}])])"#);
    sketch(grid, &plain)
        .file("hunt.ron", include_str!("../../tests/data/hunt.ron"))
        .file("sites/spot.ron", &site)
        .scene(&format!(r#"objective: Slay("x"), hunt: (trail: {trail}, sites: {sites}, dread_limit: 200)"#))
}

impl TestBattle {
    pub fn hunt(&self) -> Hunt {
        self.game.battle().hunt.as_ref().unwrap().clone()
    }

    pub fn is_travelling(&self) -> bool {
        self.game.battle().is_travelling()
    }

    #[track_caller]
    pub fn follow(&mut self) -> Vec<Event> {
        self.give(Command::Travel(Goal::Trail)).unwrap()
    }

    #[track_caller]
    pub fn travel(&mut self, to: (i16, i16)) -> Vec<Event> {
        self.give(Command::Travel(Goal::Cell(to.into()))).unwrap()
    }

    /// Makes the only choice at the first point of interest.
    #[track_caller]
    pub fn visit(&mut self) -> Vec<Event> {
        self.give(Command::Visit { site: 0, choice: 0 }).unwrap()
    }
}
