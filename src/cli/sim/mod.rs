//! `ichor sim`.

mod json;
mod odds;
mod text;

use std::path::Path;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::args::{Options, SimArguments};
use super::{Answer, json_line};
use crate::dice::Seed;
use crate::game::Expedition;
use crate::journal::Setup;
use crate::rules::Mission;
use crate::sim::{Report, simulate};

/// What is played, under one version of the data.
enum Subject {
    Battle(Mission),
    Hunt(Expedition),
}

impl Subject {
    fn find(scene: &Path, options: &Options) -> anyhow::Result<Self> {
        Ok(match options.expedition_for(scene)? {
            Some(expedition) => Self::Hunt(expedition),
            None => Self::Battle(options.mission(scene)?),
        })
    }
}

pub fn run(arguments: &SimArguments, options: &Options) -> anyhow::Result<Answer> {
    let Seed(only) = options.seed.unwrap_or_default();
    let seeds = arguments.seeds.clone().map_or(only..=only, |seeds| seeds.start..=seeds.end - 1);
    let (skills, jobs) = ([arguments.squad, arguments.monsters], arguments.jobs.map_or(0, usize::from));

    // Both versions are loaded first, so that a mistake in the second does not waste the first's games.
    let subject = Subject::find(&arguments.scene, options)?;
    let other_options = Options { data: arguments.against.clone(), ..options.clone() };
    let other = (!arguments.against.is_empty()).then(|| Subject::find(&arguments.scene, &other_options));
    let other = other.transpose().map_err(|error| {
        if error.is::<crate::content::Problems>() { error } else { error.context("in the data given by --against") }
    })?;

    let games = (seeds.end() - seeds.start() + 1).saturating_mul(1 + u64::from(other.is_some()));
    // It draws on standard error, and only if that is a terminal.
    let progress = ProgressBar::new(games)
        .with_style(ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left")?)
        .with_finish(ProgressFinish::AndClear);
    let play = |subject: &Subject, record: Option<&Path>| -> anyhow::Result<Report> {
        let setup = |seed| {
            progress.inc(1);
            Ok(match subject {
                Subject::Battle(mission) => Setup { mission: mission.clone(), seed, skills },
                Subject::Hunt(expedition) => Setup { skills, ..expedition.setup(seed)? },
            })
        };
        let (Subject::Battle(Mission { content, .. }) | Subject::Hunt(Expedition { content, .. })) = subject;
        simulate(setup, content, seeds.clone(), jobs, record)
    };
    let report = play(&subject, arguments.record.as_deref())?;
    let against = other.map(|other| play(&other, None)).transpose()?;

    Ok(match &subject {
        _ if options.json => json_line(&json::report(&report, against.as_ref()))?,
        Subject::Battle(mission) => text::report(&mission.scene().name, "battle", &report, against.as_ref()),
        Subject::Hunt(_) => text::report("The hunt", "hunt", &report, against.as_ref()),
    }
    .into())
}
