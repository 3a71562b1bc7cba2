//! One decision as linear functions of the weights, and what it takes for the expected option to win it.

use std::collections::{BTreeMap, BTreeSet};

use super::solver::{Demand, Linear};
use crate::ai::{Explained, Score};
use crate::analysis::Move;
use crate::content::{Ap, Pick, Side};
use crate::grid::Cell;
use crate::rules::{AbilityUse, Choices, Target, Unit};
use crate::workshop::expectations::Examined;

/// Of the options that would meet an expectation, only this many of the best are tried.
const MOST_WAYS: usize = 128;

/// How a decision's scores follow one weight, in the order of its explanation.
#[derive(Clone, Default)]
pub struct Slopes {
    pub candidates: Vec<f64>,
    /// For each cell: of its score for standing, and of that with its approach.
    pub stands: Vec<[f64; 2]>,
}

/// An option, with one of the cells that it could end the turn on.
struct Action {
    ability_use: AbilityUse,
    score: Linear,
    total: Linear,
    tie_break: (i32, usize, usize),
}

struct Stand {
    score: Linear,
    appeal: Linear,
    is_wanted: bool,
    tie_break: usize,
}

#[derive(Default)]
pub struct Model {
    wanted: Vec<Action>,
    rivals: Vec<Action>,
    stands: Vec<Stand>,
    /// How far below the best an option may still be picked, and the total from which any may.
    spread: f64,
    good_enough: Option<f64>,
    /// The shifts that it was made at, and whether the expectation holds there.
    shifts: Vec<i32>,
    holds: bool,
}

impl Slopes {
    pub fn between(here: &Examined, there: &Examined, nudge: i32) -> Self {
        let (Some((_, here)), Some((_, there))) = (&here.decision, &there.decision) else { return Self::default() };
        let slope = |from: Score, to: Score| (to - from) as f64 / f64::from(nudge);
        let key = |it: &Explained| -> (usize, Cell, Target) { (it.action, it.from, it.ability_use.target) };
        let scores: BTreeMap<_, _> = there.candidates.iter().map(|it| (key(it), it.score)).collect();
        let stands: BTreeMap<_, _> = there.stands.iter().map(|it| (it.at, it)).collect();
        Self {
            candidates: here
                .candidates
                .iter()
                .map(|it| scores.get(&key(it)).map_or(0.0, |&to| slope(it.score, to)))
                .collect(),
            stands: here
                .stands
                .iter()
                .map(|it| {
                    stands.get(&it.at).map_or([0.0; 2], |to| [slope(it.score, to.score), slope(it.total, to.total)])
                })
                .collect(),
        }
    }
}

impl Model {
    /// `slopes` has an entry for each of `shifts`.
    pub fn of(examined: &Examined, slopes: &[Slopes], shifts: &[i32]) -> Self {
        let mut model = Self { shifts: shifts.to_vec(), holds: examined.holds(), ..Self::default() };
        let Some((actor, explanation)) = &examined.decision else { return model };
        let linear = |value: Score, slope: &dyn Fn(&Slopes) -> f64| {
            Linear::through(value as f64, shifts, slopes.iter().map(slope).collect())
        };
        for (index, stand) in explanation.stands.iter().enumerate() {
            model.stands.push(Stand {
                score: linear(stand.score, &|slopes| slopes.stands[index][0]),
                appeal: linear(stand.total, &|slopes| slopes.stands[index][1]),
                is_wanted: examined.is_met_by(actor, Move { from: stand.at, ability_use: None }),
                tie_break: stand.tie_break,
            });
        }
        let (mut reaches, mut seen) = (BTreeMap::new(), BTreeSet::new());
        for (index, candidate) in explanation.candidates.iter().enumerate() {
            let Explained { from, ability_use, tie_break, spare, is_preferred, .. } = *candidate;
            let is_wanted = examined.is_met_by(actor, Move { from, ability_use: Some(ability_use) });
            // One that scores nothing is not preferred either, but may come to be.
            if !is_preferred && (!is_wanted || candidate.score > 0) {
                continue;
            }
            let (score, after) =
                (linear(candidate.score, &|slopes| slopes.candidates[index]), candidate.total - candidate.score);
            let reach = reaches.entry((from, spare)).or_insert_with(|| model.last_cells(examined, from, spare));
            let ends = reach.iter().filter(|&&stand| explanation.stands[stand].score <= after);
            let mut totals: Vec<_> = ends.map(|&stand| score.plus(&model.stands[stand].score)).collect();
            if reach.iter().all(|&stand| explanation.stands[stand].score != after) {
                totals.push(score.raised(after as f64));
            }
            for total in totals {
                // Of those that would always be level, the first wins the tie, so it stands for them all.
                if seen.insert((
                    is_wanted,
                    candidate.action,
                    ability_use.target,
                    score.key(),
                    total.key(),
                    total.at(shifts) as i64,
                )) {
                    let action = Action { ability_use, score: score.clone(), total, tie_break };
                    if is_wanted { &mut model.wanted } else { &mut model.rivals }.push(action);
                }
            }
        }
        let handicap = examined.view.content().tuning.handicap(examined.view.mission.difficulty);
        model.spread = if actor.side() == Side::Monsters { handicap.slack.into() } else { 0.0 };
        match explanation.pick {
            Pick::Best if model.spread == 0.0 => model.spread = -1.0,
            Pick::Best => {}
            Pick::Within(points) => model.spread += f64::from(points),
            Pick::AtLeast(points) => model.good_enough = Some(f64::from(points) - model.spread),
        }
        model
    }

