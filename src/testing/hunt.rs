//! Hunts drawn as rows of text, under the rules in `tests/data/hunt.ron`.

use super::{Sketch, TestBattle, sketch};
use crate::grid::{Cell, Grid};
use crate::rules::{Command, Event, Goal, Hunt};

/// As in [`sketch`], and `=` is trail, which runs left to right; `!` is a point of interest with these `outcomes`;
/// and `x` is the prey. Dread's limit is 200.
pub fn hunt_sketch<S: AsRef<str>>(grid: Grid, rows: &[S], outcomes: &str) -> Sketch {
    drawn(grid, rows, outcomes, "").file("hunt.ron", include_str!("../../tests/data/hunt.ron"))
}

/// The same with stealth, under the rules in `tests/data/chase.ron`. `L` is the lair, and `H` the haunt.
pub fn chase_sketch(grid: Grid, rows: &[&str], outcomes: &str) -> Sketch {
    let place = |field, wanted| {
        let (y, x) = rows.iter().enumerate().find_map(|(y, row)| Some((y, row.find(wanted)?)))?;
        Some(format!("{field}: ({x}, {y}),"))
    };
    let fields: String = place("lair", 'L').into_iter().chain(place("haunt", 'H')).collect();
    let plain: Vec<_> = rows.iter().map(|row| row.replace('L', ".").replace('H', "=")).collect();
    with_chase_rules(drawn(grid, &plain, outcomes, &(fields + "stealth: true")))
}

/// The trail runs along the bottom row from (1, 4) to (20, 4), and forks at (3, 4). The first branch is the longer, by
/// the top row, where `~` holds no prints, and meets the other at (15, 4). `!` is a point of interest with these `outcomes`.
pub fn fork_sketch(grid: Grid, top: &str, bottom: &str, outcomes: &str) -> Sketch {
    let walls = "###.###########.#########";
    let rows = [&format!("###{top}#########"), walls, walls, walls, &format!("D...{bottom}......###x")];
    let list = |cells: Vec<(i32, i32)>| format!("{cells:?}");
    let row = |columns: std::ops::RangeInclusive<i32>, y| columns.map(|x| (x, y)).collect::<Vec<_>>();
    let longer = [vec![(3, 3), (3, 2), (3, 1)], row(3..=15, 0), vec![(15, 1), (15, 2), (15, 3)]].concat();
    let stretches = longer.split(|&(x, y)| y == 0 && top.as_bytes()[x as usize - 3] == b'~');
    let printed: Vec<_> = stretches.filter(|cells| !cells.is_empty()).collect();
    let [before, shorter, after] = [row(1..=3, 4), row(4..=14, 4), row(15..=20, 4)].map(list);
    let branches = format!("[(cells: {longer:?}, trail: {printed:?}), (cells: {shorter}, trail: [{shorter}])]");
    let layout = format!("trail: [{before}, {after}], forks: [(after: 1, branches: {branches})], stealth: true");
    with_chase_rules(drawn(grid, &rows, outcomes, &layout))
}

impl Sketch {
    /// Gives the forks one passage for each list of outcomes, named by that list.
    pub fn passages(self, outcomes: &[&str]) -> Self {
        let passages: Vec<_> = outcomes.iter().map(|it| format!("(name: {it:?}, outcomes: [{it}])")).collect();
        let field = format!("trades: [], passages: [{}]", passages.join(", "));
        self.file("hunt.ron", &include_str!("../../tests/data/chase.ron").replace("trades: []", &field))
    }
}

fn with_chase_rules(sketch: Sketch) -> Sketch {
    sketch
        .file("hunt.ron", include_str!("../../tests/data/chase.ron"))
        .file("trails.ron", include_str!("../../tests/data/chronicle/trails.ron"))
}

/// `layout` holds more of the hunt's fields, and its trail if none is drawn.
fn drawn<S: AsRef<str>>(grid: Grid, rows: &[S], outcomes: &str, layout: &str) -> Sketch {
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
    let trail = if layout.contains("trail:") { String::new() } else { format!("trail: {trail},") };
    sketch(grid, &plain)
        .file("sites/spot.ron", &site)
        .scene(&format!(r#"objective: Slay("x"), hunt: ({trail} sites: {sites}, dread_limit: 200, {layout})"#))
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
