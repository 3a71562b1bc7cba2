//! Whether a review's chances come true: `cargo bench --features internals --bench chances [-- MOD]`. It fails if
//! positions given about 20, 50 or 80% are won over 15 points more or less often.

use std::path::PathBuf;
use std::process::ExitCode;

const GAMES: u64 = 200;

fn main() -> ExitCode {
    let data = std::env::args().skip(1).find(|word| !word.starts_with("--")).map(PathBuf::from);
    let sequels = ichor::internals::stated_chances(GAMES, data.as_deref()).expect("data with a wharf and a chapel");
    let mut held = true;
    for about in [20, 50, 80] {
        let near: Vec<_> = sequels.iter().filter(|(chance, _)| chance.abs_diff(about) <= 10).collect();
        let won = 100.0 * near.iter().filter(|(_, is_won)| *is_won).count() as f64 / near.len() as f64;
        println!("given about {about}%: won {won:.1}% of {} games played on", near.len());
        held &= (won - f64::from(about)).abs() <= 15.0;
    }
    if held { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