    /// The places among the stands of the cells within `spare` AP of `from`, one for each way of scoring.
    fn last_cells(&self, examined: &Examined, from: Cell, spare: Option<i32>) -> Vec<usize> {
        let (Some((actor, explanation)), Some(spare)) = (&examined.decision, spare) else { return Vec::new() };
        let mut moved = Unit { at: from, ..actor.clone() };
        moved.readiness.ap = Ap(spare);
        let choices = Choices::of(&examined.view, &moved);
        let cells: BTreeSet<_> = choices.reach.nodes().iter().map(|node| node.cell).collect();
        let (stands, mut seen) = (explanation.stands.iter().enumerate(), BTreeSet::new());
        let distinct = stands
            .filter(|(index, it)| cells.contains(&it.at) && seen.insert((it.score, self.stands[*index].score.key())));
        distinct.map(|(index, _)| index).collect()
    }

    /// `margin` is a lead to ask for beyond the least.
    pub fn demand(&self, margin: f64) -> Demand {
        let mut wanted: Vec<_> = self.wanted.iter().collect();
        wanted.sort_by(|one, other| other.total.at(&self.shifts).total_cmp(&one.total.at(&self.shifts)));
        let mut seen = BTreeSet::new();
        let distinct = wanted.into_iter().filter(|it| seen.insert((it.score.key(), it.total.key()))).take(MOST_WAYS);
        let mut ways: Vec<_> = distinct.map(|wanted| self.by_acting(wanted, margin)).collect();
        let stands = self.stands.iter().filter(|stand| stand.is_wanted).take(MOST_WAYS);
        ways.extend(stands.flat_map(|wanted| self.by_moving(wanted, margin)));
        let demand = Demand::new(ways);
        // A routine or a tie can meet it in a way that no score shows. The planner has the last word on those.
        if self.holds && !demand.is_met(&self.shifts) { Demand::new(vec![Vec::new()]) } else { demand }
    }

    /// Each row must come to zero or more.
    fn by_acting(&self, wanted: &Action, margin: f64) -> Vec<Linear> {
        let mut rows = vec![wanted.score.raised(-1.0 - margin)];
        rows.extend(self.stands.iter().map(|stand| wanted.total.minus(&stand.score).with_lead(0.0, margin)));
        for rival in &self.rivals {
            // Of one ability and target, only the best cell is ever picked.
            let is_pickable = rival.ability_use != wanted.ability_use;
            let lead = match self.spread {
                spread if is_pickable && spread >= 0.0 => spread + 1.0,
                _ => f64::from(wanted.tie_break > rival.tie_break),
            };
            rows.push(wanted.total.minus(&rival.total).with_lead(lead, margin));
            if let Some(bar) = self.good_enough.filter(|_| is_pickable) {
                rows.push(rival.total.negated().raised(bar - 1.0 - margin));
            }
        }
        rows
    }

    /// An action is out if it scores nothing, or if it falls short of the best cell. Each of those gives a way.
    fn by_moving(&self, wanted: &Stand, margin: f64) -> Vec<Vec<Linear>> {
        let beats = |other: &Stand| {
            wanted.appeal.minus(&other.appeal).with_lead(f64::from(wanted.tie_break > other.tie_break), margin)
        };
        let going: Vec<_> = self.stands.iter().filter(|other| !other.is_wanted).map(beats).collect();
        let worthless = |rival: &Action| rival.score.negated().raised(-margin);
        let mut ways = vec![going.iter().cloned().chain(self.rivals.iter().map(worthless)).collect()];
        let best = self.stands.iter().max_by(|a, b| a.score.at(&self.shifts).total_cmp(&b.score.at(&self.shifts)));
        for bar in best.into_iter().chain([wanted]).filter(|_| !self.rivals.is_empty()) {
            let out = |rival: &Action| match rival.score.at(&self.shifts) {
                ..=0.0 => worthless(rival),
                _ => bar.score.minus(&rival.total).raised(-1.0 - margin),
            };
            ways.push(going.iter().cloned().chain(self.rivals.iter().map(out)).collect());
        }
        ways
    }
}
