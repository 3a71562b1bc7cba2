//! Seeded random clicks and keys, from every kind of screen. `ICHOR_MONKEY_INPUTS` makes it longer.

use std::process::Command;
use std::{env, fs};

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::desktop::{Desktop, ICHOR};

const USUAL_INPUTS: usize = 120;
/// Inputs to one run of xdotool. Between two, a game that has been quit is started again.
const BURST: usize = 40;
/// Those that move a game on are listed more than once.
const KEYS: &str = "Return Return Return Return Escape Tab Tab space space space Up Down Down Left Right Right n n n \
                    1 2 3 4 5 f z s t p l m h i r minus equal Home End Prior Next BackSpace Delete F3 shift+Tab ctrl+v";

fn burst(rng: &mut ChaCha8Rng, window: &str) -> String {
    let keys: Vec<_> = KEYS.split_whitespace().collect();
    let input = |_| {
        let mut point =
            || format!("mousemove --window {window} {} {}", rng.random_range(0..1280), rng.random_range(0..720));
        let (here, there) = (point(), point());
        match rng.random_range(0..20) {
            0..7 => format!("{here} click --delay 0 1"),
            7 => format!("{here} click --delay 0 {}", rng.random_range(2..=5)),
            8 => format!("{here} mousedown 1 {there} mouseup 1"),
            _ => format!("key {}", keys.choose(rng).unwrap()),
        }
    };
    (0..BURST).map(input).collect::<Vec<_>>().join(" sleep 0.06 ")
}

#[test]
#[ignore = "needs Xvfb"]
fn random_input_never_panics_hangs_or_spoils_a_save() {
    let inputs = env::var("ICHOR_MONKEY_INPUTS").map_or(USUAL_INPUTS, |count| count.parse().unwrap());
    let mut desktop = Desktop::new();
    let home = desktop.home.path().to_owned();
    assert!(Command::new(ICHOR).args(["sim", "chronicle", "--record"]).arg(&home).output().unwrap().status.success());
    let whole = fs::read_to_string(home.join("0.ichor")).unwrap();
    let third_morning =
        whole.match_indices("order:Return").nth(1).map(|(at, _)| at + whole[at..].find('\n').unwrap() + 1);
    desktop.write("town.ichor", &whole[..third_morning.unwrap()]);

    let starts = [
        "",
        "play tutorial",
        "play chapel",
        "hunt cellars",
        "lab wharf",
        "play town.ichor",
        "play 0.ichor",
        "replay 0.ichor",
    ];
    for (start, seed) in starts.into_iter().zip(0..) {
        println!("from `ichor {start}`");
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let arguments: Vec<_> = start.split_whitespace().chain(["--seed", "1"]).collect();
        desktop.open_unmodded(&arguments);
        for _ in 0..inputs.div_ceil(BURST) {
            if !desktop.send(|window| burst(&mut rng, window)) {
                desktop.open_unmodded(&arguments);
            }
        }
        desktop.assert_answers();
    }
    let saves = fs::read_dir(home.join("saves")).unwrap().map(|entry| entry.unwrap().path());
    let saves: Vec<_> = saves
        .filter(|path| path.extension().is_some_and(|it| it == "ichor"))
        .chain([home.join("town.ichor")])
        .collect();
    assert!(saves.len() > 3, "{saves:?}");
    for save in saves {
        let verdict = Command::new(ICHOR).arg("verify").arg(&save).output().unwrap();
        assert!(verdict.stdout.starts_with(b"matches") && verdict.stderr.is_empty(), "{}: {verdict:?}", save.display());
    }
}
