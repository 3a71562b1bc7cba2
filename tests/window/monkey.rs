//! Seeded random clicks and keys, from every kind of screen. `ICHOR_MONKEY_INPUTS` is how many each one gets.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::desktop::{Desktop, ICHOR, wait_for};
use super::grey::Grey;

const USUAL_INPUTS: usize = 120;
/// Inputs to one run of xdotool. Between two, a game that has been quit, or a sheet that has been left, is opened again.
const BURST: usize = 40;
/// Those that move a game on are listed more than once.
const KEYS: &str = "Return Return Return Return Escape Tab Tab space space space Up Down Down Left Right Right n n n \
                    1 2 3 4 5 f g z s t p l m h i r c e v w a d minus equal Home End Prior Next BackSpace Delete F3 shift+Tab ctrl+v";

const COMMANDS: [&str; 9] = [
    "",
    "play tutorial",
    "play chapel",
    "hunt cellars",
    "lab wharf",
    "chronicle",
    "play town.ichor",
    "play 0.ichor",
    "replay 0.ichor",
];
/// The screens that no command opens, and the keys that lead to each from the title.
const SHEETS: [(&str, &[&str]); 5] = [
    ("settings", &["Escape", "Left", "Return"]),
    ("help", &["Escape", "Left", "Left", "Return"]),
    ("library", &["Escape", "Right", "Right", "Return"]),
    ("bestiary", &["Escape", "Right", "Right", "Right", "Return"]),
    ("ladder", &["Escape", "Right", "Right", "Right", "Right", "Return"]),
];

struct Monkey {
    desktop: Desktop,
    rng: ChaCha8Rng,
    inputs: usize,
    /// Each save, at each length at which it has been verified.
    verified: BTreeSet<(PathBuf, u64)>,
}

impl Monkey {
    /// `sheet` is the keys that lead on from where `command` opens, and a picture of where they lead.
    fn visit(&mut self, command: &str, sheet: Option<(&[&str], &Grey)>) {
        let mut is_there = false;
        for _ in 0..self.inputs.div_ceil(BURST) {
            if !is_there {
                self.open(command, sheet);
            }
            is_there = self.desktop.send(|window| burst(&mut self.rng, window))
                && sheet.is_none_or(|(_, picture)| self.shows(picture));
        }
        self.desktop.assert_answers();
        self.desktop.close();
        self.verify_saves();
    }

    fn open(&mut self, command: &str, sheet: Option<(&[&str], &Grey)>) {
        self.desktop.close();
        // Keys that the monkey has rebound would leave it unable to play.
        let _ = fs::remove_file(self.desktop.home.path().join("settings.ron"));
        self.desktop.open_unmodded(&command.split_whitespace().chain(["--seed", "1"]).collect::<Vec<_>>());
        if let Some((keys, picture)) = sheet {
            self.desktop.keys(keys);
            wait_for(&format!("the sheet that {keys:?} lead to"), || self.shows(picture));
        }
    }

    /// By the letters of its heading.
    fn shows(&self, sheet: &Grey) -> bool {
        let [wanted, shown] = [sheet, &self.desktop.picture()].map(|picture| picture.patch(540..740, 40..124));
        let letters: Vec<_> = wanted.into_iter().zip(shown).filter(|&(wanted, _)| wanted > 210).collect();
        letters.len() > 100 && letters.iter().all(|&(_, shown)| shown > 150)
    }

    fn verify_saves(&mut self) {
        let home = self.desktop.home.path();
        let files = fs::read_dir(home.join("saves")).into_iter().flatten().map(|entry| entry.unwrap().path());
        for save in
            files.filter(|path| path.extension().is_some_and(|it| it == "ichor")).chain([home.join("town.ichor")])
        {
            if self.verified.insert((save.clone(), save.metadata().unwrap().len())) {
                let verdict = Command::new(ICHOR).arg("verify").arg(&save).output().unwrap();
                assert!(
                    verdict.stdout.starts_with(b"matches") && verdict.stderr.is_empty(),
                    "{}: {verdict:?}",
                    save.display()
                );
            }
        }
    }
}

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
    let desktop = Desktop::new();
    let home = desktop.home.path().to_owned();
    assert!(Command::new(ICHOR).args(["sim", "chronicle", "--record"]).arg(&home).output().unwrap().status.success());
    let whole = fs::read_to_string(home.join("0.ichor")).unwrap();
    let third_morning =
        whole.match_indices("order:Return").nth(1).map(|(at, _)| at + whole[at..].find('\n').unwrap() + 1);
    desktop.write("town.ichor", &whole[..third_morning.unwrap()]);

    let pictures = desktop.drawn(SHEETS.map(|(name, _)| name));
    let mut monkey = Monkey { desktop, rng: ChaCha8Rng::seed_from_u64(0), inputs, verified: BTreeSet::new() };
    for command in COMMANDS {
        println!("from `ichor {command}`");
        monkey.visit(command, None);
    }
    for ((name, keys), picture) in SHEETS.into_iter().zip(&pictures) {
        println!("from the {name} screen");
        monkey.visit("", Some((keys, picture)));
    }
    assert!(monkey.verified.len() > 4, "{:?}", monkey.verified);
}
