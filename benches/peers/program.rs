//! `ichor sim` itself, run as a user would run it.

use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::Value;
use wait4::Wait4;

use crate::{Limit, Ratio};

const RUNS: u64 = 400;

struct Run {
    report: Value,
    wall: f64,
    cpu: f64,
    megabytes: f64,
}

fn run(scene: &str, runs: u64, jobs: u64) -> Run {
    let (seeds, jobs, start) = (format!("0..{runs}"), jobs.to_string(), Instant::now());
    let mut command = Command::new(env!("CARGO_BIN_EXE_ichor"));
    command.args(["sim", scene, "--json", "--seeds", &seeds, "--jobs", &jobs]).stdout(Stdio::piped());
    let mut child = command.spawn().expect("the program starts");
    let report = serde_json::from_reader(child.stdout.take().expect("it is piped")).expect("a report");
    let used = child.wait4().expect("the program ends").rusage;
    let (wall, cpu) = (start.elapsed().as_secs_f64(), (used.utime + used.stime).as_secs_f64());
    Run { report, wall, cpu, megabytes: used.maxrss as f64 / 1e6 }
}

pub fn ratios() -> Vec<Ratio> {
    let cases = [("wharf", RUNS, 1), ("wharf", RUNS, 2), ("wharf", 10 * RUNS, 1), ("hunt", RUNS / 3, 1)];
    let rounds = [(); 3].map(|()| cases.map(|(scene, runs, jobs)| run(scene, runs, jobs)));
    let best = |case: usize| rounds.iter().map(|round| &round[case]).min_by(|a, b| a.wall.total_cmp(&b.wall));
    let [one, two, tenfold, hunts] = [0, 1, 2, 3].map(|case| best(case).expect("there are rounds"));

    println!(
        "{:10}{:>6}{:>6}{:>9}{:>9}{:>7}{:>18}",
        "ichor sim", "runs", "jobs", "wall s", "CPU s", "MB", "commands/CPU s"
    );
    for ((scene, runs, jobs), Run { report, wall, cpu, megabytes }) in cases.iter().zip([one, two, tenfold, hunts]) {
        let pace = report["commands"].as_f64().expect("a count") / cpu;
        println!("{scene:10}{runs:6}{jobs:6}{wall:9.2}{cpu:9.2}{megabytes:7.1}{pace:18.0}");
    }
    assert_eq!(one.report, two.report, "the number of jobs changes the report");

    vec![
        Ratio { name: "runs", value: tenfold.cpu / one.cpu, limit: Limit::AtMost(12.0) },
        Ratio { name: "memory", value: tenfold.megabytes / one.megabytes, limit: Limit::AtMost(1.2) },
        Ratio { name: "jobs", value: one.wall / two.wall, limit: Limit::AtLeast(1.7) },
    ]
}
