//! The orders that cost most. The expert weighs each against its own choice, knowing only what the squad knew and with
//! other dice. What it finds wanting is then played out, and is blamed for no more than both ways agree on.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use rayon::prelude::*;

use super::chance::Playouts;
use super::{Progress, TurnChance, WORK_OF_A_CHANCE};
use crate::ai::Score;
use crate::content::{Round, Side};
use crate::expert::{Expert, Opening, SampleDice};
use crate::replay::BattleReplay;
use crate::rules::{self, Command, Observation, imagine, observe};

/// In percent. An order that loses less is no turning point.
const LEAST_LOSS: i32 = 10;
pub const MOST_POINTS: usize = 5;
/// This many of the worst orders are looked at closely.
const MOST_SUSPECTS: usize = 10;
const MOST_IN_A_TURN: usize = 4;
/// The samples of the first look, and of the close one. They differ, so that bad luck in the first is not kept.
const FIRST_LOOK: Range<u64> = 1_000..1_008;
const CLOSE_LOOK: Range<u64> = 2_000..2_032;
const CLOSE_ROUNDS: Round = Round(3);
/// A difference of two chances needs this many times the playouts of one.
const MORE_PLAYOUTS: usize = 2;
const WORK_OF_A_SUSPECT: usize = 6 * WORK_OF_A_CHANCE;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TurningPoint {
    /// The moment before the order.
    pub moment: usize,
    pub round: Round,
    /// The points of the squad's chance that it gave away.
    pub loss_percent: i32,
    pub played: Command,
    pub better: Command,
}

struct Suspect {
    moment: usize,
    view: Observation,
    /// The expert's, and then the one that was played.
    openings: [Opening; 2],
    shortfall: Score,
}

pub(super) fn work(orders: usize) -> usize {
    orders + MOST_SUSPECTS * WORK_OF_A_SUSPECT
}

pub(super) fn find(
    playouts: &Playouts,
    turns: &[TurnChance],
    orders: &[usize],
    progress: &Progress,
) -> Option<Vec<TurningPoint>> {
    let screen =
        |expert: &mut Expert, &moment: &usize| progress.advance(1).map(|()| suspect(expert, playouts.replay, moment));
    let screened: Vec<_> = orders.par_iter().map_init(Expert::default, screen).collect::<Option<_>>()?;
    let mut suspects: Vec<_> = screened.into_iter().flatten().collect();
    // Little can be lost in a turn that began with little, and one turn's suspects are often one mistake.
    let chance =
        |suspect: &Suspect| turns.iter().rfind(|turn| turn.moment <= suspect.moment).map_or(0, |turn| turn.percent);
    suspects.sort_by_key(|suspect| Reverse(suspect.shortfall * Score::from(chance(suspect) + 1)));
    let mut counts = BTreeMap::<Round, usize>::new();
    suspects.retain(|suspect| {
        let count = counts.entry(suspect.view.turn.round).or_default();
        *count += 1;
        *count <= MOST_IN_A_TURN
    });
    suspects.truncate(MOST_SUSPECTS);
    progress.advance((MOST_SUSPECTS - suspects.len()) * WORK_OF_A_SUSPECT)?;
    let weigh = |suspect: Suspect| {
        progress.advance(0)?;
        let loss_percent = loss(playouts, &suspect);
        progress.advance(WORK_OF_A_SUSPECT)?;
        let [better, played] = suspect.openings.map(|opening| opening.first);
        Some(TurningPoint { moment: suspect.moment, round: suspect.view.turn.round, loss_percent, played, better })
    };
    let mut points: Vec<_> = suspects.into_par_iter().map(weigh).collect::<Option<_>>()?;
    points.retain(|point| point.loss_percent >= LEAST_LOSS);
    points.sort_by_key(|point| Reverse(point.loss_percent));
    points.truncate(MOST_POINTS);
    points.sort_by_key(|point| point.moment);
    Some(points)
}

/// `None` unless the order that follows a moment looks worse than the expert's.
fn suspect(expert: &mut Expert, replay: &BattleReplay, moment: usize) -> Option<Suspect> {
    let (view, played) = (observe(replay.mission(), &replay.at(moment), Side::Squad), &replay.step(moment)?.command);
    let better = expert.best(&view);
    // Withdrawing is chosen for reasons beyond the mission, and an old recording may hold what is refused today.
    let is_allowed =
        || rules::execute(&view.mission, &mut imagine(&view), played, &mut SampleDice { salt: 0, sample: 0 }).is_ok();
    if better.first == *played || *played == Command::Withdraw || !is_allowed() {
        return None;
    }
    // An order gets the credit for the better of its two sequels.
    let [going_on, staying] = [false, true].map(|stays| Opening { first: played.clone(), stays });
    let worth = expert.appraise(&view, &[better.clone(), going_on.clone(), staying.clone()], Round(1), FIRST_LOOK);
    let (played, shortfall) =
        if worth[2] > worth[1] { (staying, worth[0] - worth[2]) } else { (going_on, worth[0] - worth[1]) };
    (shortfall > 0).then_some(Suspect { moment, view, openings: [better, played], shortfall })
}

/// In percent.
fn loss(playouts: &Playouts, suspect: &Suspect) -> i32 {
    let worth = Expert::default().appraise(&suspect.view, &suspect.openings, CLOSE_ROUNDS, CLOSE_LOOK);
    let whole = Score::from(suspect.view.content().expert.review.certainty);
    let foreseeable = (100 * (worth[0] - worth[1]) / whole).clamp(0, 100) as i32;
    if foreseeable < LEAST_LOSS {
        return foreseeable;
    }
    let chances = playouts.chances(suspect.moment, &suspect.openings.each_ref().map(Some), MORE_PLAYOUTS);
    foreseeable.min(chances[0] - chances[1])
}
