//! Many battles, computer against computer, without a window.

mod deeds;
mod report;

use std::fs;
use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::Context;
pub use deeds::Deeds;
use rayon::prelude::*;
use report::Summary;
pub use report::{Landings, Report};

use crate::content::Content;
use crate::dice::Seed;
use crate::game::Game;
use crate::journal::{EXTENSION, Setup};

/// Seeds are played this many at a time, so that only their totals and winners are kept.
const BATCH: u64 = 512;

/// Plays one game for each seed. The report is the same for any number of `jobs`; 0 uses every core.
pub fn simulate(
    setup: impl Fn(Seed) -> anyhow::Result<Setup> + Sync,
    content: &Content,
    seeds: RangeInclusive<u64>,
    jobs: usize,
    record: Option<&Path>,
) -> anyhow::Result<Report> {
    if let Some(folder) = record {
        fs::create_dir_all(folder).with_context(|| format!("{}: the folder cannot be made", folder.display()))?;
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).build().context("the jobs cannot be started")?;
    let mut report = Report::default();
    for first in seeds.clone().step_by(BATCH as usize) {
        let batch = first..=first.saturating_add(BATCH - 1).min(*seeds.end());
        let play = |seed| play(setup(Seed(seed)).with_context(|| format!("seed {seed}"))?, record);
        for summary in pool.install(|| batch.into_par_iter().map(play).collect::<anyhow::Result<Vec<_>>>())? {
            report.add(&summary, content);
        }
    }
    Ok(report)
}

fn play(setup: Setup, record: Option<&Path>) -> anyhow::Result<Summary> {
    // Dread ends every hunt.
    let limit = Some(setup.mission.content.tuning.round_limit).filter(|_| setup.mission.chase().is_none());
    let seed = setup.seed;
    let mut game = if record.is_some() { Game::recorded(setup) } else { Game::new(setup) };
    let mut summary = Summary::new(&game);
    while let Some(step) =
        limit.is_none_or(|limit| game.battle().turn().round <= limit).then(|| game.advance()).flatten()
    {
        summary.count(&step.events);
    }
    summary.close(&game);
    if let Some(folder) = record {
        let path = folder.join(format!("{seed}.{EXTENSION}"));
        fs::write(&path, game.take_lines()).with_context(|| format!("{}: it cannot be written", path.display()))?;
    }
    Ok(summary)
}
