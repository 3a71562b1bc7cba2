//! `ichor sim` itself, run as a user would run it.

use std::io::BufReader;
use std::ops::Range;
use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::Value;
use wait4::Wait4;

use crate::{Limit, Ratio};

const RUNS: u64 = 200;

pub struct Run {
    report: Value,
    wall: f64,
    pub cpu: f64,
    pub megabytes: f64,
}

fn sim(scene: &str, seeds: Range<u64>, jobs: u64) -> Run {
    run(&["sim", scene, "--seeds", &format!("{seeds:?}"), "--jobs", &jobs.to_string()])
}

pub fn run(arguments: &[&str]) -> Run {
    let (mut command, start) = (Command::new(env!("CARGO_BIN_EXE_ichor")), Instant::now());
    command.args(arguments).arg("--json").stdout(Stdio::piped());
    let mut child = command.spawn().expect("the program starts");
    let report = serde_json::from_reader(BufReader::new(child.stdout.take().expect("it is piped"))).expect("a report");
    let used = child.wait4().expect("the program ends").rusage;
    let (wall, cpu) = (start.elapsed().as_secs_f64(), (used.utime + used.stime).as_secs_f64());
    Run { report, wall, cpu, megabytes: used.maxrss as f64 / 1e6 }
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// A shared machine's speed drifts, so each ratio is between runs made one after the other, and is a median of several.
pub fn ratios() -> Vec<Ratio> {
    let tenths = |parts: Range<u64>| parts.map(|part| sim("wharf", part * RUNS..(part + 1) * RUNS, 1));
    let rounds = [(); 3].map(|()| {
        let (mut short, long) = (tenths(0..5).collect::<Vec<_>>(), sim("wharf", 0..10 * RUNS, 1));
        short.extend(tenths(5..10));
        (short, long)
    });
    let growth = |cost: fn(&Run) -> f64| {
        median(
            rounds.iter().map(|(short, long)| cost(long) / (short.iter().map(cost).sum::<f64>() / short.len() as f64)),
        )
    };
    let speedups = [(); 9].map(|()| {
        let [one, two] = [1, 2].map(|jobs| sim("wharf", 0..3 * RUNS, jobs));
        assert_eq!(one.report, two.report, "the number of jobs changes the report");
        one.wall / two.wall
    });

    let pace = |run: &Run| run.report["commands"].as_f64().expect("a count") / run.cpu;
    println!(
        "ichor sim plays {:.0} commands a CPU-second on the wharf, in {:.1} MB, and {:.0} in hunts.",
        median(rounds.iter().map(|(_, long)| pace(long))),
        rounds[0].1.megabytes,
        median([(); 3].map(|()| pace(&sim("hunt", 0..RUNS, 1)))),
    );
    vec![
        Ratio { name: "runs", value: growth(|run| run.cpu), limit: Limit::AtMost(12.0) },
        Ratio { name: "memory", value: growth(|run| run.megabytes), limit: Limit::AtMost(1.2) },
        Ratio { name: "jobs", value: median(speedups), limit: Limit::AtLeast(1.7) },
    ]
}
