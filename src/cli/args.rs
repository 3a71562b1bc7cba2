use std::ops::Range;
use std::path::PathBuf;
use std::sync::LazyLock;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};

use super::screens::ScreensArguments;
use super::trail::TrailArguments;
use super::tune::TuneArguments;
use crate::ai::Skill;
use crate::content::{Change, Difficulty};
use crate::dice::Seed;
use crate::files::Existing;
use crate::grid::Grid;
use crate::share::ShareCode;
use crate::sim::Recordings;
use crate::{journal, rules};

const EXAMPLES: &str = "\
Examples:
  ichor                                 open the title screen
  ichor play tutorial                   learn the game in ten minutes
  ichor chronicle --weekly              begin this week's campaign
  ichor play wharf --seed 'low tide'    go straight to a battle
  ichor ICHOR-WHARF-3NQK-8N34-B9Z5      play the game that a friend has shared
  ichor hunt caves                      follow a trail to its prey
  ichor explain chapel --unit ID        see why a monster does what it does
  ichor sim wharf --seeds 0..1000       let the computer play both sides
  ichor show monsters/NAME              print a built-in file; `ichor show` lists them
  ichor new my_mod                      start a mod, with a monster of your own
  ichor check my_mod                    find its mistakes
  ichor teach my_mod                    find the weights that meet its scenes' expectations
  ichor tune wharf --vary monsters/NAME.hp=5..40 --win-rate 60
  ichor replay 42.ichor                 watch a recording
  ichor review 42.ichor                 find the orders that cost most
  ichor verify 42.ichor                 check a recording";

pub fn version() -> &'static str {
    static VERSION: LazyLock<String> = LazyLock::new(|| {
        format!("{}\nformat {}, rules {}", env!("CARGO_PKG_VERSION"), journal::FORMAT, rules::VERSION)
    });
    &VERSION
}

/// A Lovecraftian turn-based tactics game whose monsters think in editable data.
#[derive(Parser)]
#[command(name = "ichor", version = version(), after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    pub verb: Option<Verb>,
    #[command(flatten)]
    pub options: Options,
}

