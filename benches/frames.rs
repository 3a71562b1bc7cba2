//! What a frame costs, as ratios taken in one run: `xvfb-run cargo bench --features internals --bench frames`.

use std::process::ExitCode;

use ichor::internals::FrameTimes;

const MOST_TEXTURES: f64 = 4.0;
const MOST_FOR_A_HUGE_MAP: f64 = 1.5;

fn main() -> ExitCode {
    let times = FrameTimes::measure().expect("a display");
    let rows = [
        ("a battle, aiming", times.aiming, "one texture", times.texture, MOST_TEXTURES),
        ("the monsters' turn", times.monsters_turn, "one texture", times.texture, MOST_TEXTURES),
        ("a 512x512 hunt", times.huge_hunt, "a usual hunt", times.hunt, MOST_FOR_A_HUGE_MAP),
    ];
    println!("{:20}{:>7}  {:14}{:>7}{:>7}{:>7}", "a frame of", "ms", "against", "ms", "ratio", "limit");
    for (name, time, other, base, limit) in rows {
        println!("{name:20}{:7.1}  {other:14}{:7.1}{:7.2}{limit:7.1}", time * 1e3, base * 1e3, time / base);
    }
    let held = rows.iter().all(|(_, time, _, base, limit)| time / base <= *limit);
    if held { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
