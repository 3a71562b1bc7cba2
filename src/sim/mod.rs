//! Many battles, computer against computer, without a window.

mod archetype_stats;
#[cfg(feature = "internals")]
pub mod bench;
mod chronicles;
mod hunts;
mod jitter;
mod report;
mod scorecard;

use std::fs;
use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::Context;
pub use archetype_stats::ArchetypeStats;
pub use chronicles::{Chronicles, Uptake, WinCount, simulate_chronicles};
pub use hunts::HuntCounts;
pub use jitter::jittered;
use rayon::prelude::*;
pub use report::{Battles, Landings, Report};
use scorecard::Scorecard;

use crate::ai::Planner;
use crate::content::Content;
use crate::dice::Seed;
use crate::files::{Existing, write_output};
use crate::game::Game;
use crate::journal::{EXTENSION, Setup};

/// Seeds are played in batches of this many for each job, and then only their totals and winners are kept.
const BATCH: u64 = 48;

/// Where the games are kept, each as `SEED.ichor`.
#[derive(Clone, Copy)]
pub struct Recordings<'a> {
    pub folder: &'a Path,
    pub existing: Existing,
}

/// Plays one game for each seed. The report is the same for any number of `jobs`; 0 uses every core.
pub fn simulate(
    setup: impl Fn(Seed) -> anyhow::Result<Setup> + Sync,
    content: &Content,
    seeds: RangeInclusive<u64>,
    jobs: usize,
    record: Option<Recordings>,
) -> anyhow::Result<Report<Battles>> {
    let mut report = Report::default();
    let play = |planners: &mut Option<[Planner; 2]>, seed| {
        let setup = setup(seed)?;
        let planners = planners.get_or_insert_with(|| setup.skills.map(Planner::new));
        let mut game = if record.is_some() { Game::recorded(setup) } else { Game::new(setup) };
        game.swap_planners(planners);
        let card = play_out(&mut game);
        game.swap_planners(planners);
        Ok((card, game.take_lines()))
    };
    for_each_seed(seeds, jobs, record, play, |card| report.add(&card, content))?;
    Ok(report)
}

/// `play` gives a game's scorecard and its journal, and may keep something from one game to the next. `add` gets the scorecards in seed order.
fn for_each_seed<S: Send, Kept: Default>(
    seeds: RangeInclusive<u64>,
    jobs: usize,
    record: Option<Recordings>,
    play: impl Fn(&mut Kept, Seed) -> anyhow::Result<(S, String)> + Sync,
    mut add: impl FnMut(S),
) -> anyhow::Result<()> {
    if let Some(Recordings { folder, .. }) = record {
        fs::create_dir_all(folder).with_context(|| format!("{}: the folder cannot be made", folder.display()))?;
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).build().context("the jobs cannot be started")?;
    let play = |kept: &mut Kept, seed| {
        let (card, lines) = play(kept, Seed(seed)).with_context(|| format!("seed {seed}"))?;
        if let Some(Recordings { folder, existing }) = record {
            let path = folder.join(format!("{seed}.{EXTENSION}"));
            write_output(&path, lines.as_bytes(), existing)
                .with_context(|| format!("{} cannot be written", path.display()))?;
        }
        Ok(card)
    };
    let size = BATCH * pool.current_num_threads() as u64;
    for first in seeds.clone().step_by(size as usize) {
        let batch = first..=first.saturating_add(size - 1).min(*seeds.end());
        pool.install(|| batch.into_par_iter().map_init(Kept::default, play).collect::<anyhow::Result<Vec<_>>>())?
            .into_iter()
            .for_each(&mut add);
    }
    Ok(())
}

fn play_out(game: &mut Game) -> Scorecard {
    let mut card = Scorecard::new(game);
    while !game.mission().is_past_round_limit(game.battle().turn.round)
        && let Some(step) = game.advance()
    {
        card.count(&step.events);
    }
    card.close(game);
    card
}