#[derive(Subcommand)]
pub enum Verb {
    /// Open straight on a battle, or resume a save
    Play {
        /// A built-in scene's name, a scene file, a saved game or a share code
        #[arg(value_name = "SCENE|SAVE|CODE")]
        scene_or_save: PathBuf,
    },
    /// Open a new chronicle, the whole campaign
    Chronicle {
        /// Take the seed that everyone has this week
        #[arg(long, conflicts_with = "seed")]
        weekly: bool,
    },
    /// List the finished chronicles that verify, by seed and difficulty
    Ladder {
        /// First verify this run, and add it
        #[arg(long, value_name = "FILE")]
        add: Option<PathBuf>,
        /// Whose run that is [default: the file's name]
        #[arg(long, requires = "add")]
        name: Option<String>,
    },
    /// Open a hunt, on a generated level if no map is named
    Hunt {
        /// A generator's or a scene's name, or a .ron, .tmx or .map file
        map: Option<PathBuf>,
    },
    /// Watch a recording, and take over from any moment of it
    Replay { file: PathBuf },
    /// Open the designer's lab, which reloads a mod's files as they are saved
    Lab {
        /// A scene's name or file, or a recording [default: the first scene in the last mod, or else a built-in one]
        scene: Option<PathBuf>,
        #[command(flatten)]
        step: StepArguments,
    },
    /// Score one unit's options, then play its turn
    Explain {
        /// A built-in scene's name, a scene file or a recording
        scene: PathBuf,
        /// The unit's id in the scene [default, with --step: whoever takes the next step]
        #[arg(long, value_name = "ID", required_unless_present = "step")]
        unit: Option<String>,
        #[command(flatten)]
        step: StepArguments,
        /// List every candidate, not only the best few
        #[arg(long)]
        all: bool,
    },
    /// Play many battles, hunts or chronicles, computer against computer
    Sim(SimArguments),
    /// Let another program play the squad, over JSON lines on standard input and output
    Bot {
        /// A scene's name or file; for a hunt `hunt`, a generator or a map; or a share code
        scene: PathBuf,
        /// Keep the game in this file
        #[arg(long, value_name = "FILE")]
        record: Option<PathBuf>,
        #[command(flatten)]
        force: Force,
    },
    /// Show how the squad's chances went in a recording, and the orders that cost most
    Review {
        file: PathBuf,
        /// In a chronicle, which mission, from 1 [default: the last]
        #[arg(long, value_name = "N")]
        mission: Option<usize>,
    },
    /// Play a recording again from its seed, and compare every step
    Verify { file: PathBuf },
    /// Print a recording as prose
    Log {
        file: PathBuf,
        /// List every action and move instead, with cells and ids
        #[arg(long)]
        all: bool,
    },
    /// Lay one hunt trail across a map
    Trail(TrailArguments),
    /// Report every mistake in a mod, and what in it can never happen
    Check {
        /// A mod to lay over the built-in data and any --data
        #[arg(value_name = "DIR")]
        folder: Option<PathBuf>,
    },
    /// Write a small working mod, with comments, to start from
    New {
        /// A folder that is empty, or not there yet
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// Start from a copy of this file instead, such as monsters/NAME; may be repeated
        #[arg(long, value_name = "ID")]
        from: Vec<String>,
    },
    /// Print a data file or picture as it is in force, or list them all
    Show {
        /// Such as monsters/NAME
        id: Option<String>,
    },
    /// Check that each unit does what the mod's scenes expect of it
    Test {
        /// A mod to lay over the built-in data and any --data [default: test every scene]
        #[arg(value_name = "DIR")]
        folder: Option<PathBuf>,
    },
    /// Find the smallest change of weights that meets a mod's expectations
    Teach {
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// Put the change in the mod's files, keeping their comments and layout
        #[arg(long)]
        write: bool,
    },
    /// Find the values that give a win rate
    Tune(TuneArguments),
    /// Print a script that completes these commands in a shell
    Completions { shell: clap_complete::Shell },
    /// Print a Tiled or Moving AI map, or a generated level, as a scene
    Import {
        /// A .tmx or .map file, or a generator's name
        map: PathBuf,
    },
    /// Draw every screen to a PNG file; needs a display
    Screens(ScreensArguments),
}

#[derive(Args)]
pub struct SimArguments {
    /// A scene's name or file; for hunts `hunt`, a generator or a map; `chronicle`; or a share code
    pub scene: PathBuf,
    /// Seeds A to B-1 [default: just --seed]
    #[arg(long, value_name = "A..B", value_parser = seed_range)]
    pub seeds: Option<Range<u64>>,
    /// Write SEED.ichor there for each game
    #[arg(long, value_name = "DIR")]
    pub record: Option<PathBuf>,
    #[command(flatten)]
    pub force: Force,
    /// Play the same seeds with this mod in place of --data and --set, or with `built-in`, and compare; may be repeated
    #[arg(long, value_name = "DIR")]
    pub against: Vec<PathBuf>,
    /// Leave this recruit out of every chronicle; may be repeated
    #[arg(long, value_name = "ID")]
    pub without: Vec<String>,
    /// Also report the turns spent in each mode, and the terms that never changed a decision; slower
    #[arg(long)]
    pub brains: bool,
    #[command(flatten)]
    pub players: Players,
}

/// Where in a recording.
#[derive(Args)]
pub struct StepArguments {
    /// In a recording, begin once this many steps have been played, as the replay viewer counts them [default: 0]
    #[arg(long, value_name = "N")]
    pub step: Option<usize>,
    /// In a chronicle's recording, which mission, from 1 [default: 1]
    #[arg(long, value_name = "N")]
    pub mission: Option<usize>,
}

