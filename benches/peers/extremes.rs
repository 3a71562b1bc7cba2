//! The dearest data that the limits let through: one unit with the greatest reach, and armies.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use crate::program::{median, run};
use crate::{Limit, Ratio};

const GRIDS: [&str; 2] = ["hex", "square"];
const SIDE: usize = 64;
const SQUAD: [&str; 4] = ["detective", "veteran", "occultist", "alienist"];
const MONSTERS: [&str; 5] = ["cultist", "creeper", "gunman", "deep_one", "maniac"];

/// Writes a scene on open ground, and gives its path.
fn scene(folder: &Path, units: impl Iterator<Item = (&'static str, usize, usize)>) -> String {
    let mut text = format!("Scene(name: \"Open ground\", grid: Hex, map: {:?}, units: [", vec![".".repeat(SIDE); SIDE]);
    for (id, (kind, x, y)) in units.enumerate() {
        write!(text, "(id: \"u{id}\", kind: {kind:?}, at: ({x}, {y})),").expect("a string takes any text");
    }
    let path = folder.join("open_ground.ron");
    fs::write(&path, text + "])").expect("the folder is ours");
    path.to_str().expect("a plain path").to_owned()
}

/// The leaper's whole turn, as `ichor explain` works it out, on whichever grid costs more.
pub fn leaper() -> [Ratio; 2] {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let squad = SQUAD.into_iter().zip([(24, 24), (40, 24), (24, 40), (40, 40)]).map(|(kind, (x, y))| (kind, x, y));
    let scene = scene(folder.path(), [("leaper", 32, 32)].into_iter().chain(squad));
    let data = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/peers/leaper");
    let runs = GRIDS.map(|grid| run(&["explain", &scene, "--unit", "u0", "--data", data, "--grid", grid]));
    [
        Ratio { name: "leaper_seconds", value: runs[0].cpu.max(runs[1].cpu), limit: Limit::AtMost(2.0) },
        Ratio {
            name: "leaper_megabytes",
            value: runs[0].megabytes.max(runs[1].megabytes),
            limit: Limit::AtMost(300.0),
        },
    ]
}

/// How the time of whole battles grows from 10 a side, as a power of the count.
pub fn armies() -> [Ratio; 2] {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let seconds = |count: usize, seeds: usize| {
        let ranks = |kinds: &'static [&'static str], x: fn(usize) -> usize| {
            (0..count).map(move |index| (kinds[index % kinds.len()], x(index / 25), 7 + index % 25 * 2))
        };
        let units = ranks(&SQUAD, |rank| 28 - 2 * rank).chain(ranks(&MONSTERS, |rank| 36 + 2 * rank));
        let (scene, range) = (scene(folder.path(), units), format!("0..{seeds}"));
        let both = || GRIDS.map(|grid| run(&["sim", &scene, "--grid", grid, "--seeds", &range, "--jobs", "1"]).cpu);
        median([(); 3].map(|()| both().iter().sum::<f64>() / 2.0 / seeds as f64))
    };
    let [ten, fifty, hundred] = [seconds(10, 40), seconds(50, 3), seconds(100, 2)];
    println!("A battle takes {ten:.3} s with 10 a side, {fifty:.2} s with 50 and {hundred:.2} s with 100.");
    [("armies_50", fifty, 5.0), ("armies_100", hundred, 10.0)].map(|(name, seconds, times)| Ratio {
        name,
        value: (seconds / ten).log(times),
        limit: Limit::AtMost(2.0),
    })
}
