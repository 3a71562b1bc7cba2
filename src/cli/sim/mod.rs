//! `ichor sim`.

mod chronicles;
mod json;
mod odds;
mod text;

use std::ops::RangeInclusive;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::args::{Options, SimArguments};
use super::inputs::{CHRONICLE, Subject, is_word};
use super::{Answer, json_line};
use crate::dice::Seed;
use crate::game::HuntSetup;
use crate::journal::Setup;
use crate::rules::Mission;
use crate::sim::{Battles, Recordings, Report, simulate};

pub fn run(arguments: &SimArguments, options: &Options) -> anyhow::Result<Answer> {
    let Seed(only) = options.seed.unwrap_or_default();
    let seeds = arguments.seeds.clone().map_or(only..=only, |seeds| seeds.start..=seeds.end - 1);
    if is_word(&arguments.scene, CHRONICLE) {
        return Ok(chronicles::run(arguments, options, &seeds)?.into());
    }
    anyhow::ensure!(arguments.without.is_empty(), "--without is only for `ichor sim chronicle`");
    let (skills, jobs) = ([arguments.squad, arguments.monsters], arguments.jobs.map_or(0, usize::from));

    // Both versions are loaded first, so that a mistake in the second does not waste the first's games.
    let subject = options.subject(&arguments.scene)?;
    let other = against(arguments, options, |options| options.subject(&arguments.scene))?;
    let progress = progress_bar(&seeds, other.is_some())?;
    let play = |subject: &Subject, record: Option<Recordings>| -> anyhow::Result<Report<Battles>> {
        let setup = |seed| {
            progress.inc(1);
            Ok(match subject {
                Subject::Battle(mission) => Setup { skills, ..Setup::new(mission.clone(), seed) },
                Subject::Hunt(hunt_setup) => Setup { skills, ..hunt_setup.setup(seed)? },
            })
        };
        let (Subject::Battle(Mission { content, .. }) | Subject::Hunt(HuntSetup { content, .. })) = subject;
        simulate(setup, content, seeds.clone(), jobs, record)
    };
    let report = play(&subject, arguments.recordings())?;
    let against = other.map(|other| play(&other, None)).transpose()?;

    Ok(match &subject {
        _ if options.json => json_line(&json::report(&report, against.as_ref()))?,
        Subject::Battle(mission) => text::report(&mission.scene().name, "battle", &report, against.as_ref()),
        Subject::Hunt(_) => text::report("The hunt", "hunt", &report, against.as_ref()),
    }
    .into())
}

/// Loads the other version of the data, if one was given.
fn against<T>(
    arguments: &SimArguments,
    options: &Options,
    load: impl Fn(&Options) -> anyhow::Result<T>,
) -> anyhow::Result<Option<T>> {
    let other =
        (!arguments.against.is_empty()).then(|| load(&Options { data: arguments.against.clone(), ..options.clone() }));
    other.transpose().map_err(|error| {
        if error.is::<crate::content::Problems>() { error } else { error.context("in the data given by --against") }
    })
}

/// It draws on standard error, and only if that is a terminal.
fn progress_bar(seeds: &RangeInclusive<u64>, twice: bool) -> anyhow::Result<ProgressBar> {
    let games = (seeds.end() - seeds.start() + 1).saturating_mul(1 + u64::from(twice));
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left")?;
    Ok(ProgressBar::new(games).with_style(style).with_finish(ProgressFinish::AndClear))
}