/// How the computer's games are played.
#[derive(Args)]
pub struct Players {
    /// Games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    /// Start each unit of a battle up to this many steps from its cell, differently for each seed
    #[arg(long, value_name = "STEPS", default_value = "0", value_parser = clap::value_parser!(u8).range(0..=5))]
    pub jitter: u8,
    /// How the squad is played
    #[arg(long, default_value = "skilled", ignore_case = true, value_parser = one_of(SQUADS))]
    pub squad: Skill,
    /// How the monsters are played
    #[arg(long, default_value = "skilled", ignore_case = true, value_parser = one_of(SKILLS))]
    pub monsters: Skill,
}

impl SimArguments {
    pub fn recordings(&self) -> Option<Recordings<'_>> {
        self.record.as_deref().map(|folder| Recordings { folder, existing: self.force.existing() })
    }
}

#[derive(Args)]
pub struct Force {
    /// Replace a file that holds something else
    #[arg(long)]
    force: bool,
}

impl Force {
    pub fn existing(&self) -> Existing {
        if self.force { Existing::Replace } else { Existing::Keep }
    }
}

#[derive(Args, Clone)]
pub struct Options {
    /// Any number, or any other text [default: a fresh one in the window, else 0]
    #[arg(long, global = true, value_name = "S", allow_negative_numbers = true)]
    pub seed: Option<Seed>,
    /// Read the map's rows as this grid
    #[arg(long, global = true, ignore_case = true, value_parser = one_of(GRIDS))]
    pub grid: Option<Grid>,
    /// A mod's folder or zip, to lay over the built-in data; may be repeated
    #[arg(long, global = true, value_name = "DIR")]
    pub data: Vec<PathBuf>,
    /// Change one value of the data, as in monsters/NAME.hp=30; may be repeated
    #[arg(long, global = true, value_name = "PATH=VALUE")]
    pub set: Vec<Change>,
    /// The mods turned on in the window.
    #[arg(skip)]
    pub enabled: Vec<PathBuf>,
    /// The share code that was given in place of a scene.
    #[arg(skip)]
    pub code: Option<ShareCode>,
    /// Changes the monsters' HP and how loosely they pick, never the dice
    #[arg(long, global = true, default_value = "normal", ignore_case = true, value_parser = one_of(DIFFICULTIES))]
    pub difficulty: Difficulty,
    /// A chronicle's tier; each adds one rule to those below it
    #[arg(long, global = true, value_name = "N", default_value_t = 0)]
    pub tier: usize,
    /// Print one JSON object
    #[arg(long, global = true)]
    pub json: bool,
}

const SKILLS: &[(&str, Skill)] = &[("skilled", Skill::Skilled), ("naive", Skill::Naive)];
const SQUADS: &[(&str, Skill)] = &[SKILLS[0], SKILLS[1], ("expert", Skill::Expert)];
const GRIDS: &[(&str, Grid)] = &[("hex", Grid::Hex), ("square", Grid::Square)];
const DIFFICULTIES: &[(&str, Difficulty)] = &[
    (Difficulty::Story.name(), Difficulty::Story),
    (Difficulty::Normal.name(), Difficulty::Normal),
    (Difficulty::Hard.name(), Difficulty::Hard),
];

fn one_of<T: Copy + Send + Sync>(choices: &'static [(&'static str, T)]) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|(name, _)| *name)).try_map(move |given| {
        choices
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(&given))
            .map(|(_, value)| *value)
            .ok_or("not a choice")
    })
}

fn seed_range(text: &str) -> Result<Range<u64>, &'static str> {
    let ends = text.split_once("..").and_then(|(first, end)| first.trim().parse().ok().zip(end.trim().parse().ok()));
    match ends {
        Some((first, end)) if first < end => Ok(first..end),
        Some(_) => Err("the range is empty: its end is left out, so it must be above its start"),
        None => Err("write two whole numbers, such as 0..100"),
    }
}
