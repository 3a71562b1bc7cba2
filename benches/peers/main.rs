//! The planner against its peers, and how its costs scale: `cargo bench --features internals --bench peers`.
//! `docs/performance.md` explains each line. It fails if a ratio is on the wrong side of its limit.

mod extremes;
mod pairs;
mod program;
mod scale;

use std::hint::black_box;
use std::process::ExitCode;
use std::time::Instant;

use cpu_time::ThreadTime;
use ichor::internals::{Position, Scenes};

const ROUNDS: usize = 7;
/// Seven rounds of a short job can all fall within one disturbance, so a pair races for at least this many seconds.
const LONG_ENOUGH: f64 = 2.0;

enum Limit {
    AtLeast(f64),
    AtMost(f64),
    None,
}

struct Ratio {
    name: &'static str,
    value: f64,
    limit: Limit,
}

/// Seconds of this thread's processor time.
fn time(job: impl FnOnce()) -> f64 {
    let start = ThreadTime::now();
    job();
    start.elapsed().as_secs_f64()
}

/// The jobs take turns, each given the number of one of its `parts`. A job's time is the sum of each part's quickest
/// run, which a busy machine disturbs least.
fn race<const N: usize>(seconds: f64, parts: usize, mut jobs: [&mut dyn FnMut(usize); N]) -> [f64; N] {
    let (mut best, start) = ([(); N].map(|()| vec![f64::MAX; parts]), Instant::now());
    for _ in (0..usize::MAX).take_while(|&round| round < ROUNDS || start.elapsed().as_secs_f64() < seconds) {
        for (job, best) in jobs.iter_mut().zip(&mut best) {
            for (part, best) in best.iter_mut().enumerate() {
                *best = best.min(time(|| job(part)));
            }
        }
    }
    best.map(|parts| parts.iter().sum())
}

/// A job that works through `items`, in this many parts.
fn each<T, R>(items: &[T], parts: usize, mut job: impl FnMut(&T) -> R) -> impl FnMut(usize) {
    move |part| {
        let items = &items[items.len() * part / parts..items.len() * (part + 1) / parts];
        for item in items {
            drop(black_box(job(black_box(item))));
        }
    }
}

fn main() -> ExitCode {
    // First, while this process is small: a child's peak memory starts from its parent's.
    let mut ratios = program::ratios();
    ratios.extend(extremes::armies());
    ratios.extend(extremes::leaper());

    let [wharf, chapel] = ["wharf", "chapel"].map(|name| Scenes::like(name).expect("a built-in scene"));
    ratios.push(scale::level(&wharf));
    ratios.push(scale::monsters(&wharf));
    ratios.push(scale::omens(&wharf));

    let positions: Vec<_> = [wharf.battles(3), chapel.battles(3), wharf.hunts(3)].into_iter().flatten().collect();
    let actors: Vec<_> = positions.iter().filter_map(Position::actor).collect();
    println!("\n{:10}{:>10}{:>12}{:>12}", "ns each", "count", "ours", "peer");

    ratios.extend(pairs::reach(&actors));

    println!();
    let mut held = true;
    for Ratio { name, value, limit } in ratios {
        let fault = match limit {
            Limit::AtLeast(least) if value < least => format!("  should be at least {least}"),
            Limit::AtMost(most) if value > most => format!("  should be at most {most}"),
            _ => String::new(),
        };
        println!("ratio {name} {value:.*}{fault}", if value < 3.0 { 2 } else { 1 });
        held &= fault.is_empty();
    }
    if held { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
