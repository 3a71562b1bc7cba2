//! What a long save costs, as ratios taken in one run: `cargo bench --features internals --bench saves`.

use std::process::ExitCode;

use cpu_time::ThreadTime;
use ichor::internals::SaveBench;

const LENGTHS: [usize; 4] = [1, 2, 5, 10];
const SEEKS: usize = 2000;
const RUNS: usize = 3;
/// How far over its bound a ratio may come, for the noise in timing.
const NOISE: f64 = 1.25;

/// Of this thread's processor time, so that other programs do not count.
fn seconds(job: &mut dyn FnMut()) -> f64 {
    let start = ThreadTime::now();
    job();
    start.elapsed().as_secs_f64()
}

fn main() -> ExitCode {
    let (folder, chronicle) = (tempfile::tempdir().expect("a folder"), SaveBench::chronicle().expect("a chronicle"));
    let benches = LENGTHS.map(|times| SaveBench::new(&chronicle, times, folder.path()).expect("a save"));
    // The lengths take turns and the quickest run counts, which a busy machine disturbs least.
    let mut least = [[f64::MAX; 3]; LENGTHS.len()];
    for _ in 0..RUNS {
        for (bench, [open, seek, _]) in benches.iter().zip(&mut least) {
            *open = open.min(seconds(&mut || assert!(bench.open())));
            *seek = seek.min(seconds(&mut || bench.seek(SEEKS)) / SEEKS as f64);
        }
    }
    for _ in 0..RUNS {
        for (bench, [.., save]) in benches.iter().zip(&mut least) {
            let mut times = Vec::new();
            assert_eq!(bench.save_steps(|job| times.push(seconds(job))), Some(times.len()));
            times.sort_by(f64::total_cmp);
            *save = save.min(times[times.len() / 2]);
        }
    }

    println!("A won chronicle, with its steps repeated. Each cost is also given as a multiple of the first row's.");
    println!("{:>14}{:>16}{:>16}{:>16}{:>16}", "steps", "KB", "open ms", "seek µs", "save a step µs");
    let mut held = true;
    for (bench, costs) in benches.iter().zip(least) {
        let (bytes, steps) = bench.size();
        // A file carries its data only once, so its length is counted in steps.
        let growth = steps as f64 / benches[0].size().1 as f64;
        print!("{steps:8} x{growth:<4.1}{:10} x{:<4.1}", bytes / 1000, bytes as f64 / benches[0].size().0 as f64);
        for (index, (unit, bound)) in [(1e3, growth), (1e6, growth), (1e6, 1.0)].into_iter().enumerate() {
            let ratio = costs[index] / least[0][index];
            print!("{:10.0} x{ratio:<4.1}", costs[index] * unit);
            held &= ratio <= bound * NOISE;
        }
        println!();
    }
    if held { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
