//! `ichor sim`.

mod brains;
mod chronicles;
mod json;
mod odds;
mod text;

use std::ops::RangeInclusive;
use std::path::PathBuf;

use indicatif::ProgressBar;
pub use json::rounded;

use super::args::{Options, SimArguments};
use super::inputs::{CHRONICLE, Subject, is_word};
use super::{Answer, json_line, progress};
use crate::content::printable;
use crate::dice::Seed;
use crate::game::HuntSetup;
use crate::replay::Mode;
use crate::rules::Mission;
use crate::sim::simulate;
use crate::workshop::study_brains;

/// What `--against` takes for no mod at all.
const BUILT_IN: &str = "built-in";

pub fn run(arguments: &SimArguments, options: &Options) -> anyhow::Result<Answer> {
    let Seed(only) = options.seed.unwrap_or_default();
    let seeds = arguments.seeds.clone().map_or(only..=only, |seeds| seeds.start..=seeds.end - 1);
    if is_word(&arguments.scene, CHRONICLE) || options.code.as_ref().is_some_and(|code| code.mode == Mode::Chronicle) {
        return Ok(chronicles::run(arguments, options, &seeds)?.into());
    }
    anyhow::ensure!(arguments.without.is_empty(), "--without is only for `ichor sim chronicle`");
    let players = &arguments.players;

    // Both versions are loaded first, so that a mistake in the second does not waste the first's games.
    let subject = options.subject(&arguments.scene)?;
    let other = against(arguments, options, |options| options.subject(&arguments.scene))?;
    let progress = progress_bar(&seeds, 1 + u64::from(other.is_some()) + u64::from(arguments.brains))?;
    let setup = |subject: &Subject, seed| {
        progress.inc(1);
        players.setup(subject, seed)
    };
    let content = |subject: &Subject| {
        let (Subject::Battle(Mission { content, .. }) | Subject::Hunt(HuntSetup { content, .. })) = subject;
        content.clone()
    };
    let play =
        |it: &Subject, record| simulate(|seed| setup(it, seed), &content(it), seeds.clone(), players.jobs(), record);
    let report = play(&subject, arguments.recordings())?;
    let against = other.map(|other| play(&other, None)).transpose()?;
    let study = || study_brains(|seed| setup(&subject, seed), &content(&subject), seeds.clone(), players.jobs());
    let uses = arguments.brains.then(study).transpose()?;

    if options.json {
        let mut object = json::report(&report, against.as_ref());
        if let Some(uses) = &uses {
            object["brains"] = brains::json(uses);
        }
        return Ok(json_line(&object)?.into());
    }
    let (title, noun) = match &subject {
        Subject::Battle(mission) => (mission.scene().name.as_str(), "battle"),
        Subject::Hunt(_) => ("The hunt", "hunt"),
    };
    let hint = "--brains adds the turns spent in each mode, and the terms that never changed a decision.\n";
    let text = text::report(title, noun, &report, against.as_ref(), &version_names(arguments, options));
    Ok((text + &uses.map_or_else(|| hint.to_owned(), |uses| brains::text(&uses))).into())
}

/// What this data, and that of `--against`, are called.
fn version_names(arguments: &SimArguments, options: &Options) -> [String; 2] {
    let name = |mods: &[PathBuf]| match mods {
        [] => "the built-in data".to_owned(),
        _ => printable(&mods.iter().map(|root| root.to_string_lossy()).collect::<Vec<_>>().join(" and ")),
    };
    [name(&options.data) + if options.set.is_empty() { "" } else { " and --set" }, name(&other_mods(arguments))]
}

fn other_mods(arguments: &SimArguments) -> Vec<PathBuf> {
    arguments.against.iter().filter(|root| root.exists() || !is_word(root, BUILT_IN)).cloned().collect()
}

/// Loads the other version of the data, if one was given.
fn against<T>(
    arguments: &SimArguments,
    options: &Options,
    load: impl Fn(&Options) -> anyhow::Result<T>,
) -> anyhow::Result<Option<T>> {
    let other = (!arguments.against.is_empty())
        .then(|| load(&Options { data: other_mods(arguments), set: Vec::new(), ..options.clone() }));
    other.transpose().map_err(|error| {
        if error.is::<crate::content::Problems>() { error } else { error.context("in the data given by --against") }
    })
}

fn progress_bar(seeds: &RangeInclusive<u64>, passes: u64) -> anyhow::Result<ProgressBar> {
    progress::bar((seeds.end() - seeds.start() + 1).saturating_mul(passes))
}
