//! What trails and levels cost, as ratios taken in one run: `cargo bench --features internals --bench levels`.

use std::process::ExitCode;
use std::time::Instant;

use ichor::internals::LevelBench;

const SEEDS: u64 = 60;
const MOST_SEARCHES: f64 = 100.0;
const AREAS: [f64; 4] = [1.0, 2.0, 5.0, 10.0];

/// The quickest of a few runs, in seconds, which a busy machine disturbs least.
fn time(job: &mut dyn FnMut()) -> f64 {
    let run = |_| {
        let start = Instant::now();
        job();
        start.elapsed().as_secs_f64()
    };
    (0..3).map(run).fold(f64::MAX, f64::min)
}

fn main() -> ExitCode {
    let mut benches = LevelBench::all();
    let mut held = !benches.is_empty();

    println!("A trail's cost in shortest-path searches, over {SEEDS} levels (the limit is {MOST_SEARCHES})");
    println!("{:16}{:>10}{:>10}{:>8}{:>8}", "", "search µs", "trail µs", "ratio", "worst");
    for (name, bench) in &benches {
        let times: Vec<_> = (0..SEEDS).map(|seed| bench.search_and_trail(seed, time).expect("a level")).collect();
        let [search, trail] = [0, 1].map(|job| times.iter().map(|pair| pair[job]).sum::<f64>() * 1e6 / SEEDS as f64);
        let worst = times.iter().map(|[search, trail]| trail / search).fold(0.0, f64::max);
        println!("{name:16}{search:10.0}{trail:10.0}{:8.1}{worst:8.1}", trail / search);
        held &= trail / search <= MOST_SEARCHES;
    }

    println!("\nTime to make a level, as a multiple of the usual size's, by area");
    println!("{:16}{:>10}{}", "", "usual ms", AREAS.map(|area| format!("{:>8}", format!("x{area}"))).concat());
    for (name, bench) in &mut benches {
        let (columns, rows) = bench.size();
        let times = AREAS.map(|area| {
            let scaled = |side: i16| (f64::from(side) * area.sqrt()).round() as i16;
            bench.resize((scaled(columns), scaled(rows)));
            (0..SEEDS).map(|seed| time(&mut || assert!(bench.make(seed)))).sum::<f64>() * 1e3 / SEEDS as f64
        });
        println!("{name:16}{:10.1}{}", times[0], times.map(|time| format!("{:8.1}", time / times[0])).concat());
    }
    if held { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
