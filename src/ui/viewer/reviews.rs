//! The reviews of a recording's missions, made one at a time in the background. Nothing here draws.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::sync::Arc;
use std::thread::available_parallelism;

use anyhow::Context;
use rayon::ThreadPoolBuilder;

use crate::content::Side;
use crate::replay::{BattleReplay, Replay, ReplayPart};
use crate::review::{Progress, Review, TurnChance, TurningPoint, order_in_words, review};
use crate::rules::observe;
use crate::ui::job::Job;

#[derive(Default)]
pub struct Reviews {
    /// By part, each with why it failed if it did.
    done: BTreeMap<usize, Result<MissionReview, String>>,
    under_way: Option<UnderWay>,
}

pub struct MissionReview {
    pub turns: Vec<TurnChance>,
    pub findings: Vec<Finding>,
    /// A place in `findings`.
    pub chosen: usize,
    /// Whether the chances go only by what the squad had seen.
    pub has_secrets: bool,
}

/// A turning point, as it is put to the player.
pub struct Finding {
    pub point: TurningPoint,
    pub played: String,
    pub better: String,
    /// Whether the better order has been asked for.
    pub is_shown: bool,
}

/// Dropping it calls the review off.
struct UnderWay {
    part: usize,
    job: Job<MissionReview>,
    progress: Arc<Progress>,
    /// As of the last poll.
    percent: usize,
}

impl Drop for UnderWay {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

impl Reviews {
    /// Begins on a part, in place of any other, unless it is done or begun or no mission.
    pub fn start(&mut self, replay: &Arc<Replay>, part: usize) {
        let is_known = self.done.contains_key(&part) || self.percent(part).is_some();
        if is_known || !matches!(replay.parts[part], ReplayPart::Battle(_)) {
            return;
        }
        let progress = Arc::new(Progress::default());
        let (replay, watched) = (replay.clone(), progress.clone());
        let job = Job::start(move |_| {
            let ReplayPart::Battle(mission) = &replay.parts[part] else { anyhow::bail!("this is no mission") };
            // One core is left for the window.
            let threads = available_parallelism().map_or(1, NonZero::get).saturating_sub(1).max(1);
            let (pool, has_secrets) = (ThreadPoolBuilder::new().num_threads(threads).build()?, replay.has_secrets());
            let review = pool.install(|| review(mission, has_secrets, &watched)).context("it was called off")?;
            Ok(MissionReview::of(mission, review, has_secrets))
        });
        self.under_way = Some(UnderWay { part, job, progress, percent: 0 });
    }

    /// Says whether there is anything new to show.
    pub fn poll(&mut self) -> bool {
        let Some(work) = &mut self.under_way else { return false };
        let Some(outcome) = work.job.finish() else {
            let percent = work.progress.percent();
            return std::mem::replace(&mut work.percent, percent) != percent;
        };
        self.done.insert(work.part, outcome);
        self.under_way = None;
        true
    }

    pub fn is_working(&self) -> bool {
        self.under_way.is_some()
    }

    /// How far the review of a part has come, while it is under way.
    pub fn percent(&self, part: usize) -> Option<usize> {
        self.under_way.as_ref().filter(|work| work.part == part).map(|work| work.percent)
    }

    pub fn of(&self, part: usize) -> Option<&MissionReview> {
        self.done.get(&part)?.as_ref().ok()
    }

    pub fn of_mut(&mut self, part: usize) -> Option<&mut MissionReview> {
        self.done.get_mut(&part)?.as_mut().ok()
    }

    pub fn failure(&self, part: usize) -> Option<&String> {
        self.done.get(&part)?.as_ref().err()
    }
}

impl MissionReview {
    fn of(mission: &BattleReplay, Review { turns, turning_points }: Review, has_secrets: bool) -> Self {
        let finding = |point: TurningPoint| {
            let view = observe(mission.mission(), &mission.at(point.moment), Side::Squad);
            let [played, better] = [&point.played, &point.better].map(|order| order_in_words(&view, order));
            Finding { point, played, better, is_shown: false }
        };
        Self { turns, findings: turning_points.into_iter().map(finding).collect(), chosen: 0, has_secrets }
    }

    pub fn finding(&self) -> Option<&Finding> {
        self.findings.get(self.chosen)
    }
}
